// The visitor drives the stage's cart-pole, while the planner drives a small one on the same clock.
import { html } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { checkboxField } from "../common/fields.js";
import { Attempt, UP } from "./attempt.js";
import { translate } from "./messages.js";
import { scrollToChosen } from "./rigs.js";
import { EXHIBITS, note, page, stage, whenReady } from "./state.js";

const RIG = "cart-pole";
const POLE_ANGLE = 1;

/** @type {import("lit-html/directives/ref.js").Ref<import("furiko").FurikoScene>} */
const rival = createRef();
let attempts = [new Attempt(), new Attempt()];
/** @type {number | undefined} The stage's step at the visitor's first move. */
let start;

export function beginDuel() {
  [attempts, start] = [[new Attempt(), new Attempt()], undefined];
  if (rival.value?.simulation) rival.value.reset();
  note({ duel: undefined });
}

export function startDuelClock() {
  const { simulation } = stage();
  if (simulation?.options.controller === "manual") start ??= simulation.steps;
}

export function keepPace() {
  const [yours, planners] = [stage().simulation, rival.value?.simulation];
  if (start === undefined || !yours || !planners) return;
  rival.value?.step(Math.max(0, yours.steps - start - planners.steps));
  [yours, planners].forEach(({ state }, i) =>
    attempts[i].observe(planners.time, state[POLE_ANGLE]),
  );
  note({
    duel: attempts.map(({ upAfter, longest }) => [upAfter?.toFixed(1), longest?.toFixed(1)]),
  });
}

const giveKeysToStage = () => stage().focus({ preventScroll: true });

/**
 * During a duel the arrow keys drive, whichever button was pressed last.
 * @param {KeyboardEvent} event
 */
export function reclaimArrowKeys(event) {
  const isOwnKey = /** @type {Element} */ (event.target).closest("furiko-scene, dialog, #rigs");
  const isSteering = /^Arrow(Left|Right)$/.test(event.key) && !event.altKey && !event.metaKey;
  if (!page.state.isByHand || !isSteering || isOwnKey) return;
  event.preventDefault();
  giveKeysToStage();
  const focused = stage().shadowRoot?.activeElement ?? stage();
  focused.dispatchEvent(new KeyboardEvent(event.type, event));
}

async function play() {
  stage().scrollIntoView({ block: "nearest" });
  await whenReady();
  scrollToChosen();
  stage().paused = false;
  giveKeysToStage();
}

export function duelButton() {
  const { isByHand } = page.state;
  function toggle() {
    page.update({ isByHand: !isByHand, chosen: EXHIBITS.find(({ name }) => name === RIG) });
    if (!isByHand) play();
  }
  return html`<button @click=${toggle}>${translate(isByHand ? "duel.give" : "duel.take")}</button>`;
}

/** @type {(side: string, figures?: (string | undefined)[]) => unknown} */
const row = (side, [upAfter = "–", longest = "–"] = []) =>
  html`<tr>
    <th scope="row">${translate(`duel.${side}`)}</th>
    <td>${upAfter}</td>
    <td>${longest}</td>
  </tr>`;

export function duelPanel() {
  const { duel = [] } = page.state;
  const [yours, planners] = attempts.map(({ upAfter }) => upAfter ?? Infinity);
  const news = yours === Infinity ? "duel.rule" : yours < planners ? "duel.won" : "duel.up";
  const slowSwitch = checkboxField({
    ...page.field("isSlow"),
    label: translate("duel.slow"),
    onChange: (isSlow) => (page.update({ isSlow }), giveKeysToStage()),
  });
  function again() {
    if (stage().simulation) stage().reset();
    play();
  }
  // Given a state, the rival starts hanging for a visitor who prefers reduced motion too.
  return html`<div id="duel" class="card" role="group" aria-label=${translate("duel.title")}>
    <div id="rival" aria-hidden="true" inert>
      <span>${translate("duel.planner")}</span>
      <furiko-scene
        ${ref(rival)}
        rig=${RIG}
        state="0 0 0 0"
        idle="hold"
        controls="none"
        paused
        look="solid"
        fov="16.5"
        camera-position="0 -5 0.9"
        camera-target="0 0 0.76"
      ></furiko-scene>
    </div>
    <table>
      <thead>
        <tr>
          ${["title", "upAfter", "longest"].map((key) => html`<th scope="col">${translate(`duel.${key}`)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${row("you", duel[0])} ${row("planner", duel[1])}
      </tbody>
    </table>
    <p class="muted" role="status">
      ${translate(news, { degrees: UP.degrees, seconds: yours.toFixed(1) })}
    </p>
    <div class="row">${slowSwitch} <button @click=${again}>${translate("duel.again")}</button></div>
  </div>`;
}
