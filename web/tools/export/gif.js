// An animated GIF of a run that is computed anew, so no frame depends on the device's speed.
import gifenc from "gifenc";

/**
 * @typedef {object} Take One pass through a run, forwards only.
 * @property {(time: number) => Iterable<unknown>} seek Advances to a time, yielding as it works.
 * @property {() => Uint8ClampedArray} shoot The present picture as opaque RGBA.
 * @property {() => void} dispose
 */

/** The palette's last entry stands for "as in the frame before", which keeps the file small. */
const UNCHANGED = 255;
const KEEP_PREVIOUS_FRAME = 1;
/** Pictures that the palette is chosen from, and the most pixels taken from each. */
const [SAMPLES, SAMPLED_PIXELS] = [5, 100_000];
/** Pixels between two yields. */
const SLICE = 50_000;

/**
 * The quantiser's time goes with the square of its number of colours, and a photo would hold the
 * page up for seconds. So only the commonest stay exact, which keeps walls and shadows smooth.
 * @param {Uint8Array} rgba
 */
function coarsenRareColours(rgba) {
  const EXACT_COLOURS = 1500;
  /** @param {number} at */
  const binAt = (at) => ((rgba[at] >> 3) << 11) | ((rgba[at + 1] >> 2) << 5) | (rgba[at + 2] >> 3);
  const counts = new Uint32Array(2 ** 16);
  for (let at = 0; at < rgba.length; at += 4) counts[binAt(at)] += 1;
  const rare = counts.slice().sort()[counts.length - EXACT_COLOURS];
  for (let at = 0; at < rgba.length; at += 4) {
    if (counts[binAt(at)] > rare) continue;
    for (let part = at; part < at + 3; part += 1) rgba[part] = (rgba[part] & 0xe0) | 0x10;
  }
}

/**
 * One palette serves all frames. With one each, what the rig uncovers would not match its
 * surroundings.
 * @param {Take} take
 * @param {number} duration
 * @param {(share: number) => void} onProgress
 */
function* choosePalette(take, duration, onProgress) {
  const sampled = new Uint32Array(SAMPLES * SAMPLED_PIXELS);
  let count = 0;
  for (let sample = 0; sample < SAMPLES; sample += 1) {
    yield* take.seek((duration * sample) / (SAMPLES - 1));
    const pixels = new Uint32Array(take.shoot().buffer);
    const stride = Math.ceil(pixels.length / SAMPLED_PIXELS);
    for (let i = sample % stride; i < pixels.length; i += stride) sampled[count++] = pixels[i];
    onProgress((sample + 1) / SAMPLES);
    yield;
  }
  const rgba = new Uint8Array(sampled.slice(0, count).buffer);
  coarsenRareColours(rgba);
  yield;
  return gifenc.quantize(rgba, UNCHANGED, { format: "rgb565" });
}

/** Turns pictures into palette indices, with `UNCHANGED` wherever the GIF already shows that. */
class Differences {
  /** The nearest entry for each colour of six bits a channel, found when first needed. */
  #nearest = new Uint8Array(2 ** 18).fill(UNCHANGED);
  #palette;
  #shown;
  #indices;

  /**
   * @param {number[][]} palette
   * @param {number} size In pixels.
   */
  constructor(palette, size) {
    this.#palette = palette;
    this.#shown = new Uint8Array(size).fill(UNCHANGED);
    this.#indices = new Uint8Array(size);
  }

  /** @param {Uint8ClampedArray} rgba */
  *of(rgba) {
    for (let start = 0; start < this.#indices.length; start += SLICE) {
      this.#map(rgba, start, Math.min(start + SLICE, this.#indices.length));
      yield;
    }
    return this.#indices;
  }

  /** @type {(rgba: Uint8ClampedArray, start: number, end: number) => void} */
  #map(rgba, start, end) {
    const [nearest, shown, indices] = [this.#nearest, this.#shown, this.#indices];
    for (let i = start; i < end; i += 1) {
      const red = rgba[4 * i];
      const green = rgba[4 * i + 1];
      const blue = rgba[4 * i + 2];
      const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
      if (nearest[key] === UNCHANGED) {
        nearest[key] = gifenc.nearestColorIndex(this.#palette, [red, green, blue]);
      }
      indices[i] = nearest[key] === shown[i] ? UNCHANGED : nearest[key];
      shown[i] = nearest[key];
    }
  }
}

/**
 * From time 0 to `duration`, both included.
 * @type {(duration: number, frameRate: number) => number}
 */
export const frameCount = (duration, frameRate) => Math.ceil(duration * frameRate - 1e-9) + 1;

/**
 * @param {() => Take} startTake Called twice: for the palette, and for the frames.
 * @param {{ width: number, height: number, frameRate: number, duration: number }} film
 * @param {(share: number) => void} onProgress
 * @returns {Generator<unknown, Blob>} Work for `runPaced`.
 */
export function* encodeGif(startTake, { width, height, frameRate, duration }, onProgress) {
  const PALETTE_SHARE = 0.05;
  let take = startTake();
  let palette;
  try {
    palette = yield* choosePalette(take, duration, (share) => onProgress(PALETTE_SHARE * share));
  } finally {
    take.dispose();
  }

  const differences = new Differences(palette, width * height);
  const fullPalette = Array.from({ length: UNCHANGED + 1 }, (_, i) => palette[i] ?? [0, 0, 0]);
  // A GIF's clock ticks in hundredths of a second.
  const tickOf = (/** @type {number} */ frame) => Math.round((100 * frame) / frameRate);
  const frames = frameCount(duration, frameRate);
  const encoder = gifenc.GIFEncoder({ auto: false });
  const parts = [];
  encoder.writeHeader();
  take = startTake();
  try {
    for (let frame = 0; frame < frames; frame += 1) {
      yield* take.seek(Math.min(tickOf(frame) / 100, duration));
      encoder.writeFrame(yield* differences.of(take.shoot()), width, height, {
        first: frame === 0,
        palette: frame === 0 ? fullPalette : undefined,
        delay: 10 * (tickOf(frame + 1) - tickOf(frame)),
        dispose: KEEP_PREVIOUS_FRAME,
        transparent: frame > 0,
        transparentIndex: UNCHANGED,
      });
      if (frame === frames - 1) encoder.finish();
      // As blobs, the browser may keep them on disk.
      parts.push(new Blob([encoder.bytes()]));
      encoder.reset();
      onProgress(PALETTE_SHARE + ((1 - PALETTE_SHARE) * (frame + 1)) / frames);
      yield;
    }
  } finally {
    take.dispose();
  }
  return new Blob(parts, { type: "image/gif" });
}
