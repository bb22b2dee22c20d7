// The rigs and names that the C++ offers, as plain frozen data.
import * as entries from "../../rigs/index.js";

/** @import { Quantity, Rig, RigDescription } from "./types.js" */

/**
 * @typedef {object} RawLayout As cpp/bindings/conversions.hpp gives it.
 * @property {Float64Array} linkJoints
 * @property {number} steerable
 * @property {number} timeWeight 0 without a motor.
 */

/**
 * @typedef {object} RawNames With its layout, a rig as cpp/bindings/catalogue.cpp gives it.
 * @property {string} name
 * @property {Quantity[]} coordinates
 * @property {string} inputUnit
 * @property {number} motorJoint
 * @property {number} motorLimit
 * @property {string[]} controllers
 * @property {(Quantity & { min: number, max: number, follows: string | null })[]} ranges
 * @property {Float64Array} defaults
 */

/** @typedef {Record<"controllers" | "integrators" | "modes" | "warnings", string[]>} Names */

/** @typedef {{ poses(positions: number[]): Float64Array, delete(): void }} Poser */

/**
 * @typedef {object} Floor What only a rig that drives knows of its options.
 * @property {(options: { state: number[], encoderCounts?: number }, parameters: Record<string, number>, area: unknown) => { area?: number[] }} check
 * @property {(area: number[] | undefined, parameters: Record<string, number>) => number[][]} outline
 */

/**
 * @typedef {object} Blueprint A rig, and how to make runs of it.
 * @property {Rig} rig
 * @property {{ new (options: object): import("./simulation.js").Handle, names(): Names }} Simulation
 * @property {new (packed: number[]) => Poser} [Poser] Where it has bodies.
 * @property {Floor} [floor] Where it drives about.
 * @property {number} index Among its module's rigs.
 * @property {(values: Record<string, number>) => number[]} pack Its parameters, for the C++.
 */

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFrozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(deepFrozen);
  return Object.freeze(value);
}

/** What is known of each of the catalogue's rigs before its code loads. The default is first. */
export const CATALOGUE = deepFrozen(Object.values(entries).sort((a, b) => a.place - b.place));

/**
 * The part of a rig that follows from its layout.
 * @param {RawLayout} layout
 * @param {Quantity[]} positions
 */
export const rolesOf = ({ linkJoints, steerable, timeWeight }, positions) => ({
  links: Array.from(linkJoints, (joint) => positions[joint].name),
  steerable: positions[steerable]?.name ?? null,
  ...(timeWeight > 0 && { timeWeight }),
});

/**
 * @param {RawNames & RawLayout} raw
 * @returns {Rig}
 */
export function builtInRig(raw) {
  const { name, controllers, coordinates, inputUnit, defaults } = raw;
  const positions = coordinates.slice(0, Math.ceil(coordinates.length / 2));
  const parameters = raw.ranges.map(({ name, follows, ...range }, i) => [
    name,
    { ...range, default: defaults[i], ...(follows && { follows }) },
  ]);
  return deepFrozen({
    name,
    controllers,
    positions,
    rates: coordinates.slice(positions.length),
    inputs: inputUnit ? [{ name: "input", unit: inputUnit }] : [],
    joints: positions.map(({ name, unit }) => ({
      name,
      type: unit === "m" ? "slide" : "hinge",
      range: null,
    })),
    motors: inputUnit ? [{ joint: positions[raw.motorJoint].name, limit: raw.motorLimit }] : [],
    ...rolesOf(raw, positions),
    parameters: Object.fromEntries(parameters),
    file: null,
  });
}

/**
 * A built-in rig as `engine.rigs` has it.
 * @param {Rig} rig
 * @returns {RigDescription}
 */
export const summaryOf = ({ name, links, inputs, timeWeight, ...rig }) => ({
  name,
  links: links.length,
  inputUnit: inputs[0]?.unit ?? "",
  controllers: rig.controllers,
  ...(timeWeight && { timeWeight }),
  positions: rig.positions,
  rates: rig.rates,
  parameters: rig.parameters,
});
