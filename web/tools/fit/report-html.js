// A fit's report as one HTML file, which loads nothing and runs no script.
import { escaped, plotSvg } from "./plot.js";
import { describeNumber, describeReading } from "./rows.js";

/** @import { FitReport, Plot } from "./types.js" */

/** CSS px of a plot on a wide screen, and on a phone. */
const WIDTHS = { wide: 760, narrow: 330 };

/** Windows in a close view. */
const CLOSE = 4;

const STYLE = `
:root { color-scheme: light dark; --ink: #1d2329; --faint: #5b6670; --line: #dde2e6; --paper: #fff;
  --after: #0b66c3; --before: #d9822b; --held: #0b66c314; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaee; --faint: #a3adb6; --line: #333b43;
  --paper: #14181c; --after: #6db3ff; --before: #c98a45; --held: #6db3ff1f; } }
body { max-width: 760px; margin: 2rem auto; padding: 0 15px; font: 16px/1.5 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); overflow-wrap: break-word; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; margin-top: 2.2rem; } h3 { font-size: 1rem; margin-bottom: 0.3rem; }
.table { overflow-x: auto; } table { border-collapse: collapse; width: 100%; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.5rem 0.3rem 0; border-bottom: 1px solid var(--line); text-align: left; }
.no, .note, summary { color: var(--faint); } summary { cursor: pointer; }
svg text { fill: var(--faint); } .held { fill: var(--held); } .grid { stroke: var(--line); }
.measured { stroke: var(--ink); stroke-width: 2.2; } .after { stroke: var(--after); stroke-width: 1.2; }
.before { stroke: var(--before); stroke-width: 1; opacity: 0.6; } path { stroke-linejoin: round; }
.key { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; font-size: 0.9rem; }
.narrow { display: none; } @media (max-width: 560px) { table { font-size: 0.8rem; } .narrow { display: block; } .wide { display: none; } }`;

const VERDICTS = {
  good: "The fitted rig explains the logs.",
  fair: "The fitted rig explains the logs only in part. Read the points below before you use it.",
  poor: "This rig does not explain the logs. Do not rely on its numbers.",
};

const KEY = [
  ["measured", "M0 6H24", "Measured"],
  ["before", "M0 6H24", "Predicted by the guess"],
  ["after", "M0 6H24", "Predicted by the fitted rig"],
  ["held", "M0 0H24V12H0Z", "Held back from the fit"],
].map(
  ([name, path, text]) =>
    `<span><svg width="24" height="12" aria-hidden="true"><path class="${name}" d="${path}"/></svg> ${text}</span>`,
);

/** @type {(heads: string[], rows: { cells: string[], kind?: string }[]) => string} */
const table = (heads, rows) =>
  `<div class="table" tabindex="0"><table><tr>${heads.map((head) => `<th>${head}</th>`).join("")}</tr>\n${rows
    .map(
      ({ cells, kind = "" }) =>
        `<tr class="${kind}">${cells.map((cell) => `<td>${escaped(cell)}</td>`).join("")}</tr>`,
    )
    .join("\n")}</table></div>`;

/** @type {(plot: Plot, span?: { from: number, to: number }) => string} */
const atEachWidth = (plot, span) =>
  Object.entries(WIDTHS)
    .map(([name, width]) => `<div class="${name}">${plotSvg(plot, { ...span, width })}</div>`)
    .join("");

/** @type {(plot: Plot, report: FitReport) => string} */
function figureOf(plot, report) {
  const title = `<h3>${escaped(`${plot.joint}, in ${report.logs[plot.log].name}`)}</h3>`;
  const { windows } = plot;
  const held = windows.findIndex(({ heldBack }) => heldBack);
  if (windows.length <= 2 * CLOSE || held < 0) return title + atEachWidth(plot);
  const from = windows[held].time[0];
  const reach = from + 1.01 * CLOSE * report.window;
  const to = windows.findLast(({ time }) => time[time.length - 1] <= reach)?.time.at(-1) ?? reach;
  return `${title}${atEachWidth(plot)}<details><summary>A closer look, from the first part that was held back</summary>${atEachWidth(plot, { from, to })}</details>`;
}

/**
 * @param {FitReport} report
 * @param {{ title?: string }} [options]
 */
export function reportHtml(report, { title = "The fit of a rig to its logs" } = {}) {
  const errors = report.errors.map(({ joint, unit, before, after, motion }) => ({
    cells: [
      joint,
      ...[before, after, motion].map((value) => `${value}${unit === "°" ? "" : " "}${unit}`),
    ],
  }));
  const numbers = report.numbers
    .map(describeNumber)
    .map(({ name, guess, value, uncertainty, unit, shown }) => ({
      cells: [`${name} (${unit})`, guess, `${value} ±\u00a0${uncertainty}`, shown],
      kind: shown,
    }));
  const readings = report.readings.map((reading) => {
    const { role, joint, column } = reading;
    const what = role === "time" ? "time" : `${joint}${role === "input" ? "'s motor" : ""}`;
    return { cells: [column, what, describeReading(reading)] };
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="furiko fit">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
<main>
<h1>${escaped(title)}</h1>
<p><strong>The fit is ${report.verdict}.</strong> ${VERDICTS[report.verdict]}</p>
${report.reasons.length > 0 ? `<ul>${report.reasons.map(({ text }) => `<li>${escaped(text)}</li>`).join("")}</ul>` : ""}
<h2>Error of prediction</h2>
<p class="note">RMS, on the parts of the logs that the fit never saw. Each prediction starts from the
measured motion, and runs open loop for ${report.window} s.</p>
${table(["Joint", "The guess", "The fitted rig", "Size of the motion"], errors)}
<h2>Measured and predicted</h2>
<p class="key">${KEY.join("")}</p>
${report.plots.map((plot) => figureOf(plot, report)).join("\n")}
<h2>Numbers</h2>
<p class="note">± is one standard deviation, if the rig file has the machine's joints and distances.
A number that the logs show only partly, or not at all, rests on the guess.</p>
${table(["Number", "Guess", "Fitted", "Shown by the logs"], numbers)}
<h2>How the columns were read</h2>
${table(["Column", "Is", "Read as"], readings)}
</main>
</html>
`;
}
