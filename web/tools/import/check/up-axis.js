// Which way is up. A rig has z up, and SolidWorks, Fusion and Inventor draw with y up.
import {
  GROUND,
  ORIGIN,
  add,
  cross,
  DEGREE,
  dot,
  length,
  normalize,
  product,
  rotated,
  scale,
  subtract,
  turn,
  within,
} from "../../../engine/geometry.js";
import { gyrationOf, segmentsOf } from "./segments.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Segment } from "./segments.js" */

const [X, Y, Z] = GROUND.axes;

/** A load whose centre is off the axis by less than this share of its spread is a wheel. */
const LEAST_OFFSET = 0.1;

/** Either way along it. @type {(direction: number[], line: number[], degrees?: number) => boolean} */
const isAlong = (direction, line, degrees = 2) =>
  Math.abs(dot(normalize(direction), line)) > Math.cos(degrees * DEGREE);

/** @type {(segment: Segment) => Segment["masses"]} */
const loadOf = (segment) => [...segment.masses, ...segment.children.flatMap(loadOf)];

/**
 * Each hinge whose load is off its axis, and the way from the axis to that load.
 * @param {Segment[]} segments
 */
const leversOf = (segments) =>
  segments.flatMap((segment) => {
    const { anchor, axis, isHinged } = segment;
    if (!isHinged) return [];
    let [mass, moment, squares] = [0, [0, 0, 0], 0];
    for (const { body, centre } of loadOf(segment)) {
      const arm = cross(axis, cross(subtract(centre, anchor), axis));
      mass += body.mass;
      moment = add(moment, scale(arm, body.mass));
      squares += body.mass * (dot(arm, arm) + gyrationOf(body) ** 2);
    }
    return length(moment) > LEAST_OFFSET * Math.sqrt(mass * squares) ? { axis, lever: moment } : [];
  });

/** Turns the whole model about the world's origin. @type {(model: Reading, quaternion: number[]) => void} */
function turnModel(model, quaternion) {
  for (const body of model.bodies) {
    if (body.parent === null) Object.assign(body, within({ ...ORIGIN, quaternion }, body));
  }
  /** @type {(shape: RigShape) => RigShape} */
  function turned(shape) {
    if ("to" in shape) {
      return { ...shape, from: rotated(quaternion, shape.from), to: rotated(quaternion, shape.to) };
    }
    const position = rotated(quaternion, shape.position);
    if (shape.type === "sphere") return { ...shape, position };
    return { ...shape, position, quaternion: product(quaternion, shape.quaternion) };
  }
  model.shapes = model.shapes.map(turned);
}

/**
 * Stands up a model whose gravity points more along another axis than down z. Its motion stays.
 * @type {(model: Reading, notes: Notes) => boolean}
 */
function followGravity(model, notes) {
  const most = Math.max(...model.gravity.map(Math.abs));
  if (model.gravity[2] === -most) return most === 0;
  const index = model.gravity.findIndex((part) => Math.abs(part) === most);
  const sign = -Math.sign(model.gravity[index]);
  const up = scale(GROUND.axes[index], sign);
  const quaternion = index === 2 ? turn(X, Math.PI) : turn(cross(up, Z), Math.PI / 2);
  turnModel(model, quaternion);
  model.gravity = rotated(quaternion, model.gravity);
  const name = `${sign < 0 ? "-" : ""}${"xyz"[index]}`;
  notes.add(
    "up-axis",
    `The model's gravity makes ${name} its up axis, so it was turned to have z up`,
  );
  return true;
}

/** @type {(model: Reading, context: Context) => void} */
export function checkUpAxis(model, { notes, store }) {
  if (followGravity(model, notes)) return;
  const segments = segmentsOf(model.bodies, store);
  const levers = leversOf(segments);
  // Those that gravity would swing, if y were up.
  const links = levers.filter(({ axis }) => !isAlong(axis, Y));
  if (!links.length) return;

  // People draw a pendulum hanging or standing. One that lies along y may only have its zero there,
  // unless z up also leaves nothing to swing, or tips over a turntable or a rail.
  const isPlumb = links.every(({ lever }) => isAlong(lever, Y, 10));
  const hinges = segments.filter(({ isHinged }) => isHinged);
  // Without a cart it may be an arm or a crank that is meant to turn flat, unless it hangs down y.
  const hangs = loadOf(segments[0]).some(({ centre }) => {
    const [, y, z] = subtract(centre, segments[0].anchor);
    return -y > Math.abs(z);
  });
  const isPendulum = hinges.length < segments.length || hangs;
  const isFlat = isPendulum && hinges.every(({ axis }) => isAlong(axis, Z));
  const hasTurntable = hinges.some(
    ({ axis, parent, children }) => !parent && children.length && isAlong(axis, Y),
  );
  const hasUprightRail = segments.some(({ axis, isHinged }) => !isHinged && isAlong(axis, Z));
  if (isPlumb && (isFlat || hasTurntable || hasUprightRail)) {
    turnModel(model, turn(X, Math.PI / 2));
    notes.add(
      "up-axis",
      "The model's links hang along y, so y was taken for its up axis and it was turned to have z up",
    );
  } else if (levers.every(({ axis }) => isAlong(axis, Z))) {
    notes.add(
      "up-axis",
      "Every link's hinge is upright, so gravity swings nothing. Check the model's up axis: a rig has z up",
    );
  } else if (isPlumb && !levers.some(({ lever }) => isAlong(lever, Z, 10))) {
    notes.add(
      "up-axis",
      "The links lie along y with the joints at zero. If y is the model's up axis, turn it to have z up",
    );
  }
}
