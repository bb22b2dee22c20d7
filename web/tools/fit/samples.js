// The chosen columns of a log as arrays of numbers, with the time in seconds from its first row.
import { jointsOf } from "../../engine/rig-file.js";
import { isNumeric } from "./cells.js";
import { fault } from "./reasons.js";
import { slicesOf } from "./table.js";

/** @import { RigFile } from "../../engine/rig-file.js" */
/** @import { Column, Table } from "./table.js" */
/** @import { Columns } from "./types.js" */
/** @import { Unit } from "./units.js" */

/** @typedef {{ count: number, line: number, column: string, cell: string }} Flaws Rows that were not used in full, and the first cause. */

/**
 * @typedef {object} Samples
 * @property {Float64Array} time s
 * @property {Float64Array[]} positions In the log's own units.
 * @property {Float64Array[]} inputs Likewise; empty for a motor that was off.
 * @property {number} origin The time's first cell.
 * @property {number} tick s for one unit of the time's cells.
 * @property {Flaws} flaws
 */

const FEWEST_ROWS = 30;

/** Rows in a row whose time may be garbled, as on a serial line. More are another run. */
const MOST_GARBLED = 5;

/** The share of a column's cells that may have digits and yet be no number. */
const MOST_UNREADABLE = 0.05;

/** s. Logs have from 5 to 5000 rows a second, so one unit of time always suits and no other does. */
const SHORTEST_PERIOD = 1.9e-4;

/** s */
const DAY = 86400;

/** As cpp/fit/experiment.hpp has them. */
const [UNSTATED, ARBITRARY] = [0, -1];

/** @type {(table: Table, name: string) => Column} */
export const columnOf = (table, name) =>
  /** @type {Column} */ (table.columns.find((column) => column.name === name));

/** @type {(rig: RigFile, motor: RigFile["motors"][number]) => Unit["kind"]} */
export function kindOfInput(rig, { joint, type = "force" }) {
  const isHinge = jointsOf(rig).some(({ name, type }) => name === joint && type === "hinge");
  return type === "force" && isHinge ? "torque" : type;
}

/**
 * The size of each column's unit, as far as the headers state it.
 * @param {RigFile} rig
 * @param {Table[]} tables
 * @param {Required<Columns>} columns
 */
export function statedUnits(rig, tables, columns) {
  /** @type {(column: string | null, kind: Unit["kind"], needed: string) => number} */
  function sizeOf(column, kind, needed) {
    if (column === null) return UNSTATED;
    const units = tables.map((table) => columnOf(table, column).unit);
    const unit = units.find(Boolean);
    if (!unit) return UNSTATED;
    const other = units.findIndex((own) => own && own.name !== unit.name);
    if (other >= 0)
      throw fault("units-differ", { log: tables[other].name, column, unit: unit.name });
    if (unit.kind === kind) return unit.size;
    if (unit.kind === "rate" && needed === "a position")
      return (kind === "hinge" && unit.size) || UNSTATED;
    if (["time", "rate"].includes(unit.kind))
      throw fault("column-unit", { column, unit: unit.name, needed });
    // Such as a pulley's angle for its cart, or volts for a force: in proportion, if at all.
    return ARBITRARY;
  }
  return {
    positions: jointsOf(rig).map(({ name, type }) =>
      sizeOf(columns.joints[name], type, "a position"),
    ),
    inputs: rig.motors.map((motor) =>
      sizeOf(columns.inputs[motor.joint], kindOfInput(rig, motor), "a motor's input"),
    ),
  };
}

/** @type {(time: Float64Array, unit?: Unit) => number} */
function tickOf(time, unit) {
  if (unit?.kind === "time") return unit.size;
  const steps = time
    .subarray(1, 2000)
    .map((value, i) => value - time[i])
    .sort();
  return [1e-9, 1e-6, 1e-3].find((tick) => tick * steps[steps.length >> 1] > SHORTEST_PERIOD) ?? 1;
}

/** Of a wheel, many rigs log only the speed. @type {(time: Float64Array, rates: Float64Array) => Float64Array} */
function integral(time, rates) {
  let sum = 0;
  return rates.map(
    (rate, i) => (sum += i && ((rate + rates[i - 1]) / 2) * (time[i] - time[i - 1])),
  );
}

/**
 * A row is passed over if it lacks a position, or its time is out of order. An input that is
 * no number stays as it was.
 * @param {RigFile} rig
 * @param {Table} table
 * @param {Required<Columns>} columns
 * @param {(share: number) => Promise<void>} [pause]
 * @returns {Promise<Samples>}
 */
export async function readSamples(rig, table, columns, pause) {
  const positions = jointsOf(rig).map(({ name }) => columns.joints[name]);
  const inputs = rig.motors.map(({ joint }) => columns.inputs[joint]);
  const names = [columns.time, ...positions, ...inputs.flatMap((name) => name ?? [])];
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw fault("column-twice", { column: twice });
  const chosen = names.map((name) => columnOf(table, name));
  const arrays = chosen.map(() => new Float64Array(table.rows + 2));
  const [time] = arrays;
  const unreadable = chosen.map(() => 0);
  const flaws = { count: 0, line: 0, column: "", cell: "" };
  let [count, line, garbled] = [0, table.firstRow, 0];
  /** @type {(cells: string[], i: number) => Omit<Flaws, "count">} */
  const placeOf = (cells, i) => ({
    line,
    column: names[i],
    cell: (cells[chosen[i].index] ?? "").trim().slice(0, 40),
  });
  for (const { rows, share } of slicesOf(table)) {
    for (const cells of rows) {
      line += 1;
      let isWhole = true;
      let flawed = -1;
      for (let i = 0; i < chosen.length; i++) {
        const cell = cells[chosen[i].index] ?? "";
        const value = chosen[i].read(cell);
        if (Math.abs(value) < 1e30) {
          arrays[i][count] = value;
          continue;
        }
        if (i <= positions.length) isWhole = false;
        if (flawed < 0 && (i <= positions.length || cell.trim())) flawed = i;
        if (/\d/.test(cell) && ++unreadable[i] > MOST_GARBLED + MOST_UNREADABLE * table.rows)
          throw fault("cell-unreadable", { log: table.name, ...placeOf(cells, i) });
      }
      // A clock without a date has passed midnight.
      if (chosen[0].isClock && time[count] < time[count - 1] - DAY / 2) time[count] += DAY;
      if (isWhole && time[count] <= time[count - 1]) flawed = 0;
      // Blank lines, remarks and repeated headers are no loss.
      if (flawed >= 0 && cells.some(isNumeric) && ++flaws.count === 1)
        Object.assign(flaws, placeOf(cells, flawed));
      if (!isWhole || time[count] === time[count - 1]) continue;
      garbled = time[count] < time[count - 1] ? garbled + 1 : 0;
      if (garbled > MOST_GARBLED)
        throw fault("time-not-rising", {
          log: table.name,
          column: columns.time,
          line: line - MOST_GARBLED,
        });
      if (garbled === 0) count += 1;
      // The row before jumped ahead, and this one takes its place.
      else if (!(time[count] <= time[count - 2]))
        for (const array of arrays) array[count - 1] = array[count];
      for (const array of arrays) array[count] = array[count - 1];
    }
    await pause?.(share);
  }
  if (count < FEWEST_ROWS)
    throw fault(flaws.count > count ? "rows-flawed" : "log-too-short", {
      log: table.name,
      ...flaws,
    });

  const [seconds, ...rest] = arrays.map((array) => array.subarray(0, count));
  const [origin, tick] = [time[0], tickOf(seconds, chosen[0].unit)];
  for (let i = 0; i < count; i++) seconds[i] = (seconds[i] - origin) * tick;
  return {
    time: seconds,
    positions: rest
      .splice(0, positions.length)
      .map((cells, j) => (chosen[j + 1].unit?.kind === "rate" ? integral(seconds, cells) : cells)),
    inputs: inputs.map((name) => (name !== null && rest.shift()) || new Float64Array()),
    origin,
    tick,
    flaws,
  };
}
