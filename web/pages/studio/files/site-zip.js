// A folder that works as it is on any static host, and the way back from one.
import { InputError } from "furiko/camera";
import { language } from "../../common/i18n.js";
import { fileUrl } from "../../common/site.js";
import { attachmentsOf, withAttachmentIds } from "../model/attachments.js";
import { DRAFT_NAME, PAGE_NAME, SCRIPT_FOLDER, SHEET_NAME, SITE_NAME } from "../model/names.js";
import { writePage, writeSheet, writeTag } from "../model/tag.js";
import { MAX_MEGABYTES } from "./photo.js";

/** @import { Project } from "../model/project.js" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Pictures } from "./pictures.js" */

/** The page is narrow enough for the scene to fit the first screen. @param {number} aspect The scene's. */
const pageStyle = (aspect) => `body {
  max-width: clamp(16rem, (100vh - 4rem) * ${aspect.toFixed(3)}, 64rem);
  margin: 2rem auto;
  padding: 0 1rem;
  font-family: system-ui, sans-serif;
}
`;

/**
 * @param {Project} project
 * @param {Solution} solution
 * @param {number} bannerAspect
 * @param {Pictures} pictures
 */
export async function buildZip(project, solution, bannerAspect, pictures) {
  const photo = pictures.get(project.photo?.id)?.blob;
  if (!photo) throw new InputError("zip-without-photo");
  /** @type {Record<string, Uint8Array>} */
  const attached = {};
  for (const { id, name, attribute, jsonOf } of attachmentsOf(project)) {
    const json = JSON.stringify(jsonOf?.(project));
    const blob = json ? new Blob([json]) : pictures.get(id)?.blob;
    if (!blob) throw new InputError(`zip-without-${attribute}`);
    attached[name] = await bytesOf(blob);
  }
  const [{ strToU8, zipSync }, scripts] = await Promise.all([
    import("fflate"),
    fetchScripts(),
  ]).catch(() => {
    throw new InputError("no-scripts");
  });
  const tag = writeTag({ ...project, folder: "", addresses: {} }, solution, bannerAspect);
  const sheet = writeSheet(project, bannerAspect);
  const { width, height } = solution.photo;
  const files = {
    [PAGE_NAME]: strToU8(writePage(tag, project.caption, language())),
    "page.css": strToU8(pageStyle(project.shape === "banner" ? bannerAspect : width / height)),
    ...(sheet && { [SHEET_NAME]: strToU8(sheet) }),
    [DRAFT_NAME]: strToU8(JSON.stringify(draftOf(project))),
    [solution.photo.name]: await bytesOf(photo),
    ...attached,
    ...scripts,
  };
  // In a folder, or unpacking it beside a homepage would overwrite that page.
  return new Blob([zipSync({ [SITE_NAME]: files })], { type: "application/zip" });
}

/**
 * Without the pictures' ids, which mean nothing in another browser, and the camera's make.
 * @param {Project} project
 */
function draftOf(project) {
  const { photo } = project;
  const exif = photo?.exif?.verticalFov ? { ...photo.exif, model: "" } : null;
  return {
    ...withAttachmentIds(project, () => null),
    ownRig: null,
    photo: { ...photo, id: null, exif },
  };
}

/** The element's and the iframe page's files, from wherever the studio itself is served. */
async function fetchScripts() {
  const get = async (/** @type {string} */ name) => {
    const response = await fetch(fileUrl(name));
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response;
  };
  /** @type {Record<string, string[]>} */
  const groups = await (await get("files.json")).json();
  // Every rig's code, so that the tag can be edited. Its camera is explicit, and needs none.
  const scripts = Object.entries(groups).flatMap(([name, files]) =>
    name === "camera" ? [] : files,
  );
  // The demo's snippet names its rendered room.
  const entries = [...scripts, "assets/lab.webp"].map(async (name) => [
    SCRIPT_FOLDER + name,
    await bytesOf(await get(name)),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * The files beside the page in a zip that the studio made, also after it was packed again.
 * @param {Uint8Array} bytes
 */
export async function unpackSite(bytes) {
  const { unzipSync } = await import("fflate").catch(() => {
    throw new InputError("no-scripts");
  });
  let room = MAX_MEGABYTES * 2 ** 20;
  /** @param {{ name: string, originalSize: number }} entry */
  const filter = ({ name, originalSize }) =>
    /(^|[/\\])[^./\\][^/\\]*\.(html|json|jpg|png|webp|svg)$/.test(name) &&
    (room -= originalSize) >= 0;
  let entries;
  try {
    entries = Object.entries(unzipSync(bytes, { filter }));
  } catch {
    throw new InputError("cut-off");
  }
  // Windows may write backslashes. In a whole site, our folder's files come first.
  return entries
    .toSorted(([a], [b]) => Number(b.includes(SITE_NAME)) - Number(a.includes(SITE_NAME)))
    .map(([name, data]) => new File([data], name.replace(/.*[/\\]/, "")));
}

/** @param {Blob | Response} source */
const bytesOf = async (source) => new Uint8Array(await source.arrayBuffer());
