// The kinds of setting. A field says what the form offers, and reads its value from a link.
import { parseNumber } from "furiko/engine";

/** @typedef {Record<string, any>} Settings */
/** @typedef {{ integrator: string, timeStep: number }} Method */

/**
 * @typedef {object} Field
 * @property {"number" | "slider" | "choice" | "switch" | "methods"} kind
 * @property {string} name In links, and after "field." in the words. Once released, it and its
 *   meaning stay.
 * @property {any} usual The default.
 * @property {(text: string) => any} read From lower case. Undefined if it is not allowed.
 * @property {(value: any) => string} [write] For links; `String` by default.
 * @property {(settings: Settings) => boolean} [applies] Whether the form shows it.
 * @property {string} [unit]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 * @property {number[]} [stops] Of a slider.
 * @property {string} [zero] The word that a slider shows for 0.
 * @property {string[]} [choices]
 * @property {(choice: string) => string | undefined} [nameOf] For a choice that the words lack.
 * @property {Field} [step] Of each of a list's methods.
 */

export const FIVE_METHODS = ["euler", "symplectic-euler", "midpoint", "verlet", "rk4"];
export const MOST_METHODS = 6;

/**
 * @param {string} name
 * @param {number} usual
 * @param {{ min: number, max: number } & Partial<Field>} range
 * @returns {Field}
 */
export function numberField(name, usual, range) {
  const { min, max, unit, whole } = range;
  /** @param {string} text */
  function read(text) {
    try {
      // With a listener for doubts, "1,200" is 1.2, as version 1 of the links has it.
      return parseNumber(text, { min, max, unit, whole }, () => {});
    } catch {
      return undefined;
    }
  }
  return { kind: "number", name, usual, read, ...range };
}

/**
 * A link may hold any value from the least stop to the greatest.
 * @type {(name: string, usual: number, more: { stops: number[] } & Partial<Field>) => Field}
 */
export const sliderField = (name, usual, more) =>
  numberField(name, usual, {
    kind: "slider",
    min: Math.min(...more.stops),
    max: Math.max(...more.stops),
    ...more,
  });

/** @type {(first: number, last: number, step: number) => number[]} */
export const evenStops = (first, last, step) =>
  Array.from({ length: Math.round((last - first) / step) + 1 }, (_, i) =>
    Number((first + i * step).toFixed(9)),
  );

/** @type {(name: string, usual: string, choices: string[]) => Field} */
export const choiceField = (name, usual, choices) => ({
  kind: "choice",
  name,
  usual,
  choices,
  read: (text) => choices.find((choice) => choice === text),
});

/** @type {(name: string) => Field} */
export const switchField = (name) => ({
  kind: "switch",
  name,
  usual: false,
  read: (text) => [false, true].find((value) => String(value) === text),
});

/**
 * A list of integrators, each with its step: "euler:0.08,midpoint:0.05".
 * @type {(name: string, usual: Method[], step: Field) => Field}
 */
export const methodsField = (name, usual, step) => ({
  kind: "methods",
  name,
  usual,
  step,
  read(text) {
    const methods = text.split(",").map((item) => {
      const [, integrator, number = ""] = item.match(/^([\w-]+):(.*)$/) ?? [];
      return { integrator, timeStep: step.read(number) };
    });
    const areKnown = methods.every((one) => FIVE_METHODS.includes(one.integrator) && one.timeStep);
    return areKnown && methods.length <= MOST_METHODS ? methods : undefined;
  },
  write: (/** @type {Method[]} */ methods) =>
    methods.map(({ integrator, timeStep }) => `${integrator}:${timeStep}`).join(","),
});

/** @type {(fields: Field[]) => Settings} */
export const usualSettings = (fields) =>
  Object.fromEntries(fields.map(({ name, usual }) => [name, usual]));
