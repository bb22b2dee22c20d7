// A rig file as the engine takes it: its names and parameters, and what cpp/bindings/trees.cpp reads.
import { refusal } from "./checks.js";
import { defaultsOf, describe } from "./description.js";
import { describeLosses } from "./faults.js";
import { RIG_LIMITS, jointsOf } from "./rig-file.js";
import { decodeMesh, extremesOf } from "./rig-mesh.js";

/** @import { Mechanics } from "./description.js" */
/** @import { Native, Tables } from "./native.js" */
/** @import { RigFile, RigJoint, RigMotor, RigShape } from "./rig-file.js" */
/** @import { ParameterDescription } from "./types.js" */
/** @typedef {Record<string, number[][]>} Extremes The outermost points of each mesh. */

/** An override may be this many times the file's value, or that share of it. */
const WIDEST_CHANGE = 1000;
/** A price of time may be this many times the rig's own, or that share of it. */
const WIDEST_PRICE = 1e9;

/** @type {<A, B>(record: Record<string, A>, change: (value: A) => B) => Record<string, B>} */
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** @type {(joint: RigJoint) => { position: string, force: string }} */
const unitsOf = ({ type }) =>
  type === "hinge" ? { position: "rad", force: "N·m" } : { position: "m", force: "N" };

/**
 * The unit of each of a motor's numbers. That of its limit is also its input's.
 * @type {(motor: RigMotor, joint: RigJoint) => Record<string, string>}
 */
function motorUnitsOf({ type, maxSpeed }, joint) {
  const { position, force } = unitsOf(joint);
  if (type === "voltage") {
    const gear = position === "m" ? "rad/m" : "";
    return { limit: "V", torqueConstant: "N·m/A", resistance: "Ω", gear };
  }
  if (type !== "acceleration") return { limit: force };
  return { limit: `${position}/s²`, ...(maxSpeed && { maxSpeed: `${position}/s` }) };
}

/**
 * What `parameters` and `model` can override.
 * @param {RigFile} file
 * @returns {Record<string, ParameterDescription>}
 */
function parametersOf(file) {
  /** @type {(name: string, unit: string, value: number) => [string, ParameterDescription]} */
  const size = (name, unit, value) => [
    name,
    { unit, default: value, min: value / WIDEST_CHANGE, max: value * WIDEST_CHANGE },
  ];
  const moving = new Set();
  return Object.fromEntries(
    file.bodies.flatMap(({ name, parent, joint, mass }) => {
      if (joint || moving.has(parent)) moving.add(name);
      const entries = moving.has(name) && mass > 0 ? [size(`${name}.mass`, "kg", mass)] : [];
      if (!joint) return entries;
      /** @type {any} */
      const motor = file.motors.find((motor) => motor.joint === joint.name);
      return [
        ...entries,
        ...Object.entries(describeLosses(joint)),
        ...Object.entries(motor ? motorUnitsOf(motor, joint) : {}).map(([key, unit]) =>
          size(`${joint.name}.${key}`, unit, motor[key]),
        ),
      ];
    }),
  );
}

/** @type {(file: RigFile) => Tables} */
function tablesOf(file) {
  const joints = jointsOf(file);
  const positions = joints.map((joint) => ({ name: joint.name, unit: unitsOf(joint).position }));
  const parameters = parametersOf(file);
  return {
    positions,
    rates: positions.map(({ name, unit }) => ({ name: `${name}.rate`, unit: `${unit}/s` })),
    inputs: file.motors.map(({ joint }) => ({
      name: `${joint}.input`,
      unit: parameters[`${joint}.limit`].unit,
    })),
    motorJoints: file.motors.map(({ joint }) => joint),
    bodies: file.bodies.map(({ name }) => name),
    parameters,
  };
}

/**
 * The file with those values, and with indices in place of names.
 * @param {RigFile} file
 * @param {Extremes} extremes
 * @param {Record<string, number>} values Of every parameter.
 * @param {readonly string[]} [links] The hinges that are links, once that is known.
 */
function mechanismOf(file, extremes, values, links) {
  const withPoints = (/** @type {RigShape} */ shape) =>
    shape.type === "mesh" ? { ...shape, points: extremes[shape.mesh] } : shape;
  return {
    gravity: file.gravity,
    shapes: file.shapes.map(withPoints),
    bodies: file.bodies.map(({ joint, ...body }) => {
      // A heavier body keeps its shape.
      const factor = (values[`${body.name}.mass`] ?? body.mass) / body.mass || 1;
      return {
        ...body,
        parent: file.bodies.findIndex(({ name }) => name === body.parent),
        mass: factor * body.mass,
        inertia: body.inertia.map((entry) => factor * entry),
        shapes: body.shapes.map(withPoints),
        joint: joint && {
          ...joint,
          damping: values[`${joint.name}.damping`],
          friction: values[`${joint.name}.friction`],
          isLink: links?.includes(joint.name),
        },
      };
    }),
    motors: file.motors.map(({ joint, type = "force" }) => ({
      joint: jointsOf(file).findIndex(({ name }) => name === joint),
      type,
      limit: values[`${joint}.limit`],
      torqueConstant: values[`${joint}.torqueConstant`] ?? 1,
      resistance: values[`${joint}.resistance`] ?? 1,
      gear: values[`${joint}.gear`] ?? 1,
      maxSpeed: values[`${joint}.maxSpeed`] ?? Infinity,
    })),
  };
}

/**
 * With the file's own values, and without its shapes.
 * @param {RigFile} file
 * @param {readonly string[]} links
 */
export function mechanismAsWritten(file, links) {
  const bodies = file.bodies.map((body) => ({ ...body, shapes: [] }));
  return mechanismOf({ ...file, shapes: [], bodies }, {}, defaultsOf(tablesOf(file)), links);
}

/** @param {number} [usual] The rig's own price of time. */
function pricesAbout(usual = 1) {
  const decade = Math.round(Math.log10(usual));
  const price = (/** @type {number} */ share) => Number(`1e${decade + Math.log10(share)}`);
  return { min: price(1 / WIDEST_PRICE), max: price(WIDEST_PRICE) };
}

/**
 * @param {Native} native
 * @param {RigFile} file
 * @returns {Mechanics}
 */
export function mechanicsOfFile(native, file) {
  const meshes = mapValues(file.meshes ?? {}, decodeMesh);
  const extremes = mapValues(meshes, extremesOf);
  const tables = tablesOf(file);
  const usual = mechanismOf(file, extremes, defaultsOf(tables));
  const idle = native.findIdleJoint(usual);
  if (idle !== null) {
    throw new Error(
      `The rig's joint "${tables.positions[idle].name}" moves no mass, or only as the joints ` +
        "before it do. Give the bodies beside it mass and inertia, or the joint an armature.",
    );
  }
  const rig = describe(file.name, tables, native.rolesOf(usual));
  if (file.goal && file.goal.length !== rig.links.length) {
    throw refusal("rig.goal", file.goal, `"up" or "down" for each link (${rig.links.join(", ")})`);
  }
  return {
    rig: {
      ...rig,
      joints: jointsOf(file).map(({ name, type, range }) => ({ name, type, range })),
      motors: rig.motors.map((motor, i) => ({ ...motor, ...file.motors[i] })),
      ranges: { timeWeight: pricesAbout(rig.timeWeight) },
      mostMotors: Math.min(RIG_LIMITS.motors, tables.positions.length),
      file,
      meshes,
    },
    native,
    mechanismOf: (values) => mechanismOf(file, extremes, values, rig.links),
  };
}
