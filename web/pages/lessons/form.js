// The settings form, made from a lesson's fields.
import { bindChoice, bindNumber, bindSlider, bindSwitch, formModel } from "../common/form.js";
import { applyMessages } from "../common/i18n.js";
import { make } from "../common/make.js";
import { FIVE_METHODS, MOST_METHODS } from "./fields.js";
import { translate, words } from "./words/index.js";

/** @import { Access, Model, Range } from "../common/form.js" */
/** @import { Field, Method, Settings } from "./fields.js" */
/** @typedef {(field: Field, model: Model, access: Access<any>) => HTMLElement} Control */

/** @param {Field} field */
const caption = ({ name, label = name, unit, kind }) =>
  make("span", {}, words("span", `field.${label}`), unit && kind === "number" ? ` (${unit})` : "");

/** @param {Field} field */
function numberBox({ name, min = 0 }) {
  // A phone's decimal keypad has no minus sign and no "e".
  const inputmode = min === 0 || min >= 1e-4 ? "decimal" : undefined;
  return make("input", { name, inputmode, autocomplete: "off", spellcheck: "false" });
}

/** @type {(name: string, choices?: string[]) => HTMLSelectElement} */
const menu = (name, choices = []) =>
  make("select", { name }, ...choices.map((value) => words("option", `name.${value}`, { value })));

/** @type {Control} */
function methodsControl(field, _, { get, set }) {
  const list = make("div");
  const add = words("button", "addMethod", { type: "button", name: "add" });

  /** @type {(method: Method, index: number) => HTMLElement} */
  function row(method, index) {
    const model = formModel(method, (edited) => set(get().with(index, edited)));
    const step = /** @type {Field & Range} */ (field.step);
    const [select, input] = [menu("integrator", FIVE_METHODS), numberBox(step)];
    const disabled = get().length === 1;
    const remove = make(
      "button",
      { type: "button", class: "quiet", name: "remove", disabled },
      "×",
    );
    const element = make("div", { class: "method" }, select, input, remove);
    bindChoice(model, select, model.access("integrator"));
    bindNumber(model, input, model.access("timeStep"), step);
    remove.addEventListener("click", () => relist(get().toSpliced(index, 1)));
    select.dataset.i18nAriaLabel = "field.integrator";
    input.dataset.i18nAriaLabel = "field.timeStep";
    remove.dataset.i18nAriaLabel = "removeMethod";
    return element;
  }

  function show() {
    list.replaceChildren(...get().map(row));
    add.disabled = get().length >= MOST_METHODS;
    applyMessages(translate, list);
  }

  /** @param {Method[]} methods */
  function relist(methods) {
    set(methods);
    show();
    list.lastElementChild?.querySelector("select")?.focus();
  }

  add.addEventListener("click", () => {
    /** @type {Method[]} */
    const methods = get();
    const unused = FIVE_METHODS.find((name) => methods.every((one) => one.integrator !== name));
    relist([...methods, { integrator: unused ?? "euler", timeStep: methods[0].timeStep }]);
  });
  show();
  const legend = make("legend", {}, caption(field));
  return make("fieldset", { class: "methods wide", name: field.name }, legend, list, add);
}

/** @type {Record<Field["kind"], Control>} */
const CONTROLS = {
  number(field, model, access) {
    const input = numberBox(field);
    const element = make("div", {}, make("label", { class: "field" }, caption(field), input));
    bindNumber(model, input, access, /** @type {Range} */ (field));
    return element;
  },
  slider(field, model, access) {
    const { name, stops, unit = "", zero } = field;
    const input = make("input", { type: "range", name });
    const readout = make("b", { "aria-hidden": "true" });
    const element = make("label", { class: "field slider" }, caption(field), input, readout);
    const format = (/** @type {number} */ value) =>
      zero && !value ? translate(zero) : `${value} ${unit}`.trim();
    bindSlider(model, input, access, { format, stops, onRelease: true });
    return element;
  },
  choice(field, model, access) {
    const select = menu(field.name, field.choices);
    bindChoice(model, select, access);
    return make("label", { class: field.wide ? "field wide" : "field" }, caption(field), select);
  },
  switch(field, model, access) {
    const input = make("input", { type: "checkbox", role: "switch", name: field.name });
    bindSwitch(model, input, access);
    return make("label", { class: "check wide" }, input, caption(field));
  },
  methods: methodsControl,
};

/**
 * @param {HTMLElement} holder
 * @param {Field[]} fields
 * @param {Settings} settings
 * @param {(settings: Settings) => void} onChange Gets a new object. A refused value changes nothing.
 */
export function fillForm(holder, fields, settings, onChange) {
  const model = formModel(settings, onChange);
  const controls = fields.map((field) => {
    const control = CONTROLS[field.kind](field, model, model.access(field.name));
    model.subscribe(() => (control.hidden = field.applies?.(model.values) === false));
    return control;
  });
  holder.replaceChildren(...controls);
}
