// A rig file as the engine takes it: its parameters, and the numbers of cpp/plants/tree/description.
import { ORIGIN, placed, subtract, within } from "./geometry.js";

/** @import { RigBody, RigFile, RigJoint, RigShape } from "./rig-file.js" */
/** @import { ParameterDescription } from "./types.js" */
/** @typedef {Record<string, number[][]>} Extremes The outermost points of each mesh. */

/** An override may be this many times the file's value, or that share of it. */
const WIDEST_CHANGE = 1000;
const LARGEST_LOSS = 1e6;

/** @type {(joint: RigJoint) => { position: string, force: string }} */
export const unitsOf = ({ type }) =>
  type === "hinge" ? { position: "rad", force: "N·m" } : { position: "m", force: "N" };

/** @param {RigFile} file */
export const jointsOf = (file) => file.bodies.flatMap(({ joint }) => joint ?? []);

/**
 * What `parameters` and `model` can override.
 * @param {RigFile} file
 * @returns {Record<string, ParameterDescription>}
 */
export function parametersOf(file) {
  /** @type {(name: string, unit: string, value: number) => [string, ParameterDescription]} */
  const size = (name, unit, value) => [
    name,
    { unit, default: value, min: value / WIDEST_CHANGE, max: value * WIDEST_CHANGE },
  ];
  /** @type {typeof size} */
  const loss = (name, unit, value) => [
    name,
    { unit, default: value, min: 0, max: Math.max(value, LARGEST_LOSS) },
  ];
  const moving = new Set();
  return Object.fromEntries(
    file.bodies.flatMap(({ name, parent, joint, mass }) => {
      if (joint || moving.has(parent)) moving.add(name);
      const entries = moving.has(name) && mass > 0 ? [size(`${name}.mass`, "kg", mass)] : [];
      if (!joint) return entries;
      const { force } = unitsOf(joint);
      const motor = file.motors.find((motor) => motor.joint === joint.name);
      return [
        ...entries,
        loss(`${joint.name}.damping`, joint.type === "hinge" ? "N·m·s" : "N·s/m", joint.damping),
        loss(`${joint.name}.friction`, force, joint.friction),
        ...(motor ? [size(`${joint.name}.limit`, force, motor.limit)] : []),
      ];
    }),
  );
}

/**
 * Balls that span a shape, each as its centre and its radius.
 * @param {RigShape} shape
 * @param {Extremes} extremes
 * @returns {number[][]}
 */
function outlineOf(shape, extremes) {
  if (shape.type === "mesh") return extremes[shape.mesh].map((at) => [...placed(shape, at), 0]);
  if (shape.type === "sphere") return [[...shape.position, shape.radius]];
  if (shape.type !== "box") return [shape.from, shape.to].map((end) => [...end, shape.radius]);
  return Array.from({ length: 8 }, (_, corner) => {
    const offset = shape.size.map((edge, axis) => edge * (((corner >> axis) & 1) - 0.5));
    return [...placed(shape, offset), 0];
  });
}

/**
 * How far below zero the shapes that never move reach. A CAD model's origin is often at its axle.
 * @param {RigFile} file
 * @param {Extremes} extremes
 */
function footingOf(file, extremes) {
  const fixed = new Map([
    [/** @type {string | null} */ (null), { ...ORIGIN, shapes: file.shapes }],
  ]);
  for (const body of file.bodies) {
    const parent = fixed.get(body.parent);
    if (parent && !body.joint) fixed.set(body.name, { ...body, ...within(parent, body) });
  }
  let lowest = 0;
  for (const frame of fixed.values()) {
    for (const shape of frame.shapes) {
      const balls = outlineOf(shape, extremes);
      const centres = balls.map((ball) => placed(frame, ball.slice(0, 3)));
      // A cylinder's flat end dips by less than its radius, unless it lies down.
      const [x, y, z] = shape.type === "cylinder" ? subtract(centres[0], centres[1]) : [1, 0, 0];
      const dip = Math.sqrt((x * x + y * y) / (x * x + y * y + z * z));
      lowest = Math.min(lowest, ...centres.map((centre, i) => centre[2] - dip * balls[i][3]));
    }
  }
  return lowest;
}

/**
 * @param {RigFile} file
 * @param {Extremes} extremes
 * @param {Record<string, number>} values Of every parameter.
 * @param {readonly string[]} [links] The hinges that are links, once that is known.
 */
export function packTree(file, extremes, values, links) {
  const bodyNames = file.bodies.map(({ name }) => name);
  const jointNames = jointsOf(file).map(({ name }) => name);
  /** @param {RigJoint} joint */
  const packJoint = ({ name, type, axis, position, range, armature, stiffness, springRest }) => [
    type === "hinge" ? 1 : 2,
    [axis, position, range ?? [-Infinity, Infinity]],
    [values[`${name}.damping`], values[`${name}.friction`], armature, stiffness, springRest],
    links ? Number(links.includes(name)) : -1,
  ];
  /** @param {RigBody} body */
  const packBody = ({ name, parent, position, quaternion, joint, mass, ...rest }) => {
    // A heavier body keeps its shape.
    const factor = (values[`${name}.mass`] ?? mass) / mass || 1;
    const outline = rest.shapes.flatMap((shape) => outlineOf(shape, extremes));
    return [
      [parent === null ? -1 : bodyNames.indexOf(parent), position, quaternion],
      joint ? packJoint(joint) : 0,
      [factor * mass, rest.centre, rest.inertia.map((entry) => factor * entry)],
      [outline.length, outline],
    ];
  };
  const motors = file.motors.map(({ joint }) => [
    jointNames.indexOf(joint),
    values[`${joint}.limit`],
  ]);
  const parts = [
    file.gravity,
    file.bodies.length,
    file.bodies.map(packBody),
    motors.length,
    motors,
    footingOf(file, extremes),
  ];
  return /** @type {number[]} */ (parts.flat(5));
}
