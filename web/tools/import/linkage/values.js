// The numbers of a model. URDF writes them as attributes, and SDF as the text of elements.
import { product, scale, turn } from "../../../engine/geometry.js";
import { quote } from "../notes.js";
import { childNamed, describe } from "../xml.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** @param {string} word */
function toNumber(word) {
  if (/^[+-]?inf(inity)?$/i.test(word)) return word.startsWith("-") ? -Infinity : Infinity;
  return DECIMAL.test(word) ? Number(word) : NaN;
}

/** With NaN for each word that is none. @type {(written: string, count: number, notes: Notes) => number[]} */
export function numbersIn(written, count, notes) {
  const text = written.trim().replaceAll("−", "-");
  const words = text.split(/\s+/);
  if (words.length !== count || !/\d,\d/.test(text)) return text.split(/[\s,]+/).map(toNumber);
  // Exporters write these under a European locale.
  notes.add("reading", "Commas between digits were read as decimal points", quote(text));
  return words.map((word) => toNumber(word.replace(",", ".")));
}

/** @param {string} [text] */
export const isTrue = (text = "") => /^(true|1)$/i.test(text.trim());

/** @param {string} [text] */
export const isFalse = (text = "") => /^(false|0)$/i.test(text.trim());

/** About the fixed x, y and z, in that order. @param {number[]} angles */
export const rollPitchYaw = ([roll, pitch, yaw]) =>
  product(turn([0, 0, 1], yaw), product(turn([0, 1, 0], pitch), turn([1, 0, 0], roll)));

/** @param {number[]} angles */
export const lookLikeDegrees = (angles) => angles.some((angle) => Math.abs(angle) >= 10);

export class Values {
  #notes;
  #areElements;

  /**
   * @param {"attributes" | "elements"} place
   * @param {Notes} notes
   */
  constructor(place, notes) {
    this.#areElements = place === "elements";
    this.#notes = notes;
  }

  /** Undefined where it is absent or blank. @type {(tag: Tag | undefined, name: string) => string | undefined} */
  text(tag, name) {
    const text = this.#areElements ? childNamed(tag, name)?.text : tag?.attributes[name];
    return text?.trim() || undefined;
  }

  /** @type {(tag: Tag, name: string, fault: string) => Error} */
  #refusal(tag, name, fault) {
    const element = this.#areElements && childNamed(tag, name);
    const subject = element ? `${describe(element)} is ` : `${describe(tag)} has ${name}=`;
    return new Error(`${subject}${quote(this.text(tag, name) ?? "")}, which ${fault}.`);
  }

  /** Only a limit may be infinite. @type {(tag: Tag | undefined, name: string, count: number) => number[] | undefined} */
  list(tag, name, count) {
    const text = this.text(tag, name);
    if (!tag || !text) return undefined;
    const values = numbersIn(text, count, this.#notes);
    const isSound = (/** @type {number} */ value) =>
      tag.name === "limit" ? !Number.isNaN(value) : Number.isFinite(value);
    if (values.length === count && values.every(isSound)) return values;
    throw this.#refusal(tag, name, `must be ${count === 1 ? "a number" : `${count} numbers`}`);
  }

  /** @type {(tag: Tag | undefined, name: string) => number | undefined} */
  number(tag, name) {
    return this.list(tag, name, 1)?.[0];
  }

  /** @type {(tag: Tag | undefined, name: string) => number | undefined} */
  amount(tag, name) {
    const value = this.number(tag, name);
    if (!tag || value === undefined || value >= 0) return value;
    throw this.#refusal(tag, name, "cannot be negative");
  }

  /** @type {(tag: Tag | undefined, name: string, count: number) => number[] | undefined} */
  direction(tag, name, count) {
    const values = this.list(tag, name, count);
    if (!tag || !values) return undefined;
    const length = Math.hypot(...values);
    if (length > 1e-9) return scale(values, 1 / length);
    throw this.#refusal(tag, name, "has zero length. Give it a direction");
  }
}
