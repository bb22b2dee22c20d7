// The three kinds of file, from anything that can describe itself as a `Source`.
import { checkNumber } from "./checks.js";
import { createContext } from "../../scene/canvas.js";
import { SECONDS } from "./csv.js";
import { runPaced } from "./pace.js";

/** @import { Take } from "./gif.js" */

/**
 * @typedef {object} Shooting A new run, apart from the one on the page.
 * @property {{ steps: number, timeStep: number, advance(steps: number): void, dispose(): void }} run
 *   At step 0, with its gestures to come.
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
 * @property {{ width: number, height: number }} [size] In pixels, where it has a shape of its own.
 * @property {() => Shooting} shoot
 * @property {Picture[]} pictures Of the present.
 * @property {(table: TableRequest) => Generator<string, void>} lines The run as CSV.
 */

/**
 * @typedef {object} TableRequest
 * @property {number} duration
 * @property {number} [interval]
 * @property {(share: number) => void} [onProgress]
 */

/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void }} Job */

/** Steps between two yields. */
const SLICE = 100;
/** Characters of CSV gathered for one part of its blob. */
const CHUNK = 2 ** 20;
const SIDE = { min: 1, max: 4096, unit: "px", whole: true };

/** @param {{ width?: number, height?: number }} size */
const sizeOf = ({ width = 1000, height = 500 }) => ({
  width: checkNumber("width", width, SIDE),
  height: checkNumber("height", height, SIDE),
});

/**
 * @param {Source} source
 * @param {CanvasRenderingContext2D} context
 * @param {number} start s of the run at which the take's own clock starts.
 * @returns {Take}
 */
function startTake(source, context, start) {
  const { run, paint } = source.shoot();
  return {
    *seek(time) {
      const step = Math.round((start + time) / run.timeStep);
      while (run.steps < step) yield run.advance(Math.min(SLICE, step - run.steps));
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
 * @param {{ width?: number, height?: number, frameRate?: number, start?: number, duration?: number }} [film]
 *   It shows the run from `start` until `duration`, both in seconds.
 * @param {Job} [job]
 * @returns {Promise<Blob>}
 */
export async function gifFile(source, film = {}, { signal, onProgress = () => {} } = {}) {
  const { width, height } = sizeOf({ ...source.size, ...film });
  const { frameRate = 20, start = 0, duration = source.duration } = film;
  checkNumber("frameRate", frameRate, { min: 1, max: 50 });
  checkNumber("start", start, { min: 0, max: checkNumber("duration", duration, SECONDS) });
  const { encodeGif } = await import("./gif.js");
  const context = createContext(width, height, { willReadFrequently: true });
  return runPaced(
    encodeGif(
      () => startTake(source, context, start),
      { width, height, frameRate, duration: duration - start },
      onProgress,
    ),
    signal,
  );
}

/**
 * @param {Picture} picture
 * @param {{ width?: number, height?: number }} [size]
 * @returns {Promise<Blob>}
 */
export async function pngFile(picture, size = {}) {
  const { width, height } = sizeOf(size);
  const context = createContext(width, height);
  await picture.paint(context);
  return new Promise((resolve, reject) => {
    const refusal = new Error(`The browser cannot make a picture of ${width} × ${height} pixels.`);
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(refusal)));
  });
}

/**
 * @param {Source} source
 * @param {{ duration?: number, interval?: number }} [table]
 * @param {Job} [job]
 * @returns {Promise<Blob>}
 */
export function csvFile(source, { duration = source.duration, interval } = {}, job = {}) {
  const { signal, onProgress } = job;
  function* gather() {
    const parts = [];
    let chunk = "";
    for (const line of source.lines({ duration, interval, onProgress })) {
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
