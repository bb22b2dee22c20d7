// Ties form controls to a model: each control writes when it is changed, and follows the model.
import { parseNumber } from "furiko/engine";
import { translator } from "./i18n.js";
import { byId, make, setText, shortened } from "./make.js";

/**
 * @typedef {object} Model Such as the studio's store.
 * @property {(listener: () => void) => void} subscribe Calls the listener now, and after each change.
 */

/**
 * One value of a model. Changes in a row with the same `gesture` are one spell of editing.
 * @template T
 * @typedef {{ get: () => T, set: (value: T, gesture?: unknown) => void }} Access
 */

/** @typedef {HTMLElement | string} Control An element, or its id. */
/** @typedef {{ min: number, max: number, unit?: string, whole?: boolean }} Range */

/** Significant digits that a number shows: enough for any typed, too few for rounding noise. */
const DIGITS = 10;

const translate = translator({
  en: {
    "not-a-number": "“{text}” cannot be read as a number{inUnit}.",
    "out-of-range": "“{text}” is out of range.",
    "ambiguous-number":
      "In “{text}”, the comma could mark decimals or thousands. Use a point, or leave it out.",
    inUnit: " in {unit}",
    range: "Give a number from {min} to {max}.",
    wholeRange: "Give a whole number from {min} to {max}.",
    otherUnit: "If you meant another unit, type it too.",
  },
  ja: {
    "not-a-number": "「{text}」は{inUnit}数値として読めません。",
    "out-of-range": "「{text}」は範囲外です。",
    "ambiguous-number":
      "「{text}」のカンマは小数点とも桁区切りとも読めます。ピリオドを使うか、カンマを省いてください。",
    inUnit: " {unit} 単位の",
    range: "{min} から {max} までの数を入力してください。",
    wholeRange: "{min} から {max} までの整数を入力してください。",
    otherUnit: "別の単位なら、単位も入力してください。",
  },
});

const inputOf = (/** @type {Control} */ control) =>
  /** @type {HTMLInputElement} */ (typeof control === "string" ? byId(control) : control);

/**
 * A model for a form that has no store behind it.
 * @template {object} Values
 * @param {Values} values
 * @param {(values: Values) => void} [onChange] Gets a new object after each edit.
 */
export function formModel(values, onChange) {
  /** @type {(() => void)[]} */
  const listeners = [];
  return {
    get values() {
      return values;
    },
    subscribe: (/** @type {() => void} */ listener) => void (listeners.push(listener), listener()),
    /** @type {<Name extends keyof Values>(name: Name) => Access<Values[Name]>} */
    access: (name) => ({
      get: () => values[name],
      set(value) {
        values = { ...values, [name]: value };
        for (const listener of listeners) listener();
        onChange?.(values);
      },
    }),
  };
}

/**
 * A select, or a fieldset of radio buttons.
 * @template {string} T
 * @param {Model} model
 * @param {Control} control
 * @param {Access<T>} access
 */
export function bindChoice(model, control, { get, set }) {
  const holder = inputOf(control);
  holder.addEventListener("change", ({ target }) => set(Reflect.get(Object(target), "value")));
  model.subscribe(() => {
    if (holder.matches("select")) holder.value = get();
    for (const radio of holder.querySelectorAll("input")) radio.checked = radio.value === get();
  });
}

/** @type {(model: Model, control: Control, access: Access<boolean>) => void} */
export function bindSwitch(model, control, { get, set }) {
  const input = inputOf(control);
  input.addEventListener("change", () => set(input.checked));
  model.subscribe(() => (input.checked = get()));
}

/**
 * A text or colour input, which acts at once.
 * @type {(model: Model, control: Control, access: Access<string>) => void}
 */
export function bindLive(model, control, { get, set }) {
  const input = inputOf(control);
  let gesture = Symbol();
  input.addEventListener("input", () => set(input.value, gesture));
  input.addEventListener("change", () => (gesture = Symbol()));
  model.subscribe(() => {
    if (input.value !== get()) input.value = get();
  });
}

/**
 * A range input. The element after it shows its value.
 * @param {Model} model
 * @param {Control} control
 * @param {Access<number>} access
 * @param {object} slider
 * @param {(value: number) => string} slider.format
 * @param {number[]} [slider.stops] Its values from left to right, in place of its own min and max.
 * @param {boolean} [slider.onRelease] Whether it writes only when it is let go.
 */
export function bindSlider(model, control, { get, set }, { format, stops, onRelease }) {
  const input = inputOf(control);
  if (stops) input.max = String(stops.length - 1);
  const chosen = () => stops?.[input.valueAsNumber] ?? input.valueAsNumber;
  /** @param {number} value */
  function show(value) {
    input.setAttribute("aria-valuetext", format(value));
    setText(/** @type {Element} */ (input.nextElementSibling), format(value));
  }

  let gesture = Symbol();
  input.addEventListener("input", () => (onRelease ? show(chosen()) : set(chosen(), gesture)));
  input.addEventListener("change", () => (onRelease ? set(chosen()) : (gesture = Symbol())));
  model.subscribe(() => {
    const distances = stops?.map((stop) => Math.abs(stop - get()));
    input.valueAsNumber = distances?.indexOf(Math.min(...distances)) ?? get();
    show(get());
  });
}

/** @type {(code: string, text: string, range: Range) => string} */
function describeRefusal(code, text, { min, max, unit, whole }) {
  const cause = translate(code === "too-long" ? "not-a-number" : code, {
    text: shortened(text),
    inUnit: unit ? translate("inUnit", { unit }) : "",
  });
  if (code === "ambiguous-number") return cause;
  const limits = { min, max: unit ? `${max}\u00a0${unit}` : max };
  const allowed = translate(whole ? "wholeRange" : "range", limits);
  if (!text) return allowed;
  const isLength = code === "out-of-range" && (unit === "m" || unit === "mm");
  return [cause, allowed, ...(isLength ? [translate("otherUnit")] : [])].join(" ");
}

let notes = 0;

/**
 * A text input for a number, with or without a unit: a number input would refuse a decimal comma
 * without a word. Text that is refused changes nothing, and stays, with the reason in a note after
 * the input's label.
 * @param {Model} model
 * @param {Control} control
 * @param {{ get: () => number | undefined, set: (value: number) => void }} access Blank while undefined.
 * @param {Range | (() => Range)} range
 * @returns {() => boolean} Takes what is typed now, and tells whether it was allowed.
 */
export function bindNumber(model, control, { get, set }, range) {
  const input = inputOf(control);
  const id = `${input.id || `number${(notes += 1)}`}-problem`;
  const note = make("p", { id, class: "problem", role: "alert" });
  (input.closest("label") ?? input).after(note);
  input.setAttribute("aria-describedby", id);
  /** @type {(() => string) | undefined} */
  let problem;
  /** @type {number | undefined} */
  let shown;

  function show() {
    if (get() !== shown) {
      shown = get();
      input.value = shown === undefined ? "" : String(Number(shown.toPrecision(DIGITS)));
      problem = undefined;
    }
    input.setAttribute("aria-invalid", String(Boolean(problem)));
    setText(note, problem?.() ?? "");
  }

  function take() {
    const [text, allowed] = [input.value.trim(), typeof range === "function" ? range() : range];
    let value;
    try {
      value = parseNumber(text, allowed);
    } catch (error) {
      problem = () => describeRefusal(Reflect.get(Object(error), "code"), text, allowed);
    }
    if (value !== undefined) {
      shown = undefined;
      set(value);
    }
    show();
    return !problem;
  }

  input.addEventListener("change", take);
  model.subscribe(show);
  return take;
}

/**
 * Buttons that open a file input's chooser.
 * @type {(buttons: Control[], control: Control, take: (files: File[]) => void) => void}
 */
export function bindFiles(buttons, control, take) {
  const input = inputOf(control);
  for (const button of buttons) inputOf(button).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or the same file could not be chosen twice.
    if (files.length > 0) take(files);
  });
}
