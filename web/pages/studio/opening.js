// The ways in: dropping, pasting and choosing. Each is one step for Undo, and says what it did to
// earlier work.
import { InputError } from "furiko/camera";
import { byId } from "../common/make.js";
import { isTyping } from "./dom.js";
import { droppedFiles, withPaths } from "./files/brought.js";
import { isCameraOrTag, looksDrawn, sortFiles, takeBatch, takeText } from "./files/intake.js";
import { findModel } from "./files/model-intake.js";
import { mentionsTag } from "./files/read-tag.js";
import { settleIn } from "./finding.js";
import { losesMarks } from "./model/changes.js";
import { photoName } from "./model/names.js";
import { withRigOf } from "./model/resume.js";
import { OWN_RIG } from "./model/rigs.js";

/** @import { Batch } from "./files/intake.js" */
/** @import { Project } from "./model/project.js" */
/** @import { Studio } from "./studio.js" */

/** Where a dropped picture is meant as the logo. */
const LOGO_TARGETS = "#logo-row, [data-step=rig] :is(#grip, .handle), .previews furiko-scene";

/**
 * @param {Studio} studio
 * @param {File[] | (() => Promise<import("./files/brought.js").Brought[]>)} given
 * @param {"photo" | "logo"} [meantAs] What a lone picture is for, where the user has said.
 */
export async function openFiles(studio, given, meantAs) {
  await openBatch(studio, async (project) => {
    const { model, rest: files } = await findModel(
      Array.isArray(given) ? withPaths(given) : await given(),
    );
    if (model) return { ...(await sortFiles(await besideModel(files), project)), model };
    const batch = await sortFiles(files, project);
    const lone = files.length === 1 && (batch.photo ?? batch.logo);
    if (!lone) return batch;
    const isDressing = project.photo?.id && ["rig", "publish"].includes(project.step);
    const guess = batch.logo || (isDressing && (await looksDrawn(lone))) ? "logo" : "photo";
    return { [meantAs ?? guess]: lone };
  });
}

/**
 * Of the files that came loose with a model, those for the studio: not its textures, nor a README.
 * @param {File[]} files
 */
async function besideModel(files) {
  const isWanted = async (/** @type {File} */ file) =>
    /\.fspy$/i.test(file.name) || !(await looksDrawn(file).catch(() => true));
  const wanted = await Promise.all(files.map(isWanted));
  return files.filter((_, i) => wanted[i]);
}

/**
 * A photo from the demo, and the attributes of the rig that stood in it.
 * @param {Studio} studio
 * @param {{ file: File, attributes?: Record<string, string> }} handed
 */
export const openHandOver = (studio, { file, attributes }) =>
  openBatch(
    studio,
    async () => ({ photo: file }),
    (project) => ({
      ...(attributes ? withRigOf(project, attributes, studio.engine.rigs) : project),
      photo: project.photo?.id ? project.photo : null,
    }),
  );

/**
 * @param {Studio} studio
 * @param {(project: Project) => Promise<Batch>} sort
 * @param {(project: Project) => Project} [prepare]
 */
export async function openBatch(studio, sort, prepare = (project) => project) {
  /** @type {Batch} */
  let batch = {};
  const outcome = await studio.attempt(async (project) => {
    batch = await sort(project);
    const opened = await takeBatch(batch, prepare(project), studio);
    // Work that resumes at a later step is complete as it is.
    return opened.step === "floor" ? settleIn(studio, project, opened) : opened;
  });
  /** @type {(other: Batch) => Promise<void>} */
  const retry = (other) => openBatch(studio, async () => other);
  if ("error" in outcome) {
    if (Object(outcome.error).code === "cancelled") return studio.inform("error.cancelled");
    if (Object(outcome.error).code !== "other-photo") return;
    const vouch = () => retry({ ...batch, isVouchedFor: true });
    return studio.report(outcome.error, { "photo.use-anyway": vouch });
  }

  const { before, after } = outcome;
  const { photo, logo, others = [], site } = batch;
  /** @type {(other: Batch) => () => void} */
  const instead = (other) => () => (studio.store.undo(), retry(other));
  if (batch.model && !losesMarks(before, after)) return tellOfModel(studio, before, after);
  if (!before.photo) {
    const percent = String(Math.round(100 * after.size));
    return after.size < 1 && after.step === "floor"
      ? studio.inform("found.shrunk", { percent })
      : undefined;
  }
  if (site || others.length > 0 || (photo && logo)) return tellOfOpening(studio, before, after);
  if (logo) return studio.offerUndo("logo.taken", { "logo.is-photo": instead({ photo: logo }) });
  if (before.photo.id === null && !losesMarks(before, after)) {
    // Without a fingerprint, only the name can tell a wrong photo.
    const { name, fingerprint, isUnnamed } = before.photo;
    if (!fingerprint && !isUnnamed && photoName(photo?.name ?? "") !== name)
      studio.offerUndo("photo.other-name", {}, { name });
  } else if (losesMarks(before, after)) {
    studio.offerUndo("lost.photo", { "photo.is-logo": instead({ logo: photo }) });
  } else if (after.corners || after.edges.length > 0 || after.imported) {
    studio.inform("photo.same");
  }
}

/**
 * @param {Studio} studio
 * @param {string} text
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function openText(studio, text) {
  const outcome = await studio.attempt(async (project) =>
    settleIn(studio, project, await takeText(text, project, studio)),
  );
  if ("error" in outcome) return false;
  const { before, after } = outcome;
  // A tag cannot tell its rig file from another, as it can its photo.
  const keepsFile = mentionsTag(text) && after.rigFile?.id && !losesMarks(before, after);
  if (keepsFile) studio.offerUndo("model.kept");
  else if (before.photo) tellOfOpening(studio, before, after);
  return true;
}

/** @type {(studio: Studio, before: Project, after: Project) => void} */
const tellOfOpening = (studio, before, after) =>
  studio.offerUndo(losesMarks(before, after) ? "lost.opened" : "opened");

/** @type {(studio: Studio, before: Project, after: Project) => void} */
function tellOfModel(studio, before, after) {
  const percent = String(Math.round(100 * after.size));
  if (after.size < 1 && after.size !== before.size)
    studio.offerUndo("model.shrunk", {}, { percent });
  else if (before.rig === OWN_RIG ? before.rigFile?.id : before.ownRig)
    studio.offerUndo("model.opened");
  if (studio.rig?.motors.length === 0) byId("motor").scrollIntoView({ block: "nearest" });
}

/** @param {Studio} studio */
export function acceptDropsAndPastes(studio) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) =>
    highlight(event.relatedTarget !== null && Boolean(hasFiles(event))),
  );
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const files = droppedFiles(event.dataTransfer);
    const isOnLogo = event.target instanceof Element && event.target.closest(LOGO_TARGETS);
    openFiles(studio, files, isOnLogo && studio.store.project.photo?.id ? "logo" : undefined);
  });

  addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // Word processors put a picture of copied text beside it, so the text counts first.
    if (isTyping(event) && text) return;
    if (isCameraOrTag(text)) openText(studio, text);
    else if (files.length > 0) openFiles(studio, files);
    else if (text.trim()) studio.report(new InputError("no-tag"));
    event.preventDefault();
  });
}
