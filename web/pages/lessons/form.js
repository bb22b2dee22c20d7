// The settings form, as a template of a lesson's fields.
import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import { checkboxField, numberField, selectField, sliderField } from "../common/fields.js";
import { redraw } from "../common/view.js";
import { FIVE_METHODS, MOST_METHODS } from "./fields.js";
import { withUnit } from "./words/numbers.js";

/** @import { Range } from "../common/checked-fields.js" */
/** @import { Translate } from "../common/i18n.js" */
/** @import { Field, Method, Settings } from "./fields.js" */

/**
 * @typedef {{ name: string, label: string, value: any, onChange: (value: any) => void, hideLabel?: boolean }} Binding
 * @typedef {(field: Field, binding: Binding, translate: Translate) => unknown} Control
 */

/** @type {Control} */
function number(field, binding) {
  const range = /** @type {Range} */ (field);
  // A phone's decimal keypad has no minus sign and no "e".
  const inputMode = range.min === 0 || range.min >= 1e-4 ? "decimal" : undefined;
  return numberField({ ...binding, range, inputMode });
}

/** @type {(field: Pick<Field, "choices" | "nameOf">, binding: Binding, translate: Translate) => unknown} */
function choice({ choices = [], nameOf }, binding, translate) {
  const labelOf = (/** @type {string} */ value) => nameOf?.(value) ?? translate(`name.${value}`);
  return selectField({
    ...binding,
    options: choices.map((value) => ({ value, label: labelOf(value) })),
  });
}

/** @type {Control} */
function slider({ stops, unit = "", zero }, binding, translate) {
  const format = (/** @type {number} */ value) =>
    zero && !value ? translate(zero) : withUnit(value, unit);
  return sliderField({ ...binding, stops, format, onRelease: true });
}

/** @type {Control} */
function methods({ step }, { name, label, value, onChange }, translate) {
  /** @type {Method[]} */
  const list = value;
  /** @param {Method[]} next */
  const relist = (next) => async (/** @type {Event} */ event) => {
    const group = /** @type {Element} */ (event.target).closest("fieldset");
    onChange(next);
    await redraw();
    [...(group?.querySelectorAll("select") ?? [])].at(-1)?.focus();
  };

  /** @type {(method: Method, index: number) => unknown} */
  function row(method, index) {
    /** @type {(key: keyof Method) => Binding} */
    const bind = (key) => ({
      name: `${name}.${index}.${key}`,
      label: translate(`field.${key}`),
      hideLabel: true,
      value: method[key],
      onChange: (edit) => onChange(list.with(index, { ...method, [key]: edit })),
    });
    return html`<div class="method">
      ${choice({ choices: FIVE_METHODS }, bind("integrator"), translate)}
      ${number(/** @type {Field} */ (step), bind("timeStep"), translate)}
      <button
        class="quiet"
        aria-label=${translate("removeMethod")}
        ?disabled=${list.length === 1}
        @click=${relist(list.toSpliced(index, 1))}
      >
        ×
      </button>
    </div>`;
  }

  const unused = FIVE_METHODS.find((one) => list.every(({ integrator }) => integrator !== one));
  const added = { integrator: unused ?? "euler", timeStep: list[0].timeStep };
  return html`<fieldset class="methods">
    <legend>${label}</legend>
    ${keyed(list.length, list.map(row))}
    <button ?disabled=${list.length >= MOST_METHODS} @click=${relist([...list, added])}>
      ${translate("addMethod")}
    </button>
  </fieldset>`;
}

/** @type {Record<Field["kind"], Control>} */
const CONTROLS = {
  number,
  choice,
  slider,
  methods,
  switch: (_, binding) => checkboxField(binding),
};

/**
 * @param {Field[]} fields
 * @param {Settings} settings
 * @param {Translate} translate
 * @param {(changes: Settings) => void} onChange A refused value changes nothing.
 */
export function settingsForm(fields, settings, translate, onChange) {
  /** @param {Field} field */
  function control(field) {
    const { name, kind } = field;
    const label = translate(`field.${name}`);
    const edit = (/** @type {unknown} */ value) => onChange({ [name]: value });
    return CONTROLS[kind](field, { name, label, value: settings[name], onChange: edit }, translate);
  }
  const shown = fields.filter(({ applies }) => applies?.(settings) !== false);
  return html`<div class="fields">${repeat(shown, ({ name }) => name, control)}</div>`;
}
