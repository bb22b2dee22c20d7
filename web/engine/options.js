// From what a caller wrote to what the C++ takes: every option checked, every default filled in.
import { checkChoice, checkList, checkNumber, checkRecord } from "./checks.js";
import { OPTIONS, OPTION_RANGES } from "./schema.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { ResolvedOptions, RigDescription } from "./types.js" */

/** Angles are never wrapped, so a state read from a long run may be far from zero. */
const LARGEST_POSITION = 1e9;
const LARGEST_RATE = 1e6;

/**
 * @param {RigDescription} rig
 * @param {unknown} state
 */
export function checkState(rig, state) {
  const quantities = [...rig.positions, ...rig.rates];
  const labels = quantities.map(({ name }) => name);
  return checkList("state", state, labels, (i) => {
    const max = i < rig.positions.length ? LARGEST_POSITION : LARGEST_RATE;
    return { min: -max, max, unit: quantities[i].unit };
  });
}

/**
 * @param {RigDescription} rig
 * @param {string} option
 * @param {unknown} overrides
 * @returns {Record<string, number>}
 */
function checkOverrides(rig, option, overrides = {}) {
  const given = checkRecord(`${option} of ${rig.name}`, overrides, Object.keys(rig.parameters));
  return Object.fromEntries(
    Object.entries(given)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [
        name,
        checkNumber(`${option}.${name}`, value, rig.parameters[name]),
      ]),
  );
}

/**
 * Every parameter of the rig, in the order of its table.
 * @param {RigDescription} rig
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
 * `state` comes back empty where the rig's own start is meant.
 * @param {Catalogue} catalogue
 * @param {unknown} options
 * @returns {ResolvedOptions}
 */
export function resolveOptions(catalogue, options = {}) {
  const given = checkRecord("the options", options, Object.keys(OPTIONS));
  const rigNames = Object.keys(catalogue.rigs);
  const { rig: rigName = rigNames[0], integrator = OPTIONS.integrator.default } = given;
  const rig = catalogue.rigs[checkChoice("rig", rigName, rigNames)];
  const { controller = rig.controllers[0] } = given;

  /** @param {keyof typeof OPTION_RANGES} name */
  const number = (name) =>
    given[name] === undefined ? undefined : checkNumber(name, given[name], OPTION_RANGES[name]);
  const timeWeight = number("timeWeight") ?? rig.timeWeight;
  const encoderCounts = number("encoderCounts");

  return {
    rig: rig.name,
    controller: checkChoice(`controller of ${rig.name}`, controller, rig.controllers),
    integrator: checkChoice("integrator", integrator, catalogue.integrators),
    timeStep: number("timeStep") ?? OPTIONS.timeStep.default,
    state: given.state === undefined ? [] : checkState(rig, given.state),
    parameters: checkOverrides(rig, "parameters", given.parameters),
    model: checkOverrides(rig, "model", given.model),
    delay: number("delay") ?? OPTIONS.delay.default,
    seed: number("seed") ?? OPTIONS.seed.default,
    ...(timeWeight && { timeWeight }),
    ...(encoderCounts && { encoderCounts }),
  };
}

/**
 * As cpp/bindings/conversions.hpp reads them.
 * @param {Catalogue} catalogue
 * @param {ResolvedOptions} options
 */
export function nativeOptions(catalogue, options) {
  const rig = catalogue.rigs[options.rig];
  return {
    timeWeight: 0,
    encoderCounts: 0,
    ...options,
    rig: Object.keys(catalogue.rigs).indexOf(options.rig),
    controller: catalogue.controllers.indexOf(options.controller),
    integrator: catalogue.integrators.indexOf(options.integrator),
    parameters: Object.values(completeParameters(rig, options.parameters)),
    model: Object.values(completeParameters(rig, { ...options.parameters, ...options.model })),
  };
}
