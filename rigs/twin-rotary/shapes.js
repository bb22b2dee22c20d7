// The twin rotary pendulum, after the stand of K. Kamo's rig (2014): a square base, four pillars, a
// top plate with the motor under it, and an arm with an encoder at each end.
import { frameAt } from "../../web/engine/geometry.js";
import { X, Y, Z, atCorners, box, casting, cylinder, detail } from "../../web/scene/parts.js";

/** @import { Vector } from "../../web/engine/geometry.js" */
/** @import { Dimensions, Finish, Model, Part } from "../../web/scene/parts.js" */

const ARM_RADIUS = 0.52;
const AXLE_HEIGHT = 0.66;

/** @type {(dimensions: Dimensions) => Model} */
export function modelOf(dimensions) {
  const { armRadius, length1, length2 } = dimensions.parameters;
  const { axleHeight } = dimensions.geometry;
  // Small parts are measured in `mm`: a millimetre on the real rig, scaled with this one.
  const spread = armRadius / ARM_RADIUS;
  const rise = axleHeight / AXLE_HEIGHT;
  const mm = Math.min(1.4 * spread, rise, Math.sqrt(spread * rise)) / 1000;
  const armHeight = axleHeight - 50 * mm;

  return {
    bodies: [
      stand(spread, armHeight - 34 * mm, mm),
      arm(armRadius, mm),
      rod("rod1", length1, mm),
      rod("rod2", length2, mm),
    ],
    mounts: [{ pose: 0 }, { pose: 1, frame: frameAt([0, 0, -50 * mm]) }, { pose: 2 }, { pose: 3 }],
    links: [2, 3],
    arm: { body: 1, radius: armRadius, stateIndex: 2 },
    sign: { body: 1, foot: [0, 0, 21 * mm], width: 420 * mm, height: 130 * mm },
    hull: [
      ...atCorners(0.25 * spread, 0.25 * spread, (x, y) => [/** @type {Vector} */ ([x, y, 0])]),
      ...dimensions.reach(),
    ],
    bestView: { azimuth: -65, elevation: 16 },
  };
}

/**
 * @param {number} spread Its width over the real stand's.
 * @param {number} top The height of the top plate's upper face.
 * @param {number} mm
 * @returns {Part[]}
 */
function stand(spread, top, mm) {
  const [base, plate, pillar] = [0.5 * spread, 0.3 * spread, 0.118 * spread];
  const [feet, deck, ceiling] = [12 * mm, 36 * mm, top - 16 * mm];
  /** @type {(x: number, y: number, z: number) => Part[]} */
  const screw = (x, y, z) => [
    detail(cylinder("steel", Z, [x, y, z], 1.5 * mm, 11 * mm)),
    detail(cylinder("black", Z, [x, y, z], 8 * mm, 7 * mm)),
  ];
  return [
    casting(box("body", [0, 0, (feet + deck) / 2], [base, base, deck - feet])),
    ...atCorners(0.43 * base, 0.43 * base, (x, y) => [
      cylinder("rubber", Z, [x, y, 0], feet, 26 * mm),
      ...screw(x, y, deck),
    ]),
    ...atCorners(pillar, pillar, (x, y) => [
      casting(cylinder("body", Z, [x, y, deck], ceiling - deck, 14 * mm)),
      detail(cylinder("black", Z, [x, y, deck], 7 * mm, 25 * mm)),
      detail(cylinder("black", Z, [x, y, deck], 26 * mm, 18 * mm)),
      ...screw(x, y, top),
    ]),
    casting(box("body", [0, 0, (ceiling + top) / 2], [plate, plate, top - ceiling])),

    // The motor, from its flange down to its encoder, and its cable to the drive on the base.
    box("steel", [0, 0, ceiling - 8 * mm], [112 * mm, 112 * mm, 16 * mm]),
    casting(cylinder("black", Z, [0, 0, ceiling - 16 * mm], -140 * mm, 50 * mm)),
    detail(cylinder("accent", Z, [0, 0, ceiling - 112 * mm], -22 * mm, 50.6 * mm)),
    detail(cylinder("steel", Z, [0, 0, ceiling - 152 * mm], -12 * mm, 51 * mm)),
    cylinder("black", Z, [0, 0, ceiling - 156 * mm], -40 * mm, 36 * mm),
    detail(cylinder("rubber", Z, [16 * mm, 14 * mm, deck], ceiling - deck - 190 * mm, 4 * mm)),
    casting(detail(box("black", [0, 0, deck + 19 * mm], [124 * mm, 88 * mm, 38 * mm], X))),
    ...[-42, -28, -14, 0].map((x) =>
      detail(box("steel", [x * mm, 0, deck + 41 * mm], [4 * mm, 72 * mm, 10 * mm])),
    ),
    cylinder("black", Z, [0, 0, top], 10 * mm, 46 * mm),
  ];
}

/** @type {(radius: number, mm: number) => Part[]} */
function arm(radius, mm) {
  const end = radius - 26 * mm;
  return [
    cylinder("steel", Z, [0, 0, -24 * mm], 9 * mm, 30 * mm),
    casting(box("body", [0, 0, 0], [2 * end, 40 * mm, 30 * mm], X)),
    // The slots of an aluminium extrusion. They also keep it visible against a pale wall.
    detail(box("black", [0, 0, 0], [2 * end - 40 * mm, 40.8 * mm, 8 * mm], Y)),
    detail(box("black", [0, 0, 0], [2 * end - 40 * mm, 9 * mm, 30.8 * mm])),
    detail(box("black", [0, 0, 0], [2 * end + 6 * mm, 34 * mm, 25 * mm], X)),
    detail(box("black", [0, 0, 2 * mm], [96 * mm, 48 * mm, 38 * mm], X)),
    ...[1, -1].flatMap((side) => [
      box("body", [side * (end - 5 * mm), 0, 48 * mm], [10 * mm, 52 * mm, 66 * mm], X),
      casting(cylinder("black", X, [side * (end - 10 * mm), 0, 50 * mm], -side * 52 * mm, 25 * mm)),
      detail(cylinder("steel", X, [side * (end - 18 * mm), 0, 50 * mm], -side * 9 * mm, 25.5 * mm)),
      cylinder("steel", X, [side * end, 0, 50 * mm], side * 14 * mm, 6 * mm),
    ]),
  ];
}

/** @type {(finish: Finish, length: number, mm: number) => Part[]} */
function rod(finish, length, mm) {
  const hub = Math.min(18 * mm, length / 4);
  const radius = hub / 2;
  return [
    cylinder("steel", Y, [0, -12 * mm, 0], 24 * mm, hub),
    casting(cylinder(finish, Z, [0, 0, -0.85 * hub], 0.85 * hub - length, radius)),
    detail(cylinder("steel", Z, [0, 0, -length - radius / 20], 1.6 * radius, 1.06 * radius)),
  ];
}
