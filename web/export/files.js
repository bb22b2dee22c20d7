// The three kinds of file, from anything that can describe itself as a `Source`.
import { createContext } from "../scene/canvas.js";
import { runPaced } from "./pace.js";
import { Replay } from "./replay.js";

/** @import { Take } from "./gif.js" */
/** @import { StampedGesture, Steppable } from "./replay.js" */

/**
 * @typedef {object} Shooting A new run, apart from the one on the page.
 * @property {Steppable & { timeStep: number, dispose(): void }} run At step 0.
 * @property {(context: CanvasRenderingContext2D) => void} paint Fills the canvas with its present.
 */

/**
 * @typedef {object} Picture
 * @property {string} title
 * @property {(context: CanvasRenderingContext2D) => void | Promise<void>} paint Fills the canvas.
 */

/**
 * @typedef {object} Source
 * @property {string} name Of the files, without an ending.
 * @property {number} duration s, of the whole run.
 * @property {number} [longest] s, where the run has an end.
 * @property {readonly StampedGesture[]} gestures
 * @property {() => Shooting} shoot
 * @property {Picture[]} pictures Of the present.
 * @property {(table: TableRequest) => Generator<string, void>} lines The run as CSV.
 */

/**
 * @typedef {object} TableRequest
 * @property {number} duration
 * @property {number} interval
 * @property {readonly StampedGesture[]} gestures
 * @property {(share: number) => void} onProgress
 */

/** @typedef {{ signal?: AbortSignal, onProgress: (share: number) => void }} Job */

/** Steps between two yields. */
const SLICE = 100;
/** Characters of CSV gathered for one part of its blob. */
const CHUNK = 2 ** 20;

/**
 * @param {Source} source
 * @param {CanvasRenderingContext2D} context
 * @returns {Take}
 */
function startTake(source, context) {
  const { run, paint } = source.shoot();
  const replay = new Replay(run, source.gestures);
  return {
    *seek(time) {
      const step = Math.round(time / run.timeStep);
      while (run.steps < step) yield replay.advanceTo(Math.min(run.steps + SLICE, step));
    },
    shoot() {
      paint(context);
      return context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
    },
    dispose: () => run.dispose(),
  };
}

/**
 * @param {Source} source
 * @param {{ width: number, height: number, frameRate: number, duration: number }} film
 * @param {Job} job
 */
export async function gifFile(source, film, { signal, onProgress }) {
  const { encodeGif } = await import("./gif.js");
  const context = createContext(film.width, film.height, { willReadFrequently: true });
  return runPaced(
    encodeGif(() => startTake(source, context), film, onProgress),
    signal,
  );
}

/**
 * @param {Picture} picture
 * @param {{ width: number, height: number }} size
 * @returns {Promise<Blob>}
 */
export async function pngFile(picture, { width, height }) {
  const context = createContext(width, height);
  await picture.paint(context);
  return new Promise((resolve, reject) => {
    const refusal = new Error(`The browser cannot make a picture of ${width} × ${height} pixels.`);
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(refusal)));
  });
}

/**
 * @param {Source} source
 * @param {{ duration: number, interval: number }} table
 * @param {Job} job
 */
export function csvFile(source, table, { signal, onProgress }) {
  function* gather() {
    const parts = [];
    let chunk = "";
    for (const line of source.lines({ ...table, gestures: source.gestures, onProgress })) {
      chunk += line;
      if (chunk.length >= CHUNK) {
        parts.push(new Blob([chunk]));
        chunk = "";
      }
      yield;
    }
    return new Blob([...parts, chunk], { type: "text/csv" });
  }
  return runPaced(gather(), signal);
}
