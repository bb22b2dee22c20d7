// The ways in: dropping, pasting and choosing.
import { InputError } from "../../camera/checks.js";
import { isTyping } from "./dom.js";
import { isCameraOrTag, takeFile, takeLogo, takeText } from "./files/intake.js";
import { LOGO_NAME } from "./model/names.js";

/** @import { Studio } from "./studio.js" */

/** A photo, its camera, its page and a logo at most; more is a folder dropped by mistake. */
const MAX_FILES = 4;

/**
 * @param {Studio} studio
 * @param {File[]} files
 */
export async function openFiles(studio, files) {
  if (files.length > MAX_FILES) return studio.report(new InputError("too-many-files"));
  studio.dismiss();
  const before = studio.store.project;
  // Pictures go first, so that a camera or a page dropped with them finds its photo. A logo is last.
  const rank = (/** @type {File} */ { name, type }) =>
    name === LOGO_NAME ? 2 : Number(!type.startsWith("image/"));
  for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
    const isLogo = file.name === LOGO_NAME && studio.store.project.photo;
    const take = isLogo ? takeLogo : takeFile;
    if (!(await studio.attempt((project) => take(file, project, studio.pictures), file.name)))
      return;
  }
  const hadWork = before.corners || before.edges.length > 0 || before.imported;
  const { photo, lastView, imported } = studio.store.project;
  if (hadWork && photo !== before.photo && !lastView && !imported) studio.inform("photo.replaced");
}

/**
 * @param {Studio} studio
 * @param {string} text
 */
export async function openText(studio, text) {
  studio.dismiss();
  return studio.attempt((project) => takeText(text, project, studio.pictures));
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
    if (!hasFiles(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    const isOnLogo = event.target instanceof Element && event.target.closest("#logo-row");
    if (isOnLogo && files[0]) openLogo(studio, files[0]);
    else openFiles(studio, files);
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

/**
 * @param {Studio} studio
 * @param {File} file
 */
export function openLogo(studio, file) {
  studio.dismiss();
  return studio.attempt((project) => takeLogo(file, project, studio.pictures), file.name);
}
