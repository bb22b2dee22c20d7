// A <furiko-scene> that a lesson steps itself.
import "furiko";

/** @import { FurikoScene } from "furiko" */
/** @import { Simulation, SimulationOptions } from "furiko/engine" */
/** @import { Steppable } from "../../../export/replay.js" */

/** @type {(scene: FurikoScene, attributes: Record<string, unknown>) => void} */
export function setAttributes(scene, attributes) {
  for (const [option, value] of Object.entries(attributes)) {
    const name = option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    const isRecord = typeof value === "object" && !Array.isArray(value);
    const pairs = isRecord && Object.entries(value ?? {}).map((pair) => pair.join(": "));
    if (value === undefined) scene.removeAttribute(name);
    else scene.setAttribute(name, String(pairs || value));
  }
}

/**
 * @param {HTMLElement} holder In the page.
 * @param {Record<string, unknown>} attributes
 */
export async function addScene(holder, attributes) {
  const scene = /** @type {FurikoScene} */ (document.createElement("furiko-scene"));
  setAttributes(scene, { paused: "", controls: "none", idle: "hold", ...attributes });
  holder.append(scene);
  await scene.ready;
  return scene;
}

/**
 * Starts the scene's run anew.
 * @param {FurikoScene} scene
 * @param {SimulationOptions} options Each lesson always names the same ones.
 * @returns {{ simulation: Simulation, driver: Steppable }} The first is only to be read.
 */
export function startScene(scene, options) {
  setAttributes(scene, options);
  scene.reset();
  const simulation = /** @type {Simulation} */ (scene.simulation);
  /** @type {Steppable} */
  const driver = {
    get steps() {
      return simulation.steps;
    },
    advance(steps) {
      const target = simulation.steps + steps;
      scene.step(steps);
      if (simulation.steps < target) throw new Error("The scene's run blew up.");
    },
    apply: (gesture) => scene.apply(gesture),
  };
  return { simulation, driver };
}
