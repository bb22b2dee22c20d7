// The steps, the way between them, and Undo. Each step is an entry of the browser's history.
import { html, nothing } from "lit-html";
import { refusals } from "../../common/fields.js";
import { translate } from "../messages/index.js";
import { isFitted } from "../model/logs.js";
import { canReach, stepsOf } from "../model/project.js";
import { hasHalfStatedMotor } from "./motors.js";
import { button } from "./parts.js";

/** @import { Studio } from "../studio.js" */
/** @import { View } from "./parts.js" */
/** @typedef {import("../model/project.js").Project["step"]} Step */

const ARROWS = {
  undo: "M7 3 3 7l4 4M3 7h9a5 5 0 0 1 0 10H8",
  redo: "m13 3 4 4-4 4m4-4H8a5 5 0 0 0 0 10h4",
};

/**
 * Stops at what was typed and is not in force, since leaving would hide that.
 * @type {(studio: Studio, step: Step) => void}
 */
export function goTo(studio, step) {
  const { store } = studio;
  function leave() {
    store.goTo(step);
    studio.dismiss();
    scrollTo(0, 0);
  }
  /** @param {() => string} text */
  const object = (text) =>
    store.show({ message: { text, actions: { "leave.anyway": leave }, past: store.past } });

  const [refusal] = refusals();
  if (refusal && step !== store.project.step) {
    refusal.input.closest("details")?.setAttribute("open", "");
    refusal.input.scrollIntoView({ block: "center" });
    refusal.input.focus();
    object(() => translate("leave.refused", { label: refusal.label }));
  } else if (step === "publish" && hasHalfStatedMotor(studio))
    object(() => translate("motor.half"));
  else leave();
}

/** @param {Studio} studio */
export function followHistory(studio) {
  const { store } = studio;
  history.replaceState({ step: store.project.step }, "");
  addEventListener("popstate", ({ state }) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const step = canReach(store.project, state?.step) ? state.step : "photo";
    history.replaceState({ step }, "");
    goTo(studio, step);
  });
  store.subscribe(() => {
    const { step } = store.project;
    if (history.state?.step !== step) history.pushState({ step }, "");
  });
}

/** @type {View} */
export function steps(studio) {
  const { project, past, future } = studio.store;
  /** @param {Step} step */
  const tab = (step) =>
    html`<li>
      <button
        type="button"
        aria-label=${translate(`step.${step}`)}
        aria-current=${step === project.step ? "step" : nothing}
        ?disabled=${!canReach(project, step)}
        @click=${() => goTo(studio, step)}
      >
        ${translate(`step.${step}`)}
      </button>
    </li>`;
  /** @type {(way: "undo" | "redo", projects: unknown[]) => unknown} */
  const arrow = (way, projects) =>
    html`<button
      type="button"
      class="quiet ${way}"
      aria-label=${translate(way)}
      title=${translate(way)}
      ?disabled=${projects.length === 0}
      @click=${() => studio.travel(way)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${ARROWS[way]} /></svg>
      <span>${translate(way)}</span>
    </button>`;
  return html`<nav class="steps" aria-label=${translate("steps")}>
    <ol>
      ${stepsOf(project).map(tab)}
    </ol>
    ${arrow("undo", past)} ${arrow("redo", future)}
  </nav>`;
}

/** @type {View} */
export function nextButton(studio) {
  const { project } = studio.store;
  const { photo, step } = project;
  const all = stepsOf(project);
  const next = photo ? all[all.indexOf(step) + 1] : "photo";
  if (!next || (!photo && step !== "log")) return nothing;
  /** The button lies after the panel, so the keyboard goes on from the steps. */
  function goOn() {
    /** @type {HTMLElement} */ (
      document.querySelectorAll(".steps li button")[all.indexOf(next)]
    ).focus();
    goTo(studio, next);
  }
  // Until the fitted rig is in use, that step's own buttons lead.
  const fit = step === "log" && studio.documents.get(project.fit);
  const look =
    step !== "log" || (fit && studio.rig && isFitted(studio.rig, fit)) ? "primary" : undefined;
  return html`<div class="next">${button(`next.${next}`, goOn, { look })}</div>`;
}
