// What `furiko/fit` takes and gives. docs/fit.md is its manual. Every result is plain JSON.

/** @typedef {Uint8Array | ArrayBuffer | { name: string, bytes: Uint8Array }} LogFile A name is used in messages. */

/**
 * Which column is which, by its header. A file with no header has "column 1", "column 2" and so on.
 * @typedef {object} Columns
 * @property {string} [time]
 * @property {Record<string, string>} [joints] By the joint's name.
 * @property {Record<string, string | null>} [inputs] By the name of the motor's joint. Null is a
 *   motor that was off, and `{}` is a free swing.
 */

/** @typedef {"time" | "joint" | "input"} Role */

/** @typedef {{ role: Role, joint: string | null, choices: string[], text: string }} Question */

/** @typedef {Record<string, string | number | string[]>} Values */

/** @typedef {{ code: string, values: Values, text: string }} Reason Its text is in English. */

/**
 * How a column was read: the value in SI is `scale * (cell - zeros[log])`.
 * @typedef {object} Reading
 * @property {Role} role
 * @property {string | null} joint
 * @property {string} column
 * @property {string} unit Such as "ms", "deg" or "N". "counts" is any unit whose size was fitted.
 * @property {number} scale Negative where the column's sign is reversed.
 * @property {number[]} zeros For each log.
 * @property {boolean} absolute Whether it is an angle in the room, and not against the link before.
 * @property {boolean} wraps
 */

/**
 * A row of the table. Masses, centres and inertias are those of a joint's body together with all
 * that is fixed to it.
 * @typedef {object} FitNumber
 * @property {string} part A body's or a joint's name; empty for the lag.
 * @property {"mass" | "centre" | "inertia" | "damping" | "friction" | "armature" | "stiffness"
 *   | "springRest" | "torqueConstant" | "resistance" | "lag"} quantity
 * @property {string | null} axis
 * @property {string} unit
 * @property {number} guess
 * @property {number} value
 * @property {number} uncertainty One standard deviation.
 * @property {"yes" | "partly" | "no"} shown Whether the logs fix it. With "no" it rests on the guess.
 */

/**
 * One open-loop prediction. A value is null once its run has blown up.
 * @typedef {object} PlotWindow
 * @property {boolean} heldBack
 * @property {number[]} time s from the log's first row.
 * @property {number[]} measured
 * @property {(number | null)[]} before
 * @property {(number | null)[]} after
 */

/** @typedef {{ log: number, joint: string, unit: "°" | "mm", windows: PlotWindow[] }} Plot Of a long log, some windows only. */

/**
 * RMS over the windows that were held back.
 * @typedef {object} JointError
 * @property {string} joint
 * @property {"°" | "mm"} unit
 * @property {number} before
 * @property {number} after
 * @property {number} motion About each window's mean.
 */

/**
 * @typedef {object} FitReport
 * @property {1} version
 * @property {"good" | "fair" | "poor"} verdict
 * @property {Reason[]} reasons Why it is not good, likeliest first, and then notes.
 * @property {number} lag s by which the motors act after the logged inputs.
 * @property {number} window s for which each prediction runs open loop.
 * @property {Required<Columns>} columns
 * @property {{ name: string, rows: number, duration: number, liveliest: number[] }[]} logs
 *   `liveliest` is the stretch that `makeRecording` takes by default.
 * @property {Reading[]} readings
 * @property {JointError[]} errors
 * @property {FitNumber[]} numbers
 * @property {Plot[]} plots
 */

/** @typedef {{ stage: "reading" | "signs" | "fitting" | "checking", share: number }} FitProgress */

export {};
