const HIGHEST_RATIO = 2;
/** Bounds the memory and fill of a very large element: about a 4K screen. */
const MOST_PIXELS = 8.3e6;
/** Seconds. Above a 30 Hz display's frame, so that such a display does not count as slow. */
const SLOW_FRAME = 0.04;
/** Frames judged together, so that one stall lowers nothing. */
const SAMPLE = 20;

/** Chooses the canvas's pixels per CSS pixel, and lowers it while the device cannot keep up. */
export class PixelRatio {
  #limit = HIGHEST_RATIO;
  #frames = 0;
  #slowFrames = 0;

  /**
   * @param {{ width: number, height: number }} box
   * @param {number} deviceRatio
   * @param {number} magnification By the page's transforms and zoom.
   */
  choose({ width, height }, deviceRatio, magnification = 1) {
    return Math.min(
      magnification * Math.min(deviceRatio, this.#limit),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
  }

  /** @param {number} seconds How long a frame that was drawn took to come round. */
  noteFrame(seconds) {
    if (seconds > SLOW_FRAME) this.#slowFrames++;
    if (++this.#frames < SAMPLE) return;
    if (this.#slowFrames > 0.7 * SAMPLE) this.#limit = Math.max(1, this.#limit - 0.5);
    this.#frames = this.#slowFrames = 0;
  }
}
