// Form fields as templates. Each shows the value that it is given, and reports an edit.
import { html } from "lit-html";
import { Directive, directive } from "lit-html/directive.js";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { live } from "lit-html/directives/live.js";
import { redraw } from "./view.js";

export { checkedField, numberField, refusals } from "./checked-fields.js";

/**
 * What every field takes.
 * @template T
 * @typedef {object} Field
 * @property {string} name Tells it from the form's other fields, in any language.
 * @property {string} label
 * @property {T} value
 * @property {(value: T, gesture?: unknown) => void} onChange Edits in a row with the same `gesture`
 *   are one spell of typing or dragging.
 * @property {boolean} [disabled]
 * @property {boolean} [hideLabel] From the eye, but not from a screen reader.
 */

/**
 * @template {string} T
 * @typedef {{ value: T, label: string, disabled?: boolean }} Option
 */

/** @param {Event} event */
const inputOf = ({ target }) => /** @type {HTMLInputElement} */ (target);

/** @param {{ label: string, hideLabel?: boolean }} field */
const caption = ({ label, hideLabel }) =>
  html`<span class=${hideLabel ? "visually-hidden" : ""}>${label}</span>`;

/** The spell of editing that is going on. An input's `change` ends it. */
let gesture = Symbol();
const endGesture = () => (gesture = Symbol());

/**
 * Redraws even if the page takes no notice, so that the field goes back to the page's value.
 * @type {<T>(field: Field<T>, value: T, gesture?: symbol) => void}
 */
function report({ onChange }, value, gesture) {
  onChange(value, gesture);
  redraw();
}

/**
 * @template {string} T
 * @param {Field<T> & { options: Option<T>[] }} field
 */
export function selectField(field) {
  // Not `live`: Firefox selects options while its menu is open, and a redraw would undo that.
  /** @param {Event} event */
  function choose(event) {
    const chosen = /** @type {T} */ (inputOf(event).value);
    inputOf(event).value = field.value;
    report(field, chosen);
  }
  /** @param {Option<T>} option */
  const item = ({ value, label, disabled }) =>
    html`<option value=${value} .selected=${value === field.value} ?disabled=${disabled}>
      ${label}
    </option>`;
  return html`<label class="field">
    ${caption(field)}
    <select autocomplete="off" name=${field.name} ?disabled=${field.disabled} @change=${choose}>
      ${field.options.map(item)}
    </select>
  </label>`;
}

/**
 * Radio buttons in a row. Only screen readers get the label.
 * @template {string} T
 * @param {Field<T> & { options: Option<T>[] }} field
 */
export function segmentsField(field) {
  /** @param {Option<T>} option */
  const segment = ({ value, label, disabled }) =>
    html`<label>
      <input
        type="radio"
        autocomplete="off"
        name=${field.name}
        value=${value}
        .checked=${live(value === field.value)}
        ?disabled=${disabled}
        @change=${() => report(field, value)}
      /><span>${label}</span>
    </label>`;
  return html`<fieldset class="segments" aria-label=${field.label} ?disabled=${field.disabled}>
    ${field.options.map(segment)}
  </fieldset>`;
}

/** @param {Field<boolean>} field */
export const checkboxField = (field) =>
  html`<label class="check">
    <input
      type="checkbox"
      autocomplete="off"
      name=${field.name}
      .checked=${live(field.value)}
      ?disabled=${field.disabled}
      @change=${(/** @type {Event} */ event) => report(field, inputOf(event).checked)}
    />${caption(field)}
  </label>`;

/**
 * Any text, or a colour, reported at each keystroke.
 * @param {Field<string> & { type?: "text" | "color", placeholder?: string, maxLength?: number }} field
 */
export const textField = (field) =>
  html`<label class="field">
    ${caption(field)}
    <input
      type=${field.type ?? "text"}
      name=${field.name}
      placeholder=${ifDefined(field.placeholder)}
      maxlength=${ifDefined(field.maxLength)}
      .value=${live(field.value)}
      ?disabled=${field.disabled}
      @input=${(/** @type {Event} */ event) => report(field, inputOf(event).value, gesture)}
      @change=${endGesture}
    />
  </label>`;

/**
 * @typedef {object} Slider
 * @property {(value: number) => string} format
 * @property {number} [min]
 * @property {number} [max]
 * @property {number[]} [stops] Its values from left to right, in place of the whole numbers from
 *   `min` to `max`.
 * @property {boolean} [onRelease] Whether it reports only when it is let go.
 */

class SliderField extends Directive {
  /** Where the hand holds a slider that reports on release. @type {number | undefined} */
  #held;

  /** @param {Field<number> & Slider} field */
  render(field) {
    const { stops, onRelease, min = 0, max = stops ? stops.length - 1 : 100 } = field;
    const value = this.#held ?? field.value;
    const distances = stops?.map((stop) => Math.abs(stop - value));
    const position = distances?.indexOf(Math.min(...distances)) ?? Math.round(value);
    const valueAt = (/** @type {Event} */ event) =>
      stops?.[inputOf(event).valueAsNumber] ?? inputOf(event).valueAsNumber;

    /** @param {number} [held] */
    const hold = (held) => {
      this.#held = held;
      redraw();
    };
    const move = (/** @type {Event} */ event) =>
      onRelease ? hold(valueAt(event)) : report(field, valueAt(event), gesture);
    const release = (/** @type {Event} */ event) => {
      hold();
      endGesture();
      if (onRelease) report(field, valueAt(event));
    };
    return html`<label class="field slider">
      ${caption(field)}
      <input
        type="range"
        autocomplete="off"
        name=${field.name}
        min=${min}
        max=${max}
        .valueAsNumber=${live(position)}
        aria-valuetext=${field.format(value)}
        ?disabled=${field.disabled}
        @input=${move}
        @change=${release}
        @blur=${() => hold()}
      />
      <b aria-hidden="true">${field.format(value)}</b>
    </label>`;
  }
}

export const sliderField = directive(SliderField);

/**
 * A button that opens the file chooser.
 * @param {object} button
 * @param {string} button.label
 * @param {(files: File[]) => void} button.onFiles
 * @param {string} [button.accept]
 * @param {boolean} [button.multiple]
 * @param {boolean} [button.folder] Whether it chooses a whole folder.
 * @param {string} [button.look] The button's class, such as "primary".
 */
export function fileButton({ label, onFiles, accept, multiple, folder, look }) {
  const open = (/** @type {Event} */ event) =>
    /** @type {HTMLElement} */ (inputOf(event).nextElementSibling).click();
  /** @param {Event} event */
  function take(event) {
    const files = [...(inputOf(event).files ?? [])];
    inputOf(event).value = ""; // Or the same file could not be chosen twice.
    if (files.length > 0) onFiles(files);
  }
  return html`<button type="button" class=${ifDefined(look)} @click=${open}>${label}</button>
    <input
      type="file"
      hidden
      accept=${ifDefined(accept)}
      ?multiple=${multiple}
      ?webkitdirectory=${folder}
      @change=${take}
    />`;
}
