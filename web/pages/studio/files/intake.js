// Works out what dropped or pasted things are, and what they change in the project. Nothing here
// touches the store, so one file that fails leaves the work as it was.
import { InputError, decodeText, isFspyProject, readFspyProject } from "furiko/camera";
import { attachmentsOf, withAttachmentIds } from "../model/attachments.js";
import { withCamera, withPhoto, withTag } from "../model/changes.js";
import { keepingOwnRig, withRigOfZip } from "../model/design.js";
import { parseDraft } from "../model/draft.js";
import { DRAFT_NAME, PAGE_NAME, photoName } from "../model/names.js";
import { projectFromTag } from "../model/resume.js";
import { isForeground, takeForeground } from "./foreground.js";
import { takeModel } from "./model-intake.js";
import { checkFileSize, openLogo, openPhoto } from "./photo.js";
import { readPictureHeader } from "./picture-header.js";
import { mentionsTag, readTag } from "./read-tag.js";
import { unpackSite } from "./site-zip.js";

/** @import { Project } from "../model/project.js" */
/** @typedef {import("../model/design.js").Tools} Tools */

/**
 * Files by what they are for.
 * @typedef {object} Batch
 * @property {File} [photo]
 * @property {File} [logo]
 * @property {File[]} [others] Zips, fSpy's files and pages.
 * @property {import("./brought.js").Brought[]} [model] A rig's model, and all that came with it.
 * @property {File[]} [site] What a zip unpacks to.
 * @property {boolean} [isVouchedFor] The user says that the photo is the awaited one.
 */

/** A photo, its camera, its page and a logo at most; more is a folder dropped by mistake. */
const MAX_FILES = 4;
/** A page or a camera is far smaller; a larger file is not read as text. */
const MAX_TEXT_BYTES = 5 * 2 ** 20;
const START_BYTES = 64;

/**
 * Goes by the contents, and by the name only to tell a logo from a photo.
 * @param {File[]} files
 * @param {Project} project
 * @returns {Promise<Batch>}
 */
export async function sortFiles(files, project) {
  const names = files.map(({ name }) => name);
  if (names.includes(PAGE_NAME) && names.includes("page.css")) return { site: files };
  if (files.length > MAX_FILES) throw new InputError("too-many-files");
  const [pictures, others] = /** @type {File[][]} */ ([[], []]);
  for (const file of files) {
    const start = await blaming(file, () => read(file.slice(0, START_BYTES)));
    (readPictureHeader(start) || isSvg(file) ? pictures : others).push(file);
  }
  const hasPhoto = project.photo || files.length > 1;
  const isNamedLogo = (/** @type {File} */ { name }) =>
    /(^|[^a-z])logo([^a-z]|$)|ロゴ/i.test(name) && photoName(name) !== project.photo?.name;
  const logo = pictures.find((file) => hasPhoto && (isSvg(file) || isNamedLogo(file)));
  const [photo, ...more] = pictures.filter((file) => file !== logo);
  if (more.length > 0) throw new InputError("too-many-files");
  return { photo, logo, others };
}

/**
 * Whether a picture is too small for a photo of a room, or in a format that cameras do not write.
 * @param {File} file
 */
export async function looksDrawn(file) {
  checkFileSize(file);
  const { format = "", width = 0, height = 0 } = readPictureHeader(await read(file)) ?? {};
  return ["PNG", "GIF"].includes(format) || Math.max(width, height) < 1000;
}

/**
 * @param {Batch} batch
 * @param {Project} project
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function takeBatch(batch, project, tools) {
  const { photo: file, logo, others = [], site, model, isVouchedFor } = batch;
  if (site) return takeSite(site, project, tools);
  const photo = file && (await blaming(file, () => storePhoto(file, file.name, tools)));
  let next = project;
  // The photo goes first, for a camera to find, and again last if a tag has come to await it.
  if (photo && next.photo?.id !== null) next = withPhoto(next, photo);
  for (const other of others) next = await blaming(other, () => takeOther(other, next, tools));
  if (photo && next.photo?.id === null)
    next = await blaming(file, async () => withPhoto(next, photo, isVouchedFor));
  if (model) {
    const isBeforeRig = !next.photo || photo || others.length > 0;
    next = await takeModel(model, isBeforeRig ? next : { ...next, step: "rig" }, tools);
  }
  return logo ? blaming(logo, () => takeLogo(logo, next, tools)) : next;
}

/** @param {string} text */
export const isCameraOrTag = (text) => mentionsTag(text) || text.trim().startsWith("{");

/**
 * @param {string} text A tag, an iframe, or fSpy's JSON.
 * @param {Project} project
 * @param {Tools} tools
 */
export async function takeText(text, project, tools) {
  if (!text.trim().startsWith("{") || mentionsTag(text))
    return withTag(project, projectFromTag(readTag(text), tools.engine.rigs));
  return takeFspy(new TextEncoder().encode(text), "", project, tools);
}

/**
 * @param {File} file
 * @param {Project} project
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
async function takeOther(file, project, tools) {
  checkFileSize(file);
  const start = await read(file.slice(0, START_BYTES));
  if (start.length === 0) throw new InputError("empty");
  if (isFspyProject(start)) return takeFspy(await read(file), file.name, project, tools);
  if (String.fromCharCode(...start.subarray(0, 4)) === "PK\x03\x04")
    return takeSite(await unpackSite(await read(file)), project, tools);
  const text = await readText(file);
  if (isForeground(text)) return takeForeground(await read(file), project);
  if (!isCameraOrTag(text)) throw new InputError("not-a-picture");
  return takeText(text, project, tools);
}

/**
 * @param {File} file
 * @param {Project} project
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
async function takeLogo(file, project, tools) {
  const logo = { id: await tools.pictures.add(await openLogo(file)) };
  // A logo that a pasted tag was waiting for keeps its address.
  const addresses =
    project.logo?.id === null ? project.addresses : { ...project.addresses, logo: undefined };
  return { ...project, logo, addresses };
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 * @param {Project} project
 * @param {Tools} tools
 */
async function takeFspy(bytes, name, project, tools) {
  const { camera, image, metresPerUnit, warnings } = await readFspyProject(bytes);
  // That the world is mirrored with the photo makes no difference to a rig that stands in it.
  const bent = warnings.find(({ code }) => code !== "mirrored")?.code;
  if (!image) return withCamera(project, { camera, metresPerUnit });
  const photo = await storePhoto(new Blob([image.slice()]), name, tools);
  const awaitingNothing = project.photo?.id ? project : { ...project, photo: null };
  return withCamera(withPhoto(awaitingNothing, photo), { camera, metresPerUnit, bent }, true);
}

/**
 * The page has the last word, as someone may have edited it. The draft beside it adds the marks and
 * the folder's address. The first release's zips have no draft.
 * @param {File[]} files
 * @param {Project} project
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
async function takeSite(files, project, tools) {
  const find = (/** @type {string} */ wanted) =>
    files.find(({ name }) => name.normalize("NFC") === wanted);
  const [page, draft] = [PAGE_NAME, DRAFT_NAME].map(find);
  const html = page ? await readText(page) : "";
  if (!page || !mentionsTag(html)) throw new InputError("foreign-zip");
  const stated = projectFromTag(readTag(html), tools.engine.rigs);
  const saved = draft && savedIn(await readText(draft));
  const batch = { photo: find(stated.photo.name), others: [page], isVouchedFor: true };
  let next = await takeBatch(batch, saved ?? project, tools);
  for (const { field, name, type } of attachmentsOf(stated)) {
    const file = find(name);
    if (!file) continue;
    if (field === "foreground") {
      next = await blaming(file, async () => takeForeground(await read(file), next));
      continue;
    }
    const blob = field === "logo" ? await blaming(file, () => openLogo(file)) : file;
    const id = await tools.pictures.add(blob.slice(0, blob.size, type));
    next = withAttachmentIds(next, (row) => (row.field === field ? id : row.id));
  }
  next = keepingOwnRig(await withRigOfZip(next, saved, tools), project);
  return { ...next, folder: (saved ?? project).folder, addresses: saved?.addresses ?? {} };
}

/** @param {string} json */
function savedIn(json) {
  try {
    return parseDraft(json);
  } catch (error) {
    const { code, details } = /** @type {InputError} */ (error);
    if (code === "draft-newer") throw new InputError("zip-newer", undefined, details);
    return undefined; // The page alone still gives the scene.
  }
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Tools} tools
 */
async function storePhoto(file, name, tools) {
  const { blob, ...facts } = await openPhoto(file);
  return { id: await tools.pictures.add(blob), name: photoName(name), ...facts };
}

/**
 * Names the file in whatever goes wrong with it.
 * @template T
 * @param {File} file
 * @param {() => Promise<T>} act
 */
const blaming = (file, act) =>
  act().catch((error) => Promise.reject(Object.assign(error, { aboutFile: file.name })));

/** @param {File} file */
const isSvg = (file) => file.type === "image/svg+xml";

/** @param {Blob} file */
const readText = async (file) => (file.size <= MAX_TEXT_BYTES ? decodeText(await read(file)) : "");

/** @param {Blob} blob */
async function read(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("unreadable");
  }
}
