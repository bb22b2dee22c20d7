// Files and text that are dropped or pasted anywhere on the page.
import { isTyping } from "../keys.js";
import { droppedFiles } from "./brought.js";
import { open, openText } from "./open.js";
import { mentionsTag } from "./read-tag.js";

/** @param {DragEvent} event */
const hasFiles = ({ dataTransfer }) => Boolean(dataTransfer?.types.includes("Files"));

/** @param {import("../studio.js").Studio} studio */
export function acceptDropsAndPastes(studio) {
  const { store } = studio;
  /** @param {boolean} isDropping */
  const highlight = (isDropping) =>
    isDropping !== store.ui.isDropping && store.show({ isDropping });
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    highlight(hasFiles(event));
  });
  addEventListener("dragleave", (event) =>
    highlight(event.relatedTarget !== null && hasFiles(event)),
  );
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const isOnLogo = event.target instanceof Element && event.target.closest(".takes-logo");
    const picture = isOnLogo && store.project.photo?.id ? "logo" : undefined;
    open(studio, droppedFiles(event.dataTransfer), { picture });
  });

  addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (isTyping(event) && text) return;
    event.preventDefault();
    // Word processors put a picture of copied text beside it, so a tag or a camera counts first.
    if (files.length > 0 && !mentionsTag(text) && !text.startsWith("{")) open(studio, files);
    else if (text) openText(studio, text);
  });
}
