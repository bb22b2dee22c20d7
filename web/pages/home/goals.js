// The row of goals for a rig with several links, and a tour of them.
import { html, nothing } from "lit-html";
import { goalDiagram, linkDiagram } from "./goal-diagram.js";
import { translate } from "./messages.js";
import { note, page, stage } from "./state.js";
import { Tour, goalsFor } from "./tour.js";

/** @import { Goal } from "./state.js" */

/** With more links there are too many goals for a row, so each link gets a switch. */
const MOST_LINKS_IN_ROW = 3;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Tour | undefined} */
let tour;
/** @type {unknown} The simulation that the tour and the chosen goal belong to. */
let followed;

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

/** As a gesture, since the stage's `goal` would restart the run. @param {Goal} goal */
function choose(goal) {
  tour = undefined;
  stage().apply({ type: "goal", goal });
  note({ goal, chosenGoal: goal });
}

/** @type {(name: string, isPressed: boolean, goal: Goal, picture: unknown) => unknown} */
const button = (name, isPressed, goal, picture) =>
  html`<button
    class="quiet"
    title=${name}
    aria-label=${name}
    aria-pressed=${isPressed}
    @click=${() => choose(goal)}
  >
    ${picture}
  </button>`;

/** @param {Goal} goal */
function goalButton(goal) {
  const ways = goal.map((way, i) => translate(`goal.${way}`, { link: i + 1 }));
  const picture = goalDiagram(goal, Boolean(page.state.shown.hasLinksSideBySide));
  return button(
    ways.join(translate("goal.separator")),
    `${goal}` === `${page.state.goal}`,
    goal,
    picture,
  );
}

/** @param {readonly string[]} goal The present one. */
function linkSwitches(goal) {
  const switches = goal.map((way, link) => {
    const turned = goal.map((other, i) => ((other === "up") === (i === link) ? "down" : "up"));
    const name = translate("goal.up", { link: link + 1 });
    return button(name, way === "up", turned, linkDiagram(link, way));
  });
  return html`${goalDiagram(goal, false)}${switches}`;
}

export function goalButtons() {
  const isLoading = page.state.goal === undefined;
  const goal = page.state.goal ?? Array(isLoading ? (page.state.shown.links ?? 0) : 0).fill("up");
  if (goal.length < 2) return nothing;
  const isRow = goal.length <= MOST_LINKS_IN_ROW;
  return html`<div id="goals" role="group" aria-label=${translate("goal")} ?inert=${isLoading}>
    <span class="muted">${translate("goal")}</span>
    <div class=${isRow ? "" : "switches"}>
      ${isRow ? goalsFor(goal.length).map(goalButton) : linkSwitches(goal)}
    </div>
  </div>`;
}
