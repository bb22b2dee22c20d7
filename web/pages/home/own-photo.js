// A visitor's photo, dropped, pasted or chosen, in place of the rendered room. The studio's code
// opens it, and loads only then.
import { html, nothing } from "lit-html";
import { fileButton } from "../common/fields.js";
import { inLanguage } from "../common/header.js";
import { IS_ONLINE, pageUrl } from "../common/site.js";
import { translate } from "./messages.js";
import { note, page, stage } from "./state.js";

/** Degrees, where the photo does not tell: about a phone's main camera, held level or upright. */
const GUESSED_FOV = { landscape: 50, portrait: 65 };

/** Counts them, so that only the latest is shown. */
let requests = 0;

/** @type {(text: () => string, isError?: boolean) => void} */
const report = (text, isError) => page.update({ photoReport: { text, isError } });

/** @type {(photo?: import("./state.js").Photo, view?: Record<string, string>) => void} */
function show(photo, view) {
  if (page.state.photo) URL.revokeObjectURL(page.state.photo.url);
  page.update({ photo, view, photoReport: undefined });
}

/** Each rig has a spot and a size of its own on the found floor. */
export function standRig() {
  const [viewOf, { bounds }] = [page.state.photo?.viewOf, stage()];
  if (viewOf && bounds) note({ view: viewOf(bounds) });
}

/** @param {ArrayLike<File>} [files] */
async function open(files = []) {
  const file = files[0];
  if (!file) return;
  const request = ++requests;
  const { name } = file;
  report(() => translate("photo.reading", { name }));
  stage().scrollIntoView({ block: "nearest" });
  const reader = await import("./photo-reader.js").catch(() => null);
  if (!reader) return report(() => translate("photo.noReader"), true);
  try {
    const { blob, width, height, exif, project, copyName } = await reader.readPhoto(file);
    if (request !== requests) return;
    const fov = exif.verticalFov ?? GUESSED_FOV[width < height ? "portrait" : "landscape"];
    /** @type {import("./state.js").Photo["viewOf"]} */
    const viewOf = project && ((outline) => reader.viewOf(project, outline));
    const view = viewOf?.(stage().bounds ?? [[0, 0, 0]]) ?? { fov: fov.toFixed(1) };
    show({ file, name: copyName, url: URL.createObjectURL(blob), width, height, viewOf }, view);
    const key = project ? "photo.found" : exif.verticalFov ? "photo.withFov" : "photo.withoutFov";
    report(() => translate(key, { name, fov: Number(view.fov).toFixed(1) }));
  } catch (error) {
    if (request === requests) report(() => `${name}: ${reader.describeError(error)}`, true);
  }
}

export function acceptDropsAndPastes() {
  addEventListener("paste", (event) => open(event.clipboardData?.files));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    note({ isDropping: true });
  });
  addEventListener("dragleave", (event) => event.relatedTarget || note({ isDropping: false }));
  addEventListener("drop", (event) => {
    note({ isDropping: false });
    if (event.dataTransfer?.files.length) event.preventDefault();
    open(event.dataTransfer?.files);
  });
}

export const photoButton = () =>
  fileButton({ label: translate("choosePhoto"), accept: "image/*", onFiles: open });

/** @param {File} file */
function studioLink(file) {
  const href = inLanguage(pageUrl("studio"));
  /** @param {Event} event */
  async function go(event) {
    event.preventDefault();
    const { handOver } = await import("./photo-reader.js");
    // Where storage is blocked, the studio asks for the photo again.
    await handOver(file, stage()).catch(() => {});
    location.href = href;
  }
  return html`<a class="button primary" href=${href} @click=${go}>${translate("fitPhoto")}</a>`;
}

function restoreRoom() {
  requests += 1;
  show();
  stage().focus({ preventScroll: true });
}

export function photoReport() {
  const { photo, photoReport: { text, isError } = {} } = page.state;
  const look = isError ? "error" : "";
  return html`<div id="photo-report" class="row">
    <p class="notice ${look}" role="status">${text?.()}</p>
    ${photo && IS_ONLINE ? studioLink(photo.file) : nothing}
    <button ?hidden=${!photo} @click=${restoreRoom}>${translate("restorePhoto")}</button>
  </div>`;
}
