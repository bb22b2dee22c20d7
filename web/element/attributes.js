// Reads the element's attributes. Each bad one gives a message and its default.
import { OPTIONS, kebabCase, parseOption, parseValue, unquote } from "furiko/engine";
import { fovFromFocalLength } from "../scene/projection.js";

/** @import { Format, Rig } from "furiko/engine" */
/** @import { Vector } from "../engine/geometry.js" */

/** The newest format of the tag that this release reads. */
const VERSION = 1;
const CURLY_START = /^[“”„‘«″]/;

/** @type {(...items: Format[]) => Format} */
const list = (...items) => ({ kind: "numbers", items });
/** @type {(...choices: string[]) => Format & { default: string }} The first is the default. */
const oneOf = (...choices) => ({ kind: "name", choices, default: choices[0] });

const FOV = { unit: "°", min: 1, max: 170 };
const FRACTION = { min: -2, max: 3 };
/** Beyond this, single precision on the GPU shows. */
const COORDINATE = { unit: "m", min: -10_000, max: 10_000 };
const POINT = list(COORDINATE, COORDINATE, COORDINATE);
const ADDRESS = { kind: "address" };
const BOOLEAN = { kind: "boolean" };

/**
 * Every attribute but the engine's options. The manifest takes each one's comment.
 * @satisfies {Record<string, Format & { default?: unknown }>}
 */
export const FORMATS = {
  /** URL of the backdrop, cropped to cover the element. */
  photo: ADDRESS,
  /** Where that crop would cut the rig, the photo zooms out to show it whole, or still covers. */
  fit: oneOf("whole", "cover"),
  /** URL of a file from the studio that outlines the things in the photo that can hide the rig. */
  foreground: ADDRESS,
  /** Vertical field of view of the whole photo, or of the element without one. */
  fov: FOV,
  /** With `sensor-height`, it gives `fov`. */
  "focal-length": { unit: "mm", min: 0.1, max: 2000 },
  /** With `focal-length`, it gives `fov`. */
  "sensor-height": { unit: "mm", min: 0.1, max: 500 },
  /** Without a photo, the view widens until it spans this much from side to side. */
  "min-horizontal-fov": FOV,
  /** World point of the camera, x y z. */
  "camera-position": POINT,
  /** A world point on the camera's axis. */
  "camera-target": POINT,
  /** Turn about the camera's axis from level, anticlockwise as the photographer sees it. */
  "camera-roll": { unit: "°", min: -360, max: 360, default: 0 },
  /** Where the camera's axis meets the photo, in fractions of it from its top left. */
  "principal-point": { ...list(FRACTION, FRACTION), default: [0.5, 0.5] },
  /** World point of the floor under the rig. */
  "rig-position": { ...POINT, default: [0, 0, 0] },
  /** The rig's turn about z. */
  "rig-rotation": { unit: "°", default: 0 },
  /** Where the light comes from, in degrees: azimuth anticlockwise from +x, and elevation. */
  light: { ...list({ unit: "°" }, { unit: "°", min: 10, max: 90 }), default: [-130, 60] },
  /** Lit by the photo's colours, or a technical drawing. By default solid where there is a photo. */
  look: { kind: "name", choices: ["solid", "lines"] },
  /** URL of a picture for a board on the arm or stand. */
  logo: ADDRESS,
  /** URL of a recording file, made from the machine's log. It plays until the rig is poked. */
  recording: ADDRESS,
  /** Shows the plan as ghosts and tip paths, the mode, and the last swing-up's time and effort. */
  overlay: BOOLEAN,
  /** Whether a rig that has stood for a while lets go and swings up again. */
  idle: oneOf("repeat", "hold"),
  /** The visitor works the motor, by a drag or the arrow keys, in the controller's place. */
  drive: BOOLEAN,
  /** Time stands still. Gestures still reach the simulation. */
  paused: BOOLEAN,
  /** Simulated seconds in a real second. */
  speed: { min: 0.001, max: 10, default: 1 },
  /** Whether there is a pause button, a pause key and a hint. */
  controls: oneOf("auto", "none"),
  /** `auto` draws more plainly while the device cannot keep up. The others hold one quality. */
  quality: { kind: "name", choices: ["auto", "full", "plain", "lines"] },
  /** The name that a screen reader gives it. */
  label: { kind: "text" },
  /** The tag's format. A newer one than the script knows is an error. */
  version: { min: 1, whole: true, default: VERSION },
};

/** The engine's options, by their attributes. */
const OPTION_NAMES = new Map(Object.keys(OPTIONS).map((option) => [kebabCase(option), option]));

export const ATTRIBUTES = [...OPTION_NAMES.keys(), ...Object.keys(FORMATS)];

/**
 * A boolean attribute. Frameworks write `false` as that word.
 * @param {string | null} text
 */
export const isSet = (text) => text !== null && unquote(text).toLowerCase() !== "false";

/** @type {(text: string) => string} */
export const quoted = (text) => `"${text.length > 120 ? `${text.slice(0, 120)}…` : text}"`;

/**
 * An attribute's value as the element reads it: undefined for a blank one, and a `ValueError` for a
 * bad one.
 * @param {string} name
 * @param {string | null} text
 * @param {{ rig?: Rig, warn?: (message: string) => void }} [context] As for the engine's
 *   `parseOption`.
 * @returns {any}
 */
export function parseAttribute(name, text, context = {}) {
  if (!ATTRIBUTES.includes(name)) throw new RangeError(`${quoted(name)} is no attribute.`);
  const format = /** @type {Record<string, Format>} */ (FORMATS)[name] ?? {};
  if (format.kind === "boolean") return isSet(text);
  if (!text || !unquote(text)) return undefined;
  if (format.kind === "text") return text.trim();
  if (format.kind === "address") return unquote(text);
  const option = OPTION_NAMES.get(name);
  if (option) return parseOption(option, text, { ...context, name });
  return parseValue(text, { ...format, name }, format.items && context.warn);
}

/**
 * Gives an element's attributes by name. HTML does not take a word processor's quotes for quotes,
 * and reads each further word of `camera-target=“0 0 0.6”` as an attribute; these are joined again.
 * @param {Pick<Element, "attributes">} element
 * @returns {(name: string) => string | null}
 */
export const attributesOf = (element) => (name) => {
  const all = [...element.attributes];
  const start = all.findIndex((attribute) => attribute.name === name);
  if (start < 0) return null;
  let text = all[start].value;
  if (!CURLY_START.test(text) || /\s/.test(text)) return text;
  for (const next of all.slice(start + 1)) {
    if (unquote(text) !== text) break;
    text += ` ${next.name}${next.value && `=${next.value}`}`;
  }
  return unquote(text) === text ? all[start].value : text;
};

/** @typedef {ReturnType<typeof readAttributes>} Settings */

/**
 * @param {(name: string) => string | null} attribute
 * @param {Record<string, Rig>} [rigs] By the value of `rig`, the default first. They tell
 *   how to read `state`, `parameters` and `model`.
 */
export function readAttributes(attribute, rigs = {}) {
  /** @type {string[]} */
  const problems = [];
  /** @type {string[]} */
  const warnings = [];
  /** @type {Record<string, any>} */
  const values = {};

  /** @param {string} name */
  function read(name) {
    const text = attribute(name);
    const rig = Object.hasOwn(rigs, values.rig) ? rigs[values.rig] : undefined;
    try {
      values[name] = parseAttribute(name, text, {
        rig: values.rig ? rig : Object.values(rigs)[0],
        warn: (warning) => warnings.push(warning),
      });
    } catch (error) {
      const hint = CURLY_START.test(text ?? "") ? " Type the tag's quotes as straight ones." : "";
      problems.push(/** @type {Error} */ (error).message + hint);
    }
    values[name] ??= Reflect.get(FORMATS, name)?.default;
  }

  read("version");
  if (values.version > VERSION) {
    problems.push(
      `version is ${values.version}, but this furiko.js reads tags up to version ${VERSION}. Update it.`,
    );
    attribute = () => null;
  }
  for (const name of ATTRIBUTES) if (name !== "version") read(name);

  let { fov, "camera-position": position } = values;
  if (!fov && values["focal-length"] && values["sensor-height"]) {
    fov = fovFromFocalLength(values["focal-length"], values["sensor-height"]);
    if (fov < FOV.min || fov > FOV.max) {
      problems.push(`focal-length and sensor-height give ${fov.toFixed(1)}°, outside 1° to 170°.`);
      fov = undefined;
    }
  } else if (!fov && !attribute("focal-length") !== !attribute("sensor-height")) {
    problems.push("focal-length and sensor-height only work together, and one is missing.");
  }
  if (position && `${position}` === `${values["camera-target"]}`) {
    problems.push("camera-position and camera-target are the same point.");
    position = undefined;
  }
  const [x, y] = /** @type {number[]} */ (values["principal-point"]);

  return {
    /** @type {string | undefined} A name or an address. */
    rig: values.rig,
    drive: Boolean(values.drive),
    /** @type {[option: string, value: unknown][]} */
    engine: [...OPTION_NAMES].flatMap(([name, option]) =>
      values[name] === undefined ? [] : [[option, values[name]]],
    ),
    /** @type {number | undefined} */
    fov,
    shot: {
      fit: String(values.fit),
      /** @type {number | undefined} */
      minHorizontalFov: values["min-horizontal-fov"],
      /** @type {Vector | undefined} */
      position,
      /** @type {Vector | undefined} */
      target: values["camera-target"],
      /** @type {number} */
      roll: values["camera-roll"],
      principalPoint: { x, y },
      /** @type {Vector} */
      rigPosition: values["rig-position"],
      /** @type {number} */
      rigRotation: values["rig-rotation"],
      /** @type {number[]} */
      light: values.light,
    },
    photo: String(values.photo ?? ""),
    foreground: String(values.foreground ?? ""),
    logo: String(values.logo ?? ""),
    /** @type {string | object} An address, or the element's `recordingFile`. */
    recording: values.recording ?? "",
    label: String(values.label ?? ""),
    /** @type {string | undefined} */
    look: values.look,
    /** @type {string | undefined} */
    quality: values.quality,
    repeats: values.idle === "repeat",
    hasControls: values.controls === "auto",
    speed: Number(values.speed),
    overlay: Boolean(values.overlay),
    problems,
    warnings,
  };
}
