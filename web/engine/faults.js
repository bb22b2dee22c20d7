// How a real machine differs from its model, by name: what a run can be given, and what the
// estimator learns. cpp/plants/faults.hpp has each kind as a list.

/** @import { ParameterDescription, Rig } from "./types.js" */
/** @typedef {Record<string, number[]>} FaultLists */

const LARGEST_LOSS = 1e6;
/** rad */
const LARGEST_ANGLE = 0.5;
const TILTS = ["tiltX", "tiltY"];

/** @type {(unit: string, value?: number) => ParameterDescription} */
const loss = (unit, value = 0) => ({
  unit,
  default: value,
  min: 0,
  max: Math.max(value, LARGEST_LOSS),
});

/**
 * A joint's viscous and dry friction, as parameters or as faults.
 * @param {{ name: string, type: string, damping?: number, friction?: number }} joint
 */
export const describeLosses = ({ name, type, damping, friction }) => ({
  [`${name}.damping`]: loss(type === "hinge" ? "N·m·s" : "N·s/m", damping),
  [`${name}.friction`]: loss(type === "hinge" ? "N·m" : "N", friction),
});

/**
 * @param {Pick<Rig, "joints" | "links" | "motors" | "inputs">} rig
 * @returns {Record<string, ParameterDescription>}
 */
export function describeFaults({ joints, links, motors, inputs }) {
  const angle = { unit: "rad", default: 0, min: -LARGEST_ANGLE, max: LARGEST_ANGLE };
  /** @type {Record<string, ParameterDescription>} */
  const faults = {};
  for (const { name, type } of joints) {
    const motor = motors.findIndex(({ joint }) => joint === name);
    if (motors[motor]?.type !== "acceleration")
      Object.assign(faults, describeLosses({ name, type }));
    if (links.length > 0 ? links.includes(name) : type === "hinge") faults[`${name}.zero`] = angle;
    if (motor >= 0) faults[`${name}.deadBand`] = loss(inputs[motor].unit);
  }
  for (const name of TILTS) faults[name] = angle;
  return faults;
}

/**
 * @param {Rig} rig
 * @param {string} name Of one of its faults.
 * @returns {[kind: string, index: number]}
 */
function placeOf({ joints }, name) {
  if (TILTS.includes(name)) return ["tilt", TILTS.indexOf(name)];
  const dot = name.lastIndexOf(".");
  return [name.slice(dot + 1), joints.findIndex((joint) => joint.name === name.slice(0, dot))];
}

/**
 * For the C++.
 * @param {Rig} rig
 * @param {Record<string, number>} faults
 */
export const faultsAsEntries = (rig, faults) =>
  Object.entries(faults).map(([name, value]) => {
    const [kind, index] = placeOf(rig, name);
    return { kind, index, value };
  });

/**
 * @param {Rig} rig
 * @param {{ delay: number, faults: FaultLists } | null} learned From the C++.
 * @returns {Record<string, number>}
 */
export function estimatesOf(rig, learned) {
  if (!learned) return {};
  const { delay, faults } = learned;
  return Object.fromEntries([
    ["delay", delay],
    ...Object.keys(rig.faults).map((name) => {
      const [kind, index] = placeOf(rig, name);
      return [name, faults[kind][index]];
    }),
    ...rig.uncertainties.map((name, i) => [`${name}.scale`, Math.exp(faults.scale[i])]),
  ]);
}
