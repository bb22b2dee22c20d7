// The settings form, made from a lesson's fields.
import { applyMessages } from "../common/i18n.js";
import { make } from "../common/make.js";
import { FIVE_METHODS, MOST_METHODS } from "./fields.js";
import { translate, words } from "./words/index.js";

/** @import { Field, Method, Settings } from "./fields.js" */
/** @typedef {(field: Field, value: any, change: (value: any) => void) => HTMLElement} Control */

/** @param {Field} field */
const caption = ({ name, unit, kind }) =>
  make("span", {}, words("span", `field.${name}`), unit && kind === "number" ? ` (${unit})` : "");

/**
 * A text box, as a number box would refuse a decimal comma without a word.
 * @param {Field} field
 * @param {number} value
 * @param {(value: number) => void} change
 */
function numberBox(field, value, change) {
  const { name, min = 0, max = 0, whole } = field;
  // A phone's decimal keypad has no minus sign and no "e".
  const inputmode = min >= 0 && max >= 0.1 && name !== "spread" ? "decimal" : undefined;
  const input = make("input", { name, value, inputmode, autocomplete: "off", spellcheck: "false" });
  const problem = make("small", { class: "problem", role: "alert" });
  input.addEventListener("change", () => {
    const typed = field.read(input.value);
    input.setAttribute("aria-invalid", String(typed === undefined));
    const allowed = translate(whole ? "wholeRange" : "numberRange", { min, max });
    problem.textContent = typed === undefined ? allowed : "";
    if (typed !== undefined) change(typed);
  });
  return { input, problem };
}

/** @type {(choices: string[], value: string, change: (value: string) => void) => HTMLSelectElement} */
function menu(choices, value, change) {
  const options = choices.map((choice) => words("option", `name.${choice}`, { value: choice }));
  const select = make("select", {}, ...options);
  select.value = value;
  select.addEventListener("change", () => change(select.value));
  return select;
}

/** @type {Control} */
function numberControl(field, value, change) {
  const { input, problem } = numberBox(field, value, change);
  return make("label", { class: "field" }, caption(field), input, problem);
}

/** @type {Control} */
function sliderControl(field, value, change) {
  const { name, stops = [], unit, zero } = field;
  const distances = stops.map((stop) => Math.abs(stop - value));
  const nearest = distances.indexOf(Math.min(...distances));
  const input = make("input", { type: "range", name, max: stops.length - 1, value: nearest });
  const shown = make("b", { "aria-hidden": "true" });
  /** @param {number} number */
  function show(number) {
    shown.textContent = zero && !number ? translate(zero) : `${number} ${unit ?? ""}`.trim();
    input.setAttribute("aria-valuetext", shown.textContent);
  }
  show(value);
  input.addEventListener("input", () => show(stops[input.valueAsNumber]));
  input.addEventListener("change", () => change(stops[input.valueAsNumber]));
  return make("label", { class: "field slider" }, caption(field), shown, input);
}

/** @type {Control} */
function choiceControl(field, value, change) {
  const select = Object.assign(menu(field.choices ?? [], value, change), { name: field.name });
  return make("label", { class: field.wide ? "field wide" : "field" }, caption(field), select);
}

/** @type {Control} */
function switchControl(field, checked, change) {
  const input = make("input", { type: "checkbox", role: "switch", name: field.name, checked });
  input.addEventListener("change", () => change(input.checked));
  return make("label", { class: "check wide" }, input, caption(field));
}

/** @type {Control} */
function methodsControl(field, value, change) {
  /** @type {Method[]} */
  let methods = value;
  const list = make("div");
  const add = words("button", "addMethod", { type: "button", name: "add" });
  const commit = (/** @type {Method[]} */ next) => change((methods = next));

  /** @type {(method: Method, index: number) => HTMLElement} */
  function row(method, index) {
    /** @param {Partial<Method>} part */
    const edit = (part) =>
      commit(methods.map((old, i) => (i === index ? { ...old, ...part } : old)));
    const select = menu(FIVE_METHODS, method.integrator, (integrator) => edit({ integrator }));
    const step = /** @type {Field} */ (field.step);
    const { input, problem } = numberBox(step, method.timeStep, (timeStep) => edit({ timeStep }));
    const remove = make("button", { type: "button", class: "quiet", name: "remove" }, "×");
    remove.disabled = methods.length === 1;
    remove.addEventListener("click", () => relist(methods.filter((_, i) => i !== index)));
    select.dataset.i18nAriaLabel = "field.integrator";
    input.dataset.i18nAriaLabel = "field.timeStep";
    remove.dataset.i18nAriaLabel = "removeMethod";
    return make("div", { class: "method" }, select, input, remove, problem);
  }

  function show() {
    list.replaceChildren(...methods.map(row));
    add.disabled = methods.length >= MOST_METHODS;
    applyMessages(translate, list);
  }

  /** @param {Method[]} next */
  function relist(next) {
    commit(next);
    show();
    list.lastElementChild?.querySelector("select")?.focus();
  }

  add.addEventListener("click", () => {
    const unused = FIVE_METHODS.find((name) => methods.every((one) => one.integrator !== name));
    relist([...methods, { integrator: unused ?? "euler", timeStep: methods[0].timeStep }]);
  });
  show();
  const legend = make("legend", {}, caption(field));
  return make("fieldset", { class: "methods wide", name: field.name }, legend, list, add);
}

const CONTROLS = {
  number: numberControl,
  slider: sliderControl,
  choice: choiceControl,
  switch: switchControl,
  methods: methodsControl,
};

/**
 * @param {HTMLElement} holder
 * @param {Field[]} fields
 * @param {Settings} settings
 * @param {(settings: Settings) => void} onChange Gets a new object. A refused value changes nothing.
 */
export function fillForm(holder, fields, settings, onChange) {
  const controls = fields.map((field) =>
    CONTROLS[field.kind](field, settings[field.name], (value) => {
      settings = { ...settings, [field.name]: value };
      showApplicable();
      onChange(settings);
    }),
  );
  function showApplicable() {
    fields.forEach((field, i) => (controls[i].hidden = field.applies?.(settings) === false));
  }
  showApplicable();
  holder.replaceChildren(...controls);
}
