// The catalogue's closed forms as rig files, for what their parameters cannot say: another type of
// motor, or the numbers of a fit.
import { modelOf as acrobot } from "./acrobot/shapes.js";
import { twoLinks } from "./double-pendulum/bodies.js";
import { modelOf as doublePendulum } from "./double-pendulum/shapes.js";
import { modelOf as pendubot } from "./pendubot/shapes.js";
import { armAndRods } from "./twin-rotary/bodies.js";
import { modelOf as twinRotary } from "./twin-rotary/shapes.js";

/** @import { WrittenRigFile } from "../web/engine/rig-file.js" */
/** @import { Dimensions, Model, Part } from "../web/scene/parts.js" */
/** @typedef {(dimensions: Dimensions) => NonNullable<WrittenRigFile["bodies"]>} BodiesOf */

/** @type {Record<string, [BodiesOf, (dimensions: Dimensions) => Model]>} */
const RIGS = {
  acrobot: [twoLinks, acrobot],
  "double-pendulum": [twoLinks, doublePendulum],
  pendubot: [twoLinks, pendubot],
  "twin-rotary": [armAndRods, twinRotary],
};

/** @param {string} name */
export const canBeFile = (name) => Object.hasOwn(RIGS, name);

/** To a micrometre. @param {number} metres */
const rounded = (metres) => Number(metres.toFixed(6)) + 0;

/**
 * A bar with round ends becomes a box and two cylinders.
 * @param {Part} part One that is not turned.
 * @param {number[]} origin Of the part's frame, in its body's.
 * @returns {NonNullable<WrittenRigFile["shapes"]>}
 */
function shapesOf({ shape, finish, centre, size, axis }, origin) {
  const position = centre.map((value, i) => rounded(value + origin[i]));
  if (shape !== "round") return [{ type: "box", finish, position, size: size.map(rounded) }];
  const [across, along] = [0, 1, 2].filter((i) => i !== axis).sort((a, b) => size[a] - size[b]);
  const straight = rounded(size[along] - size[across]);
  /** @param {number} side */
  function end(side) {
    const middle = position.with(along, rounded(position[along] + side * straight));
    const [from, to] = [-0.5, 0.5].map((half) =>
      middle.with(axis, rounded(middle[axis] + half * size[axis])),
    );
    const radius = rounded(size[across] / 2);
    return { type: /** @type {const} */ ("cylinder"), finish, from, to, radius };
  }
  if (straight === 0) return [end(0)];
  const bar = size.map(rounded).with(along, straight);
  return [{ type: "box", finish, position, size: bar }, end(-0.5), end(0.5)];
}

/**
 * A rig file that moves and looks as this simulation's rig does, but has no motors yet. Its angles
 * are those of the joints, each from its parent.
 * @param {Dimensions & { rig: { name: string } }} simulation
 * @returns {WrittenRigFile}
 */
export function asRigFile(simulation) {
  const { name } = simulation.rig;
  const [bodiesOf, modelOf] = RIGS[name];
  const { bodies, mounts } = modelOf(simulation);
  const [stand, ...shapes] = bodies.map((parts, i) =>
    parts.flatMap((part) => shapesOf(part, mounts?.[i].frame?.origin ?? [0, 0, 0])),
  );
  return {
    version: 3,
    name,
    gravity: [0, 0, -simulation.parameters.gravity],
    shapes: stand,
    bodies: bodiesOf(simulation).map((body, i) => ({ ...body, shapes: shapes[i] })),
  };
}
