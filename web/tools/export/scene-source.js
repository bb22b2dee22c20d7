import { csvLines } from "./csv.js";
import { recordingSource } from "./recording-source.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Engine, Simulation, StampedGesture } from "furiko/engine" */
/** @import { Source } from "./files.js" */

/** Seconds that an export lasts past the start, or past the last touch: a swing-up, and balance. */
const AFTERMATH = 6;
/** Pixels that the scene's own shape is fitted into. */
const FRAME = { width: 1000, height: 800 };

/**
 * The whole of a run that has no end, in seconds.
 * @param {{ time: number, timeStep: number }} run
 * @param {readonly StampedGesture[]} [gestures]
 */
export function lengthSoFar({ time, timeStep }, gestures = []) {
  const touched = gestures.findLast(({ type }) => type !== "motor")?.step ?? 0;
  return Math.ceil(Math.max(time, touched * timeStep + AFTERMATH) - 1e-9);
}

/**
 * Any other shape would crop the photo in another way than the page does, and might cut the rig.
 * @param {FurikoScene} scene
 */
function shapeOf({ clientWidth: width, clientHeight: height }) {
  if (!width || !height) return undefined;
  const scale = Math.min(FRAME.width / width, FRAME.height / height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/**
 * The run that a `<furiko-scene>` has shown, with its photo, as something to export. Past the
 * present it goes on as the scene would if left alone. While it plays a recording, that is
 * the run. The scene itself is not touched.
 * @param {FurikoScene} scene One that is ready.
 * @param {Engine} engine
 * @param {object} [setting]
 * @param {string} [setting.title] Of its picture.
 * @param {string} [setting.background] Behind a scene without a photo.
 * @param {readonly StampedGesture[]} [setting.gestures] In place of those that it has felt so far.
 * @returns {Source}
 */
export function sceneSource(scene, engine, setting = {}) {
  const { playback } = scene;
  const shown = /** @type {Simulation} */ (scene.simulation);
  const { letsGo, steps, complete, gestures: felt } = shown.recording;
  const { title = "", background = "white", gestures = felt } = setting;
  // For reduced motion a scene stands balanced. If it has never moved, its swing-up is meant.
  const isPosed = steps === 0 && gestures.length === 0 && !scene.hasAttribute("state");
  const options = isPosed ? { ...shown.options, state: undefined } : shown.options;
  // What a page's own function will do next is not on record.
  const known = steps * shown.timeStep;
  const longest = complete
    ? scene.control
      ? Math.floor(100 * known) / 100
      : undefined
    : Math.floor(known);

  /** @type {(context: CanvasRenderingContext2D, what?: { simulation?: Simulation, time?: number }) => void} */
  function paint(context, what) {
    const { width, height } = context.canvas;
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
    context.drawImage(scene.snapshot({ width, height, ...what }), 0, 0);
  }

  return {
    name: `furiko-${typeof options.rig === "string" ? options.rig : "rig"}`,
    duration: longest ?? lengthSoFar(shown, gestures),
    longest,
    size: shapeOf(scene),
    shoot() {
      const run = engine.createSimulation(options);
      run.letsGo = letsGo;
      run.replay(gestures);
      return { run, paint: (context) => paint(context, { simulation: run }) };
    },
    pictures: [{ title, paint }],
    lines: (table) => csvLines(engine, options, { ...table, gestures, letsGo }),
    ...(playback?.playing &&
      gestures.length === 0 &&
      recordingSource(playback, shown.rig, (context, time) => paint(context, { time }))),
  };
}
