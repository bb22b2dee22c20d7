// Works out what a dropped or pasted thing is, and what it changes in the project. Nothing here
// touches the store, so a file that fails leaves the work as it was.
import { InputError } from "../../../camera/checks.js";
import { isFspyProject } from "../../../camera/fspy.js";
import { readFspyProject } from "../../../camera/index.js";
import { decodeText } from "../../../camera/text.js";
import { withCamera, withPhoto, withTag } from "../model/changes.js";
import { projectFromTag } from "../model/resume.js";
import { LOGO_NAME, photoName } from "../model/names.js";
import { checkFileSize, openLogo, openPhoto } from "./photo.js";
import { readPictureHeader } from "./picture-header.js";
import { mentionsTag, readTag } from "./read-tag.js";
import { openZip } from "./site-zip.js";

/** @import { Project } from "../model/project.js" */
/** @import { Pictures } from "./pictures.js" */

/** A page or a camera is far smaller; a larger file is not read as text. */
const MAX_TEXT_BYTES = 5 * 2 ** 20;

/**
 * Goes by the contents, never the name.
 * @param {File} file
 * @param {Project} project
 * @param {Pictures} pictures
 * @returns {Promise<Project>}
 */
export async function takeFile(file, project, pictures) {
  checkFileSize(file);
  const start = await read(file.slice(0, 64));
  if (start.length === 0) throw new InputError("empty");
  if (readPictureHeader(start))
    return withPhoto(project, await storePhoto(file, file.name, pictures));
  if (isFspyProject(start)) return takeFspy(await read(file), file.name, project, pictures);
  if (decodeText(start).startsWith("PK\x03\x04"))
    return takeZip(await read(file), project, pictures);
  const text = file.size <= MAX_TEXT_BYTES ? decodeText(await read(file)) : "";
  if (!isCameraOrTag(text)) throw new InputError("not-a-picture");
  return takeText(text, project, pictures);
}

/** @param {string} text */
export const isCameraOrTag = (text) => mentionsTag(text) || text.trim().startsWith("{");

/**
 * @param {string} text A tag, an iframe, or fSpy's JSON.
 * @param {Project} project
 * @param {Pictures} pictures
 */
export async function takeText(text, project, pictures) {
  if (!text.trim().startsWith("{") || mentionsTag(text))
    return withTag(project, projectFromTag(readTag(text)));
  return takeFspy(new TextEncoder().encode(text), "", project, pictures);
}

/**
 * @param {File} file
 * @param {Project} project
 * @param {Pictures} pictures
 * @returns {Promise<Project>}
 */
export async function takeLogo(file, project, pictures) {
  const logo = { id: await pictures.add(await openLogo(file)) };
  // A logo that a pasted tag was waiting for keeps its address.
  const addresses =
    project.logo?.id === null ? project.addresses : { ...project.addresses, logo: undefined };
  return { ...project, logo, addresses };
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 * @param {Project} project
 * @param {Pictures} pictures
 */
async function takeFspy(bytes, name, project, pictures) {
  const { camera, image, metresPerUnit } = await readFspyProject(bytes);
  const photo = image ? await storePhoto(new Blob([image.slice()]), name, pictures) : project.photo;
  const addresses = image ? { ...project.addresses, photo: undefined } : project.addresses;
  return withCamera({ ...project, photo, addresses }, camera, metresPerUnit);
}

/**
 * @param {Uint8Array} bytes
 * @param {Project} project
 * @param {Pictures} pictures
 */
async function takeZip(bytes, project, pictures) {
  const zip = await openZip(bytes);
  if (!mentionsTag(zip.page)) throw new InputError("foreign-zip");
  let next = await takeText(zip.page, { ...project, photo: null, logo: null }, pictures);
  next = { ...next, folder: project.folder }; // The zip's own page cannot say where the folder lies.
  const [photo, logo] = [next.photo?.name, LOGO_NAME].map((wanted) =>
    zip.pictures.find(({ name }) => name.normalize("NFC") === wanted),
  );
  if (photo) next = await takeFile(photo, next, pictures);
  return logo && next.logo ? takeLogo(logo, next, pictures) : next;
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {Pictures} pictures
 */
async function storePhoto(file, name, pictures) {
  const { blob, ...facts } = await openPhoto(file);
  return { id: await pictures.add(blob), name: photoName(name), ...facts };
}

/** @param {Blob} blob */
async function read(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("unreadable");
  }
}
