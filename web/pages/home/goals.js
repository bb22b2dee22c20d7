// The row of goals for a rig with several links, and a tour of them.
import { html, nothing } from "lit-html";
import { goalDiagram } from "./goal-diagram.js";
import { translate } from "./messages.js";
import { note, page, stage } from "./state.js";
import { Tour } from "./tour.js";

/** @import { Goal } from "./state.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Tour | undefined} */
let tour;
/** @type {unknown} The simulation that the tour and the chosen goal belong to. */
let followed;

/** All up first, and all down last. @type {(links: number) => Goal[]} */
const goalsFor = (links) =>
  Array.from({ length: 2 ** links }, (_, bits) =>
    Array.from({ length: links }, (_, i) => ((bits >> (links - 1 - i)) & 1 ? "down" : "up")),
  );

export const interruptTour = () => tour?.touched();

export function followGoal() {
  const { simulation } = stage();
  if (simulation !== followed) {
    [followed, tour] = [simulation, page.state.shown.tours ? new Tour() : undefined];
    note({ chosenGoal: undefined });
  }
  const goal = simulation && !reducedMotion.matches ? tour?.next(simulation) : undefined;
  if (goal) stage().apply({ type: "goal", goal });
  note({ goal: simulation?.goal });
}

/** @param {Goal} goal */
function goalButton(goal) {
  const ways = goal.map((way, i) => translate(`goal.${way}`, { link: i + 1 }));
  const name = ways.join(translate("goal.separator"));
  // As a gesture, since the stage's `goal` would restart the run.
  function choose() {
    tour = undefined;
    stage().apply({ type: "goal", goal });
    note({ goal, chosenGoal: goal });
  }
  return html`<button
    class="quiet"
    title=${name}
    aria-label=${name}
    aria-pressed=${`${goal}` === `${page.state.goal}`}
    @click=${choose}
  >
    ${goalDiagram(goal, Boolean(page.state.shown.hasLinksSideBySide))}
  </button>`;
}

export function goalButtons() {
  const links = page.state.goal?.length ?? 0;
  if (links < 2) return nothing;
  return html`<div id="goals" role="group" aria-label=${translate("goal")}>
    <span class="muted">${translate("goal")}</span>
    <div>${goalsFor(links).map(goalButton)}</div>
  </div>`;
}
