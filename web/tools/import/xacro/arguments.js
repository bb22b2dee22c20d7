// A xacro's arguments: those that the user gave, and the defaults of the rest.
import { parseNumber } from "furiko/engine";
import { listed, quote } from "../notes.js";
import { missingArgument } from "../refusals.js";
import { describe, everyTag } from "../xml.js";
import { numberIn } from "./python/values.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

export class Arguments {
  #given;
  #listener;
  /** @type {Map<string, string | undefined>} Those that the model has declared or asked for. */
  #known = new Map();
  /** @type {Set<string>} */
  #used = new Set();
  /** @type {Tag[]} The files read so far, which hint at an argument's values. */
  roots = [];

  /**
   * @param {Record<string, string | number | boolean>} given
   * @param {(name: string, value: string) => void} [listener]
   */
  constructor(given, listener) {
    this.#listener = listener;
    this.#given = new Map(Object.entries(given).map(([name, value]) => [name, String(value)]));
  }

  /**
   * The first default counts.
   * @param {string} name
   * @param {() => string | undefined} preset
   */
  declare(name, preset) {
    if (this.#known.get(name) !== undefined) return;
    const value = this.#given.get(name) ?? preset();
    this.#known.set(name, value);
    if (value !== undefined) this.#listener?.(name, value);
  }

  /** Where the default is a number, "0,4" is one too. @type {(name: string, preset?: string) => void} */
  expectLike(name, preset = "") {
    const text = this.#given.get(name) ?? "";
    if (numberIn(preset) === undefined || !/^\s*(−[\d.,]+|[+-]?\d+,\d+)\s*$/.test(text)) return;
    this.#given.set(name, String(parseNumber(text, { name, min: -1e300, max: 1e300 })));
  }

  /**
   * @param {string} name
   * @param {Tag} user
   * @param {string} [preset] For this use alone.
   */
  get(name, user, preset) {
    this.declare(name, () => undefined);
    const value = this.#known.get(name) ?? preset;
    if (value === undefined) throw missingArgument(name, describe(user), this.#choices(name));
    this.#used.add(`${name}=${quote(value)}`);
    return value;
  }

  /** The values that the model's conditions test it for. @param {string} name */
  #choices(name) {
    const conditions = this.roots
      .flatMap((root) => everyTag(root))
      .flatMap((tag) => (/^(xacro:)?(if|unless)$/.test(tag.name) && tag.attributes.value) || []);
    if (conditions.includes(`$(arg ${name})`)) return ["true", "false"];
    const tests = conditions.flatMap((text) => [
      ...text.matchAll(/\b(\w{1,100})(?:\)['"])? *[=!]= *['"]([^'"]*)/g),
    ]);
    return [...new Set(tests.flatMap(([, tested, value]) => (tested === name ? value : [])))];
  }

  /** Some models have defaults of 0, which a launch file replaces. @param {Error} error */
  withHint(error) {
    const zeros = [...this.#known].filter(([, value = ""]) => Number(numberIn(value)) === 0);
    if (zeros.length === 0) return error;
    const names = listed(zeros.map(([name]) => quote(name)));
    const hint = `These arguments are 0, and --arg NAME=VALUE or the option args sets them: ${names}.`;
    return new Error(`${error.message} ${hint}`, { cause: error });
  }

  /** Refuses a name that is mistyped, which would leave its default in force. @param {Notes} notes */
  report(notes) {
    const stray = [...this.#given.keys()].find((name) => !this.#known.has(name));
    if (stray !== undefined) {
      const names = listed([...this.#known.keys()].map(quote)) || "none";
      throw new Error(`The model has no argument ${quote(stray)}. It has ${names}.`);
    }
    for (const use of this.#used)
      notes.add("reading", "The xacro was expanded with these arguments", use);
  }
}
