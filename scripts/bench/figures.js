/**
 * @param {number[]} values
 * @param {number} fraction
 */
export const quantile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(fraction * values.length))
  ];

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** @param {() => unknown} work */
export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * In Markdown, with numbers to three figures.
 * @param {string} title
 * @param {Record<string, string | number>[]} rows
 */
export function printTable(title, rows) {
  const names = Object.keys(rows[0]);
  const text = (/** @type {string | number} */ cell) =>
    typeof cell === "number" ? String(Number(cell.toPrecision(3))) : cell;
  const lines = [names, names.map(() => "---"), ...rows.map((row) => Object.values(row).map(text))];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
