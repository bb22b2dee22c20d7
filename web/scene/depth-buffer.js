/** @import { Colour } from "./colour.js" */
/** @typedef {{ x: number, y: number, z: number }} Spot A pixel, and 1 over its depth. */

/** Longer lines, which come of points beside the camera, are tested at wider steps. */
const MOST_STEPS = 4000;

/** Flat colours and their nearness, for a rectangle of a canvas. */
export class DepthBuffer {
  #nearness = new Float32Array(0);
  #colours = new Uint32Array(0);
  #rect = [0, 0, 0, 0];

  /** @param {...number} rect Left, top, width and height, in whole pixels. */
  clear(...rect) {
    this.#rect = rect;
    const count = rect[2] * rect[3];
    if (this.#nearness.length < count) {
      this.#nearness = new Float32Array(Math.ceil(1.3 * count));
      this.#colours = new Uint32Array(this.#nearness.length);
    }
    this.#nearness.fill(0, 0, count);
    this.#colours.fill(0, 0, count);
  }

  get image() {
    const [, , width, height] = this.#rect;
    return new ImageData(new Uint8ClampedArray(this.#colours.buffer, 0, 4 * width * height), width);
  }

  /**
   * Fills those of the convex faces that look towards the eye.
   * @param {number[][]} faces
   * @param {Spot[]} spots
   * @param {Colour} colour
   */
  fill(faces, spots, colour) {
    const [packed] = new Uint32Array(Uint8ClampedArray.from(colour, (it) => 255 * it).buffer);
    for (const face of faces) {
      for (let corner = 2; corner < face.length; corner++) {
        this.#fillTriangle(spots[face[0]], spots[face[corner - 1]], spots[face[corner]], packed);
      }
    }
  }

  /** @type {(a: Spot, b: Spot, c: Spot, colour: number) => void} */
  #fillTriangle = (a, b, c, colour) => {
    const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (!(area < 0 && a.z > 0 && b.z > 0 && c.z > 0)) return;
    const [left, top, width, height] = this.#rect;
    const [nearness, colours] = [this.#nearness, this.#colours];
    const perX = ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / area;
    const perY = ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / area;
    // Set back by its slope over half a pixel, or a steep face would hide its own edges.
    const start = a.z - (Math.abs(perX) + Math.abs(perY)) / 2;
    const bottom = Math.min(top + height, Math.max(a.y, b.y, c.y));
    for (let y = Math.max(top, Math.ceil(Math.min(a.y, b.y, c.y) - 0.5)) + 0.5; y < bottom; y++) {
      const from = Math.min(crossing(a, b, y), crossing(b, c, y), crossing(c, a, y));
      const to = Math.min(crossing(b, a, y), crossing(c, b, y), crossing(a, c, y), left + width);
      let x = Math.max(left, Math.ceil(from - 0.5)) + 0.5;
      for (let index = (y - top - 0.5) * width + x - left - 0.5; x < to; x++, index++) {
        const z = start + perX * (x - a.x) + perY * (y - a.y);
        if (z > nearness[index]) {
          nearness[index] = z;
          colours[index] = colour;
        }
      }
    }
  };

  /**
   * The ends of each stretch of a line that no face hides.
   * @param {Spot} a
   * @param {Spot} b
   * @param {number} lift Multiplies the line's nearness.
   */
  visibleStretches(a, b, lift) {
    const [left, top, width, height] = this.#rect;
    const steps = Math.min(Math.ceil(Math.hypot(b.x - a.x, b.y - a.y)), MOST_STEPS);
    /** @type {{ x: number, y: number }[][]} */
    const stretches = [];
    let start = -1;
    for (let step = 0; step <= steps && a.z > 0 && b.z > 0; step++) {
      const share = (step + 0.5) / steps;
      const x = Math.floor(a.x + (b.x - a.x) * share) - left;
      const y = Math.floor(a.y + (b.y - a.y) * share) - top;
      const shows =
        step < steps &&
        x >= 0 &&
        x < width &&
        y >= 0 &&
        y < height &&
        (a.z + (b.z - a.z) * share) * lift >= this.#nearness[y * width + x];
      if (shows && start < 0) start = step;
      if (shows || start < 0) continue;
      stretches.push(
        [start, step].map((at) => ({
          x: a.x + ((b.x - a.x) * at) / steps,
          y: a.y + ((b.y - a.y) * at) / steps,
        })),
      );
      start = -1;
    }
    return stretches;
  }
}

/**
 * Where a line that runs down the screen crosses a row, or else Infinity.
 * @type {(from: Spot, to: Spot, y: number) => number}
 */
const crossing = (from, to, y) =>
  from.y <= y && y < to.y ? from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y) : Infinity;
