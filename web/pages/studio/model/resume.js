// The way back from a tag's attributes to a project.
import { FurikoScene, parseAttribute } from "furiko";
import { InputError, fovFromFocalLength, vector } from "furiko/camera";
import { ATTACHMENTS } from "./attachments.js";
import { TAG_VERSION } from "./attributes.js";
import { FINGERPRINT } from "./likeness.js";
import { readMotors } from "./motors.js";
import { SCRIPT_FOLDER, photoName, stampIn } from "./names.js";
import { azimuthBehind, wrapDegrees } from "./placement.js";
import { HIGHEST_TABLE, NEW_PROJECT, SIZES, UNMARKED } from "./project.js";
import { OWN_RIG, entryOf } from "./rigs.js";
import { withStatedRig } from "./rig-choice.js";
import { addressesOf, folderOf, lookOf } from "./tag.js";

/** @import { Size } from "furiko/camera" */
/** @import { Photo, Project } from "./project.js" */
/** @import { Engine } from "./rigs.js" */

const { length, subtract } = vector;

/**
 * What a pasted tag or iframe says.
 * @typedef {object} Tag
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} styles CSS properties.
 * @property {string} [script] Its address.
 * @property {boolean} [hasUnstampedSheet]
 * @property {Size} [size] Of the photo.
 * @property {string} [alt]
 */

/** The studio has controls for these, and passes all others through. */
const OWN_ATTRIBUTES =
  /^(version|rig|rig-.*|parameters|goal|area|photo|label|look|light|fov|focal-length|sensor-height|camera-.*|principal-point)$/;
/** @param {string} name */
const isOwn = (name) =>
  OWN_ATTRIBUTES.test(name) || ATTACHMENTS.some(({ attribute }) => attribute === name);
/** As the element tells a rig file from a name. @param {string} [rig] */
const isAddress = (rig = "") => /[./]/.test(rig);
/** @param {string} address */
const awaited = (address) => ({ id: null, stamp: stampIn(address) });
const PAGE_ATTRIBUTES = ["lang", "id", "class"];
/** For a tag that gives no size, until its photo arrives. */
const GUESSED_SIZE = { width: 1600, height: 1200, isSizeGuessed: true };

/**
 * Everything but the step. The photo and the attachments are named, and still have to be supplied.
 * @param {Tag} tag
 * @param {Engine["rigs"]} rigs
 * @returns {Partial<Project> & { photo: Photo } & Pick<Project, "folder" | "addresses">}
 */
export function projectFromTag(tag, rigs) {
  const { attributes, styles, script, size, alt = "", hasUnstampedSheet } = tag;
  const values = readValues(attributes, rigs);
  if (Object.keys(values).length === 0) throw new InputError("no-tag");
  const fov = fovOf(values);
  const camera = cameraOf(attributes, values, size ?? GUESSED_SIZE, fov);
  const { light, label = "", "rig-rotation": rotation = 0 } = values;
  const [rigSize, fingerprint] = [attributes["data-size"], attributes["data-fingerprint"]];
  const scale = +rigSize >= SIZES.min && +rigSize <= SIZES.max ? +rigSize : 1;
  const table = +attributes["data-table"];
  const tableHeight = table > 0 && table <= HIGHEST_TABLE ? table : 0;
  /** @type {Pick<Project, "styles" | "shape">} */
  const dress = {
    styles: Object.fromEntries(Object.entries(styles).filter(isColourProperty)),
    shape: "min-height" in styles ? "banner" : "photo",
  };

  const suffix = `${SCRIPT_FOLDER}furiko.js`;
  const named = { ...values, rig: isAddress(values.rig) ? values.rig : undefined };
  const files = {
    photo: {
      id: null,
      name: photoName(fileNameIn(values.photo ?? "")),
      exif: null,
      ...(size ?? GUESSED_SIZE),
      ...(!values.photo && { isUnnamed: true }),
      ...(FINGERPRINT.test(fingerprint) && { fingerprint }),
    },
    ...Object.fromEntries(
      ATTACHMENTS.map(({ attribute, field }) => [
        field,
        Reflect.get(named, attribute) ? awaited(values[attribute]) : null,
      ]),
    ),
    folder: script?.endsWith(suffix)
      ? script.slice(0, -suffix.length)
      : folderOf(values.photo ?? NEW_PROJECT.folder),
  };
  const usual = addressesOf({ ...files, addresses: {} });
  const stated = Object.keys(usual).map((name) => [
    name,
    name === "script" ? script : values[name],
  ]);
  return {
    ...UNMARKED,
    ...files,
    addresses: Object.fromEntries(
      stated.filter(([name, address]) => address && address !== usual[name]),
    ),
    ...(camera && {
      method: "imported",
      // The tag's metres are the rig's, which differ from the room's by its size.
      imported: {
        source: "tag",
        camera,
        upAxis: "+z",
        metresPerUnit: scale,
        ...(tableHeight > 0 && { originHeight: tableHeight }),
      },
      tableHeight,
      scaleBy: "file",
      size: scale,
    }),
    ...(!camera && fov > 0 && { lensBy: "fov", fov }),
    ...rigFrom(attributes, values),
    rotation: wrapDegrees(rotation),
    look: values.look ?? "solid",
    lightDirection:
      light && camera ? wrapDegrees(light[0] - azimuthBehind(camera)) : NEW_PROJECT.lightDirection,
    lightElevation: light?.[1] ?? NEW_PROJECT.lightElevation,
    ...dress,
    unstampedLook: hasUnstampedSheet ? lookOf(dress) : null,
    caption: label,
    alt: alt === label ? "" : alt,
  };
}

/**
 * The project with the rig that these attributes describe.
 * @param {Project} project
 * @param {Record<string, string>} attributes
 * @param {Engine["rigs"]} rigs
 * @returns {Project}
 */
export const withRigOf = (project, attributes, rigs) =>
  withStatedRig(project, rigFrom(attributes, readValues(attributes, rigs)));

/**
 * Each attribute's value, as the element reads it.
 * @param {Record<string, string>} attributes
 * @param {Engine["rigs"]} rigs
 */
function readValues(attributes, rigs) {
  /** @type {Record<string, any>} */
  const values = {};
  const names = new Set(["version", "rig", ...FurikoScene.observedAttributes]);
  for (const name of [...names].filter((name) => name in attributes)) {
    try {
      const rig = rigs[values.rig ?? NEW_PROJECT.rig];
      values[name] = parseAttribute(name, attributes[name], { rig, warn() {} });
    } catch {
      throw badAttribute(attributes, name);
    }
    const { version, rig = NEW_PROJECT.rig } = values;
    if (version > TAG_VERSION) throw new InputError("tag-newer", undefined, { version });
    if (!entryOf(rig) && !isAddress(rig)) throw badAttribute(attributes, "rig");
  }
  return values;
}

/**
 * @param {Record<string, string>} attributes
 * @param {Record<string, any>} values
 */
function rigFrom(attributes, values) {
  const { rig: name = NEW_PROJECT.rig, parameters = {}, goal = null, area = null } = values;
  const rig = isAddress(name) ? OWN_RIG : name;
  const motors = attributes["data-motors"];
  const others = Object.keys(attributes).filter(
    (name) => PAGE_ATTRIBUTES.includes(name) || (name in values && !isOwn(name)),
  );
  return {
    rig,
    rigFile: rig === OWN_RIG ? awaited(name) : null,
    designs: motors ? { [rig]: { motors: readMotors(motors) } } : {},
    goal,
    area,
    parameters: { [rig]: parameters },
    otherAttributes: Object.fromEntries(
      others.map((name) => [name, values[name] === true ? name : attributes[name]]),
    ),
  };
}

/**
 * 0 where the tag leaves it to the photo.
 * @param {Record<string, number>} values
 */
const fovOf = ({ fov, "focal-length": focalLength, "sensor-height": sensorHeight }) =>
  fov ?? (focalLength && sensorHeight ? fovFromFocalLength(focalLength, sensorHeight) : 0);

/**
 * With the rig at the origin. Null where the tag leaves the camera to the element.
 * @param {Record<string, string>} attributes
 * @param {Record<string, any>} values
 * @param {Size} size
 * @param {number} verticalFov
 */
function cameraOf(attributes, values, { width, height }, verticalFov) {
  const { "camera-position": position, "camera-target": target } = values;
  if (!position || !target) return null;
  if (length(subtract(position, target)) < 1e-6) throw badAttribute(attributes, "camera-target");
  const rigPosition = values["rig-position"] ?? [0, 0, 0];
  const [x, y] = values["principal-point"] ?? [0.5, 0.5];
  return {
    width,
    height,
    verticalFov,
    position: subtract(position, rigPosition),
    target: subtract(target, rigPosition),
    roll: values["camera-roll"] ?? 0,
    principalPoint: { x, y },
  };
}

/** @param {[string, string]} property */
const isColourProperty = ([name, value]) =>
  /^--furiko-[a-z\d-]+$/.test(name) && /^[\w\s#%(),./-]+$/.test(value);

/** @param {string} address */
function fileNameIn(address) {
  const name = address.replace(/[?#].*/s, "").replace(/.*\//s, "");
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // A bare percent sign.
  }
}

/** @type {(attributes: Record<string, string>, name: string) => InputError} */
const badAttribute = (attributes, name) =>
  new InputError("tag-attribute", undefined, { name, value: attributes[name].slice(0, 80) });
