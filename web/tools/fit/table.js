// A log's bytes as a table of numbers, however it was saved. Papa Parse splits the lines.
import { decodeText } from "furiko/text";
import Papa from "papaparse";
import { refusal } from "../../engine/checks.js";
import {
  cellReader,
  hasDecimalComma,
  isClock,
  isNumeric,
  isPlainNumber,
  unitOfCells,
} from "./cells.js";
import { fault } from "./reasons.js";
import { unitIn, unitNamed } from "./units.js";

/** @import { LogFile } from "./types.js" */
/** @import { Unit } from "./units.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {number} index
 * @property {Unit | undefined} unit As its header or its cells state it.
 * @property {boolean} isClock
 * @property {(cell: string) => number} read
 * @property {number[]} head Its first values.
 */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {Uint8Array} bytes
 * @property {string} delimiter
 * @property {number} firstRow The first row of numbers, counted from 0.
 * @property {number} width Cells up to the last number of a row.
 * @property {number} rows About that many hold numbers.
 * @property {Column[]} columns Those that hold digits.
 */

/** Of all the logs of one fit together. An hour at 1 kHz is 3.6 million rows. */
export const LOG_LIMITS = Object.freeze({ logs: 32, rows: 5e6, bytes: 500e6 });

const HEAD_BYTES = 1 << 17;
const SLICE_CHARACTERS = 1 << 19;
const DELIMITERS = ["\t", ";", ",", "|", " "];
/** After a number. */
const SPACE_AND_WORD = / (?=[\p{L}°%])(?<=(?:^|\s)[-+−]?[\d.,]+ )(\S+)/gu;

/** @type {(name: string, bytes: Uint8Array) => string} */
function textOf(name, bytes) {
  const text = decodeText(bytes);
  // One zero byte makes any file pass for UTF-16, in which its digits are lost.
  if (bytes.includes(0) && !/\d\d/.test(text)) throw fault("log-not-text", { log: name });
  return text;
}

/** @type {(text: string, delimiter: string) => string[][]} */
function split(text, delimiter) {
  if (delimiter !== " ") {
    // Papa Parse takes one kind of line end for the whole text.
    return /** @type {string[][]} */ (
      Papa.parse(text.replace(/\r\n?/g, "\n"), { delimiter, newline: "\n" }).data
    );
  }
  // Columns that are lined up with spaces. A unit stays with its number, or in brackets with its name.
  return split(
    text
      .replace(/^[ \t]*(?:[#%][ \t]+)?/gm, "")
      .replace(SPACE_AND_WORD, (both, word) => (unitNamed(word) ? word : both))
      .replace(/[ \t]+(?![ \t([])/g, "\t"),
    "\t",
  );
}

/** @param {string[]} row */
const numbersIn = (row) => row.filter(isNumeric).length;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The delimiter that leaves most numbers and least else. @param {string} text */
function bestSplit(text) {
  const splits = DELIMITERS.map((delimiter) => {
    const rows = split(text, delimiter);
    const score = rows.slice(-200).reduce((sum, row) => {
      const count = numbersIn(row);
      return sum + (count > 1 ? count ** 2 / row.length : 0);
    }, 0);
    return { delimiter, rows, score };
  });
  return splits.reduce((best, next) => (next.score > 1.01 * best.score ? next : best));
}

/**
 * The names and the units over the numbers: a header, perhaps with a row of units under it.
 * @param {string[][]} above
 * @param {number} width
 */
function headerIn(above, width) {
  const [last = [], before] = above
    .map((row) => row.map((cell, i) => (i ? cell : cell.replace(/^\s*(#|%\s|\/\/)/, "")).trim()))
    .filter((row) => row.length >= width && row.filter((cell) => /\p{L}|°/u.test(cell)).length > 1)
    .filter((row) => 2 * row.filter(isPlainNumber).length < width)
    .reverse();
  const units = last.map((cell) => unitNamed(cell.replace(/^[([]|[)\]]$/g, "")));
  const areUnits =
    before &&
    2 * units.filter(Boolean).length > last.filter((cell) => /\p{L}|°/u.test(cell)).length;
  return areUnits ? { names: before, units } : { names: last, units: [] };
}

/** @type {(bytes: Uint8Array, most: number) => number} It stops counting past `most`. */
function countLines(bytes, most) {
  let lines = 0;
  for (const end of [10, 13]) {
    for (let at = -1; lines <= most && (at = bytes.indexOf(end, at + 1)) >= 0;) {
      // CR LF is one end, in UTF-16 too.
      if (end === 10 || (bytes[at + 1] || bytes[at + 2]) !== 10) lines += 1;
    }
  }
  return lines;
}

/** @type {(name: string, bytes: Uint8Array, lines: number) => Table} */
function tableOf(name, bytes, lines) {
  const cut = bytes.length > HEAD_BYTES ? bytes.lastIndexOf(10, HEAD_BYTES) : bytes.length;
  const head = textOf(name, bytes.subarray(0, cut > 0 ? cut : HEAD_BYTES));
  const { delimiter, rows } = bestSplit(head);
  const counts = rows.map(numbersIn);
  const usual = counts.filter((count) => count > 1);
  const least = Math.max(2, 0.6 * median(usual));
  // A row of settings above the header starts with its label, where the others have a number.
  const leads = rows.map((row) => row.findIndex(isNumeric));
  const lead = median(leads.filter((_, i) => counts[i] >= least));
  const firstRow = counts.findIndex(
    (count, i) =>
      count >= least &&
      leads[i] <= lead &&
      counts.slice(i + 1, i + 7).filter((next) => next >= least).length > 2,
  );
  if (firstRow < 0)
    throw fault(usual.length > 0 ? "log-too-short" : "log-no-numbers", { log: name });

  const body = rows.slice(firstRow).filter((row) => numbersIn(row) > 1);
  const widths = body.map((row) => row.findLastIndex(isNumeric) + 1).sort((a, b) => a - b);
  const width = widths[Math.floor(0.95 * widths.length)];
  const header = headerIn(rows.slice(0, firstRow), width);
  const usualComma = hasDecimalComma(body.flat()) ?? delimiter === ";";
  /** @type {Column[]} */
  const columns = [];
  for (let index = 0; index < Math.max(width, header.names.length); index++) {
    const cells = body.map((row) => row[index] ?? "");
    // A named column of unreadable numbers stays, so that its refusal can show a cell.
    if (!cells.some(header.names[index] ? (cell) => /\p{Nd}/u.test(cell) : isNumeric)) continue;
    const title = header.names[index] || `column ${index + 1}`;
    const name = columns.some((other) => other.name === title) ? `${title} #${index + 1}` : title;
    const suffix = unitOfCells(cells);
    const [stated, carried] = [header.units[index] ?? unitIn(title), unitNamed(suffix)];
    const style = {
      isClock: 2 * cells.filter(isClock).length > cells.filter(isNumeric).length,
      hasComma: hasDecimalComma(cells) ?? usualComma,
      suffix: stated && carried && stated.name !== carried.name ? "" : suffix,
    };
    const read = cellReader(style);
    const unit = style.isClock ? unitNamed("s") : (stated ?? carried);
    columns.push({ name, index, unit, isClock: style.isClock, read, head: cells.map(read) });
  }
  return { name, bytes, delimiter, firstRow, width, rows: lines - firstRow, columns };
}

/**
 * Reads only the start of each log.
 * @param {LogFile[]} logs
 * @returns {Table[]}
 */
export function openTables(logs) {
  if (!Array.isArray(logs) || logs.length < 1 || logs.length > LOG_LIMITS.logs) {
    throw refusal("The logs", logs, `a list of the bytes of 1 to ${LOG_LIMITS.logs} files`);
  }
  const room = { ...LOG_LIMITS };
  return logs.map((log, i) => {
    const { name = logs.length > 1 ? `Log ${i + 1}` : "The log", bytes: given = log } = Object(log);
    if (!(given instanceof Uint8Array || given instanceof ArrayBuffer)) {
      throw refusal(`logs[${i}]`, given, "a file's bytes, as a Uint8Array or an ArrayBuffer");
    }
    const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
    room.bytes -= bytes.length;
    const lines = room.bytes < 0 ? Infinity : countLines(bytes, room.rows);
    room.rows -= lines;
    if (room.rows >= 0) return tableOf(name, bytes, lines);
    const most = `${LOG_LIMITS.rows / 1e6} million rows and ${LOG_LIMITS.bytes / 1e6} MB`;
    throw fault("log-too-large", { log: name, most });
  });
}

/**
 * Every row of numbers, a slice of the file at a time.
 * @param {Table} table
 * @returns {Generator<{ rows: string[][], share: number }>}
 */
export function* slicesOf({ name, bytes, delimiter, firstRow, width }) {
  const text = textOf(name, bytes);
  const lineEnd = text.includes("\n") ? "\n" : "\r";
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf(lineEnd, start + SLICE_CHARACTERS) + 1 || text.length;
    const rows = split(text.slice(start, end), delimiter).slice(start === 0 ? firstRow : 0);
    // Nothing follows a slice's last line end, and a logger that was stopped may have cut its line short.
    if (/** @type {string[]} */ (rows.at(-1))?.length < width) rows.pop();
    yield { rows, share: end / text.length };
  }
}
