/**
 * A new canvas's 2D context.
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function createContext(width, height, settings) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * A picture's RGBA bytes at that size. Throws for a picture from another origin without CORS.
 * @param {CanvasImageSource} picture
 * @param {number} width
 * @param {number} height
 */
export function readPixels(picture, width, height) {
  const context = createContext(width, height, { willReadFrequently: true });
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}

/**
 * Adds a line through the pixels to the context's path.
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }[]} pixels
 */
export function trace(context, pixels) {
  pixels.forEach(({ x, y }, index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
}
