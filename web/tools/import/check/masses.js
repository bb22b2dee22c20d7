// Whether each body's centre and inertia could be those of a mass within its shapes.
import { clamp, cross, distance, inverse, length, rotated } from "../../../engine/geometry.js";
import { between } from "../inertia.js";
import { brief, quote } from "../notes.js";
import { inertiaOfShapes } from "../solids.js";
import { roomOf } from "./doubt.js";
import { axesAbove, gyrationOf, hasRoundInertia, segmentsOf, sizeOf } from "./segments.js";

/** @import { RigBody } from "../../../engine/rig-file.js" */
/** @import { Context, Reading } from "../types.js" */

/** Radii of gyration, as multiples of a body's room. Without shapes, that room is only a guess. */
const [FELT, IMPOSSIBLE, DOUBTFUL, DOUBTFUL_UNDRAWN] = [0.15, 1.2, 2, 6];

/** What people type where they do not know: one round number, three times. @param {RigBody} body */
const isPlaceholder = (body) =>
  hasRoundInertia(body) &&
  body.inertia[0] > 0 &&
  body.inertia.every(
    (entry, i) => Math.abs(entry - (i < 3 ? body.inertia[0] : 0)) <= 1e-6 * body.inertia[0],
  );

/**
 * Where a body turns in one plane, one moment alone counts, since models of planar rigs fill the others
 * with anything.
 * @type {(body: RigBody, axes: number[][]) => number}
 */
function felt({ inertia }, axes) {
  const isPlanar = axes.every((axis) => length(cross(axis, axes[0])) < 0.01);
  return isPlanar ? between(inertia, axes[0], axes[0]) : Math.max(...inertia);
}

/**
 * Each body that turns, with how far its mass can lie from its centre, and its radius of gyration over
 * that room. The inertia of any other has no effect.
 * @type {(model: Reading, context: Context) => { body: RigBody, room: number, spread: number, isDrawn: boolean }[]}
 */
function turningBodies({ bodies }, { store }) {
  const segments = segmentsOf(bodies, store);
  const size = sizeOf(segments);
  return segments
    .filter((segment) => size > 0 && axesAbove(segment).length)
    .flatMap((segment) =>
      segment.masses.map(({ body, frame, centre }) => {
        const axes = axesAbove(segment).map((axis) => rotated(inverse(frame.quaternion), axis));
        const room = roomOf(segment, centre, size);
        const spread = Math.sqrt(felt(body, axes) / body.mass) / room;
        return { body, room, spread, isDrawn: segment.shapes.length > 0 };
      }),
    );
}

/**
 * All the mass may lie in any one shape. Beside a long lever, a small one's inertia changes nothing.
 * @type {(body: RigBody, room: number, context: Context) => boolean}
 */
function isTooSmall(body, room, { store }) {
  const { mass, inertia, shapes } = body;
  const radii = shapes.map((shape) =>
    gyrationOf({ mass, inertia: inertiaOfShapes([shape], mass, store) ?? inertia }),
  );
  return shapes.length > 0 && Math.min(...radii) > Math.max(room / 4, 4 * gyrationOf(body));
}

/** @type {(model: Reading, context: Context) => void} */
export function checkInertias(model, context) {
  const { notes, store } = context;
  const turning = turningBodies(model, context);
  const momentOf = (/** @type {RigBody} */ { inertia }) => brief(inertia[0]);
  // A number that one body cannot have is a placeholder wherever else it stands.
  const disproved = turning
    .filter(
      ({ body, spread, isDrawn }) =>
        isPlaceholder(body) && spread > (isDrawn ? IMPOSSIBLE : DOUBTFUL),
    )
    .map(({ body }) => momentOf(body));
  for (const { body, room, spread, isDrawn } of turning) {
    if (!isPlaceholder(body)) {
      if (!(spread > (isDrawn ? DOUBTFUL : DOUBTFUL_UNDRAWN))) continue;
      notes.add(
        "masses",
        "Inertias are larger than their masses and sizes allow, and were kept. Unless they include a geared rotor's, check them",
        `${quote(body.name)} (${brief(Math.round(spread ** 2))} times)`,
      );
      continue;
    }
    const item = `${quote(body.name)} (${momentOf(body)} kg·m² about each axis)`;
    const isDisproved = disproved.includes(momentOf(body));
    const isCopied =
      spread > FELT &&
      model.bodies.some(
        (other) =>
          other.mass > 0 &&
          other.mass !== body.mass &&
          isPlaceholder(other) &&
          momentOf(other) === momentOf(body),
      );
    const filled = isDisproved && inertiaOfShapes(body.shapes, body.mass, store);
    if (filled) {
      body.inertia = filled;
      notes.add(
        "placeholders",
        "Placeholder inertias became those of the bodies' shapes, filled evenly",
        item,
      );
    } else if (
      isDisproved ||
      isCopied ||
      momentOf(body) === "1" ||
      isTooSmall(body, room, context)
    ) {
      notes.add(
        "placeholders",
        "Inertias look like placeholders, and were kept. Give the true ones",
        item,
      );
    }
  }
}

/**
 * Names the centres of mass that lie well outside all that their segment draws.
 * @type {(model: Reading, context: Context) => void}
 */
export function checkCentres({ bodies }, { notes, store }) {
  const segments = segmentsOf(bodies, store);
  const size = sizeOf(segments);
  for (const segment of segments.filter(({ outline }) => outline.length)) {
    const joints = [segment, ...segment.children].map(({ anchor }) => ({
      centre: anchor,
      radius: 0,
    }));
    /** @type {(axis: number, sign: number) => number} */
    const endOf = (axis, sign) =>
      sign *
      Math.max(
        ...[...segment.outline, ...joints].map((ball) => sign * ball.centre[axis] + ball.radius),
      );
    for (const { body, centre } of segment.masses) {
      const nearest = centre.map((value, axis) => clamp(value, endOf(axis, -1), endOf(axis, 1)));
      const gap = distance(centre, nearest);
      if (gap < size / 3) continue;
      notes.add(
        "masses",
        "Centres of mass lie far outside their shapes. Check their signs and units",
        `${quote(body.name)} by ${brief(gap)} m`,
      );
    }
  }
}
