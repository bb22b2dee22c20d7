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
 * A scene that is ready, for a template to place. It loads only in the page, so it waits unseen at
 * the page's end.
 * @param {Record<string, unknown>} attributes
 * @param {AbortSignal} signal Takes it away, if no template has placed it.
 * @param {FurikoScene["rigFile"]} [rigFile]
 */
export async function createScene(attributes, signal, rigFile = null) {
  const scene = /** @type {FurikoScene} */ (document.createElement("furiko-scene"));
  setAttributes(scene, { paused: "", controls: "none", idle: "hold", ...attributes });
  scene.rigFile = rigFile;
  const discard = () => scene.parentNode === document.body && scene.remove();
  signal.throwIfAborted();
  signal.addEventListener("abort", discard);
  document.body.append(scene);
  try {
    await scene.ready;
  } catch (error) {
    discard();
    throw error;
  }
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
