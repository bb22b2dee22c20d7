import { csvLines } from "./csv.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Engine } from "furiko/engine" */
/** @import { Source } from "./files.js" */
/** @import { StampedGesture } from "./replay.js" */

/** Seconds. A run that has only just begun is exported for this long. */
const SHORTEST = 10;

/**
 * The whole of a run that has no end, in seconds.
 * @param {number} time So far.
 */
export const lengthSoFar = (time) => Math.max(SHORTEST, Math.ceil(time));

/**
 * Any `<furiko-scene>`, with its photo, as something to export. Its own run is left alone.
 * @param {FurikoScene} scene One that is ready.
 * @param {Engine} engine
 * @param {object} setting
 * @param {string} setting.title
 * @param {string} setting.background Behind a scene without a photo.
 * @param {readonly StampedGesture[]} [setting.gestures]
 * @returns {Source}
 */
export function sceneSource(scene, engine, { title, background, gestures = [] }) {
  const simulation = /** @type {import("furiko/engine").Simulation} */ (scene.simulation);
  // For a visitor who prefers reduced motion the scene stands balanced, which is not its start.
  const state = scene.hasAttribute("state") ? simulation.options.state : undefined;
  const options = { ...simulation.options, state };

  /** @type {(context: CanvasRenderingContext2D, state?: number[]) => void} */
  function paint(context, state) {
    const { width, height } = context.canvas;
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.drawImage(scene.snapshot({ width, height, state }), 0, 0);
  }

  return {
    name: `furiko-${options.rig}`,
    duration: lengthSoFar(simulation.time),
    gestures,
    shoot() {
      const run = engine.createSimulation(options);
      return { run, paint: (context) => paint(context, run.state) };
    },
    pictures: [{ title, paint }],
    lines: (table) => csvLines(engine, options, table),
  };
}
