// From what a caller wrote to what the C++ takes: every option checked, every default filled in.
import { checkChoice, checkList, checkNumber, checkRecord, refusal } from "./checks.js";
import { faultsAsEntries } from "./faults.js";
import { OPTIONS, OPTION_RANGES } from "./schema.js";

/** @import { Mechanics } from "./description.js" */
/** @import { ResolvedOptions, Rig } from "./types.js" */

/** Angles are never wrapped, so a state read from a long run may be far from zero. */
const LARGEST_POSITION = 1e9;
const LARGEST_RATE = 1e6;

/**
 * @param {Rig} rig
 * @param {unknown} state
 * @param {string} [what] Its name in a refusal.
 * @param {boolean} [hasRates]
 */
export function checkState(rig, state, what = "state", hasRates = true) {
  const quantities = hasRates ? [...rig.positions, ...rig.rates] : rig.positions;
  const labels = quantities.map(({ name }) => name);
  return checkList(what, state, labels, (i) => {
    const max = i < rig.positions.length ? LARGEST_POSITION : LARGEST_RATE;
    return { min: -max, max, unit: quantities[i].unit };
  });
}

/**
 * A run cannot start beyond an end stop.
 * @param {Rig} rig
 * @param {unknown} state
 */
function checkStart(rig, state) {
  const values = checkState(rig, state);
  rig.joints.forEach(({ name, range }, i) => {
    const { unit } = rig.positions[i];
    if (range)
      checkNumber(`state[${i}] (${name})`, values[i], { min: range[0], max: range[1], unit });
  });
  return values;
}

/**
 * @param {Rig} rig
 * @param {string} option
 * @param {unknown} overrides
 * @returns {Record<string, number>}
 */
function checkOverrides(rig, option, overrides = {}) {
  const table = option === "faults" ? rig.faults : rig.parameters;
  const given = checkRecord(`${option} of ${rig.name}`, overrides, Object.keys(table));
  return Object.fromEntries(
    Object.entries(given)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, checkNumber(`${option}.${name}`, value, table[name])]),
  );
}

/**
 * Every parameter of the rig, in the order of its table.
 * @param {Rig} rig
 * @param {Record<string, number>} overrides
 * @returns {Record<string, number>}
 */
export function completeParameters(rig, overrides) {
  const entries = Object.entries(rig.parameters).map(([name, { default: usual, follows }]) => {
    const isScaled = follows !== undefined && follows in overrides;
    const implied = isScaled
      ? overrides[follows] * (usual / rig.parameters[follows].default)
      : usual;
    return [name, overrides[name] ?? implied];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {Rig} rig
 * @param {string} controller
 * @param {unknown} goal
 */
export function checkGoal(rig, controller, goal) {
  if (rig.motors.length === 0) throw new Error(`${rig.name} has no motor, and so takes no goal.`);
  if (!Array.isArray(goal) || goal.length !== rig.links.length) {
    throw refusal("goal", goal, `"up" or "down" for each link (${rig.links.join(", ")})`);
  }
  const sides = rig.links.map((link, i) =>
    checkChoice(`goal[${i}] (${link})`, goal[i], OPTIONS.goal.choices),
  );
  if (controller === "switching" && sides.includes("down")) {
    throw new Error("The switching controller only lifts both rods; other goals need optimal.");
  }
  return sides;
}

/**
 * `state` comes back empty where the rig's own start is meant, and `timeWeight` is absent where its
 * own is.
 * @param {Mechanics} mechanics
 * @param {Record<string, unknown>} given
 * @returns {Omit<ResolvedOptions, "rig">}
 */
export function resolveOptions({ rig, native, checkOwnOptions }, given) {
  const { controller: wanted = rig.controllers[0], integrator = OPTIONS.integrator.default } =
    given;
  const controller = checkChoice(`controller of ${rig.name}`, wanted, rig.controllers);

  const ranges = { ...OPTION_RANGES, ...rig.ranges };
  /** @param {keyof typeof OPTION_RANGES} name */
  const number = (name) =>
    given[name] === undefined ? undefined : checkNumber(name, given[name], ranges[name]);
  const timeWeight = number("timeWeight");
  const encoderCounts = number("encoderCounts");

  const { goal = (rig.motors[0] && rig.file?.goal) ?? undefined } = given;

  const options = {
    controller,
    integrator: checkChoice("integrator", integrator, native.names().integrators),
    timeStep: number("timeStep") ?? OPTIONS.timeStep.default,
    state: given.state === undefined ? [] : checkStart(rig, given.state),
    parameters: checkOverrides(rig, "parameters", given.parameters),
    model: checkOverrides(rig, "model", given.model),
    delay: number("delay") ?? OPTIONS.delay.default,
    seed: number("seed") ?? OPTIONS.seed.default,
    ...(timeWeight && { timeWeight }),
    ...(encoderCounts && { encoderCounts }),
    ...(goal !== undefined && { goal: checkGoal(rig, controller, goal) }),
  };
  if (given.area !== undefined && !rig.roams)
    throw new Error(`${rig.name} cannot drive, so it takes no area.`);
  const faults = checkOverrides(rig, "faults", given.faults);
  const hasFaults = Object.keys(faults).length > 0;
  if (hasFaults) checkChoice("integrator, in a run with faults,", integrator, ["rk4"]);
  const parameters = completeParameters(rig, options.parameters);
  return {
    ...options,
    ...(hasFaults && { faults }),
    ...checkOwnOptions?.({ ...options, area: given.area }, parameters),
  };
}

/**
 * A run in the C++, at step 0.
 * @param {Mechanics} mechanics
 * @param {ResolvedOptions} options
 */
export function createHandle({ rig, native, mechanismOf }, options) {
  const { parameters, model } = options;
  const isMistaken = Object.keys(model).length > 0;
  return new native.Simulation(
    mechanismOf(completeParameters(rig, parameters)),
    isMistaken ? mechanismOf(completeParameters(rig, { ...parameters, ...model })) : null,
    {
      goal: [],
      area: [],
      joints: rig.joints.map(({ name }) => name),
      ...options,
      faults: faultsAsEntries(rig, options.faults ?? {}),
    },
  );
}
