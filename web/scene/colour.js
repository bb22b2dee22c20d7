/** @import { Finish, Part } from "./parts.js" */
/** @typedef {number[]} Colour Red, green, blue and alpha from 0 to 1, in sRGB. */

/**
 * @typedef {Record<"body" | "rod1" | "rod2" | "accent" | "line" | "fill" | "shadow", Colour>} Palette
 *   Of `shadow`, only the alpha counts.
 */

/** @type {(colour: Colour, opacity?: number) => string} */
export const cssColour = ([red, green, blue, alpha], opacity = 1) =>
  `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha * opacity})`;

/** @type {(colour: Colour) => number[]} */
export const linearColour = (colour) => colour.slice(0, 3).map((value) => value ** 2.2);

/** @type {(colour: Colour) => number} As WCAG defines it, nearly. */
function luminanceOf(colour) {
  const [red, green, blue] = linearColour(colour);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @type {(a: Colour, b: Colour) => number} WCAG's ratio, from 1 to 21. */
export function contrastOf(a, b) {
  const ratio = (luminanceOf(a) + 0.05) / (luminanceOf(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @type {(finish: Finish) => finish is "rod1" | "rod2" | "accent"} */
const isPainted = (finish) => finish === "rod1" || finish === "rod2" || finish === "accent";

/**
 * What fills a part in a line drawing: paper, but for the rods and the motor's band.
 * @type {(finish: Finish, palette: Palette) => Colour}
 */
export const flatColour = (finish, palette) => palette[isPainted(finish) ? finish : "fill"];

/**
 * A part's own colour, if it has one. A line drawing leaves greys as paper, so that lines show.
 * @type {(part: Part, solid: boolean) => Colour | undefined}
 */
export const ownColour = ({ colour }, solid) =>
  colour && (solid || Math.max(...colour) - Math.min(...colour) > 0.2) ? [...colour, 1] : undefined;

/** Whether a line drawing fills the part with anything but paper. @param {Part} part */
export const isColoured = (part) => isPainted(part.finish) || ownColour(part, false) !== undefined;
