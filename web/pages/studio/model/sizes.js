// A catalogue rig with a lab's own lengths, masses and rail. Its rods and arms are uniform, its
// flywheel is a solid disc, and its load hangs on a rope without mass.
import { tidy } from "./motors.js";
import { scaled, stretched, stretching } from "./shape-warps.js";

/** @import { RigFile } from "furiko/import" */
/** @typedef {RigFile["bodies"][number]} Body */
/** @typedef {Record<string, number>} Sizes By "BODY.mass", and "BODY.length", ".radius" or ".travel". */

/** What may be typed. @type {Record<string, { unit: string, min: number, max: number }>} */
export const SIZE_RANGES = {
  length: { unit: "m", min: 0.03, max: 3 },
  radius: { unit: "m", min: 0.01, max: 1 },
  travel: { unit: "m", min: 0.1, max: 10 },
  mass: { unit: "kg", min: 0.002, max: 200 },
};

const [X, Z] = [0, 2];

/**
 * The one length that describes a body, and the axis along which it lies.
 * @param {Body} body
 */
function extentOf({ joint, centre, inertia, mass }) {
  if (joint?.type === "slide" && joint.range)
    return { kind: "travel", axis: X, value: joint.range[1] - joint.range[0] };
  const axis = centre.findIndex((value) => value !== 0);
  const gyration = Math.sqrt(Math.max(...inertia) / mass);
  if (axis < 0) return { kind: "radius", axis: Z, value: tidy(Math.SQRT2 * gyration) };
  // A uniform rod's radius of gyration is 0.58 of the distance to its centre.
  const distance = Math.abs(centre[axis]);
  const isLoad = gyration < distance / 3;
  return { kind: "length", axis, value: isLoad ? distance : 2 * distance, isLoad };
}

/**
 * @param {RigFile | null} file One of the catalogue's.
 * @returns {Sizes}
 */
export const sizesOf = (file) =>
  Object.fromEntries(
    (file?.bodies ?? []).flatMap((body) => {
      const { kind, value } = extentOf(body);
      return [
        [`${body.name}.${kind}`, value],
        [`${body.name}.mass`, body.mass],
      ];
    }),
  );

/**
 * @param {RigFile} file One of the catalogue's.
 * @param {Sizes} sizes Those that differ from its own.
 * @returns {RigFile}
 */
export function withSizes(file, sizes) {
  const parts = file.bodies.map((body) => {
    const { kind, axis, value, isLoad } = extentOf(body);
    const [to, mass] = [sizes[`${body.name}.${kind}`], sizes[`${body.name}.mass`]];
    return { body, kind, axis, isLoad, from: value, to: to ?? value, mass: mass ?? body.mass };
  });
  const [root] = parts;
  const hanging = parts.filter(({ axis }) => axis === Z);
  const drop = hanging.reduce((sum, { from }) => sum + from, 0);
  const newDrop = hanging.reduce((sum, { to }) => sum + to, 0);
  // A longer rig is built of somewhat thicker stock. A crane keeps its proportions.
  const bulk = (newDrop / drop) ** (parts.some(({ isLoad }) => isLoad) ? 1 : 0.5);
  const bulked = (/** @type {Body["shapes"]} */ shapes) =>
    shapes.map((shape) => scaled(shape, [bulk, bulk, bulk]));
  const height = root.body.position[Z] * bulk;
  const newHeight = tidy(height + newDrop - drop * bulk);

  /** @param {(typeof parts)[number]} part */
  function placeOf({ body }) {
    const parent = parts.find((part) => part.body.name === body.parent);
    const position = body.position.map((value) => tidy(value * bulk));
    if (!parent) return position.with(Z, newHeight);
    if (parent.kind !== "length") return position;
    return position.with(parent.axis, tidy((body.position[parent.axis] * parent.to) / parent.from));
  }

  /** @param {(typeof parts)[number]} part */
  function shapesOf({ body, kind, axis, from, to }) {
    if (kind === "travel") return bulked(body.shapes);
    if (kind === "radius")
      return body.shapes.map((shape) => scaled(shape, [to / from, bulk, to / from]));
    return bulked(body.shapes).map((shape) => stretched(shape, axis, stretching(from * bulk, to)));
  }

  const stand = bulked(file.shapes).map((shape) => {
    const raised = stretched(shape, Z, stretching(height, newHeight));
    if (root.kind === "travel")
      return stretched(raised, X, stretching((root.from * bulk) / 2, root.to / 2));
    // The rod of a short arm has to clear the stand.
    const girth = root.axis === X ? Math.min(1, root.to / (root.from * bulk)) : 1;
    return scaled(raised, [girth, girth, 1]);
  });

  return {
    ...file,
    notes: [`The catalogue's ${file.name}, with numbers that were typed in the studio.`],
    shapes: stand,
    bodies: parts.map((part) => ({
      ...mechanicsOf(part),
      position: placeOf(part),
      shapes: shapesOf(part),
    })),
  };
}

/**
 * With the masses and frictions that a tag's `parameters` would give it.
 * @type {(file: RigFile, values: Record<string, number>) => RigFile}
 */
export const withValues = (file, values) => ({
  ...file,
  bodies: file.bodies.map((body) => {
    const { joint, inertia } = body;
    const mass = values[`${body.name}.mass`] ?? body.mass;
    return {
      ...body,
      mass,
      inertia: inertia.map((value) => value * (mass / body.mass || 1)),
      joint: joint && {
        ...joint,
        damping: values[`${joint.name}.damping`] ?? joint.damping,
        friction: values[`${joint.name}.friction`] ?? joint.friction,
      },
    };
  }),
});

/**
 * A body keeps its proportions, and a hinge the share of a free swing that its friction takes.
 * @param {{ body: Body, kind: string, from: number, to: number, mass: number }} part
 * @returns {Body}
 */
function mechanicsOf({ body, kind, from, to, mass }) {
  const [heavier, longer] = [mass / body.mass, kind === "travel" ? 1 : to / from];
  const { joint, centre, inertia } = body;
  return {
    ...body,
    mass,
    centre: centre.map((value) => tidy(value * longer)),
    // Unrounded, since a thin rod's is only just that of a real body.
    inertia: inertia.map((value) => value * heavier * longer ** 2),
    joint: joint && {
      ...joint,
      range: kind === "travel" ? [-to / 2, to / 2] : joint.range,
      damping: tidy(joint.damping * heavier * longer ** 1.5),
    },
  };
}
