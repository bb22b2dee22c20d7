// The usual kind of lesson: a form of settings, a run that follows from them, and a link to both.
import { loadEngine } from "furiko/engine";
import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { complainOfLink, copyLink, setAddress, setAddressSoon, shownHash } from "./address.js";
import { usualSettings } from "./fields.js";
import { settingsForm } from "./form.js";
import { MOST_GESTURES } from "./link-gestures.js";
import { LinkError, isBare, readLink, writeLink } from "./link.js";
import { Player } from "./player.js";
import { page, say } from "./state.js";
import { blowUpText } from "./words/failure.js";

/** @import { Engine, SimulationOptions, StampedGesture } from "furiko/engine" */
/** @import { Source } from "furiko/export" */
/** @import { Field, Settings } from "./fields.js" */
/** @import { Experiment } from "./link.js" */
/** @import { Apparatus, Lesson } from "./types.js" */

/**
 * @typedef {object} Figures
 * @property {(bench: { settings: (isShown?: (field: Field) => boolean) => unknown, warning: unknown }) => unknown} render A template.
 * @property {boolean} [hasBench] Whether it holds the settings and the warning, beside its rig.
 * @property {() => string} [warning]
 * @property {(gestures: readonly StampedGesture[]) => Omit<Source, "name">} source The present run.
 */

/** @typedef {(engine: Engine, signal: AbortSignal) => Promise<Apparatus & Figures>} Prepare */

/**
 * @typedef {object} Design
 * @property {Field[]} FIELDS
 * @property {(settings: Settings) => SimulationOptions} [optionsOf] Of the rig that takes gestures.
 * @property {(settings: Settings) => number} [lastStepOf] Where that rig's run has an end.
 * @property {Lesson["translate"]} translate
 * @property {Prepare} prepare
 */

/** @type {Map<string, { experiment: Experiment, hash: string }>} What was left in each lesson. */
const left = new Map();

/**
 * What the address asks for, or a message and the defaults. A tab, Back and Forward all lead to
 * the run that was left.
 * @type {(name: string, design: Design, engine: Engine) => Experiment}
 */
function experimentAsked(name, { FIELDS, optionsOf, lastStepOf }, engine) {
  const { hash } = location;
  const old = left.get(name);
  if (old && (isBare(hash, name) || hash === old.hash)) return old.experiment;
  if (isBare(hash, name)) return { settings: usualSettings(FIELDS) };
  let trial;
  try {
    const { settings, gestures = [], pauseAt } = readLink(hash, name, FIELDS);
    if (gestures.length > 0) {
      if (!optionsOf) throw new LinkError("linkGestures");
      (trial = engine.createSimulation(optionsOf(settings))).replay(gestures);
    }
    const end = lastStepOf?.(settings) ?? Infinity;
    const inTime = gestures.filter(({ step }) => step < end);
    return { settings, gestures: inTime, pauseAt, isShared: true };
  } catch (error) {
    complainOfLink(error instanceof LinkError ? error : new LinkError("linkGestures"));
    return { settings: usualSettings(FIELDS) };
  } finally {
    trial?.dispose();
  }
}

/** @type {(design: Design) => Lesson["open"]} */
export const experiment = (design) => async (name, signal) => {
  const { FIELDS, translate } = design;
  const engine = await loadEngine();
  signal.throwIfAborted();
  const view = await design.prepare(engine, signal);
  signal.throwIfAborted();
  /** Counts the times that all settings were replaced, which also clears refused text. */
  let loads = 0;

  /** @type {(isNewEntry?: boolean) => void} */
  const showAddress = (isNewEntry) =>
    setAddress(writeLink(name, FIELDS, player.experiment), { isNewEntry });

  /** @param {Experiment} experiment */
  function load(experiment) {
    loads += 1;
    player.start(experiment);
  }

  /** @type {import("./player.js").Audience["change"]} */
  function change(lost, isTouch) {
    say();
    // The browser's Back leads to a link's run too.
    if (lost?.isShared || !isTouch) showAddress(lost?.isShared);
    else setAddressSoon(showAddress);
    if (!lost) return;
    const text = () => translate(lost.isShared ? "leftShared" : "leftReplay");
    page.update({ offer: { text, goBack: () => load(lost) } });
  }

  // First, while the player still has its run.
  signal.addEventListener("abort", () => {
    left.set(name, { experiment: player.experiment, hash: shownHash() });
  });
  const asked = experimentAsked(name, design, engine);
  const tooLate = () => say(() => translate("tooLate"));
  const player = new Player(view, asked, signal, { change, tooLate });
  const usual = { settings: usualSettings(FIELDS) };
  if (isBare(location.hash, name) && JSON.stringify(asked) !== JSON.stringify(usual)) showAddress();

  /** @param {(field: Field) => boolean} isShown */
  function settings(isShown = () => true) {
    const form = settingsForm(FIELDS.filter(isShown), player.settings, translate, (changes) =>
      player.start({ settings: { ...player.settings, ...changes } }),
    );
    return html`${keyed(loads, form)}
      <button class="defaults" @click=${() => load(usual)}>${translate("defaults")}</button>`;
  }

  function warningText() {
    const simulation = view.scene?.simulation;
    if (player.hasFailed && simulation) return blowUpText(simulation);
    const isCut = player.gestureCount > MOST_GESTURES;
    return isCut ? translate("tooManyGestures", { limit: MOST_GESTURES }) : view.warning?.();
  }

  return {
    player,
    settings: view.hasBench ? undefined : settings,
    figures() {
      const warning = html`<p class="notice warning" role="status">${warningText()}</p>`;
      return html`${view.hasBench ? "" : warning}
        <div class="stage" ${ref(player.watch)}>${view.render({ settings, warning })}</div>`;
    },
    share() {
      const { run, isPlaying, isOver } = player;
      const pauseAt = isPlaying || isOver || run.steps === 0 ? undefined : run.steps;
      const hash = writeLink(name, FIELDS, { ...player.experiment, pauseAt });
      setAddress(hash);
      copyLink(hash, () => translate(pauseAt === undefined ? "copied" : "copiedPaused"));
    },
    source() {
      const source = view.source(player.experiment.gestures ?? []);
      if (player.hasFailed) source.duration = Number(player.run.time.toPrecision(12));
      return source;
    },
  };
};
