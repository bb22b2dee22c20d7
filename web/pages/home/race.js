// Both controllers side by side: one start for both, and every gesture hits both.
import { html } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { translate } from "./messages.js";
import { mirrored } from "./mirror.js";
import { Scoreboard } from "./scoreboard.js";
import { note, page, whenReady } from "./state.js";

/** @import { FurikoScene } from "furiko" */

/**
 * @typedef {object} Lane What one side shows.
 * @property {string} mode
 * @property {boolean} stayedUp
 * @property {{ text?: string, isBest: boolean }[]} figures
 */

const CONTROLLERS = ["optimal", "switching"];
const FIGURES = /** @type {const} */ ([
  { name: "seconds", label: "race.time", decimals: 1 },
  { name: "effort", label: "race.effort", decimals: 0 },
]);
const ARM_ANGLE = 2;

const sceneRefs = CONTROLLERS.map(() => createRef());
const scenes = () => sceneRefs.map(({ value }) => /** @type {FurikoScene} */ (value));
const simulations = () => scenes().flatMap(({ simulation }) => simulation ?? []);
let scoreboard = new Scoreboard();
/** @type {number | undefined} From the held rig's arm to the other's, when the hand took hold. */
let turn;

function readLanes() {
  const runs = simulations();
  if (runs.length < CONTROLLERS.length) return;
  scoreboard.update(runs);
  const lanes = scenes().map(({ paused }, lane) => {
    const [own, other] = [lane, 1 - lane].map((side) => scoreboard.scores[side].figures);
    const figures = FIGURES.map(({ name, decimals }) => ({
      text: own?.[name].toFixed(decimals),
      isBest: scoreboard.wins(lane, name),
    }));
    return { mode: paused ? "paused" : runs[lane].mode, stayedUp: Boolean(!own && other), figures };
  });
  note({ lanes });
}

/** @param {boolean} paused */
function setPaused(paused) {
  for (const scene of scenes()) if (scene.paused !== paused) scene.paused = paused;
  readLanes();
}

/**
 * A scene also pauses itself, for a visitor who prefers reduced motion or presses the space bar, and
 * a poke wakes it.
 * @param {{ target: EventTarget | null }} change
 */
const follow = ({ target }) => setPaused(/** @type {FurikoScene} */ (target).paused);
const pauses = new MutationObserver(([change]) => follow(change));
const watchPauses = (/** @type {Element | undefined} */ scene) =>
  scene && pauses.observe(scene, { attributeFilter: ["paused"] });

/** @param {CustomEvent} event */
function shareGesture({ target, detail: gesture }) {
  const [touched, other] = target === scenes()[0] ? scenes() : scenes().reverse();
  if (!touched.simulation || !other.simulation) return;
  turn ??= other.simulation.state[ARM_ANGLE] - touched.simulation.state[ARM_ANGLE];
  other.apply(mirrored(gesture, turn));
  if (gesture.type !== "pull" && gesture.type !== "steer") turn = undefined;
  scoreboard.touched(simulations());
}

/** @param {number[]} angles Of the two rods, released at rest. */
function startFrom(angles) {
  for (const scene of scenes()) {
    scene.setAttribute("state", [...angles, 0, 0, 0, 0].join(" "));
    scene.reset();
  }
  scoreboard = new Scoreboard();
}

function knockBoth() {
  for (const scene of scenes()) {
    scene.apply({ type: "poke", link: 1, impulse: scene.simulation?.impulses(1).knock ?? 0 });
  }
  scoreboard.touched(simulations());
}

const anyAngle = () => Math.round((2 * Math.random() - 1) * 300) / 100;

/** @type {(key: string, action: () => void, look?: string) => unknown} */
function startButton(key, action, look = "") {
  async function press() {
    await whenReady(scenes());
    setPaused(false);
    action();
    readLanes();
  }
  return html`<button class=${look} @click=${press}>${translate(key)}</button>`;
}

/** @type {(controller: string, index: number) => unknown} */
function lane(controller, index) {
  const { mode, stayedUp, figures } = page.state.lanes?.[index] ?? {};
  const modeKey = stayedUp && mode === "balancing" ? "race.stayedUp" : `mode.${mode}`;
  const name = translate(`race.${controller}`);
  return html`<div class="lane card" role="group" aria-label=${name}>
    <h3>${name}</h3>
    <p class="muted">${translate(`race.${controller}Text`)}</p>
    <furiko-scene
      ${ref(sceneRefs[index])}
      ${ref(watchPauses)}
      controller=${controller}
      idle="hold"
      controls="none"
      label=${translate(`race.${controller}Label`)}
      @load=${follow}
      @frame=${follow}
      @gesture=${shareGesture}
    ></furiko-scene>
    <dl>
      ${FIGURES.map(
        ({ label }, i) =>
          html`<div>
            <dt>${translate(label)}</dt>
            <dd class=${figures?.[i].isBest ? "best" : ""}>${figures?.[i].text ?? "–"}</dd>
          </div>`,
      )}
    </dl>
    <p class="mode" data-mode=${mode ?? ""}>${mode && translate(modeKey)}</p>
  </div>`;
}

export function race() {
  const isPaused = page.state.lanes?.[0].mode === "paused";
  return html`<section id="race" aria-labelledby="race-title">
    <h2 id="race-title">${translate("race.title")}</h2>
    <p class="muted">${translate("race.text")}</p>
    <div class="lanes">${CONTROLLERS.map(lane)}</div>
    <div class="row">
      ${startButton("race.hanging", () => startFrom([0, 0]), "primary")}
      ${startButton("race.random", () => startFrom([anyAngle(), anyAngle()]))}
      ${startButton("race.knock", knockBoth)}
      <button @click=${() => setPaused(!scenes()[0].paused)}>
        ${translate(isPaused ? "play" : "pause")}
      </button>
    </div>
  </section>`;
}
