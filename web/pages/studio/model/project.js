// Everything that the user has chosen, as plain JSON. A project is never changed in place. Points on
// the photo are in the pixels of its copy for the web.
import { SITE_NAME } from "./names.js";
import { RIGS } from "./rigs.js";

/** @import { Camera, Edge, KnownFov, Pixel, UnknownFov, UpAxis } from "furiko/camera" */
/** @import { Addresses, Attached } from "./attachments.js" */

/**
 * @typedef {object} Photo
 * @property {string | null} id Of the stored picture. Null while a tag or camera awaits its photo.
 * @property {string} name A safe file name.
 * @property {number} width
 * @property {number} height
 * @property {string} [fingerprint] See likeness.js. Early drafts and tags have none.
 * @property {boolean} [isSizeGuessed]
 * @property {boolean} [isUnnamed] It is awaited, and nothing said what it is called.
 * @property {number} [orientation] EXIF's number for the turn from the original's pixels to the copy's.
 * @property {KnownFov | UnknownFov | null} exif
 */

/**
 * A camera that came whole from fSpy or from a tag.
 * @typedef {object} Imported
 * @property {"fspy" | "tag"} source
 * @property {Camera} camera A `verticalFov` of 0 stands for the photo's own.
 * @property {UpAxis} upAxis
 * @property {number | null} metresPerUnit
 * @property {number} [originHeight] Metres from the floor up to a tag's origin, where the tag says.
 * @property {string} [bent] Why no pinhole took the picture: "panorama" or "fisheye".
 */

/**
 * A model's files, kept so that it can be imported again with more meshes or other arguments.
 * @typedef {object} Source
 * @property {{ path: string, id: string }[]} files
 * @property {string} path Of the top file.
 * @property {string} [model] Which of a world's models.
 * @property {Record<string, string>} args The xacro arguments that the user gave.
 * @property {Record<string, string>} argsInForce With those that have their defaults.
 */

/**
 * @typedef {object} Project
 * @property {number} version
 * @property {(typeof STEPS)[number]} step
 * @property {Photo | null} photo
 * @property {"auto" | "equivalent" | "sensor" | "fov"} lensBy
 * @property {number} equivalentFocalLength Millimetres, as are the next two.
 * @property {number} focalLength
 * @property {number} sensorHeight
 * @property {number} fov Degrees.
 * @property {"rectangle" | "edges" | "imported"} method
 * @property {Pixel[] | null} corners Null until one is moved.
 * @property {number[]} unmovedCorners Those still to place, once one is.
 * @property {Edge[]} edges
 * @property {Imported | null} imported
 * @property {import("./found.js").Found | null} found Null until the photo has been searched.
 * @property {Camera | null} lastView The last sound camera, which stands in while marks give none.
 * @property {boolean} isLastViewClean Whether its marks agreed with each other.
 * @property {"camera" | "side" | "floor" | "upright" | "file"} scaleBy
 * @property {number} cameraHeight Metres, as are the next three.
 * @property {number} tableHeight Of what the rig stands on, above the floor.
 * @property {number} knownLength
 * @property {number} surfaceHeight Of the measured surface, above the floor.
 * @property {number} side Which of the rectangle's sides is the known one.
 * @property {Pixel[] | null} ruler The ends of the known length.
 * @property {Pixel | null} foot Where the rig stands. Null leaves it to the studio.
 * @property {number | null} rotation Degrees about z. Null faces the camera, square to the room.
 * @property {number} front Degrees from the rig's own x to the side from which it shows best.
 * @property {number} size 1 is true to scale.
 * @property {string} rig A name in the catalogue, or OWN_RIG.
 * @property {Attached | null} rigFile For the lab's own rig, or a catalogue rig with typed numbers.
 * @property {Attached | null} ownRig The lab's own, put aside while another rig is chosen.
 * @property {Source | null} source Of the lab's own rig.
 * @property {Record<string, import("./design.js").Design>} designs By rig, what was typed of it.
 * @property {import("./logs.js").Log[]} logs
 * @property {import("furiko/fit").Columns} columns Those of the logs that the user chose.
 * @property {Attached | null} fit The fitted rig with its report.
 * @property {Attached | null} recording
 * @property {import("./logs.js").Stretch | null} stretch That the recording was made from.
 * @property {string[] | null} goal Null is all up.
 * @property {Record<string, string[] | null>} otherGoals By rig, its goal when it was put aside.
 * @property {import("./area.js").Area | null} area The two-wheeler's. Null leaves it to the engine.
 * @property {Record<string, Record<string, number>>} parameters By rig, those that the user set.
 * @property {"solid" | "lines"} look
 * @property {number} lightDirection Degrees anticlockwise from above; 0 is from behind the camera.
 * @property {number} lightElevation
 * @property {Record<string, string>} styles CSS custom properties.
 * @property {Attached | null} logo
 * @property {import("./things.js").Things | null} foreground
 * @property {Pixel[]} outline The corners so far of a thing that is being drawn.
 * @property {"photo" | "banner"} shape
 * @property {string | null} unstampedLook The look for which a site has a sheet without a stamp.
 * @property {string} caption
 * @property {string} alt Describes the photo, and goes when the photo does.
 * @property {string} folder The address that the zip's files get on the user's site.
 * @property {Addresses} addresses A pasted tag's own: its `script`, `photo` and attachments.
 * @property {Record<string, string>} otherAttributes Of a pasted tag, passed through.
 */

export const PROJECT_VERSION = 3;
export const STEPS = /** @type {const} */ (["photo", "floor", "rig", "log", "publish"]);
/** Only a project with a log has that step. @param {Project} project */
export const stepsOf = ({ logs }) => STEPS.filter((step) => step !== "log" || logs.length > 0);
/** @type {(project: Project, step: Project["step"]) => boolean} */
export const canReach = (project, step) =>
  stepsOf(project).includes(step) && (project.photo !== null || ["photo", "log"].includes(step));
/** The range of `size`. */
export const SIZES = { min: 0.1, max: 3 };
/** Metres. */
export const [DESK_HEIGHT, HIGHEST_TABLE] = [0.72, 10];

/** The part of a project that belongs to one photo. @type {Partial<Project>} */
export const UNMARKED = {
  lensBy: "auto",
  method: "rectangle",
  corners: null,
  unmovedCorners: [],
  edges: [],
  imported: null,
  found: null,
  lastView: null,
  isLastViewClean: false,
  scaleBy: "camera",
  tableHeight: 0,
  surfaceHeight: 0,
  side: 0,
  ruler: null,
  foreground: null,
  outline: [],
  foot: null,
  rotation: null,
  size: 1,
};

export const NEW_PROJECT = /** @type {Project} */ ({
  version: PROJECT_VERSION,
  step: "photo",
  photo: null,
  ...UNMARKED,
  equivalentFocalLength: 26,
  focalLength: 4.25,
  sensorHeight: 4.2,
  fov: 50,
  cameraHeight: 1.5,
  knownLength: 1,
  rig: RIGS[0].name,
  front: -90,
  rigFile: null,
  ownRig: null,
  source: null,
  designs: {},
  logs: [],
  columns: {},
  fit: null,
  recording: null,
  stretch: null,
  goal: null,
  otherGoals: {},
  area: null,
  parameters: {},
  look: "solid",
  lightDirection: -40,
  lightElevation: 60,
  styles: {},
  logo: null,
  shape: "photo",
  unstampedLook: null,
  caption: "",
  alt: "",
  folder: `${SITE_NAME}/`,
  addresses: {},
  otherAttributes: {},
});
