// Fields that come and go with the rig.
import { bindNumber } from "../../common/form.js";
import { make, setText } from "../../common/make.js";

/** @import { Model, Range } from "../../common/form.js" */

/**
 * Fills a box anew whenever its key changes, and only then, so that typing and focus last.
 * @param {Model} store
 * @param {HTMLElement} box
 * @param {() => string} keyOf
 * @param {(model: Model) => Node[]} build Its listeners go when its fields do.
 */
export function rebuilding(store, box, keyOf, build) {
  /** @type {string | undefined} */
  let key;
  /** @type {(() => void)[]} */
  let listeners = [];
  store.subscribe(() => {
    if (key === keyOf()) return listeners.forEach((listener) => listener());
    [key, listeners] = [keyOf(), []];
    const focused = box.contains(document.activeElement) && document.activeElement?.id;
    box.replaceChildren(
      ...build({ subscribe: (listener) => (listeners.push(listener), listener()) }),
    );
    if (focused) document.getElementById(focused)?.focus();
  });
}

/**
 * @template {HTMLElement} Control
 * @param {Model} model
 * @param {() => string} label
 * @param {Control} control
 */
export function labelled(model, label, control) {
  const name = make("span");
  model.subscribe(() => setText(name, label()));
  return make("div", {}, make("label", { class: "field" }, name, control));
}

/**
 * @param {Model} model
 * @param {string} id
 * @param {() => string} label The unit is added.
 * @param {{ get: () => number | undefined, set: (value: number) => void }} access
 * @param {Range} range
 */
export function numberField(model, id, label, access, range) {
  const input = make("input", { type: "text", id, autocomplete: "off" });
  const field = labelled(model, () => label() + (range.unit ? ` (${range.unit})` : ""), input);
  bindNumber(model, input, access, range);
  return field;
}
