// The numbers and frames in a URDF's attributes.
import { product, scale, turn } from "../../../engine/geometry.js";
import { quote } from "../notes.js";
import { childNamed, describe } from "../xml.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Only a limit may be infinite. @type {(word: string, tag: Tag) => number} */
function toNumber(word, tag) {
  if (tag.name === "limit" && /^[+-]?inf(inity)?$/i.test(word)) {
    return word.startsWith("-") ? -Infinity : Infinity;
  }
  return DECIMAL.test(word) && Number.isFinite(Number(word)) ? Number(word) : NaN;
}

export class Values {
  #notes;

  /** @param {Notes} notes */
  constructor(notes) {
    this.#notes = notes;
  }

  /**
   * @param {Tag | undefined} tag
   * @param {string} attribute
   * @param {number} count
   * @returns {number[] | undefined} Undefined where it is absent or blank.
   */
  list(tag, attribute, count) {
    const text = tag?.attributes[attribute]?.trim().replaceAll("−", "-");
    if (!tag || !text) return undefined;
    let words = text.split(/\s+/);
    if (words.length === count && /\d,\d/.test(text)) {
      // Exporters write these under a European locale.
      this.#notes.add("Commas between digits were read as decimal points", quote(text));
      words = words.map((word) => word.replace(",", "."));
    } else words = text.split(/[\s,]+/);
    const values = words.map((word) => toNumber(word, tag));
    if (values.length === count && !values.some(Number.isNaN)) return values;
    const wanted = count === 1 ? "a number" : `${count} numbers`;
    throw new Error(`${describe(tag)} has ${attribute}=${quote(text)}, which must be ${wanted}.`);
  }

  /** @type {(tag: Tag | undefined, attribute: string) => number | undefined} */
  number(tag, attribute) {
    return this.list(tag, attribute, 1)?.[0];
  }

  /** @type {(tag: Tag | undefined, attribute: string) => number | undefined} */
  amount(tag, attribute) {
    const value = this.number(tag, attribute);
    if (!tag || value === undefined || value >= 0) return value;
    throw new Error(`${describe(tag)} has ${attribute}="${value}", which cannot be negative.`);
  }

  /** @type {(tag: Tag | undefined, attribute: string, count: number) => number[] | undefined} */
  direction(tag, attribute, count) {
    const values = this.list(tag, attribute, count);
    if (!tag || !values) return undefined;
    const length = Math.hypot(...values);
    if (length > 1e-9) return scale(values, 1 / length);
    throw new Error(`${describe(tag)} has an ${attribute} of zero length. Give it a direction.`);
  }

  /**
   * The frame in a tag's `<origin>`. Roll, pitch and yaw turn about the fixed x, y and z.
   * @param {Tag | undefined} tag
   * @returns {Pose}
   */
  origin(tag) {
    const origin = childNamed(tag, "origin");
    const position = this.list(origin, "xyz", 3) ?? [0, 0, 0];
    const xyzw = this.direction(origin, "quat_xyzw", 4);
    if (xyzw) return { position, quaternion: [xyzw[3], ...xyzw.slice(0, 3)] };
    const angles = this.list(origin, "rpy", 3) ?? [0, 0, 0];
    if (origin && angles.some((angle) => Math.abs(angle) >= 10)) {
      this.#notes.add(
        "Angles that look like degrees were read as radians, as URDF has them",
        describe(origin),
      );
    }
    const [roll, pitch, yaw] = angles;
    const tilt = product(turn([0, 1, 0], pitch), turn([1, 0, 0], roll));
    return { position, quaternion: product(turn([0, 0, 1], yaw), tilt) };
  }
}
