// Clears the rounding noise that exporters and rotations leave, far below what the physics feels.

/** @import { RigFile, RigShape } from "../../engine/rig-file.js" */

/** @type {(value: number, noise?: number, digits?: number) => number} */
const clean = (value, noise = 0, digits = 12) =>
  Math.abs(value) <= noise ? 0 : Number(value.toPrecision(digits));

/** @param {number[]} point */
const place = (point) => point.map((value) => clean(value, 1e-11));

/** @param {number[]} unit */
const direction = (unit) => unit.map((value) => clean(value, 1e-12, 15));

/** Shapes are only drawn, so a micrometre is enough. @param {RigShape} shape */
function tidyShape(shape) {
  const round = (/** @type {number} */ value) => Number(value.toFixed(6));
  const fields = Object.entries(shape).map(([key, value]) => {
    if (Array.isArray(value))
      return [key, key === "quaternion" ? direction(value) : value.map(round)];
    return [key, typeof value === "number" ? round(value) : value];
  });
  return /** @type {RigShape} */ (Object.fromEntries(fields));
}

/**
 * @param {RigFile} rig
 * @returns {RigFile}
 */
export const tidy = (rig) => ({
  ...rig,
  gravity: place(rig.gravity),
  shapes: rig.shapes.map(tidyShape),
  bodies: rig.bodies.map(({ joint, inertia, ...body }) => ({
    ...body,
    position: place(body.position),
    quaternion: direction(body.quaternion),
    joint: joint && {
      ...joint,
      axis: direction(joint.axis),
      position: place(joint.position),
      damping: clean(joint.damping),
      armature: clean(joint.armature),
      stiffness: clean(joint.stiffness),
    },
    mass: clean(body.mass),
    centre: place(body.centre),
    inertia: inertia.map((entry) => clean(entry, 1e-10 * Math.max(...inertia))),
    shapes: body.shapes.map(tidyShape),
  })),
  motors: rig.motors.map((motor) => ({
    ...motor,
    limit: clean(motor.limit),
    ...(motor.resistance && { resistance: clean(motor.resistance), gear: clean(motor.gear ?? 1) }),
  })),
});
