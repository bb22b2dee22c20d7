// The visitor drives the stage's cart-pole, while the planner drives a small one on the same clock.
import { onLanguageChange } from "../common/i18n.js";
import { setText } from "../common/make.js";
import { Attempt, UP } from "./attempt.js";
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

/** @import { Scene } from "./dom.js" */

const SLOW_MOTION = "0.4";
const POLE_ANGLE = 1;

/** Given a state, it starts hanging for a visitor who prefers reduced motion too. */
const RIVAL = {
  rig: "cart-pole",
  state: "0 0 0 0",
  idle: "hold",
  controls: "none",
  paused: "",
  look: "solid",
  fov: "16.5",
  "camera-position": "0 -5 0.9",
  "camera-target": "0 0 0.76",
};

/**
 * @param {Scene} stage
 * @param {import("./rigs.js").Choice} choice
 */
export function offerDuel(stage, choice) {
  const [panel, toggle] = [find("#duel"), find("#take-motor")];
  /** @type {HTMLInputElement} */
  const slow = find("#slow");
  const isOn = () => stage.hasAttribute("drive");
  /** @type {Scene | undefined} Made when it is first needed, since its rig's code is large. */
  let rival;
  let attempts = [new Attempt(), new Attempt()];
  /** @type {number | undefined} The stage's step at the visitor's first move. */
  let start;

  function show() {
    const cells = panel.querySelectorAll("td");
    attempts
      .flatMap(({ upAfter, longest }) => [upAfter, longest])
      .forEach((seconds, i) => setText(cells[i], seconds?.toFixed(1) ?? "–"));
    const [yours, planners] = attempts.map(({ upAfter }) => upAfter ?? Infinity);
    const news = yours === Infinity ? "duel.rule" : yours < planners ? "duel.won" : "duel.up";
    setText(
      find("#duel-news"),
      translate(news, { degrees: UP.degrees, seconds: yours.toFixed(1) }),
    );
  }

  function begin() {
    [attempts, start] = [[new Attempt(), new Attempt()], undefined];
    if (rival?.simulation) rival.reset();
    show();
  }

  function keepPace() {
    const [yours, planners] = [stage.simulation, rival?.simulation];
    if (start === undefined || !yours || !planners) return;
    rival?.step(Math.max(0, yours.steps - start - planners.steps));
    [yours, planners].forEach(({ state }, i) =>
      attempts[i].observe(planners.time, state[POLE_ANGLE]),
    );
    show();
  }

  function arrange() {
    panel.hidden = !isOn();
    toggle.dataset.i18n = isOn() ? "duel.give" : "duel.take";
    toggle.textContent = translate(toggle.dataset.i18n);
    setAttributes(stage, { speed: isOn() && slow.checked ? SLOW_MOTION : null });
    if (!isOn() || rival) return;
    rival = /** @type {Scene} */ (document.createElement("furiko-scene"));
    setAttributes(rival, RIVAL);
    find("#rival").append(rival);
  }

  async function play() {
    find("figure").scrollIntoView({ block: "nearest" });
    await stage.ready.catch(() => {});
    stage.paused = false;
    stage.focus({ preventScroll: true });
  }

  toggle.addEventListener("click", () => {
    choice.driveByHand(!isOn());
    if (isOn()) play();
  });
  find("#duel-again").addEventListener("click", () => {
    if (stage.simulation) stage.reset();
    play();
  });
  slow.addEventListener("change", arrange);
  new MutationObserver(arrange).observe(stage, { attributeFilter: ["drive"] });
  stage.addEventListener("reset", begin);
  stage.addEventListener("frame", keepPace);
  stage.addEventListener("gesture", () => {
    if (stage.simulation?.options.controller === "manual") start ??= stage.simulation.steps;
  });
  onLanguageChange(show);
  show();
}
