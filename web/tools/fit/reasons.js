// Every sentence that the fit says, by its code. A page in another language needs only the values.

/** @import { Reason, Values } from "./types.js" */

/** @param {string[]} names */
const listed = (names) => names.map((name) => `"${name}"`).join(", ");

/** @type {Record<string, (values: any) => string>} */
const SENTENCES = {
  // Errors
  "log-too-large": ({ log, most }) => `${log} is too large. The logs together may have ${most}.`,
  "log-no-numbers": ({ log }) =>
    `${log} holds no table of numbers. Save it as CSV, with a column for the time and for each joint, and no labels in the cells.`,
  "log-not-text": ({ log }) =>
    `${log} holds NUL characters, so it is binary or damaged. Save it as CSV, or delete them.`,
  "log-too-short": ({ log }) => `${log} is too short to fit. Log several swings at least.`,
  "column-missing": ({ log, column, choices }) =>
    `${log} has no column of numbers named "${column}". It has ${listed(choices)}.`,
  "cell-unreadable": ({ log, column, line, cell }) =>
    `In ${log}, many cells of "${column}" cannot be read, such as "${cell}" on line ${line}. ` +
    "Write plain numbers, or the same unit in the header and in every cell.",
  "column-twice": ({ column }) => `The column "${column}" is given for two things.`,
  "column-unit": ({ column, unit, needed }) =>
    `The column "${column}" is in ${unit}, but ${needed} is needed there.`,
  "units-differ": ({ log, column, unit }) =>
    `In ${log}, "${column}" is not in ${unit}, as it is in an earlier log. Give every log the same units.`,
  "columns-unclear": ({ texts }) => texts.join(" "),
  "time-not-rising": ({ log, column, line }) =>
    `In ${log}, the time in "${column}" does not rise on line ${line}. ` +
    "Check that this column is the time, and save each run as a file of its own.",
  "no-motion": () => "The rig hardly moves in the logs. Log several swings at least.",

  // Why a fit is not good
  unexplained: ({ joint, percent }) =>
    `The prediction of "${joint}" is off by ${percent} % of its motion.`,
  "no-input": ({ joint }) =>
    `No column was given for the motor at "${joint}". If it was on, name its column.`,
  "unused-columns": ({ columns }) =>
    `The log also has ${listed(columns)}. The machine may have more joints than the rig file.`,
  "columns-by-order": ({ columns }) =>
    `The headers do not say which column is which, so ${listed(columns)} were taken in the rig's order.`,
  stretch: ({ log, from, to }) =>
    `Much of the error is in a few places, such as from ${from} to ${to} s of ${log}. ` +
    "A hand, a knock or an end stop may have acted there.",
  "far-from-guess": ({ part, quantity }) =>
    `The ${quantity} of "${part}" ended far from the guess. Check the guess and the columns' units.`,
  "reading-unsure": ({ column }) =>
    `Another sign, zero or unit of "${column}" fits about as well. Log larger swings, ` +
    "or put the unit in the header.",
  "unit-unsure": ({ column }) =>
    `The log does not show how large one unit of "${column}" is. Convert it, and put the unit in the header.`,
  noisy: ({ column }) => `"${column}" moves little more than its own noise. Log larger motions.`,
  sparse: ({ rate }) => `At ${rate} rows a second, the log is too coarse for this rig's swings.`,
  "other-mechanism": () =>
    "Check which column is which, and the rig file's axes and distances, which are not fitted. " +
    "Play, sticking, a flexing part or a motor with a control loop of its own also cause this.",

  // Notes
  "rows-flawed": ({ log, count, line, column, cell }) =>
    `In ${log}, ${count === 1 ? "one row lacks" : `${count} rows lack`} a number or a rising time, and could not ` +
    `be used in full. See line ${line}, where "${column}" is ${cell ? `"${cell}"` : "empty"}.`,
  "new-spring": ({ joint }) =>
    `"${joint}" acts as if it had a spring, such as a cable, so one was added.`,
  "input-scale": ({ column }) =>
    `The unit of "${column}" is unknown, so it was fitted. The masses therefore rest on the guess.`,
  "input-offset": ({ column, zero }) => `The motor gives nothing when "${column}" is ${zero}.`,
  "input-clipped": ({ joint }) =>
    `The input at "${joint}" passes the motor's limit, and was cut at that limit.`,
  "past-limit": ({ joint }) =>
    `The motor at "${joint}" gives more than its limit in the rig file. Raise that limit.`,
  "past-range": ({ joint }) => `"${joint}" moves past its range in the rig file. Widen that range.`,
};

/** @type {(code: string, values?: Values) => Reason} */
export const reason = (code, values = {}) => ({ code, values, text: SENTENCES[code](values) });

/** @type {(code: string, values?: Values) => Error & Omit<Reason, "text">} */
export const fault = (code, values = {}) =>
  Object.assign(new Error(SENTENCES[code](values)), { code, values });
