// Fields whose text can be refused. Refused text changes nothing, and stays with its reason until
// it is mended, the field gets another value, or the field leaves the page.
import { parseNumber } from "furiko/engine";
import { html } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { ifDefined } from "lit-html/directives/if-defined.js";
import { live } from "lit-html/directives/live.js";
import { translator } from "./i18n.js";
import { shortened } from "./text.js";
import { redraw } from "./view.js";

/** @typedef {{ min: number, max: number, unit?: string, whole?: boolean }} Range */

/**
 * @typedef {object} Checked
 * @property {string} name Tells it from the form's other fields, in any language.
 * @property {string} label
 * @property {string} value
 * @property {(text: string) => string | undefined} check Why the text is refused, if it is.
 * @property {(text: string) => void} onChange Gets allowed text, on Enter or on leaving the field.
 * @property {boolean} [disabled]
 * @property {boolean} [hideLabel]
 * @property {string} [placeholder]
 * @property {string} [inputMode]
 */

/** @typedef {{ name: string, label: string, reason: string, input: HTMLInputElement }} Refusal */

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

/** @type {Map<CheckedField, Refusal>} */
const refused = new Map();
let fieldCount = 0;

/**
 * The fields that hold refused text, hidden ones too. A template may ask: when the answer changes,
 * the views are drawn again.
 * @param {Node} [root]
 */
export const refusals = (root = document) =>
  [...refused.values()].filter(({ input }) => root.contains(input));

class CheckedField extends AsyncDirective {
  #noteId = `problem-${(fieldCount += 1)}`;
  /** Typed over the value of that name, and not yet taken. @type {string | undefined} */
  #typed;
  /** The text that was last checked. */
  #entered = "";
  #name = "";
  #value = "";

  /** @param {Checked} field */
  render(field) {
    const { name, label, value, check } = field;
    if (name !== this.#name || value !== this.#value) this.#forget();
    [this.#name, this.#value] = [name, value];
    const refusal = refused.get(this);
    // The reason follows the language. A range that has grown leaves it until the next edit.
    if (refusal) refusal.label = label;
    if (refusal) refusal.reason = check(this.#entered) ?? refusal.reason;

    /** @param {Event} event */
    const type = ({ target }) => (this.#typed = /** @type {HTMLInputElement} */ (target).value);
    /** @param {Event} event */
    const enter = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const text = (this.#entered = type(event).trim());
      const reason = check(text);
      redraw();
      if (reason) return void refused.set(this, { name, label, reason, input });
      this.#forget();
      field.onChange(text);
    };
    return html`<div class="checked">
      <label class="field">
        <span class=${field.hideLabel ? "visually-hidden" : ""}>${label}</span>
        <input
          type="text"
          name=${name}
          size=${Math.max(6, value.length)}
          autocomplete="off"
          spellcheck="false"
          inputmode=${ifDefined(field.inputMode)}
          placeholder=${ifDefined(field.placeholder)}
          aria-invalid=${Boolean(refusal)}
          aria-describedby=${this.#noteId}
          .value=${live(this.#typed ?? value)}
          ?disabled=${field.disabled}
          @input=${type}
          @change=${enter}
        />
      </label>
      <p id=${this.#noteId} class="problem" role="alert">${refusal?.reason}</p>
    </div>`;
  }

  disconnected() {
    this.#forget();
  }

  #forget() {
    this.#typed = undefined;
    if (refused.delete(this)) redraw();
  }
}

export const checkedField = directive(CheckedField);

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

/**
 * A number of up to nine digits was typed by someone, and is shown whole. A longer one was computed.
 * @param {number} value
 */
function formatNumber(value) {
  const rounded = (/** @type {number} */ digits) => Number(value.toPrecision(digits));
  const shown = rounded(9) === rounded(14) ? rounded(9) : rounded(5);
  const size = Math.abs(shown);
  // A narrow box would cut a long row of zeros short, and show another number.
  return (size > 0 && size < 1e-4) || size >= 1e7 ? shown.toExponential() : String(shown);
}

/**
 * A text input for a number, since a number input would refuse a decimal comma without a word.
 * The label gains the range's unit. An undefined value shows as a blank.
 * @param {Omit<Checked, "value" | "check" | "onChange"> &
 *   { value: number | undefined, range: Range, onChange: (value: number) => void }} field
 */
export function numberField({ label, value, range, onChange, ...field }) {
  const { min, max, unit, whole } = range;
  const read = (/** @type {string} */ text) => parseNumber(text, { min, max, unit, whole });
  return checkedField({
    ...field,
    label: unit ? `${label} (${unit})` : label,
    value: value === undefined ? "" : formatNumber(value),
    check(text) {
      try {
        read(text);
      } catch (error) {
        return describeRefusal(Reflect.get(Object(error), "code"), text, range);
      }
    },
    onChange: (text) => onChange(read(text)),
  });
}
