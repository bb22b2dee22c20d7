// What shows while a model is read: how far it is, and the choice between several.
import { InputError } from "furiko/camera";
import { byId, make } from "../../common/make.js";

/** Until `end`. The signal is that of its Cancel button. */
export function showProgress() {
  const [stopper, cancel] = [new AbortController(), byId("cancel-import")];
  const bar = /** @type {HTMLProgressElement} */ (byId("import-progress"));
  const abort = () => stopper.abort();
  bar.removeAttribute("value");
  cancel.addEventListener("click", abort);
  byId("importing").hidden = false;
  return {
    signal: stopper.signal,
    /** @param {import("../files/model-reading.js").Progress} progress */
    show({ done, total }) {
      if (total > 0) bar.value = done / total;
    },
    end() {
      cancel.removeEventListener("click", abort);
      byId("importing").hidden = true;
    },
  };
}

/**
 * @param {string[]} paths
 * @returns {Promise<string>}
 */
export function askWhichModel(paths) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("which-model"));
  byId("models").replaceChildren(
    ...paths.map((path, value) => {
      const [, folder, name] = /^(.*\/)?(.*)$/s.exec(path) ?? [];
      const where = make("span", { class: "hint" }, folder ?? "");
      return make("button", { value, translate: "no" }, make("span", {}, name), where);
    }),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    const answer = () =>
      dialog.returnValue
        ? resolve(paths[+dialog.returnValue])
        : reject(new InputError("cancelled"));
    dialog.addEventListener("close", answer, { once: true });
  });
}
