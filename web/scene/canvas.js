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
 * Draws a picture without the jagged edges of one great reduction. It halves it step by step,
 * since Firefox has no `imageSmoothingQuality`.
 * @param {CanvasRenderingContext2D} context
 * @param {CanvasImageSource} picture
 * @param {{ width: number, height: number }} size The picture's own.
 * @param {{ left: number, top: number, width: number, height: number }} place
 */
export function drawSmoothly(context, picture, size, { left, top, width, height }) {
  if (context.imageSmoothingQuality) {
    context.imageSmoothingQuality = "high";
  } else if (size.width > 2 * width && size.height > 2 * height) {
    const double = { left: 0, top: 0, width: Math.ceil(2 * width), height: Math.ceil(2 * height) };
    const larger = createContext(double.width, double.height);
    drawSmoothly(larger, picture, size, double);
    picture = larger.canvas;
  }
  context.drawImage(picture, left, top, width, height);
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
