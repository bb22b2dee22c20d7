// A <furiko-scene> that a lesson steps itself.
import "furiko";
import { kebabCase } from "furiko/engine";

/** @import { FurikoScene } from "furiko" */
/** @import { Simulation, SimulationOptions, StampedGesture } from "furiko/engine" */
/** @import { Rig } from "../runs/sampled-run.js" */

/** @type {(scene: FurikoScene, attributes: Record<string, unknown>) => void} */
export function setAttributes(scene, attributes) {
  for (const [option, value] of Object.entries(attributes)) {
    const isRecord = typeof value === "object" && !Array.isArray(value);
    const pairs = isRecord && Object.entries(value ?? {}).map((pair) => pair.join(": "));
    if (value === undefined) scene.removeAttribute(kebabCase(option));
    else scene.setAttribute(kebabCase(option), [pairs || value].flat().join(pairs ? "; " : " "));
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
 * @param {readonly StampedGesture[]} gestures
 * @returns {Rig}
 */
export function startScene(scene, options, gestures) {
  setAttributes(scene, options);
  scene.replay([...gestures]);
  const simulation = /** @type {Simulation} */ (scene.simulation);
  return {
    simulation,
    advance(steps) {
      const target = simulation.steps + steps;
      scene.step(steps);
      if (simulation.steps < target) throw new Error("The scene's run blew up.");
    },
  };
}
