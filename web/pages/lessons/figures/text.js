// The figures that are text: legends, tables and readouts.
import { html } from "lit-html";

/** @import { Series } from "./plot-marks.js" */

/** @param {Series} series */
const swatch = ({ colour, look = "line" }) =>
  html`<i
    class="swatch ${look}"
    aria-hidden="true"
    .style=${`color: var(--${typeof colour === "number" ? `series${colour}` : colour})`}
  ></i>`;

/** @param {Series[]} keys */
export const legend = (keys) =>
  html`<ul class="legend">
    ${keys.map((key) => html`<li>${swatch(key)}${key.name}</li>`)}
  </ul>`;

/**
 * It scrolls where it is too wide, so a keyboard must be able to reach it.
 * @param {string} label
 * @param {string[]} headings
 * @param {unknown[]} rows Templates.
 */
export const table = (label, headings, rows) =>
  html`<div class="table" tabindex="0" role="group" aria-label=${label}>
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;

/** @type {(cells: string[], colour: number) => unknown} A row that begins with a series' name. */
export const seriesRow = ([name, ...cells], colour) =>
  html`<tr>
    <th scope="row">${swatch({ colour })}${name}</th>
    ${cells.map((cell) => html`<td>${cell}</td>`)}
  </tr>`;

/** @param {[name: string, value: string][]} figures */
export const readouts = (figures) =>
  html`<dl class="readouts">
    ${figures.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
