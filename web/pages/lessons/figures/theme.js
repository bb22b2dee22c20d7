// The page's colours and type, for what is drawn on a canvas.

/**
 * @typedef {object} Theme
 * @property {string} background
 * @property {string} text
 * @property {string} muted
 * @property {string} grid
 * @property {string[]} series Told apart also by the colour-blind. The first two are the rods'.
 * @property {string} family
 * @property {number} size Of labels, in pixels. Margins and line widths follow it.
 */

const SERIES = 6;

/** @type {Theme | undefined} Read once for all the figures of a frame. */
let current;

/** @returns {Theme} */
export function pageTheme() {
  if (current) return current;
  queueMicrotask(() => (current = undefined));
  const style = getComputedStyle(document.documentElement);
  const token = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const size = 0.8125 * parseFloat(style.fontSize);
  return (current = {
    background: token("surface"),
    text: token("text"),
    muted: token("muted"),
    grid: token("border"),
    series: Array.from({ length: SERIES }, (_, i) => token(`series${i}`)),
    family: token("font"),
    size,
  });
}

/** @type {(theme: Theme, scale?: number, weight?: number) => string} */
export const fontOf = ({ size, family }, scale = 1, weight = 400) =>
  `${weight} ${Math.round(size * scale)}px ${family}`;

/**
 * Clears a canvas that is to be exported, and gives a theme whose type suits its size.
 * @param {CanvasRenderingContext2D} context
 * @returns {Theme}
 */
export function startPicture(context) {
  const { width, height } = context.canvas;
  const theme = { ...pageTheme(), size: Math.max(7, Math.sqrt(width * height) / 50) };
  context.fillStyle = theme.background;
  context.fillRect(0, 0, width, height);
  return theme;
}
