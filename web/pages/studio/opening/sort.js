// Works out what each brought file is for. It goes by the contents wherever they tell.
import { InputError, isFspyProject } from "furiko/camera";
import { decodeText } from "furiko/text";
import { readPictureHeader } from "../files/picture-header.js";
import { checkFileSize } from "../files/photo.js";
import { isCalled } from "../model/changes.js";
import { DRAFT_NAME, KEPT_FOLDER, PAGE_NAME } from "../model/names.js";
import { CAD, blaming, bytesOf, checkFileCount, isClutter } from "./brought.js";
import { mentionsTag } from "./read-tag.js";

/** @import { Project } from "../model/project.js" */
/** @import { Brought } from "./brought.js" */

/** @typedef {{ path: string, page: File, draft?: File, beside: File[], kept: File[] }} Site One scene of a zip, with the logs and fits of that zip. */
/** @typedef {"picture" | "part" | "fspy" | "draft" | "tag" | "foreground" | "log" | "recording" | "other"} Kind */

/**
 * Files by what they are for.
 * @typedef {object} Batch
 * @property {Site[]} sites The user chooses one.
 * @property {{ kind: Kind, file: File }[]} scenes Whatever tells of a camera or a whole scene.
 * @property {File} [photo]
 * @property {File} [logo]
 * @property {File} [foreground]
 * @property {File} [recording]
 * @property {File[]} logs
 * @property {Brought[]} model A rig's model, and all that may belong to it.
 * @property {string[]} unused The names of files that the user may have meant to open too.
 * @property {boolean} [isVouchedFor] The user says that the photo is the awaited one.
 */

const PART = /\.((urdf|xml|mjcf|xacro|sdf|world)(\.txt)?|stl|obj|mtl|dae|gltf|glb|bin|msh)$/i;
/** Where a model names its textures. */
const NAMES_TEXTURES = /\.(urdf|xml|mjcf|xacro|sdf|mtl|dae|gltf|material)$/i;
/** What the studio would open, had it come by itself. */
const OPENABLE = /\.(jpe?g|png|webp|avif|hei[cf]|svg|fspy)$|^(foreground.*|studio)\.json$/i;
const SCENE_PAGE = /^(index|scene-[\da-f]{8})\.html$/;
const OF_A_SITE = /\.(css|html)$|^studio\.json$|-[\da-f]{8}\.\w+$/;
const TABLE = /\.[ct]sv$/i;
/** Pasted text has no name. */
const MAY_BE_LOG = /^$|\.([ct]sv|txt|dat|log|lvm|asc)$/i;
/** The first may carry its unit. */
const TWO_NUMBERS = /\d( ?[\p{L}°%/]{1,6})?"?[,;|\s]+"?[-+]?\.?\d/u;
/** A log has at least this many rows of numbers within this many bytes of its start. */
const [LOG_ROWS, LOG_START_BYTES] = [20, 100_000];

/** A photo, a logo, a camera, a page and two files of it; more is a folder dropped by mistake. */
const MAX_FILES = 6;
/** A page, a camera or a rig file is smaller; a larger file is not read as text. */
const MAX_TEXT_BYTES = 8e6;
const START_BYTES = 64;

/** @param {Blob} file */
export const textOf = async (file) =>
  file.size <= MAX_TEXT_BYTES ? decodeText(await bytesOf(file)) : "";

/** @param {Brought} brought */
const folderOf = ({ path }) => path.replace(/[^/]*$/, "");

/** @param {File} file */
export const isSvg = (file) => file.type === "image/svg+xml" || /\.svg$/i.test(file.name);

/** A CAD program's table of links, which comes with a model, has few rows. @param {File} file */
async function looksLikeLog(file) {
  if (!MAY_BE_LOG.test(file.name)) return false;
  const text = await textOf(file.slice(0, LOG_START_BYTES));
  const rows = text.split(/[\r\n]+/).filter((line) => TWO_NUMBERS.test(line));
  return rows.length >= LOG_ROWS && !/^\s*[{<]/.test(text);
}

/** @type {(file: File) => Promise<Kind>} */
async function kindOf(file) {
  if (PART.test(file.name) || CAD.test(file.name)) return "part";
  const start = await bytesOf(file.slice(0, START_BYTES));
  if (readPictureHeader(start) || isSvg(file)) return "picture";
  if (isFspyProject(start)) return "fspy";
  if (await looksLikeLog(file)) return "log";
  const text = await textOf(file);
  if (!/^\s*\{/.test(text)) return mentionsTag(text) ? "tag" : "other";
  const has = (/** @type {string} */ key) => new RegExp(`"${key}"\\s*:`).test(text);
  // A draft holds a foreground's keys too.
  if (has("lensBy") || file.name === DRAFT_NAME) return "draft";
  if (text.includes('"furiko-recording"')) return "recording";
  if (has("bodies")) return "part";
  if (has("things")) return "foreground";
  return has("cameraTransform") ? "fspy" : "other";
}

/**
 * The scenes in folders that the studio wrote, and the files that are none of theirs.
 * @param {Brought[]} brought
 */
async function findSites(brought) {
  const folders = new Set(
    brought.filter(({ file }) => /^page(-[\da-f]{8})?\.css$/.test(file.name)).map(folderOf),
  );
  /** @type {Site[]} */
  const sites = [];
  const kept = brought
    .filter((each) => folderOf(each).endsWith(KEPT_FOLDER))
    .map(({ file }) => file);
  for (const folder of folders) {
    const beside = brought.filter((each) => folderOf(each) === folder).map(({ file }) => file);
    const named = (/** @type {string} */ wanted) => beside.find(({ name }) => name === wanted);
    const latest = named(PAGE_NAME) && (await named(DRAFT_NAME)?.text());
    for (const page of beside.filter(({ name }) => SCENE_PAGE.test(name))) {
      const isIndex = page.name === PAGE_NAME;
      const draft = named(isIndex ? DRAFT_NAME : page.name.replace(/html$/, "json"));
      const isCopy = !isIndex && latest && (await draft?.text()) === latest;
      if (!isCopy && mentionsTag(await textOf(page)))
        sites.push({ path: folder + page.name, page, draft, beside, kept });
    }
  }
  if (sites.length === 0) return { sites, rest: brought };
  // Among loose files, those of a site are told by their names.
  const pages = await Promise.all(sites.map(({ page }) => textOf(page)));
  const isOfSite = (/** @type {File} */ { name }) =>
    folders.has("") &&
    (OF_A_SITE.test(name) || pages.some((page) => page.includes(`"${name.normalize()}"`)));
  return { sites, rest: brought.filter((each) => !folderOf(each) && !isOfSite(each.file)) };
}

/** @type {(pictures: File[], model: Brought[]) => Promise<File[]>} */
async function withoutTextures(pictures, model) {
  let left = pictures;
  for (const { file } of model) {
    if (left.length === 0 || !NAMES_TEXTURES.test(file.name)) continue;
    // A COLLADA file lists its images before its geometry, or after it.
    const ends = [file.slice(0, MAX_TEXT_BYTES / 8), file.slice(-MAX_TEXT_BYTES / 8)];
    const text = await textOf(new Blob(ends));
    left = left.filter(({ name }) => !text.includes(name) && !text.includes(encodeURI(name)));
  }
  return left;
}

/**
 * Whether a picture is too small for a photo of a room, or in a format that cameras do not write.
 * @param {File} file
 */
async function looksDrawn(file) {
  checkFileSize(file);
  const { format = "", width = 0, height = 0 } = readPictureHeader(await bytesOf(file)) ?? {};
  return ["PNG", "GIF"].includes(format) || Math.max(width, height) < 1000;
}

/**
 * @param {File[]} pictures
 * @param {Project} project
 * @param {boolean} isAlone Whether nothing else came that tells of a scene.
 * @returns {Promise<{ photo?: File, logo?: File, spare: File[] }>}
 */
async function sortPictures(pictures, { photo, step }, isAlone) {
  const isNamedLogo = (/** @type {File} */ { name }) =>
    /(^|[^a-z])logo([^a-z]|$)|ロゴ/i.test(name) && !(photo && isCalled(photo, name));
  const mayBeLogo = photo || pictures.length > 1 || !isAlone;
  const logo = pictures.find((file) => mayBeLogo && (isSvg(file) || isNamedLogo(file)));
  const others = pictures.filter((file) => file !== logo);
  if (others.length !== 1) return { logo, spare: others };
  const isDressing = photo?.id && !logo && isAlone && ["rig", "publish"].includes(step);
  const isLogo = isDressing && (await blaming(others[0], () => looksDrawn(others[0])));
  return isLogo ? { logo: others[0], spare: [] } : { photo: others[0], logo, spare: [] };
}

/**
 * @param {Brought[]} given With any zips unpacked.
 * @param {Project} project
 * @returns {Promise<Batch>}
 */
export async function sortFiles(given, project) {
  const all = given.filter((each) => !folderOf(each) || !isClutter(each.path));
  if (all.length === 0) throw new InputError("empty");
  checkFileCount(all.length);
  const { sites, rest } = await findSites(all);

  // A folder with a model in it is the model's. Any other is as good as its files.
  const nested = rest.filter(folderOf);
  const isPart = (/** @type {Brought} */ { file: { name } }) =>
    PART.test(name) || CAD.test(name) || /^rig.*\.json$/.test(name);
  const ofModel = new Set(rest.some(isPart) ? nested : []);
  const loose = rest.filter((each) => !ofModel.has(each));
  const unlikeLogs = loose.filter(({ file }) => !MAY_BE_LOG.test(file.name));
  if (unlikeLogs.length > MAX_FILES && !rest.some(isPart)) throw new InputError("too-many-files");
  const kinds = await Promise.all(loose.map(({ file }) => blaming(file, () => kindOf(file))));
  /** @param {Kind[]} wanted */
  const of = (...wanted) =>
    loose
      .map((each, i) => ({ ...each, kind: kinds[i] }))
      .filter(({ kind }) => wanted.includes(kind));

  // An include may have any name. Without a model, such a file gets its error.
  const hasModel = rest.some(isPart) || kinds.includes("part");
  const model = hasModel ? [...ofModel, ...of("part", "other")] : [];
  const others = hasModel ? [] : of("other");
  // The fit's reader says best what a table lacks.
  const tables = others.filter(({ file }) => TABLE.test(file.name) && file.size > 0);
  const logs = [...of("log"), ...tables].map(({ file }) => file);
  // A folder of logs often holds a licence or notes too.
  const strays = others.filter((each) => !tables.includes(each));
  const scenes = [...of("draft"), ...of("tag", "fspy"), ...(logs.length > 0 ? [] : strays)];
  const [recording, ...recordings] = of("recording").map(({ file }) => file);
  const [foreground, ...foregrounds] = of("foreground").map(({ file }) => file);
  const pictures = await withoutTextures(
    of("picture").map(({ file }) => file),
    model,
  );
  const isAlone = sites.length + scenes.length === 0;
  const { photo, logo, spare } = await sortPictures(pictures, project, isAlone);
  if (spare.length > 0 && !hasModel) throw new InputError("too-many-files");

  const openable = [...ofModel].map(({ file }) => file).filter(({ name }) => OPENABLE.test(name));
  const unused = [
    ...spare,
    ...foregrounds,
    ...recordings,
    ...(logs.length > 0 ? strays.map(({ file }) => file) : []),
    ...(await withoutTextures(openable, model)),
  ];
  return {
    sites,
    scenes,
    photo,
    logo,
    foreground,
    recording,
    logs,
    model,
    unused: unused.map(({ name }) => name),
  };
}
