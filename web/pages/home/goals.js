// The row of goals for a rig with several links, and the triple cart-pole's tour of them.
import { onLanguageChange } from "../common/i18n.js";
import { make } from "../common/make.js";
import { find, setAttributes } from "./dom.js";
import { goalDiagram } from "./goal-diagram.js";
import { translate } from "./messages.js";
import { Tour } from "./tour.js";

/** @typedef {("up" | "down")[]} Goal */

/** All up first, and all down last. @type {(links: number) => Goal[]} */
const goalsFor = (links) =>
  Array.from({ length: 2 ** links }, (_, bits) =>
    Array.from({ length: links }, (_, i) => ((bits >> (links - 1 - i)) & 1 ? "down" : "up")),
  );

/** @param {Goal} goal */
const nameOf = (goal) =>
  goal.map((way, i) => translate(`goal.${way}`, { link: i + 1 })).join(translate("goal.separator"));

/**
 * The visitor's own choice is kept as the stage's `data-goal`, since its `goal` would restart the run.
 * @param {import("./dom.js").Scene} stage
 */
export function offerGoals(stage) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Map<HTMLElement, Goal>} */
  let buttons = new Map();
  /** @type {Tour | null} */
  let tour = null;
  /** @type {typeof stage.simulation} */
  let shown = null;

  function label() {
    for (const [button, goal] of buttons)
      setAttributes(button, { "aria-label": nameOf(goal), title: nameOf(goal) });
  }

  function mark() {
    for (const [button, goal] of buttons) {
      const isPressed = String(`${goal}` === `${shown?.goal}`);
      if (button.ariaPressed !== isPressed) button.setAttribute("aria-pressed", isPressed);
    }
  }

  /** @param {Goal} goal */
  function choose(goal) {
    tour = null;
    stage.apply({ type: "goal", goal });
    setAttributes(stage, { "data-goal": goal.includes("down") ? goal.join(" ") : null });
    mark();
  }

  function rebuild() {
    shown = stage.simulation;
    const [name, links] = [shown?.rig.name, shown?.goal?.length ?? 0];
    buttons = new Map(
      (links > 1 ? goalsFor(links) : []).map((goal) => {
        const diagram = goalDiagram(goal, name === "twin-rotary");
        const button = make(
          "button",
          { type: "button", class: "quiet", value: goal.join(" ") },
          diagram,
        );
        button.addEventListener("click", () => choose(goal));
        return [button, goal];
      }),
    );
    find("#goals div").replaceChildren(...buttons.keys());
    find("#goals").hidden = !buttons.size;
    setAttributes(stage, { "data-goal": null });
    tour = name === "triple-cart-pole" ? new Tour() : null;
    label();
    mark();
  }

  function follow() {
    if (stage.simulation !== shown) rebuild();
    const goal = shown && !reducedMotion.matches ? tour?.next(shown) : undefined;
    if (goal) stage.apply({ type: "goal", goal });
    mark();
  }
  for (const type of ["load", "reset", "frame"]) stage.addEventListener(type, follow);
  stage.addEventListener("gesture", () => tour?.touched());
  onLanguageChange(label);
  follow();
}
