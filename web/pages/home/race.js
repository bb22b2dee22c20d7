// Both controllers side by side: one start for both, and every gesture hits both.
import { onLanguageChange } from "../common/i18n.js";
import { find } from "./dom.js";
import { showLane } from "./lane.js";
import { translate } from "./messages.js";
import { mirrored } from "./mirror.js";
import { Scoreboard } from "./scoreboard.js";

/** @import { Scene } from "./dom.js" */

const ARM_ANGLE = 2;

/** @param {HTMLElement} root */
export function startRace(root) {
  const lanes = ["optimal", "switching"].map((name) => find(`[data-controller="${name}"]`, root));
  /** @type {Scene[]} */
  const scenes = lanes.map((lane) => find("furiko-scene", lane));
  let scoreboard = new Scoreboard();
  const simulations = () => scenes.flatMap(({ simulation }) => simulation ?? []);

  function show() {
    if (simulations().length < scenes.length) return;
    scoreboard.update(simulations());
    lanes.forEach((lane, index) => showLane(lane, index, scoreboard));
  }
  const touched = () => scoreboard.touched(simulations());
  shareGestures(scenes, touched);
  for (const scene of scenes) {
    for (const type of ["load", "frame"]) scene.addEventListener(type, show);
  }
  onLanguageChange(show);

  const pauseButton = find("#race-pause");
  /** @param {boolean} paused */
  function setPaused(paused) {
    for (const scene of scenes) if (scene.paused !== paused) scene.paused = paused;
    const key = paused ? "play" : "pause";
    if (pauseButton.dataset.i18n === key) return;
    pauseButton.dataset.i18n = key;
    pauseButton.textContent = translate(key);
    show();
  }
  pauseButton.addEventListener("click", () => setPaused(!scenes[0].paused));
  // A scene also pauses itself, for a visitor who prefers reduced motion, and a poke wakes it.
  for (const scene of scenes) {
    const follow = () => setPaused(scene.paused);
    new MutationObserver(follow).observe(scene, { attributeFilter: ["paused"] });
    for (const type of ["load", "frame"]) scene.addEventListener(type, follow);
  }

  /** @type {(selector: string, action: () => void) => void} */
  function onPress(selector, action) {
    find(selector).addEventListener("click", async () => {
      await Promise.all(scenes.map((scene) => scene.ready));
      setPaused(false);
      action();
      show();
    });
  }
  /** @param {number[]} angles Of the two rods, released at rest. */
  function startFrom(angles) {
    for (const scene of scenes) {
      scene.setAttribute("state", [...angles, 0, 0, 0, 0].join(" "));
      scene.reset();
    }
    scoreboard = new Scoreboard();
  }
  const anyAngle = () => Math.round((2 * Math.random() - 1) * 300) / 100;
  onPress("#race-hanging", () => startFrom([0, 0]));
  onPress("#race-random", () => startFrom([anyAngle(), anyAngle()]));
  onPress("#race-knock", () => {
    for (const scene of scenes) {
      const impulse = scene.simulation?.impulses(1).knock ?? 0;
      scene.apply({ type: "poke", link: 1, impulse });
    }
    touched();
  });
}

/**
 * @param {Scene[]} scenes Two of them.
 * @param {() => void} onShared
 */
function shareGestures(scenes, onShared) {
  scenes.forEach((scene, index) => {
    const other = scenes[1 - index];
    /** @type {number | undefined} */
    let turn;
    scene.addEventListener("gesture", (event) => {
      if (!scene.simulation || !other.simulation) return;
      const gesture = /** @type {CustomEvent} */ (event).detail;
      turn ??= other.simulation.state[ARM_ANGLE] - scene.simulation.state[ARM_ANGLE];
      other.apply(mirrored(gesture, turn));
      if (gesture.type !== "pull" && gesture.type !== "steer") turn = undefined;
      onShared();
    });
  });
}
