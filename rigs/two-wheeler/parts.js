// The two-wheeler, as a lab would build it: two gearmotors under three aluminium decks, with a
// battery, a circuit board, bumpers to fall on, and a gantry that carries its sensors.
//
// The body's frame and the wheels' have x along the axle to the right, y forwards and z up.
import { X, Y, Z, around, atCorners, ball, box, cylinder, detail } from "../../web/scene/parts.js";

/** @import { Simulation } from "furiko/engine" */
/** @import { Frame, Vector } from "../../web/engine/geometry.js" */
/** @import { Model, Part } from "../../web/scene/parts.js" */

/**
 * @typedef {object} Build Metres.
 * @property {number} mm A millimetre on the usual machine, scaled with this one.
 * @property {number} side Half the decks' width.
 * @property {number} depth Half their depth.
 * @property {number[]} decks Their heights above the axle.
 * @property {number} top
 */

const USUAL = { track: 0.4, top: 0.54, wheelRadius: 0.1 };
const BOARD = [0.05, 0.42, 0.24];
const STOP_BUTTON = [0.82, 0.1, 0.08];
const WARNING_YELLOW = [0.96, 0.76, 0.1];
const SIDES = [-1, 1];
/** In the engine's frames, whose x is forwards. @type {Frame} */
const FACING_Y = {
  origin: [0, 0, 0],
  axes: [
    [0, -1, 0],
    [1, 0, 0],
    [0, 0, 1],
  ],
};
/** The body as a link, which points along its −z. @type {Frame} */
const AS_LINK = {
  origin: [0, 0, 0],
  axes: [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ],
};

/** @type {(colour: number[], part: Part) => Part} */
const painted = (colour, part) => ({ ...part, colour });

/**
 * @param {Simulation} simulation
 * @returns {Model & { outline: Vector[] }} With points around its body and wheels, in the body's frame.
 */
export function twoWheeler(simulation) {
  const { wheelRadius, track, maxTilt } = simulation.parameters;
  const top = simulation.geometry.reach;
  const mm =
    Math.min(track / USUAL.track, top / USUAL.top, (1.5 * wheelRadius) / USUAL.wheelRadius) / 1000;
  const side = track / 2 - 38 * mm;
  const depth = Math.min(78 * mm, 0.8 * wheelRadius);
  const build = { mm, side, depth, top, decks: [42 * mm, 0.29 * top, 0.5 * top] };
  const tyre = 46 * mm;
  const bumper = bumpers(build, wheelRadius, maxTilt);
  const signFoot = build.decks[2] + 29 * mm;

  return {
    bodies: [
      [],
      [...chassis(build), ...electronics(build), ...gantry(build), ...bumper],
      ...SIDES.map((outward) => wheel(outward, wheelRadius, tyre, mm)),
      [],
    ],
    mounts: [
      { pose: 0 },
      ...[1, 2, 3].map((pose) => ({ pose, frame: FACING_Y })),
      { pose: 1, frame: AS_LINK },
    ],
    links: [4],
    sign: {
      body: 1,
      foot: [0, 0, signFoot],
      width: 2 * side - 52 * mm,
      height: top - 74 * mm - signFoot,
    },
    outline: [
      ...atCorners((track + tyre) / 2, wheelRadius, (x, y) =>
        SIDES.map((z) => /** @type {Vector} */ ([x, 0.8 * y, 0.8 * z * wheelRadius])),
      ),
      ...atCorners(side, depth, (x, y) => [/** @type {Vector} */ ([x, y / 3, top])]),
    ],
    hull: hullOf(simulation.area ?? [], (track + tyre) / 2, wheelRadius + top),
    bestView: { azimuth: -50, elevation: 24 },
  };
}

/**
 * Its area, widened by its wheels, and as tall as it stands.
 * @type {(area: number[][], margin: number, height: number) => Vector[]}
 */
function hullOf(area, margin, height) {
  const middle = [0, 1].map((i) => area.reduce((sum, point) => sum + point[i], 0) / area.length);
  return area.flatMap(([x, y]) => {
    const growth = margin / Math.hypot(x - middle[0], y - middle[1]);
    return [0, height].map(
      (z) =>
        /** @type {Vector} */ ([x + growth * (x - middle[0]), y + growth * (y - middle[1]), z]),
    );
  });
}

/** @type {(build: Build) => Part[]} */
function chassis({ mm, side, depth, decks }) {
  const [low, , high] = decks;
  const motor = Math.min(side - 20 * mm, 140 * mm);
  return [
    ...decks.map((z) => box("body", [0, 0, z], [2 * side, 2 * depth, 7 * mm])),
    ...atCorners(side - 12 * mm, depth - 12 * mm, (x, y) => [
      cylinder("steel", Z, [x, y, low], high - low, 6.5 * mm),
      detail(cylinder("black", Z, [x, y, high], 10 * mm, 6 * mm)),
    ]),
    ...SIDES.flatMap((outward) => {
      const end = outward * (side - 3 * mm);
      return [
        box("body", [end, 0, 5 * mm], [6 * mm, 70 * mm, 70 * mm], X),
        cylinder("steel", X, [end, 0, 0], -outward * 0.35 * motor, 28 * mm),
        cylinder("black", X, [end, 0, 0], -outward * motor, 25 * mm),
        cylinder("steel", X, [end, 0, 0], outward * 30 * mm, 8 * mm),
      ];
    }),
  ];
}

/** @type {(build: Build) => Part[]} */
function electronics({ mm, side, depth, decks: [low, middle] }) {
  const pack = Math.min(66 * mm, 0.7 * (middle - low));
  const [battery, board] = [low + 3 * mm + pack / 2, middle + 14 * mm];
  return [
    box("rod2", [0, 0, battery], [1.35 * side, 1.3 * depth, pack], X),
    ...SIDES.flatMap((hand) => [
      detail(
        box(
          "rubber",
          [hand * 0.4 * side, 0, battery],
          [20 * mm, 1.3 * depth + 4 * mm, pack + 4 * mm],
          X,
        ),
      ),
      // A driver for each motor, under its heat sink.
      box("black", [hand * 0.5 * side, 0, board + 8 * mm], [56 * mm, 0.9 * depth, 14 * mm]),
      ...[-21, -7, 7, 21].map((x) =>
        detail(
          box(
            "steel",
            [hand * 0.5 * side + x * mm, 0, board + 26 * mm],
            [4 * mm, 0.9 * depth, 26 * mm],
            X,
          ),
        ),
      ),
    ]),
    painted(BOARD, box("black", [0, 0, board], [1.6 * side, 1.7 * depth, 5 * mm])),
    detail(box("black", [0, 0, board + 5 * mm], [40 * mm, 40 * mm, 7 * mm])),
    ...atCorners(16 * mm, 0.62 * depth, (x, y) => [
      detail(cylinder(x * y > 0 ? "steel" : "black", Z, [x, y, board], 26 * mm, 8 * mm)),
    ]),
    ...[STOP_BUTTON, WARNING_YELLOW].map((colour, i) =>
      painted(
        colour,
        detail(cylinder("rubber", Z, [0.75 * side, (7 * i - 30) * mm, low], board - low, 3 * mm)),
      ),
    ),
  ];
}

/** @type {(build: Build) => Part[]} */
function gantry({ mm, side, depth, decks: [, , deck], top }) {
  const beam = top - 62 * mm;
  const lid = beam + 12 * mm;
  /** An aluminium extrusion, with its slots. @type {(centre: Vector, axis: number, length: number) => Part[]} */
  const extrusion = (centre, axis, length) =>
    [
      [24, 24, 0],
      [24.8, 7, 10],
      [7, 24.8, 10],
    ].map(([across, deep, shorter], i) => {
      const size = /** @type {Vector} */ ([across * mm, deep * mm, across * mm]);
      size[axis] = length - shorter * mm;
      return i ? detail(box("black", centre, size, axis)) : box("body", centre, size, axis);
    });
  const stop = /** @type {Vector} */ ([-0.72 * side, 0, lid]);
  return [
    ...SIDES.flatMap((hand) => {
      const x = hand * (side - 12 * mm);
      return [
        ...extrusion([x, 0, (deck + beam - 12 * mm) / 2], Z, beam - 12 * mm - deck),
        box("rod1", [x, 0, deck + 20 * mm], [28 * mm, 0.8 * depth, 34 * mm], X),
        box("rod1", [x, 0, beam - 4 * mm], [30 * mm, 30 * mm, 38 * mm], X),
        // Two lenses tell its front from its back.
        cylinder("steel", Y, [hand * 36 * mm, 20 * mm, lid + 24 * mm], 9 * mm, 17 * mm),
        ball("black", [hand * 36 * mm, 24 * mm, lid + 24 * mm], 12.5 * mm),
      ];
    }),
    ...extrusion([0, 0, beam], X, 2 * side - 48 * mm),
    box("black", [0, 0, lid + 24 * mm], [132 * mm, 44 * mm, 48 * mm], Y),
    detail(box("accent", [0, -22 * mm, lid + 24 * mm], [70 * mm, 3 * mm, 9 * mm], Y)),
    box("black", [0, 0, deck + 16 * mm], [96 * mm, 0.9 * depth, 26 * mm]),
    painted(WARNING_YELLOW, box("body", [stop[0], 0, lid + 11 * mm], [40 * mm, 40 * mm, 22 * mm])),
    painted(STOP_BUTTON, cylinder("black", Z, stop, 34 * mm, 8 * mm)),
    painted(STOP_BUTTON, cylinder("black", Z, [stop[0], 0, lid + 30 * mm], 12 * mm, 17 * mm)),
    detail(cylinder("rubber", Z, [0.75 * side, 0, lid], 50 * mm, 4 * mm)),
  ];
}

/**
 * They reach just far enough to meet the floor at `maxTilt`.
 * @type {(build: Build, wheelRadius: number, maxTilt: number) => Part[]}
 */
function bumpers({ mm, side, depth, decks: [, z] }, wheelRadius, maxTilt) {
  const radius = 12 * mm;
  const reach = (wheelRadius + z * Math.cos(maxTilt) - radius) / Math.sin(maxTilt);
  return SIDES.flatMap((way) => [
    {
      ...cylinder("rubber", X, [-0.72 * side, way * reach, z], 1.44 * side, radius),
      shape: /** @type {const} */ ("capsule"),
    },
    ...SIDES.map((hand) =>
      cylinder(
        "steel",
        Y,
        [hand * 0.55 * side, (way * depth) / 2, z],
        way * (reach - depth / 2),
        5 * mm,
      ),
    ),
  ]);
}

/**
 * Its spokes, its tread and one coloured mark show how it turns.
 * @type {(outward: number, radius: number, width: number, mm: number) => Part[]}
 */
function wheel(outward, radius, width, mm) {
  /** @type {(finish: Part["finish"], share: number, proud: number) => Part} */
  const disc = (finish, share, proud) =>
    cylinder(finish, X, [-width / 2 - proud * mm, 0, 0], width + 2 * proud * mm, share * radius);
  /** @type {(cos: number, sin: number, out: number, part: Part) => Part} */
  const radial = (cos, sin, out, part) => ({
    ...part,
    centre: [part.centre[X], -sin * out * radius, cos * out * radius],
    axes: [
      [1, 0, 0],
      [0, cos, sin],
      [0, -sin, cos],
    ],
  });
  const spoke = box("body", [0, 0, 0], [width + 5 * mm, 0.15 * radius, 0.58 * radius], X);
  const block = box("rubber", [0, 0, 0], [width + 2 * mm, 0.2 * radius, 0.09 * radius], X);
  const mark = box(
    "accent",
    [(outward * width) / 2, 0, 0],
    [4 * mm, 0.3 * radius, 0.1 * radius],
    X,
  );
  return [
    disc("rubber", 0.975, 0),
    disc("body", 0.72, 1),
    disc("black", 0.63, 1.6),
    disc("steel", 0.2, 6),
    ...around(5, (cos, sin) => [radial(cos, sin, 0.38, spoke)]),
    ...around(18, (cos, sin) => [detail(radial(cos, sin, 0.95, block))]),
    detail(radial(1, 0, 0.81, mark)),
  ];
}
