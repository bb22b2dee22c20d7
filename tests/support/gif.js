import { GifReader } from "omggif";

/**
 * Decodes a GIF with a library that shares no code with its encoder.
 * @returns `width`, `height`, `loops`, and `frames`: each its `delay` in ms and `colourAt(x, y)`.
 */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const screen = new Uint8Array(4 * width * height);
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => {
    const { delay, disposal } = reader.frameInfo(index);
    if (disposal > 1) throw new Error(`Frame ${index} is not kept under the next one.`);
    reader.decodeAndBlitFrameRGBA(index, screen);
    const pixels = screen.slice();
    const colourAt = (x, y) => {
      const start = 4 * (Math.floor(y) * width + Math.floor(x));
      return [...pixels.subarray(start, start + 4)];
    };
    return { delay: 10 * delay, pixels, colourAt };
  });
  return { width, height, loops: reader.loopCount() === 0, frames };
}
