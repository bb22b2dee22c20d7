/** @import { Shading } from "../scene/painter.js" */

/**
 * From best to cheapest: the most pixels to a CSS pixel, and the shading.
 * @type {[ratio: number, shading: Shading][]}
 */
const LEVELS = [
  [2, "full"],
  [1.5, "full"],
  [1, "full"],
  [1, "plain"],
  [0.75, "plain"],
  [1, "lines"],
];
const FIRST_PLAIN = 3;
/** Bounds the memory and fill of a very large element: about a 4K screen. */
const MOST_PIXELS = 8.3e6;

/** Seconds. Above a 30 Hz display's frame, so that such a display does not count as slow. */
const SLOW_FRAME = 0.04;
/** The last two levels are plainly worse, so they wait until it is below 20 frames a second. */
const VERY_SLOW_FRAME = 0.052;
/** Frames are judged by their median, so that a stall lowers nothing. */
const FEWEST_FRAMES = 7;
/** Seconds of frames judged together: where drawing is seen to take their time, and otherwise. */
const [SHORT_SAMPLE, LONG_SAMPLE] = [0.7, 2];
/** Seconds with time to spare before a better level is tried. Each try makes the next wait longer. */
const FIRST_WAIT = 10;

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Chooses how finely to draw: less so while the device cannot keep up, and better when it can. */
export class Quality {
  /** @type {Shading | undefined} */
  #pinned;
  /** Whether frames are slow for a reason unseen. Drawing should then wait for the GPU. */
  doubts = false;
  #level = 0;
  /** @type {number[]} The levels that it stepped down from. */
  #above = [];
  /** @type {number[]} */
  #frames = [];
  /** @type {number[]} */
  #drawings = [];
  #deviceRatio = 1;
  #spareSeconds = 0;
  #wait = FIRST_WAIT;

  /** @param {string} [name] A shading to hold, whatever the frames take. Anything else frees it. */
  pin(name) {
    this.#pinned = LEVELS.find(([, shading]) => shading === name)?.[1];
  }

  get shading() {
    return this.#pinned ?? LEVELS[this.#level][1];
  }

  /**
   * The canvas's pixels per CSS pixel.
   * @param {{ width: number, height: number }} box
   * @param {number} deviceRatio
   * @param {number} magnification By the page's transforms and zoom.
   */
  pixelRatio({ width, height }, deviceRatio, magnification = 1) {
    this.#deviceRatio = deviceRatio;
    return Math.min(
      magnification * Math.min(deviceRatio, LEVELS[this.#pinned ? 0 : this.#level][0]),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
  }

  /**
   * @param {number} seconds How long a frame that was drawn took to come round.
   * @param {number} drawing How much of that the script spent drawing. A GPU works unseen, after it.
   */
  noteFrame(seconds, drawing) {
    if (this.#pinned) return;
    this.#drawings.push(drawing);
    if (this.#frames.push(seconds) < FEWEST_FRAMES) return;
    const frame = median(this.#frames);
    const span = frame * this.#frames.length;
    const isBusy = median(this.#drawings) > frame / 3;
    if (span < (isBusy ? SHORT_SAMPLE : LONG_SAMPLE)) return;
    [this.#frames, this.#drawings] = [[], []];

    const level = this.#level;
    const hasSpare = frame < SLOW_FRAME && !isBusy;
    this.#spareSeconds = hasSpare ? this.#spareSeconds + span : 0;
    // Where something else slows the page, giving up the look would gain nothing.
    const isSlow = level < FIRST_PLAIN ? frame > SLOW_FRAME : isBusy && frame > VERY_SLOW_FRAME;
    this.doubts = level >= FIRST_PLAIN && frame > VERY_SLOW_FRAME && (this.doubts || !isBusy);
    if (isSlow && level < LEVELS.length - 1) {
      this.#above.push(level);
      const [ratio, shading] = LEVELS[level];
      // Levels that would draw the same on this screen are passed over.
      this.#level = LEVELS.findIndex(
        (next, index) =>
          index > level && (next[1] !== shading || next[0] < Math.min(ratio, this.#deviceRatio)),
      );
    } else if (level && this.#spareSeconds > this.#wait) {
      this.#level = /** @type {number} */ (this.#above.pop());
      this.#spareSeconds = 0;
      this.#wait *= 2;
    }
  }
}
