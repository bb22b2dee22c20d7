// Reads the CSS custom properties. Each one colours a hidden probe, so the browser resolves
// `currentColor`, `light-dark()` and the like, and a transition on the probe tells of any change.
import { createContext } from "../scene/canvas.js";
import { contrastOf } from "../scene/colour.js";

/** @import { Colour, Palette } from "../scene/colour.js" */

export const ACCENT = "var(--furiko-accent, #e08a00)";

/** @type {Record<keyof Palette | "otherFill", string>} */
const COLOURS = {
  body: "var(--furiko-body, #d2d3d4)",
  rod1: "var(--furiko-rod1, #d9482b)",
  rod2: "var(--furiko-rod2, #1f78c8)",
  accent: ACCENT,
  line: "var(--furiko-line, currentColor)",
  fill: "var(--furiko-fill, Canvas)",
  // A page that is dark without `color-scheme` has light text, and yet its Canvas is white.
  otherFill: "var(--furiko-fill, #121212)",
  shadow: "rgb(0 0 0 / var(--furiko-shadow, 0.55))",
};

/** No page shows text with less contrast than this: it is below that of #999 on white. */
const LEAST_CONTRAST = 2.5;

/**
 * @param {HTMLElement} holder Takes the probes.
 * @returns {() => Palette}
 */
export function createPalette(holder) {
  holder.replaceChildren();
  const probes = Object.entries(COLOURS).map(([name, colour]) => {
    const probe = holder.appendChild(document.createElement("span"));
    probe.style.color = colour;
    return { name, probe };
  });
  return () => {
    const { otherFill, ...palette } = Object.fromEntries(
      probes.map(({ name, probe }) => [name, parseColour(getComputedStyle(probe).color)]),
    );
    if (contrastOf(palette.line, palette.fill) < LEAST_CONTRAST) palette.fill = otherFill;
    return /** @type {Palette} */ (palette);
  };
}

/** @type {(text: string) => Colour} */
function parseColour(text) {
  if (text.startsWith("rgb")) {
    const [red, green, blue, alpha = 1] = (text.match(/[\d.]+/g) ?? []).map(Number);
    return [red / 255, green / 255, blue / 255, alpha];
  }
  // Other colour spaces are left to a canvas.
  const context = createContext(1, 1, { willReadFrequently: true });
  context.fillStyle = text;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data].map((value) => value / 255);
}
