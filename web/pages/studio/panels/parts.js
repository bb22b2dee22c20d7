// The small templates that the panels are made of. Each takes its words by their key.
import { html, nothing } from "lit-html";
import { translate } from "../messages/index.js";

/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Studio } from "../studio.js" */

/** @typedef {(studio: Studio) => unknown} View */
/** @typedef {(studio: Studio, solution: Solution) => unknown} PhotoView One that needs a photo. */

/**
 * @param {string} key
 * @param {() => unknown} act
 * @param {{ look?: string, disabled?: boolean }} [options] `look` is its class.
 */
export const button = (key, act, { look, disabled } = {}) =>
  html`<button type="button" class=${look ?? nothing} ?disabled=${disabled} @click=${() => act()}>
    ${translate(key)}
  </button>`;

/** @type {(key: string, values?: Record<string, string | number>) => unknown} */
export const hint = (key, values) => html`<p class="hint">${translate(key, values)}</p>`;

/** @type {(text: string, ...buttons: unknown[]) => unknown} With the ways to mend it. */
export const warning = (text, ...buttons) =>
  html`<div class="notice warning stack small">
    <p role="status">${text}</p>
    <div class="row">${buttons}</div>
  </div>`;

/**
 * A choice's options, whose words are under "PREFIX.VALUE".
 * @template {string} const T
 * @param {string} prefix
 * @param {readonly T[]} values
 */
export const optionsFor = (prefix, values) =>
  values.map((value) => ({ value, label: translate(`${prefix}.${value}`) }));

/**
 * A section that stays open or closed as the user left it.
 * @param {Store} store
 * @param {{ name: string, summary?: string, startsOpen?: boolean }} fold Without a summary, the name
 *   is the key of one.
 * @param {unknown} body
 */
export function fold(store, { name, summary = translate(name), startsOpen = false }, body) {
  /** @param {Event & { target: HTMLDetailsElement }} event */
  const remember = ({ target }) =>
    store.show({ folds: { ...store.ui.folds, [name]: target.open } });
  return html`<details ?open=${store.ui.folds[name] ?? startsOpen} @toggle=${remember}>
    <summary>${summary}</summary>
    <div class="stack small">${body}</div>
  </details>`;
}

/** @param {number} angle */
export const degrees = (angle) => `${Math.round(angle)}°`;

/** @param {number} value */
export const percent = (value) => `${Math.round(value)} %`;
