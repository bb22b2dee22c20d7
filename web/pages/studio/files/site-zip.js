// A folder that works as it is on any static host. Several scenes' zips may be unpacked into one.
import { InputError } from "furiko/camera";
import { language } from "../../common/i18n.js";
import { fileUrl } from "../../common/site.js";
import { runJob } from "../jobs.js";
import { attachmentsOf, keptFilesOf, withStoredFiles } from "../model/attachments.js";
import {
  DRAFT_NAME,
  KEPT_FOLDER,
  PAGE_NAME,
  SCRIPT_FOLDER,
  SITE_NAME,
  stampOf,
} from "../model/names.js";
import { sheetName, writePage, writeSheet, writeTag } from "../model/tag.js";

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
 * @param {AbortSignal} signal
 */
export async function buildZip(project, solution, bannerAspect, pictures, signal) {
  const photo = pictures.get(project.photo?.id)?.blob;
  if (!photo) throw new InputError("zip-without-photo");
  /** @type {Record<string, Blob>} */
  const attached = {};
  for (const { id, name, attribute, json } of attachmentsOf(project)) {
    const blob = json ? new Blob([json]) : pictures.get(id)?.blob;
    if (!blob) throw new InputError(`zip-without-${attribute}`);
    attached[name] = blob;
  }
  const scripts = await fetchScripts().catch(() => {
    throw new InputError("no-scripts");
  });
  const tag = writeTag({ ...project, folder: "", addresses: {} }, solution, bannerAspect);
  const sheet = writeSheet(project, bannerAspect);
  const { width, height } = solution.photo;
  const style = pageStyle(project.shape === "banner" ? bannerAspect : width / height);
  const styleName = `page-${stampOf(style)}.css`;
  const page = writePage(tag, project.caption, language(), styleName);
  const draft = JSON.stringify(draftOf(project));
  const scene = `scene-${stampOf(page)}`;
  const texts = {
    // The next zip overwrites these two, so each has a copy under the scene's own name.
    [PAGE_NAME]: page,
    [DRAFT_NAME]: draft,
    [`${scene}.html`]: page,
    [`${scene}.json`]: draft,
    [styleName]: style,
    ...(sheet && { [sheetName(project, bannerAspect)]: sheet }),
  };
  const files = { ...texts, [solution.photo.name]: photo, ...attached, ...scripts };
  // In a folder, or unpacking it beside a homepage would overwrite that page.
  const entries = Object.entries(files).map(([name, part]) => ({
    path: `${SITE_NAME}/${name}`,
    blob: new Blob([part]),
  }));
  for (const { id, name } of keptFilesOf(project)) {
    const blob = pictures.get(id)?.blob;
    if (blob) entries.push({ path: KEPT_FOLDER + name, blob });
  }
  return runJob("zip", entries, signal);
}

/**
 * Without the stored files' ids, which mean nothing in another browser, and the camera's make.
 * @param {Project} project
 */
function draftOf(project) {
  const { photo, ...rest } = withStoredFiles(project, () => false);
  const exif = photo?.exif?.verticalFov ? { ...photo.exif, model: "" } : null;
  return { ...rest, photo: { ...photo, exif } };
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
    await (await get(name)).blob(),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
