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

/**
 * What fills a part in a line drawing: paper, but for the rods and the motor's band.
 * @type {(finish: import("./parts.js").Finish, palette: Palette) => Colour}
 */
export const flatColour = (finish, palette) =>
  finish === "rod1" || finish === "rod2" || finish === "accent" ? palette[finish] : palette.fill;

/**
 * A part's own colour, if it has one. A line drawing leaves greys as paper, so that lines show.
 * @type {(part: import("./parts.js").Part, solid: boolean) => Colour | undefined}
 */
export const ownColour = ({ colour }, solid) =>
  colour && (solid || Math.max(...colour) - Math.min(...colour) > 0.2) ? [...colour, 1] : undefined;
