import { html } from "lit-html";
import { mount } from "../common/view.js";
import { translate } from "./words.js";

/**
 * A dialog over the page, which goes when it is closed. The page's style.css imports dialog.css.
 * @param {(dialog: HTMLDialogElement) => unknown} view
 * @param {Parameters<typeof mount>[2][]} stores
 */
export function showDialog(view, ...stores) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "export";
  dialog.ariaLabel = translate("title");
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
  const whole = () =>
    html`<h2>${translate("title")}</h2>
      ${view(dialog)}`;
  const unmount = mount(dialog, whole, ...stores);
  dialog.showModal();
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() => {
    unmount();
    dialog.remove();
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
