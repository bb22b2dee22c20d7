// The student's score and signals, beside the planner's.
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { language } from "../../common/i18n.js";
import { plot } from "../figures/plot.js";
import { table } from "../figures/text.js";
import { fixed, significant } from "../words/numbers.js";
import { STRIDE } from "./scoring.js";
import { hasWon, verdict } from "./sentences.js";
import { figureWords, translate } from "./words.js";

/** @import { Score } from "furiko/challenge" */
/** @import { Chart } from "../figures/plot.js" */
/** @import { Session } from "./session.js" */

export const SIDES = /** @type {const} */ (["own", "planner"]);
export const SIGNALS = /** @type {const} */ (["tilts", "inputs"]);
const FIGURES = /** @type {const} */ (["time", "effort", "cost"]);

/** @type {(session: Session, signal: "tilts" | "inputs") => Chart} */
export function signalChart({ state: { setup, entry, planner }, player }, signal) {
  const { course } = setup;
  const { duration } = course.challenge;
  const samples = Math.ceil(course.lastStep / STRIDE) + 1;
  const times = Array.from({ length: samples }, (_, i) => i * STRIDE * course.facts.period);
  const [theirs = [], ours = []] = [planner?.[signal], entry.run?.[signal]];
  const largest = [...theirs, ...ours]
    .flat()
    .reduce((/** @type {number} */ most, value) => Math.max(most, Math.abs(value ?? 0)), 1);
  const isTurning = signal === "tilts" && largest > 90;
  const height = isTurning ? 180 : 1.1 * largest;
  const isOne = ours.length === 1;
  const name = signal === "tilts" ? "series.link" : "series.motor";
  return {
    ...figureWords(signal),
    axes: [{ label: translate("axis.time") }, { label: translate(`axis.${signal}`) }],
    series: [
      ...theirs.map(
        (_, i) =>
          /** @type {const} */ ({
            name: i ? undefined : translate("side.planner"),
            colour: "muted",
            look: "dashed",
          }),
      ),
      ...ours.map((_, i) => ({
        name: isOne ? translate("side.own") : translate(name, { number: i + 1 }),
        colour: i % 6,
      })),
    ],
    columns: [
      times,
      ...[...theirs, ...ours].map((column) => times.map((_, i) => column[i] ?? null)),
    ],
    x: [0, duration],
    y: [-height, height],
    marks: [{ x: player?.run.time ?? 0, colour: "muted" }],
  };
}

/** @param {Session} session */
export function signalPlots(session) {
  const { entry, planner } = session.state;
  const shown = [entry, planner, session.player?.run.time.toFixed(1), language()];
  return guard(shown, () => SIGNALS.map((signal) => plot(signalChart(session, signal))));
}

/** @type {(side: string, score?: Score) => unknown} */
function scoreRow(side, score) {
  const cells = FIGURES.map((name) => {
    const value = score?.[name];
    const text =
      value === undefined ? "–" : name === "time" ? fixed(value, 3) : significant(value, 4);
    // The title has every digit, as `furiko mark` writes it.
    return html`<td class="figure" title=${value ?? ""}>${text}</td>`;
  });
  return html`<tr>
    <th scope="row">${translate(`side.${side}`)}</th>
    <td>${translate(`result.${score?.result ?? "running"}`)}</td>
    ${cells}
  </tr>`;
}

/** @param {Session} session */
export function scores({ state: { setup, entry, planner } }) {
  const [ours, theirs] = [entry.run?.score, planner?.score];
  const headings = ["who", "result", ...FIGURES].map((name) => translate(`score.${name}`));
  const weight = Number(setup.course.challenge.timeWeight.toPrecision(4));
  const unit = [...new Set(setup.course.rig.inputs.map((input) => input.unit))].join(", ");
  return html`<div class="score">
    <p class="verdict ${hasWon(ours, theirs) ? "won" : ""}" role="status">
      ${ours && verdict(ours, theirs)}
    </p>
    ${table(translate("scores"), headings, [scoreRow("own", ours), scoreRow("planner", theirs)])}
    <p class="note">${translate("score.formula", { weight, unit })}</p>
  </div>`;
}
