// What an Export button does. The dialog and the encoders load at its first click.
import { html } from "lit-html";
import { describeFailure, showDialog } from "./modal.js";
import { translate } from "./words.js";

let isOpen = false;

/**
 * Opens one dialog at a time, or says why it cannot.
 * @param {() => Promise<void>} open Resolves when the dialog has closed.
 */
export async function offerExport(open) {
  if (isOpen) return;
  isOpen = true;
  try {
    await open();
  } catch (error) {
    await showDialog(
      () =>
        html`<form method="dialog">
          <p class="notice error" role="alert">${describeFailure(error)}</p>
          <div class="row"><button>${translate("close")}</button></div>
        </form>`,
    ).closed;
  }
  isOpen = false;
}

/** @param {import("furiko").FurikoScene} scene */
export const offerSceneExport = (scene) =>
  offerExport(async () => (await import("./scene.js")).exportScene(scene));
