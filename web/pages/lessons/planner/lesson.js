// Beat the planner. Its rigs and files load as they are chosen, so it keeps its own form and address.
import { tidyCode } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { sceneSource } from "furiko/export";
import { html } from "lit-html";
import { complainOfLink } from "../address.js";
import { usualSettings } from "../fields.js";
import { plotPicture } from "../figures/plot.js";
import { polesChart } from "../figures/poles.js";
import { pageTheme } from "../figures/theme.js";
import { LinkError, isBare, readLink } from "../link.js";
import { complain } from "../state.js";
import { arena } from "./arena.js";
import { challengePanel } from "./challenge.js";
import { desk } from "./desk.js";
import { acceptDrops, shareLink } from "./files.js";
import { SIGNALS, signalChart, signalPlots } from "./results.js";
import { Session } from "./session.js";
import { FIELDS } from "./settings.js";
import { tuner } from "./tuner.js";
import { translate } from "./words.js";

/** @import { Engine } from "furiko/engine" */
/** @import { Memory } from "./session.js" */

export { default as STYLE } from "./style.css" with { type: "text" };
export { translate };

const HELP = ["control", "measurement", "error", "facts", "lqr", "helpers", "limits"];

/** @type {Memory | undefined} Where the lesson's tab leads back to. */
let left;

/** @type {(name: string) => Memory} What the address asks for, or a message and the defaults. */
function memoryAsked(name) {
  if (history.state) return history.state;
  if (isBare(location.hash, name)) return left ?? { settings: usualSettings(FIELDS) };
  try {
    const { code, ...settings } = readLink(location.hash, name, FIELDS).settings;
    const lent = code === undefined ? undefined : { code: tidyCode(code) };
    return { settings, assigned: settings, lent };
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    complainOfLink(error);
    return { settings: usualSettings(FIELDS) };
  }
}

const help = () =>
  html`<details class="help">
    <summary>${translate("help")}</summary>
    <dl>
      ${HELP.map(
        (name) =>
          html`<dt>${translate(`help.${name}`)}</dt>
            <dd>${translate(`help.${name}.text`)}</dd>`,
      )}
    </dl>
  </details>`;

/**
 * The scored run of whoever drives; or, while that is being made, the one that is shown.
 * @type {(session: Session, engine: Engine) => Omit<import("furiko/export").Source, "name">}
 */
function sourceOf(session, engine) {
  const { driver, entry, planner, scene, setup, tuning } = session.state;
  const { gestures, score } = (driver === "own" ? entry.run : planner) ?? {};
  const { background } = pageTheme();
  const source = sceneSource(scene, engine, { title: translate("rig"), background, gestures });
  const scoredEnd = score?.result === "stopped" ? score.at : setup.course.challenge.duration;
  const end = score ? scoredEnd : (session.player?.run.time ?? 0);
  const charts = [
    () => polesChart(tuning.regulator),
    ...SIGNALS.map((signal) => () => signalChart(session, signal)),
  ];
  const pictures = [...source.pictures, ...charts.map(plotPicture)];
  return { ...source, duration: end, longest: end, size: undefined, pictures };
}

/** @type {import("../types.js").Lesson["open"]} */
export async function open(name, signal) {
  const engine = await loadEngine();
  signal.throwIfAborted();
  const session = new Session(signal);
  await session.load(memoryAsked(name)).catch(({ message }) => {
    complain(() => translate("badLink", { reason: message }));
    return session.load({ settings: usualSettings(FIELDS) });
  });
  signal.throwIfAborted();
  if (isBare(location.hash, name) && left) session.showAddress();
  signal.addEventListener("abort", () => (left = session.memory));
  acceptDrops(session, signal);

  const panels = [challengePanel, desk, arena, tuner, signalPlots, help];
  return {
    player: /** @type {import("../player.js").Player} */ (session.player),
    figures: () => html`<div class="stage">${panels.map((panel) => panel(session))}</div>`,
    share() {
      if (session.isStale) session.player?.reset();
      shareLink(session, session.state.code, "copiedCode");
    },
    source: () => sourceOf(session, engine),
  };
}
