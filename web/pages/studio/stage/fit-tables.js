// A fit's figures. Names of bodies, joints and columns are the user's own.
import { html, nothing } from "lit-html";
import { shortened } from "../../common/text.js";
import { translate } from "../messages/index.js";
import { hint } from "../panels/parts.js";

/** @import { FitReport } from "furiko/fit" */

/** @param {number} value */
const brief = (value) =>
  Number.isFinite(value) ? String(Number(value.toPrecision(value < 100 ? 2 : 3))) : "–";

/**
 * It scrolls where it is too wide, so a keyboard must be able to reach it.
 * @param {string} key Of its name. Its headings' are "KEY.COLUMN".
 * @param {string[]} columns
 * @param {{ cells: unknown[], look?: string }[]} rows
 */
const table = (key, columns, rows) =>
  html`<div class="table" tabindex="0" role="group" aria-label=${translate(key)}>
    <table>
      <thead>
        <tr>
          ${columns.map((name) => html`<th scope="col">${translate(`${key}.${name}`)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ({ cells: [name, ...cells], look }) =>
            html`<tr class=${look ?? nothing}>
              <th scope="row">${name}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** @param {FitReport} report */
export function errorTable({ errors, window }) {
  const rows = errors.map(({ joint, unit, before, after, motion }) => {
    const figure = (/** @type {number} */ value) =>
      `${brief(value)}${unit === "°" ? "" : "\u00a0"}${unit}`;
    const cells = [figure(before), html`<b>${figure(after)}</b>`, figure(motion)];
    return { cells: [shortened(joint), ...cells] };
  });
  return html`${table("errors", ["joint", "before", "after", "motion"], rows)}
  ${hint("errors.hint", { seconds: brief(window) })}`;
}

/** @type {(report: FitReport, library: typeof import("furiko/fit")) => unknown} */
export function numberTable({ numbers }, { describeNumber }) {
  const rows = numbers.map((row) => {
    const { guess, value, uncertainty, unit } = describeNumber(row);
    const quantity = translate(`quantity.${row.quantity}`, { axis: row.axis ?? "" });
    const name = html`${row.part ? `${shortened(row.part)}: ` : ""}${quantity}
      <span class="hint">${unit && `(${unit})`}</span>`;
    const fitted = html`<span>${value}</span> <span>± ${uncertainty}</span>`;
    return {
      cells: [name, guess, fitted, translate(`shown.${row.shown}`)],
      look: row.shown === "no" ? "muted" : undefined,
    };
  });
  return html`<h3 class="ruled">${translate("numbers")}</h3>
    ${hint("numbers.hint")} ${table("numbers", ["name", "guess", "value", "shown"], rows)}`;
}

/** @param {FitReport} report */
export function readingTable({ readings }) {
  const rows = readings.map(({ role, joint, column, unit, scale, zeros, absolute, wraps }) => {
    const zero = [...new Set(zeros.map((value) => Number(value.toPrecision(4))))].join(", ");
    const traits = [
      unit === "counts"
        ? translate("readings.counts", { size: Math.abs(scale).toPrecision(4) })
        : unit,
      scale < 0 && translate("readings.reversed"),
      role !== "time" && zero !== "0" && translate("readings.zero", { zero }),
      absolute && translate("readings.absolute"),
      wraps && translate("readings.wraps"),
    ];
    const use = translate(`log.column.${role}`, { name: shortened(joint ?? "") });
    return { cells: [shortened(column), use, traits.filter(Boolean).join("; ")] };
  });
  return html`<h3 class="ruled">${translate("readings")}</h3>
    ${table("readings", ["column", "use", "how"], rows)}`;
}
