// Reads the element's attributes. Each bad one gives a message and its default.
import { fovFromFocalLength } from "../camera/projection.js";

/** @import { Vector } from "../camera/vector.js" */

/** The newest format of the tag that this release reads. */
const VERSION = 1;
/** Metres from the origin; beyond it, single precision on the GPU shows. */
const FARTHEST = 10_000;

/**
 * @template T
 * @typedef {{ wants: string, read(text: string): T | undefined }} Format
 */

/** @param {string} text */
const toNumber = (text) => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? +text : NaN);

/** @type {(wants: string, accepts: (values: number[]) => boolean) => Format<number[]>} */
const numbers = (wants, accepts) => ({
  wants,
  read(text) {
    const values = text.split(/\s*,\s*|\s+/).map(toNumber);
    return values.every(Number.isFinite) && accepts(values) ? values : undefined;
  },
});

/** @type {(low?: number, high?: number) => Format<number>} */
const number = (low = -Infinity, high = Infinity) => ({
  wants: Number.isFinite(low) ? `a number from ${low} to ${high}` : "a number",
  read(text) {
    const value = toNumber(text);
    return Number.isFinite(value) && value >= low && value <= high ? value : undefined;
  },
});

/** @type {(...words: string[]) => Format<string>} */
const oneOf = (...words) => ({
  wants: words.join(" or "),
  read: (text) => words.find((word) => word === text.toLowerCase()),
});

/** @type {Format<string>} */
const name = { wants: "a name", read: (text) => text };

/** @type {Format<Record<string, number>>} */
const namedNumbers = {
  wants: 'names and numbers, such as "length1: 0.4, length2: 0.15"',
  read(text) {
    const pairs = text
      .split(/[,;]/)
      .filter((pair) => pair.trim())
      .map((pair) => pair.split(/[:=]/).map((half) => half.trim()));
    const valid = pairs.every((pair) => pair.length === 2 && Number.isFinite(toNumber(pair[1])));
    return valid ? Object.fromEntries(pairs.map(([key, value]) => [key, +value])) : undefined;
  },
};

const point = /** @type {Format<Vector>} */ (
  numbers(
    `three numbers, x y z, within ${FARTHEST} m`,
    (values) => values.length === 3 && values.every((value) => Math.abs(value) <= FARTHEST),
  )
);

/** Each is the engine's option of the same name, and the engine checks its range. `rig` is first. */
const ENGINE_FORMATS = {
  rig: name,
  controller: name,
  integrator: name,
  "time-step": number(),
  parameters: namedNumbers,
  model: namedNumbers,
  state: numbers("a list of numbers", () => true),
  seed: number(),
  "time-weight": number(),
  delay: number(),
  "encoder-counts": number(),
};

const FORMATS = {
  ...ENGINE_FORMATS,
  fov: number(1, 170),
  "min-horizontal-fov": number(1, 170),
  "focal-length": number(0.1, 2000),
  "sensor-height": number(0.1, 500),
  "camera-position": point,
  "camera-target": point,
  "camera-roll": number(-360, 360),
  "principal-point": numbers(
    "two fractions of the photo, x y, from -2 to 3",
    (values) => values.length === 2 && values.every((value) => value >= -2 && value <= 3),
  ),
  "rig-position": point,
  "rig-rotation": number(),
  light: numbers(
    "an azimuth, and an elevation from 10 to 90, in degrees",
    (values) => values.length === 2 && values[1] >= 10 && values[1] <= 90,
  ),
  look: oneOf("solid", "lines"),
  idle: oneOf("repeat", "hold"),
  controls: oneOf("auto", "none"),
  speed: number(0.001, 10),
  version: {
    wants: "a whole number",
    read: (/** @type {string} */ text) => (/^[1-9]\d*$/.test(text) ? +text : undefined),
  },
};

export const ATTRIBUTES = [...Object.keys(FORMATS), "photo", "logo", "label", "paused", "overlay"];

/**
 * A boolean attribute. Frameworks write `false` as that word.
 * @param {string | null} text
 */
export const isSet = (text) => text !== null && text !== "false";

/** @type {(text: string) => string} */
export const quoted = (text) => `"${text.length > 120 ? `${text.slice(0, 120)}…` : text}"`;

/** @typedef {ReturnType<typeof readAttributes>} Settings */

/** @param {(name: string) => string | null} attribute */
export function readAttributes(attribute) {
  /** @type {string[]} */
  const problems = [];

  /**
   * @template {keyof typeof FORMATS} Name
   * @param {Name} name
   * @returns {ReturnType<(typeof FORMATS)[Name]["read"]> | undefined}
   */
  function read(name) {
    const given = attribute(name) ?? "";
    // Japanese keyboards give full-width digits, and word processors a true minus sign.
    const text = given.normalize("NFKC").replaceAll("−", "-").trim();
    const value = text ? FORMATS[name].read(text) : undefined;
    if (text && value === undefined) {
      problems.push(`${name} is ${quoted(given)}, but must be ${FORMATS[name].wants}.`);
    }
    return /** @type {any} */ (value);
  }

  const version = read("version") ?? VERSION;
  if (version > VERSION) {
    problems.push(
      `version is ${version}, but this furiko.js reads tags up to version ${VERSION}. Update it.`,
    );
    attribute = () => null;
  }

  const [focalLength, sensorHeight] = [read("focal-length"), read("sensor-height")];
  let fov = read("fov");
  if (!fov && focalLength && sensorHeight) {
    fov = fovFromFocalLength(focalLength, sensorHeight);
    if (!FORMATS.fov.read(`${fov}`)) {
      problems.push(`focal-length and sensor-height give ${fov.toFixed(1)}°, outside 1° to 170°.`);
      fov = undefined;
    }
  } else if (!fov && !attribute("focal-length") !== !attribute("sensor-height")) {
    problems.push("focal-length and sensor-height only work together, and one is missing.");
  }

  let position = read("camera-position");
  const target = read("camera-target");
  if (target && position?.every((value, axis) => value === target[axis])) {
    problems.push("camera-position and camera-target are the same point.");
    position = undefined;
  }
  const [x, y] = read("principal-point") ?? [0.5, 0.5];

  return {
    /** @type {[option: string, value: unknown][]} */
    engine: /** @type {(keyof typeof ENGINE_FORMATS)[]} */ (Object.keys(ENGINE_FORMATS)).flatMap(
      (name) => {
        const value = read(name);
        const option = name.replace(/-(.)/, (_, letter) => letter.toUpperCase());
        return value === undefined ? [] : [[option, value]];
      },
    ),
    fov,
    shot: {
      minHorizontalFov: read("min-horizontal-fov"),
      position,
      target,
      roll: read("camera-roll") ?? 0,
      principalPoint: { x, y },
      rigPosition: read("rig-position") ?? /** @type {Vector} */ ([0, 0, 0]),
      rigRotation: read("rig-rotation") ?? 0,
      light: read("light") ?? [-130, 60],
    },
    photo: attribute("photo")?.trim() ?? "",
    logo: attribute("logo")?.trim() ?? "",
    label: attribute("label")?.trim() ?? "",
    look: read("look"),
    repeats: read("idle") !== "hold",
    hasControls: read("controls") !== "none",
    speed: read("speed") ?? 1,
    overlay: isSet(attribute("overlay")),
    problems,
  };
}
