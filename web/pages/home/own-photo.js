// A visitor's photo, dropped, pasted or chosen, in place of the rendered room. The studio's code
// opens it, and loads only then.
import { onLanguageChange } from "../common/i18n.js";
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

/** Degrees, where the photo does not tell: about a phone's main camera, held level or upright. */
const GUESSED_FOV = { landscape: 50, portrait: 65 };
const VIEW_ATTRIBUTES = [
  "fov",
  "camera-position",
  "camera-target",
  "camera-roll",
  "rig-rotation",
  "light",
];
const ROOM_ATTRIBUTES = ["photo", ...VIEW_ATTRIBUTES];

/** @param {import("./dom.js").Scene} stage */
export function acceptPhotos(stage) {
  const image = find("img", stage);
  const room = {
    stage: attributesOf(stage, ROOM_ATTRIBUTES),
    image: attributesOf(image, ["src", "width", "height"]),
  };
  /**
   * `viewOf` gives the attributes for a rig, where the floor was found.
   * @type {{ file: File, url: string, viewOf: ((outline: ArrayLike<number>[]) => Record<string, string>) | null } | null}
   */
  let shown = null;
  let requests = 0;
  const report = reporter();

  /** @param {typeof shown} next */
  function setShown(next) {
    if (shown) URL.revokeObjectURL(shown.url);
    shown = next;
    stage.classList.toggle("own", Boolean(next));
    const altKey = next ? "ownPhotoAlt" : "photoAlt";
    setAttributes(image, { "data-i18n-alt": altKey, alt: translate(altKey) });
    find("#caption").hidden = Boolean(next);
    for (const control of document.querySelectorAll("#fit-photo, #restore-photo")) {
      control.toggleAttribute("hidden", !next);
    }
  }

  /** Each rig has a spot and a size of its own on the found floor. */
  async function standRig() {
    const photo = shown;
    if (!photo?.viewOf) return;
    await stage.ready.catch(() => {});
    if (photo === shown && stage.bounds) setAttributes(stage, viewFor(photo.viewOf(stage.bounds)));
  }
  new MutationObserver(standRig).observe(stage, { attributeFilter: ["rig", "parameters"] });

  /** @param {File} file */
  async function open(file) {
    const request = ++requests;
    const { name } = file;
    report(() => translate("photo.reading", { name }));
    find("figure").scrollIntoView({ block: "nearest" });
    const reader = await import("./photo-reader.js").catch(() => null);
    if (!reader) return report(() => translate("photo.noReader"), true);
    try {
      const { blob, width, height, exif, project } = await reader.readPhoto(file);
      if (request !== requests) return;
      const fov = (
        exif.verticalFov ?? GUESSED_FOV[width < height ? "portrait" : "landscape"]
      ).toFixed(1);
      const url = URL.createObjectURL(blob);
      setShown({ file, url, viewOf: project && ((outline) => reader.viewOf(project, outline)) });
      setAttributes(image, { src: url, width: `${width}`, height: `${height}` });
      const view = project ? reader.viewOf(project, stage.bounds ?? [[0, 0, 0]]) : { fov };
      setAttributes(stage, { ...viewFor(view), photo: url, "data-own-photo": name });
      if (!stage.bounds) standRig();
      stage.style.setProperty("--photo-ratio", `${width / height}`);
      const guessed = exif.verticalFov ? "photo.withFov" : "photo.withoutFov";
      report(() =>
        translate(project ? "photo.found" : guessed, { name, fov: Number(view.fov).toFixed(1) }),
      );
    } catch (error) {
      if (request === requests) report(() => `${name}: ${reader.describeError(error)}`, true);
    }
  }
  listenForFiles(open);

  find("#restore-photo").addEventListener("click", () => {
    requests++;
    setAttributes(stage, { ...room.stage, "data-own-photo": null });
    setAttributes(image, room.image);
    setShown(null);
    report(() => "");
    find("#choose-photo").focus();
  });

  /** @type {HTMLAnchorElement | null} */
  const studioLink = document.querySelector("#fit-photo");
  studioLink?.addEventListener("click", async (event) => {
    if (!shown) return;
    event.preventDefault();
    const { handOver } = await import("./photo-reader.js");
    // Where storage is blocked, the studio asks for the photo again.
    await handOver(shown.file, stage).catch(() => {});
    location.href = studioLink.href;
  });
}

/** @param {Record<string, string>} attributes Those of the view that it lacks are to go. */
const viewFor = (attributes) =>
  Object.fromEntries(VIEW_ATTRIBUTES.map((name) => [name, attributes[name] ?? null]));

/** @type {(element: Element, names: string[]) => Record<string, string | null>} */
const attributesOf = (element, names) =>
  Object.fromEntries(names.map((name) => [name, element.getAttribute(name)]));

/** Gives a function that shows a message, and words it again when the language changes. */
function reporter() {
  const line = find("#photo-message");
  let wording = () => "";
  onLanguageChange(() => (line.textContent = wording()));
  return (/** @type {() => string} */ next, isError = false) => {
    wording = next;
    line.textContent = wording();
    line.classList.toggle("error", isError);
  };
}

/** @param {(file: File) => void} open */
function listenForFiles(open) {
  /** @param {FileList | null | undefined} files */
  const openFirst = (files) => files?.length && open(files[0]);

  /** @type {HTMLInputElement} */
  const input = find("#photo-file");
  find("#choose-photo").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    openFirst(input.files);
    input.value = "";
  });
  addEventListener("paste", (event) => openFirst(event.clipboardData?.files));

  /** @param {boolean} isOver */
  const mark = (isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFirst(event.dataTransfer.files);
  });
}
