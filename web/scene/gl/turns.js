// Copying a picture from the GPU blocks the page until that picture is finished, and any shader
// compiled. So a slow picture is drawn ahead, in a turn of its own, and copied once it is there.
import { isUntried, sharedRenderer } from "./renderer.js";

/**
 * Work in small steps. One that yields a function waits until that returns true.
 * @typedef {Iterable<void | (() => boolean)>} Steps
 */

/** Milliseconds between two looks at a busy GPU, and the looks after which it counts as done. */
const [POLL, MOST_POLLS] = [4, 5000];
/** Milliseconds of steps, after which the page's own tasks may run. */
const SLICE = 8;

let queue = Promise.resolve();
let turns = 0;

/** Whether some scene is having its turn on the shared canvas. */
export const isTaken = () => turns > 0;

const nextTimer = (delay = 0) => new Promise((resolve) => setTimeout(resolve, delay));

/**
 * @param {Steps} steps
 * @returns {Promise<number>} Their seconds, without those that the page took in between.
 */
async function spread(steps) {
  if (isUntried())
    await nextTimer()
      .then(sharedRenderer)
      .then(() => nextTimer());
  let [spent, start] = [0, performance.now()];
  for (const isDone of steps) {
    const slice = performance.now() - start;
    if (!isDone && slice < SLICE) continue;
    let polls = 0;
    do await nextTimer(isDone ? POLL : 0);
    while (isDone && !isDone() && ++polls < MOST_POLLS);
    spent += slice + polls * POLL;
    start = performance.now();
  }
  return spent / 1000;
}

/**
 * Takes the steps after those of other scenes, spread over many tasks.
 * @param {Steps} steps
 * @param {(seconds: number) => void} finish Called while the canvas holds what they drew.
 */
export function takeTurn(steps, finish) {
  turns++;
  queue = queue
    .then(() => spread(steps))
    .catch((error) => (reportError(error), 0))
    .then((seconds) => (turns--, finish(seconds)))
    .catch(reportError);
}

/**
 * A step that lasts until the GPU has done all that it was given.
 * @param {import("three").WebGLRenderer} renderer
 */
export function* untilIdle(renderer) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  yield () => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED;
  gl.deleteSync(fence);
}
