// Seeded rooms, each with a camera and a light. Nothing in them is built quite true, and much of
// the clutter is turned off the room's axes, leans, or is round.
import { DEGREE, add, rotate, scale } from "../../../web/engine/geometry.js";

/** @import { Camera, Size, Vector } from "furiko/camera" */

/**
 * @typedef {object} Thing
 * @property {"box" | "ball"} shape
 * @property {Vector} centre
 * @property {Vector[]} axes
 * @property {number[]} half Metres along each of its axes.
 * @property {number[]} colour Linear RGB.
 * @property {number[]} [tiles] Metres between joints, along its first two axes.
 * @property {boolean} [isShell] Of the room itself, which casts no shadow.
 */

/**
 * @typedef {object} Room
 * @property {Thing[]} things
 * @property {Camera} camera
 * @property {{ towards: Vector, strength: number }} light
 * @property {{ barrel: number, noise: number, quality: number }} flaws
 */

/** @typedef {(low: number, high: number) => number} Draw */

/** Mulberry32. @type {(seed: number) => Draw} */
export function randomSource(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (low, high) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  };
}

/** @type {(yaw: number, lean?: number[]) => Vector[]} Degrees. */
const axesOf = (yaw, lean = [0, 0, 0]) =>
  [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ].map((axis) => rotate(rotate(axis, scale(lean, DEGREE)), [0, 0, yaw * DEGREE]));

class Furnisher {
  /** @type {Thing[]} */
  things = [];

  /** @param {Draw} draw */
  constructor(draw) {
    this.draw = draw;
  }

  paint(low = 0.05, high = 0.75) {
    const grey = this.draw(low, high);
    return [0, 1, 2].map(() => grey * this.draw(0.75, 1.2));
  }

  /** Gives a function that adds boxes, each between two corners, to a thing that stands at a spot. */
  at(/** @type {number[]} */ [x, y], /** @type {number} */ yaw) {
    const axes = axesOf(yaw, [this.draw(-0.4, 0.4), this.draw(-0.4, 0.4), 0]);
    const own = this.paint();
    return (/** @type {number[]} */ low, /** @type {number[]} */ high, colour = own) => {
      const middle = axes.map((axis, i) => scale(axis, (low[i] + high[i]) / 2));
      const half = low.map((value, i) => (high[i] - value) / 2);
      const centre = middle.reduce((sum, part) => add(sum, part), [x, y, 0]);
      this.things.push({ shape: "box", centre, axes, half, colour });
    };
  }

  /** @param {number[]} size */
  shell([width, depth, height]) {
    const { draw } = this;
    const wall = this.paint(0.5, 0.75);
    /** @type {(centre: Vector, half: number[], more?: Partial<Thing>) => void} */
    const slab = (centre, half, more) =>
      void this.things.push({
        shape: "box",
        centre,
        half,
        axes: axesOf(0),
        colour: wall,
        isShell: true,
        ...more,
      });
    const tile = draw(0.3, 0.6);
    const floors = [
      {},
      {},
      { tiles: [tile, tile] },
      { tiles: [1.8, 0.18] },
      { tiles: [tile, tile], axes: axesOf(45) },
    ];
    slab([0, 0, -1], [20, 20, 1], {
      colour: this.paint(0.1, 0.5),
      ...floors[Math.floor(draw(0, 5))],
    });
    slab([0, 0, height + 1], [20, 20, 1]);
    for (const side of [-1, 1]) {
      slab([side * (width / 2 + 1), 0, 0], [1, 20, 20]);
      slab([0, side * (depth / 2 + 1), 0], [20, 1, 20]);
    }
  }

  /** Its back is to the wall, which runs along its x. @type {(spot: number[], yaw: number) => void} */
  byWall(spot, yaw) {
    const { draw } = this;
    const kind = draw(0, 5);
    const box = this.at(spot, yaw + (kind < 3 ? draw(-1.5, 1.5) : 0));
    const [half, deep, tall] = [draw(0.3, 0.6), draw(0.35, 0.6), draw(0.7, 2)];
    if (kind < 1) {
      box([-half, 0, 0], [half, deep, tall]);
      const front = this.paint();
      for (let z = 0.06; z + 0.33 < tall; z += 0.35) {
        box([0.03 - half, deep, z], [half - 0.03, deep + 0.015, z + 0.32], front);
      }
    } else if (kind < 2) {
      for (const x of [-half, half]) box([x - 0.015, 0, 0], [x + 0.015, deep, tall]);
      for (let z = 0.1; z < tall; z += 0.4) box([-half, 0, z], [half, deep, z + 0.025]);
    } else if (kind < 3) this.table(spot, yaw + draw(-1.5, 1.5));
    else if (kind < 4) {
      const sill = draw(0, 1) < 0.5 ? 0 : 0.9;
      box([-half, 0, sill], [half, 0.04, 2.05]);
      box([0.07 - half, 0, sill + 0.07], [half - 0.07, 0.045, 1.98], this.paint());
    } else this.plant(spot);
  }

  /** @type {(spot: number[], yaw: number) => void} */
  table(spot, yaw) {
    const box = this.at(spot, yaw);
    const [half, deep] = [this.draw(0.4, 0.8), this.draw(0.55, 0.8)];
    box([-half, 0, 0.7], [half, deep, 0.74]);
    for (const x of [0.03 - half, half - 0.07]) {
      for (const y of [0.03, deep - 0.07]) box([x, y, 0], [x + 0.04, y + 0.04, 0.7]);
    }
    const [cos, sin] = [Math.cos(yaw * DEGREE), Math.sin(yaw * DEGREE)];
    for (let i = 0; i < 3; i += 1) {
      const [x, y] = [this.draw(-0.7, 0.7) * half, this.draw(0.3, 0.7) * deep];
      const book = this.at(
        [spot[0] + cos * x - sin * y, spot[1] + sin * x + cos * y],
        this.draw(0, 90),
      );
      book([-0.1, -0.14, 0.74], [0.1, 0.14, this.draw(0.75, 0.95)]);
    }
  }

  /** @param {number[]} spot */
  plant([x, y]) {
    const { draw } = this;
    for (let leaf = 0; leaf < 30; leaf += 1) {
      this.things.push({
        shape: "ball",
        centre: [x + draw(-0.35, 0.35), y + draw(-0.35, 0.35), draw(0.2, 1.4)],
        axes: axesOf(draw(0, 360), [draw(-70, 70), draw(-70, 70), 0]),
        half: [draw(0.1, 0.3), draw(0.02, 0.07), 0.01],
        colour: [draw(0.02, 0.1), draw(0.1, 0.35), 0.03],
      });
    }
  }

  /** @param {number[]} spot */
  loose(spot) {
    const { draw } = this;
    const kind = draw(0, 6);
    if (kind < 1) return this.table(spot, draw(0, 90));
    if (kind < 2) return this.plant(spot);
    const side = draw(0.12, 0.3);
    if (kind < 3.5)
      return this.at(spot, draw(0, 90))([-side, -0.2, 0], [side, 0.2, draw(0.1, 0.7)]);
    const isStick = kind < 5;
    this.things.push({
      shape: isStick ? "box" : "ball",
      centre: [spot[0], spot[1], isStick ? 0.5 : side],
      axes: axesOf(draw(0, 360), [draw(3, 50), 0, 0]),
      half: isStick ? [0.015, draw(0.015, 0.15), draw(0.5, 0.9)] : [side, draw(0.1, 0.4), side],
      colour: this.paint(),
    });
  }
}

/**
 * @param {number} seed
 * @param {Size} size
 * @param {{ heading?: number, pitch?: number, clutter?: number }} [fixed] In place of what is drawn:
 *   degrees, and the number of loose things.
 * @returns {Room}
 */
export function seededRoom(seed, { width, height }, fixed = {}) {
  const draw = randomSource(seed);
  const room = new Furnisher(draw);
  const size = [draw(4, 8), draw(4, 8), draw(2.5, 3.2)];
  room.shell(size);
  for (const yaw of [0, 90, 180, 270]) {
    const [long, far] = yaw % 180 ? [size[1], size[0]] : size;
    const onWall = (/** @type {number} */ along) =>
      rotate([along, -far / 2, 0], [0, 0, yaw * DEGREE]);
    for (let along = draw(0.6, 1.2) - long / 2; along < long / 2 - 0.6; along += draw(1.1, 1.9)) {
      room.byWall(onWall(along), yaw);
    }
  }

  const { heading = draw(0, 360), pitch = draw(3, 32), clutter = draw(4, 12) } = fixed;
  const ahead = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE), -Math.tan(pitch * DEGREE)];
  const position = [-0.3 * size[0] * ahead[0], -0.3 * size[1] * ahead[1], draw(1.1, 1.7)];
  for (let count = 0; count < clutter;) {
    const spot = [draw(-0.42, 0.42) * size[0], draw(-0.42, 0.42) * size[1]];
    if (Math.hypot(spot[0] - position[0], spot[1] - position[1]) < 1.5) continue;
    room.loose(spot);
    count += 1;
  }

  const focalLength = (draw(18, 40) / 43.27) * Math.hypot(width, height);
  const elevation = draw(30, 70) * DEGREE;
  return {
    things: room.things,
    camera: {
      width,
      height,
      verticalFov: (2 * Math.atan(height / 2 / focalLength)) / DEGREE,
      position,
      target: add(position, ahead),
      roll: draw(-4, 4),
      principalPoint: { x: draw(0.495, 0.505), y: draw(0.495, 0.505) },
    },
    light: {
      towards: rotate([Math.cos(elevation), 0, Math.sin(elevation)], [0, 0, draw(0, 2 * Math.PI)]),
      strength: draw(0.25, 0.75),
    },
    flaws: { barrel: draw(-0.004, 0.012), noise: draw(2, 7), quality: Math.round(draw(45, 85)) },
  };
}
