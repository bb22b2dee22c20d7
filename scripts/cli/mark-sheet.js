// The CSV of `furiko mark`. Students choose their files' names and their errors' texts, so neither
// may become a formula, a number or a date in a lecturer's spreadsheet.
import { whyNot } from "furiko/challenge";

/** @import { Score } from "furiko/challenge" */

/** @typedef {{ file: string, score?: Score, unreadable?: string }} Mark */

const HEADER =
  "file,result,time (s),effort,cost,cost / planner's,planner's time (s),planner's effort,planner's cost,why";

/** Where a spreadsheet splits at semicolons or tabs, a cell may also begin after one. */
function cell(/** @type {string} */ text) {
  const inert = text.replace(/([;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** "./" keeps a name such as "=1+1.js" or "007" text, and it still names the same file. */
const asText = (/** @type {string} */ file) =>
  /^(\.{0,2}\/|[a-z]:\\|[\p{L}\p{N}_].*\.[a-z]+$)/isu.test(file) ? file : `./${file}`;

/** @param {Score} [score] */
const figuresOf = (score) => [score?.time, score?.effort, score?.cost];

/** @type {(marks: Mark[], planner: Score) => string} */
export function markSheet(marks, planner) {
  const rows = marks.map(({ file, score, unreadable = "" }) => {
    const ratio = score?.cost !== undefined && planner.cost ? score.cost / planner.cost : undefined;
    const figures = [...figuresOf(score), ratio, ...figuresOf(planner)];
    const why = score ? whyNot(score) : unreadable;
    return [cell(asText(file)), score?.result ?? "unreadable", ...figures, cell(why)].join(",");
  });
  const sheet = `${[HEADER, ...rows].join("\n")}\n`;
  // Excel reads UTF-8 only after a byte-order mark.
  return /^\p{ASCII}*$/u.test(sheet) ? sheet : `\ufeff${sheet}`;
}
