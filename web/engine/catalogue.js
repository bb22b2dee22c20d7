// The rigs and names that the C++ offers, as plain frozen data.

/** @import { Quantity, RigDescription } from "./types.js" */

/**
 * @typedef {object} RawRig As cpp/bindings/catalogue.cpp gives it.
 * @property {string} name
 * @property {number} links
 * @property {Quantity[]} coordinates
 * @property {string} inputUnit
 * @property {string[]} controllers
 * @property {number} timeWeight
 * @property {(Quantity & { min: number, max: number, follows: string | null })[]} ranges
 * @property {Float64Array} defaults
 */

/** @typedef {{ controllers: string[], integrators: string[], modes: string[] }} Names */
/** @typedef {Names & { rigs: Record<string, RigDescription> }} Catalogue */

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFrozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(deepFrozen);
  return Object.freeze(value);
}

/**
 * @param {RawRig} raw
 * @returns {RigDescription}
 */
function describeRig({ coordinates, ranges, defaults, timeWeight, ...rest }) {
  const parameters = ranges.map(({ name, follows, ...range }, i) => [
    name,
    { ...range, default: defaults[i], ...(follows && { follows }) },
  ]);
  return {
    ...rest,
    ...(timeWeight > 0 && { timeWeight }),
    positions: coordinates.slice(0, coordinates.length / 2),
    rates: coordinates.slice(coordinates.length / 2),
    parameters: Object.fromEntries(parameters),
  };
}

/**
 * @param {Names & { rigs: RawRig[] }} raw
 * @returns {Catalogue}
 */
export const readCatalogue = (raw) =>
  deepFrozen({
    ...raw,
    rigs: Object.fromEntries(raw.rigs.map((rig) => [rig.name, describeRig(rig)])),
  });
