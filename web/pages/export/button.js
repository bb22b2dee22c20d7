// An Export button. The dialog and the encoders load at its first click.
import { make } from "../common/make.js";
import { translate } from "./words.js";

/**
 * A dialog over the page, which goes when it is closed.
 * @param {string} title
 * @param {HTMLFormElement} form
 */
export function showDialog(title, form) {
  const heading = make("h2", { id: "export-title" }, title);
  const dialog = make("dialog", { class: "export", "aria-labelledby": heading.id }, heading, form);
  // The second half of a double click lands on whatever has come to lie under the pointer.
  dialog.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  document.body.append(dialog);
  dialog.showModal();
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.remove()));
  });
  return { close: () => dialog.close(), closed };
}

/** @param {unknown} error */
export function describeFailure(error) {
  const { name, message } = /** @type {Error} */ (error);
  if (name === "AbortError") return translate("cancelled");
  const cause = name === "SecurityError" ? translate("tainted") : message;
  // Every browser's words for a script that did not come have this one in them.
  return translate("failed", {
    reason: /\bmodule\b/.test(message) ? translate("notLoaded") : cause,
  });
}

/**
 * Opens one dialog at a time, or says why it cannot. The page's style.css imports dialog.css.
 * @param {HTMLElement} button
 * @param {() => Promise<void>} open Resolves when the dialog has closed.
 * @param {AbortSignal} [signal] Disconnects the button.
 */
export function connectExport(button, open, signal) {
  let isOpen = false;
  async function offer() {
    if (isOpen) return;
    isOpen = true;
    try {
      await open();
    } catch (error) {
      const notice = make("p", { class: "notice error", role: "alert" }, describeFailure(error));
      const buttons = make("div", { class: "row" }, make("button", {}, translate("close")));
      await showDialog(translate("title"), make("form", { method: "dialog" }, notice, buttons))
        .closed;
    }
    isOpen = false;
  }
  button.addEventListener("click", offer, { signal });
}

/** @type {(button: HTMLElement, scene: () => import("furiko").FurikoScene) => void} */
export const connectSceneExport = (button, scene) =>
  connectExport(button, async () => (await import("./scene.js")).exportScene(scene()));
