// The simulation's options, once. Their checks, the element's attributes, the command's flags and
// help, and the manifest all come from here.
import { deepFrozen } from "./frozen.js";
import { parseValue } from "./numbers.js";

/** @import { Format, Warn } from "./numbers.js" */
/** @import { Rig } from "./types.js" */

/**
 * A `default` stands here unless the rig decides it. `rig` is first, since the others depend on it.
 * @satisfies {Record<string, Format & { description: string, default?: string | number }>}
 */
export const OPTIONS = deepFrozen({
  rig: { kind: "name", description: "The rig" },
  controller: { kind: "name", description: "The controller; by default the rig's best" },
  integrator: { kind: "name", default: "rk4", description: "The integrator" },
  timeStep: {
    kind: "number",
    unit: "s",
    min: 1e-6,
    max: 1,
    default: 0.002,
    description: "The length of a step",
  },
  parameters: { kind: "pairs", description: "The rig's own values" },
  model: { kind: "pairs", description: "What the controller believes the parameters to be" },
  faults: { kind: "pairs", description: "Friction, tilt and the like; the controller is not told" },
  state: { kind: "numbers", description: "The start: positions, then their rates" },
  goal: {
    kind: "names",
    choices: ["up", "down"],
    description: "Up or down for each link; by default all up",
  },
  area: {
    kind: "numbers",
    unit: "m",
    description: "Where the two-wheeler may drive: the x and y of each corner of a convex polygon",
  },
  seed: {
    kind: "number",
    min: 0,
    max: 2 ** 32 - 1,
    whole: true,
    default: 1,
    description: "Seeds all randomness",
  },
  timeWeight: {
    kind: "number",
    min: 0.001,
    max: 1e6,
    description: "The optimal controller's price of a second, in units of effort",
  },
  delay: {
    kind: "number",
    unit: "s",
    min: 0,
    max: 0.5,
    default: 0,
    description: "From command to motor; the controller is not told",
  },
  encoderCounts: {
    kind: "number",
    min: 4,
    max: 2 ** 30,
    whole: true,
    description: "The controller sees only positions, rounded to this many a turn",
  },
});

/** @typedef {keyof typeof OPTIONS} OptionName */
/** @typedef {{ min: number, max: number, unit?: string, whole?: boolean }} Range */

/** What each numeric option allows. */
export const OPTION_RANGES =
  /** @type {{ [Name in OptionName as (typeof OPTIONS)[Name] extends Range ? Name : never]: Range }} */ (
    Object.fromEntries(
      Object.entries(/** @type {Record<string, Format>} */ (OPTIONS))
        .filter(([, { kind }]) => kind === "number")
        .map(([name, { min, max, unit, whole }]) => [
          name,
          { min, max, ...(unit && { unit }), ...(whole && { whole }) },
        ]),
    )
  );

/**
 * An option's name as an attribute or a flag: "time-step".
 * @param {string} name
 */
export const kebabCase = (name) => name.replace(/[A-Z]/g, "-$&").toLowerCase();

/**
 * An option's value from its text, or a `ValueError`.
 * @param {string} option
 * @param {string} text
 * @param {object} [context]
 * @param {Pick<Rig, "positions" | "rates" | "parameters" | "faults" | "ranges">} [context.rig] Gives the
 *   state's length, the parameters' names, and the units of both.
 * @param {string} [context.name] What messages call the option.
 * @param {Warn} [context.warn] Hears of a list that may also be meant with decimal commas. A single
 *   number with two meanings is refused.
 */
export function parseOption(option, text, { rig, name = option, warn } = {}) {
  const { kind, ...rest } = OPTIONS[/** @type {OptionName} */ (option)];
  const shape = rig && {
    ...(option === "state" && { items: [...rig.positions, ...rig.rates] }),
    fields: option === "faults" ? rig.faults : rig.parameters,
    ...rig.ranges?.[option],
  };
  return parseValue(text, { ...rest, ...shape, kind, name }, kind === "numbers" ? warn : undefined);
}
