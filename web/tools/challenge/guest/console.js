// Every method of a browser's or Node's console. None of them throws, and once the log is full they
// cost next to no work, so that a leftover call never changes a mark.
import { shown } from "./shown.js";

const { Array, Map, Math, Object } = globalThis;

const PRINTING = "log info warn error debug trace dir dirxml group groupCollapsed".split(" ");
const SILENT = "clear groupEnd profile profileEnd timeStamp".split(" ");
const TABLE_ROWS = 20;

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : shown(value));

/** With %s, %d and their kin filled in. @param {any[]} values */
function lineOf([first = "", ...rest]) {
  /** @type {(placeholder: string, kind: string) => string} */
  function fill(placeholder, kind) {
    if (rest.length === 0) return placeholder;
    const value = rest.shift();
    return kind === "c" ? "" : asText(kind === "i" ? Math.trunc(value) : value);
  }
  const start = typeof first === "string" ? first.replace(/%([sdifoOc])/g, fill) : shown(first);
  return [start, ...rest.map(asText)].join(" ");
}

/**
 * @param {(line: string) => string} print Answers with an empty text once the log is full.
 * @param {{ now: number }} clock
 */
export function consoleOf(print, clock) {
  let hasRoom = true;
  /** @param {unknown[]} values */
  function log(...values) {
    if (hasRoom) hasRoom = Boolean(print(lineOf(values)));
  }
  const [counts, starts] = [new Map(), new Map()];
  /** @type {(label?: string, ...values: unknown[]) => void} */
  const timeLog = (label = "default", ...values) =>
    log(`${asText(label)}: ${clock.now - (starts.get(label) ?? 0)} ms`, ...values);

  /** @type {Record<string, (...values: any[]) => unknown>} */
  const methods = {
    ...Object.fromEntries(PRINTING.map((name) => [name, log])),
    ...Object.fromEntries(SILENT.map((name) => [name, () => {}])),
    assert: (holds, ...values) => holds || log("Assertion failed:", ...values),
    table: (rows) =>
      Array.isArray(rows)
        ? rows.slice(0, TABLE_ROWS).forEach((row, index) => log(`${index}:`, row))
        : log(rows),
    count: (label = "default") =>
      log(`${asText(label)}:`, counts.set(label, (counts.get(label) ?? 0) + 1).get(label)),
    countReset: (label = "default") => counts.delete(label),
    time: (label = "default") => starts.set(label, clock.now),
    timeLog,
    timeEnd: timeLog,
  };

  /** @type {(method: Function) => (...values: unknown[]) => void} */
  const harmless =
    (method) =>
    (...values) => {
      try {
        if (hasRoom) method(...values);
      } catch {
        log("(a value that cannot be shown)");
      }
    };
  return Object.fromEntries(Object.keys(methods).map((name) => [name, harmless(methods[name])]));
}
