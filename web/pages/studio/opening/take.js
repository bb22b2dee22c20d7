// What sorted files change in the project. Nothing here touches the store, so one file that fails
// leaves the work as it was.
import { InputError, readFspyProject } from "furiko/camera";
import { readForeground } from "furiko/foreground";
import { checkFileSize, openLogo, openPhoto } from "../files/photo.js";
import { translate } from "../messages/index.js";
import { attachmentsOf, withStoredFiles } from "../model/attachments.js";
import { withCamera, withPhoto, withTag } from "../model/changes.js";
import { rebuilt } from "../model/design.js";
import { parseDraft } from "../model/draft.js";
import { hasShapeOf, looksSame } from "../model/likeness.js";
import { photoName } from "../model/names.js";
import { projectFromTag } from "../model/resume.js";
import { keepingOwnRig, withRigRecognised } from "../model/rig-choice.js";
import { OWN_RIG } from "../model/rigs.js";
import { foregroundOf, movedThings } from "../model/things.js";
import { blaming, bytesOf } from "./brought.js";
import { takeKept, takeLogs, takeRecording } from "./logs.js";
import { takeModel } from "./model.js";
import { readTag } from "./read-tag.js";
import { isSvg, textOf } from "./sort.js";

/** @import { Project } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Batch, Kind, Site } from "./sort.js" */
/** @typedef {(file: File, project: Project, studio: Studio) => Promise<Project>} Take */

/**
 * @param {Batch} batch
 * @param {Project} project
 * @param {Studio} studio
 * @returns {Promise<{ project: Project, unused: string[] }>}
 */
export async function takeBatch(batch, project, studio) {
  const {
    sites,
    scenes,
    photo: file,
    logo,
    foreground,
    recording,
    logs,
    model,
    isVouchedFor,
  } = batch;
  let next = project;
  const unused = [...batch.unused];
  /** @type {(file: File, take: Take) => Promise<unknown>} */
  const step = async (file, take) => (next = await blaming(file, () => take(file, next, studio)));

  if (sites.length > 0) next = await takeSite(await chooseSite(sites, studio), next, studio);
  const photo = file && (await blaming(file, () => storePhoto(file, file.name, studio)));
  // The photo goes first, for a camera to find, and again last if a tag has come to await it.
  if (photo && next.photo?.id !== null) next = withPhoto(next, photo);
  for (const { kind, file } of scenes) await step(file, SCENES[kind] ?? refuse);
  if (photo && next.photo?.id === null)
    await step(file, async () => withPhoto(next, photo, isVouchedFor));
  if (model.length > 0) {
    const isBeforeRig = !next.photo || photo || scenes.length > 0;
    const taken = await takeModel(model, isBeforeRig ? next : { ...next, step: "rig" }, studio);
    next = taken.project;
    unused.push(...taken.unused);
  }
  if (foreground) await step(foreground, takeForeground);
  if (logo) await step(logo, takeLogo);
  if (recording) await step(recording, takeRecording);
  if (logs.length > 0) next = await takeLogs(logs, next, studio);
  // A photo or a scene leads to its own step.
  const isForFit = logs.length > 0 || (model.length > 0 && project.step === "log");
  if (isForFit && !photo && sites.length + scenes.length === 0) next = { ...next, step: "log" };
  return { project: next, unused };
}

/** @type {Partial<Record<Kind, Take>>} */
const SCENES = { tag: takeTag, draft: takeDraft, fspy: takeFspy };

/** @type {Take} */
async function refuse(file, project, studio) {
  checkFileSize(file);
  if (file.size === 0) throw new InputError("empty");
  // fSpy's reader says best what a JSON file lacks.
  if (/^\s*\{/.test(await textOf(file))) return takeFspy(file, project, studio);
  throw new InputError(file.name ? "not-a-picture" : "no-tag");
}

/** @type {(page: File, studio: Studio) => Promise<ReturnType<typeof projectFromTag>>} */
const statedIn = async (page, { engine }) =>
  projectFromTag(readTag(await textOf(page)), engine.rigs);

/** @type {Take} */
async function takeTag(file, project, studio) {
  return withRigRecognised(withTag(project, await statedIn(file, studio)), studio);
}

/** @param {File} file */
async function savedIn(file) {
  try {
    return withStoredFiles(parseDraft(await textOf(file)), () => false);
  } catch (error) {
    const { code, details } = Object(error);
    throw new InputError(code === "draft-newer" ? "zip-newer" : "bad-draft", undefined, details);
  }
}

/** A zip's draft by itself gives the marks, and then awaits its files as a tag does. @type {Take} */
async function takeDraft(file, project, studio) {
  let saved = keepingOwnRig(await savedIn(file), project);
  if (saved.rig !== OWN_RIG && saved.rigFile) {
    const { rigFile } = await rebuilt(saved, studio);
    saved = { ...saved, rigFile: { ...saved.rigFile, id: rigFile?.id ?? null } };
  }
  const { photo } = project;
  return photo?.id && saved.photo && looksSame(photo, saved.photo)
    ? withPhoto(saved, photo)
    : saved;
}

/** @type {Take} */
async function takeFspy(file, project, studio) {
  checkFileSize(file);
  const { camera, image, metresPerUnit, warnings } = await readFspyProject(await bytesOf(file));
  // That the world is mirrored with the photo makes no difference to a rig that stands in it.
  const bent = warnings.find(({ code }) => code !== "mirrored")?.code;
  if (!image) return withCamera(project, { camera, metresPerUnit });
  const photo = await storePhoto(new Blob([image.slice()]), file.name, studio);
  const awaitingNothing = project.photo?.id ? project : { ...project, photo: null };
  return withCamera(withPhoto(awaitingNothing, photo), { camera, metresPerUnit, bent }, true);
}

/** @type {Take} */
async function takeForeground(file, project) {
  const { photo, foreground } = project;
  if (!photo || photo.isSizeGuessed) throw new InputError("things-need-photo");
  const bytes = await bytesOf(file);
  let stated;
  try {
    stated = readForeground(bytes);
  } catch (error) {
    throw new InputError("bad-foreground", undefined, { cause: Object(error).message });
  }
  const { width, height } = stated.photo;
  if (!hasShapeOf(photo, stated.photo))
    throw new InputError("things-misfit", undefined, { width, height });
  const things = movedThings(
    stated.things.filter(({ outlines }) => outlines.length > 0),
    ({ x, y }) => ({ x: (x * photo.width) / width, y: (y * photo.height) / height }),
  );
  const [taken, awaited] = [foregroundOf(things), foreground?.things ? null : foreground];
  return { ...project, foreground: taken && { ...awaited, ...taken } };
}

/** @type {Take} */
async function takeLogo(file, project, { pictures }) {
  const typed = isSvg(file) ? file.slice(0, file.size, "image/svg+xml") : file;
  const id = await pictures.add(await openLogo(typed));
  // A logo that a pasted tag was waiting for keeps its name and its address.
  if (project.logo?.id === null) return { ...project, logo: { ...project.logo, id } };
  return { ...project, logo: { id }, addresses: { ...project.addresses, logo: undefined } };
}

/** @type {Take} */
async function takeRigFile(file, project, { pictures }) {
  const id = await pictures.add(file.slice(0, file.size, "application/json"));
  return { ...project, rigFile: { ...project.rigFile, id } };
}

/** By attribute. @type {Record<string, Take>} */
const ATTACHED = {
  rig: takeRigFile,
  recording: takeRecording,
  logo: takeLogo,
  foreground: takeForeground,
};

/** @type {(sites: Site[], studio: Studio) => Promise<Site>} */
async function chooseSite(sites, studio) {
  if (sites.length === 1) return sites[0];
  /** @type {(site: Site, index: number) => Promise<{ value: string, label: string, hint: string }>} */
  async function choiceOf({ page, path }, index) {
    const { caption, photo } = await blaming(page, () => statedIn(page, studio));
    const label = caption || translate("question.scene.of", { name: photo.name });
    return { value: String(index), label, hint: path };
  }
  const choices = await Promise.all(sites.map(choiceOf));
  return sites[Number(await studio.ask({ key: "scene", choices }))];
}

/**
 * The page has the last word, as someone may have edited it. The draft beside it adds the marks and
 * the folder's address. The first release's zips have no draft.
 * @type {(site: Site, project: Project, studio: Studio) => Promise<Project>}
 */
async function takeSite({ page, draft, beside, kept }, project, studio) {
  const find = (/** @type {string} */ wanted) =>
    beside.find(({ name }) => name.normalize("NFC") === wanted);
  const stated = await blaming(page, () => statedIn(page, studio));
  // Without its draft, the page alone still gives the scene.
  const saved =
    draft &&
    (await savedIn(draft).catch((error) =>
      error.code === "zip-newer" ? Promise.reject(error) : undefined,
    ));
  const file = find(stated.photo.name);
  const photo = file && (await blaming(file, () => storePhoto(file, file.name, studio)));
  // An early page has no fingerprint, and its photo's name alone would pass for the present one's.
  const isOther = photo && project.photo && looksSame(project.photo, photo) === false;
  let next = withTag(saved ?? (isOther ? { ...project, photo: null } : project), stated);
  if (photo)
    next = withPhoto(
      next.photo?.id ? { ...next, photo: { ...next.photo, id: null } } : next,
      photo,
      true,
    );
  for (const { attribute, field, name } of attachmentsOf(stated)) {
    const file = find(name);
    const awaiting = { ...next, [field]: stated[field] };
    if (file) next = await blaming(file, () => ATTACHED[attribute](file, awaiting, studio));
  }
  next = await takeKept(kept, next, studio);
  next = keepingOwnRig(await withRigRecognised(next, studio), project);
  return { ...next, folder: (saved ?? project).folder, addresses: saved?.addresses ?? {} };
}

/** @type {(file: Blob, name: string, studio: Studio) => Promise<import("../model/project.js").Photo>} */
async function storePhoto(file, name, { pictures }) {
  const { blob, ...facts } = await openPhoto(file);
  return { id: await pictures.add(blob), name: photoName(name, facts.fingerprint), ...facts };
}
