// The way back from a tag's attributes to a project.
import { InputError } from "../../../camera/checks.js";
import { fovFromFocalLength } from "../../../camera/index.js";
import { length, subtract } from "../../../camera/vector.js";
import { TAG_VERSION } from "./attributes.js";
import { SCRIPT_FOLDER, photoName } from "./names.js";
import { azimuthBehind, wrapDegrees } from "./placement.js";
import { NEW_PROJECT, UNMARKED } from "./project.js";
import { RIGS } from "./rigs.js";
import { addressesOf } from "./tag.js";

/** @import { Size } from "../../../camera/projection.js" */
/** @import { Project } from "./project.js" */

/**
 * What a pasted tag or iframe says.
 * @typedef {object} Tag
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} styles CSS properties.
 * @property {string} [script] Its address.
 * @property {Size} [size] Of the photo.
 */

/** The studio has no controls for these, and passes them through. */
const OTHER_ATTRIBUTES =
  /^(controller|integrator|seed|state|idle|model|time-step|time-weight|delay|encoder-counts|speed|overlay|paused|controls|lang|id|class)$/;
/** For a tag that gives no size, until its photo arrives. */
const GUESSED_SIZE = { width: 1600, height: 1200, isSizeGuessed: true };

/**
 * Everything but the step. The photo and the logo are named, and still have to be supplied.
 * @param {Tag} tag
 * @returns {Partial<Project> & Pick<Project, "photo" | "logo" | "folder" | "addresses">}
 */
export function projectFromTag({ attributes, styles, script, size }) {
  const [version] = numbers(attributes, "version", 1) ?? [TAG_VERSION];
  if (version > TAG_VERSION) throw new InputError("tag-newer", undefined, { version });
  const rig = attributes.rig ?? NEW_PROJECT.rig;
  if (!Object.hasOwn(RIGS, rig)) throw badAttribute(attributes, "rig");
  const fov = fovOf(attributes);
  const camera = cameraOf(attributes, size ?? GUESSED_SIZE, fov);
  const light = numbers(attributes, "light", 2);
  const lastPart =
    (attributes.photo ?? "")
      .replace(/[?#].*/s, "")
      .split("/")
      .at(-1) ?? "";

  const suffix = `${SCRIPT_FOLDER}furiko.js`;
  const files = {
    photo: {
      id: null,
      name: photoName(decodeName(lastPart)),
      exif: null,
      ...(size ?? GUESSED_SIZE),
    },
    logo: attributes.logo ? { id: null } : null,
    folder: script?.endsWith(suffix) ? script.slice(0, -suffix.length) : "",
  };
  const usual = addressesOf({ ...files, addresses: {} });
  const stated = /** @type {const} */ ([
    ["script", script],
    ["photo", attributes.photo],
    ["logo", attributes.logo],
  ]);
  return {
    ...UNMARKED,
    ...files,
    addresses: Object.fromEntries(
      stated.filter(([name, address]) => address && address !== usual[name]),
    ),
    ...(camera && {
      method: "imported",
      imported: { source: "tag", camera, upAxis: "+z", metresPerUnit: 1 },
      scaleBy: "file",
    }),
    ...(!camera && fov > 0 && { lensBy: "fov", fov }),
    rotation: wrapDegrees(numbers(attributes, "rig-rotation", 1)?.[0] ?? 0),
    rig,
    parameters: { [rig]: parametersOf(attributes) },
    look: attributes.look === "lines" ? "lines" : "solid",
    lightDirection:
      light && camera ? wrapDegrees(light[0] - azimuthBehind(camera)) : NEW_PROJECT.lightDirection,
    lightElevation: light?.[1] ?? NEW_PROJECT.lightElevation,
    styles: Object.fromEntries(Object.entries(styles).filter(isColourProperty)),
    shape: "min-height" in styles ? "banner" : "photo",
    caption: attributes.label ?? "",
    otherAttributes: Object.fromEntries(
      Object.entries(attributes)
        .filter(([name]) => OTHER_ATTRIBUTES.test(name))
        .map(([name, value]) => [name, value || name]),
    ),
  };
}

/**
 * 0 where the tag leaves it to the photo.
 * @param {Record<string, string>} attributes
 */
function fovOf(attributes) {
  const [fov, focalLength, sensorHeight] = ["fov", "focal-length", "sensor-height"].map((name) => {
    const [value] = numbers(attributes, name, 1) ?? [];
    if (value <= 0 || (name === "fov" && value >= 180)) throw badAttribute(attributes, name);
    return value;
  });
  return fov ?? (focalLength && sensorHeight ? fovFromFocalLength(focalLength, sensorHeight) : 0);
}

/**
 * With the rig at the origin. Null where the tag leaves the camera to the element.
 * @param {Record<string, string>} attributes
 * @param {Size} size
 * @param {number} verticalFov
 */
function cameraOf(attributes, { width, height }, verticalFov) {
  const [position, target] = ["camera-position", "camera-target"].map((name) =>
    numbers(attributes, name, 3),
  );
  if (!position || !target) return null;
  if (length(subtract(position, target)) < 1e-6) throw badAttribute(attributes, "camera-target");
  const rigPosition = numbers(attributes, "rig-position", 3) ?? [0, 0, 0];
  const [x, y] = numbers(attributes, "principal-point", 2) ?? [0.5, 0.5];
  return {
    width,
    height,
    verticalFov,
    position: subtract(position, rigPosition),
    target: subtract(target, rigPosition),
    roll: numbers(attributes, "camera-roll", 1)?.[0] ?? 0,
    principalPoint: { x, y },
  };
}

/** @param {Record<string, string>} attributes */
function parametersOf(attributes) {
  const pairs = (attributes.parameters ?? "").split(/[,;]/).filter((pair) => pair.trim());
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, name, value] = pair.match(/^\s*([a-z]\w*)\s*[:=]\s*(\S+)\s*$/i) ?? [];
      if (!Number.isFinite(Number(value))) throw badAttribute(attributes, "parameters");
      return [name, Number(value)];
    }),
  );
}

/**
 * Null for an attribute that is absent.
 * @param {Record<string, string>} attributes
 * @param {string} name
 * @param {number} count
 */
function numbers(attributes, name, count) {
  const text = attributes[name]?.normalize("NFKC").replace(/[−–]/g, "-").trim();
  if (!text) return null;
  const bySpaces = text.split(/\s+/).map((word) => Number(word.replace(",", ".")));
  const values =
    bySpaces.length === count && !/,\s/.test(text) ? bySpaces : text.split(/[\s,]+/).map(Number);
  const isSound = values.length === count && values.every((value) => Math.abs(value) < 1e6);
  if (!isSound) throw badAttribute(attributes, name);
  return values;
}

/** @param {[string, string]} property */
const isColourProperty = ([name, value]) =>
  /^--furiko-[a-z\d-]+$/.test(name) && /^[\w\s#%(),./-]+$/.test(value);

/** @param {string} name */
function decodeName(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // A bare percent sign.
  }
}

/** @type {(attributes: Record<string, string>, name: string) => InputError} */
const badAttribute = (attributes, name) =>
  new InputError("tag-attribute", undefined, { name, value: attributes[name].slice(0, 80) });
