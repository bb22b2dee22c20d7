// Ties form controls to the project: each writes on a change, and follows the store.
import { byId, setText } from "../../common/make.js";
import { inputById } from "../dom.js";
import { describeError } from "../messages/index.js";
import { formatNumber, parseQuantity } from "../model/quantity.js";

/** @import { Project } from "../model/project.js" */
/** @import { Range } from "../model/quantity.js" */
/** @import { Store } from "../model/store.js" */

/**
 * @template T
 * @typedef {{ get: () => T, set: (value: T, gesture?: unknown) => void }} Access
 */

/**
 * @template {keyof Project} Name
 * @param {Store} store
 * @param {Name} name
 * @returns {Access<Project[Name]>}
 */
export const property = (store, name) => ({
  get: () => store.project[name],
  set: (value, gesture) => store.update({ [name]: value }, gesture),
});

/**
 * A select, or a fieldset of radio buttons.
 * @template {string} T
 * @param {Store} store
 * @param {string} id
 * @param {Access<T>} access
 */
export function bindChoice(store, id, { get, set }) {
  const control = byId(id);
  control.addEventListener("change", ({ target }) => set(Reflect.get(Object(target), "value")));
  store.subscribe(() => {
    if (control instanceof HTMLSelectElement) control.value = get();
    for (const radio of control.querySelectorAll("input")) radio.checked = radio.value === get();
  });
}

/**
 * A text or colour input, or a slider: it acts at once, and one spell of editing is one undo.
 * @param {Store} store
 * @param {string} id
 * @param {Access<string>} access
 */
export function bindLive(store, id, { get, set }) {
  const input = inputById(id);
  let gesture = Symbol();
  input.addEventListener("input", () => set(input.value, gesture));
  input.addEventListener("change", () => (gesture = Symbol()));
  store.subscribe(() => {
    if (input.value !== get()) input.value = get();
  });
}

/**
 * @param {Store} store
 * @param {string} id
 * @param {Access<number>} access
 * @param {string} unit
 */
export function bindSlider(store, id, { get, set }, unit) {
  const shown = () => formatNumber(get(), 0);
  bindLive(store, id, { get: shown, set: (value, gesture) => set(Number(value), gesture) });
  store.subscribe(() => setText(byId(`${id}-value`), shown() + unit));
}

/**
 * A number with a unit. Text that is no such number stays for correction, and changes nothing.
 * @param {Store} store
 * @param {string} id
 * @param {Access<number>} access
 * @param {Range | (() => Range)} range
 */
export function bindQuantity(store, id, { get, set }, range) {
  const input = inputById(id);
  const note = Object.assign(document.createElement("p"), {
    id: `${id}-problem`,
    className: "problem",
    role: "alert",
  });
  input.closest("label")?.after(note);
  input.setAttribute("aria-describedby", note.id);
  /** @type {unknown} */
  let problem = null;
  /** @type {number | undefined} */
  let shown;

  function show() {
    if (get() !== shown) {
      shown = get();
      input.value = formatNumber(shown, 4);
      problem = null;
    }
    input.ariaInvalid = String(problem !== null);
    setText(note, problem ? describeError(problem) : "");
  }

  input.addEventListener("change", () => {
    try {
      const value = parseQuantity(input.value, typeof range === "function" ? range() : range);
      shown = undefined;
      set(value);
    } catch (error) {
      problem = error;
    }
    show();
  });
  store.subscribe(show);
}

/**
 * Buttons that open the file chooser.
 * @param {string[]} buttonIds
 * @param {string} inputId
 * @param {(files: File[]) => void} take
 */
export function bindFiles(buttonIds, inputId, take) {
  const input = inputById(inputId);
  for (const id of buttonIds) byId(id).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or the same file could not be chosen twice.
    if (files.length > 0) take(files);
  });
}
