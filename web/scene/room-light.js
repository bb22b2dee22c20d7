// The rig is lit by the room that it stands in, as far as one photo tells: metal mirrors its walls
// and floor, and is no brighter than its whites and no darker than its blacks.
import { linearColour } from "./colour.js";

/**
 * @typedef {object} RoomLight Linear RGB.
 * @property {number[][]} walls From the photo's left to its right.
 * @property {number[]} floor
 * @property {number[]} white
 * @property {number[]} black
 */

export const WALL_SAMPLES = 8;
/** The side of the square of pixels that `roomLightFrom` takes. */
export const ROOM_PIXELS = 48;

/** @type {RoomLight} */
export const PLAIN_ROOM = {
  walls: [0.7, 0.35, 0.6, 0.8, 0.4, 0.6, 0.3, 0.7].map((grey) => [grey, grey, grey * 1.03]),
  floor: [0.4, 0.39, 0.38],
  white: [1.1, 1.1, 1.1],
  black: [0.003, 0.003, 0.003],
};

/** @type {(colours: number[][]) => number[]} */
const mean = (colours) =>
  [0, 1, 2].map((i) => colours.reduce((sum, colour) => sum + colour[i], 0) / colours.length);

/**
 * @param {ArrayLike<number>} bytes RGBA of the photo, squeezed into the square.
 * @returns {RoomLight}
 */
export function roomLightFrom(bytes) {
  const pixels = Array.from({ length: ROOM_PIXELS ** 2 }, (_, index) =>
    linearColour([0, 1, 2].map((channel) => bytes[4 * index + channel] / 255)),
  );
  const floorStart = (pixels.length * 2) / 3;
  const upper = pixels.slice(0, floorStart);
  const byBrightness = [...pixels].sort((a, b) => a[0] + a[1] + a[2] - b[0] - b[1] - b[2]);
  const extreme = Math.round(pixels.length / 60);
  // The brightest things may be coloured, or the photo dark; the lamps are nearer white than they.
  const brightest = mean(byBrightness.slice(-extreme));
  const level = Math.max(...brightest, 0.1) ** 0.6;
  return {
    walls: Array.from({ length: WALL_SAMPLES }, (_, wall) =>
      mean(upper.filter((_, i) => Math.floor(((i / ROOM_PIXELS) % 1) * WALL_SAMPLES) === wall)),
    ),
    floor: mean(pixels.slice(floorStart)),
    white: brightest.map((value) => level * (0.5 + value / (2 * Math.max(...brightest, 1e-6)))),
    black: mean(byBrightness.slice(0, extreme)).map((value) => Math.min(value, 0.012)),
  };
}
