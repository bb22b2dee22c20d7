// What a student's code finds around it. This folder runs inside the interpreter, as one script.
// The host trusts nothing that it answers.
import { Clock, timeGlobals } from "./clock.js";
import { consoleOf } from "./console.js";
import { PageLoad, hostGlobals } from "./habits.js";
import { helpersFor } from "./helpers.js";
import { Linker } from "./linker.js";
import { EXIT_LINE, HOOKS } from "./names.js";
import { shown } from "./shown.js";

// The student's code may take these names for its own.
const { Array, ArrayBuffer, Error, Object, Promise, isFinite } = globalThis;
const scope = /** @type {Record<string, any>} */ (globalThis);

/**
 * Sets up the globals, and gives what the host calls.
 * @param {(line: string) => string} print Answers with an empty text once the log is full.
 * @param {(weights: string) => string} design From Q and R to K or a refusal, all as JSON.
 * @param {() => number} random
 * @param {string} json The course's facts, and the names that the code tests with `typeof`.
 */
export function furnish(print, design, random, json) {
  const { facts, probed } = JSON.parse(json);
  const motors = facts.limits.length;
  /** @type {unknown[]} */
  const unhandled = [];
  /** Takes a value that the code discards, since nobody else will hear if it is rejected. */
  function dropped(/** @type {unknown} */ value) {
    if (value instanceof Promise) value.catch((reason) => unhandled.push(reason));
  }
  function throwUnhandled() {
    if (unhandled.length > 0) throw unhandled[0];
  }
  const clock = new Clock(dropped);
  const console = consoleOf(print, clock);
  const timing = timeGlobals(clock);
  const linker = new Linker({ console, timers: timing, perf_hooks: timing });
  const { module } = linker;
  const page = new PageLoad();

  Object.assign(scope, helpersFor(facts, design), timing);
  Object.assign(scope, { console, module, exports: module.exports });
  for (const [name, value] of Object.entries(hostGlobals(console, linker, page))) {
    if (!probed.includes(name)) scope[name] = value;
  }
  Math.random = random;
  scope[EXIT_LINE] = 0;
  scope[HOOKS] = { dropped, linker };

  /** @param {any} given What `control` returned. @returns {number | number[] | string} */
  function checked(given) {
    if (motors === 1 && typeof given === "number" && given - given === 0) return given;
    const isList = Array.isArray(given) || ArrayBuffer.isView(given);
    const list = isList ? Array.from(/** @type {any} */ (given)) : [given];
    const areNumbers = list.length === motors && list.every((one) => typeof one === "number");
    if (areNumbers && list.every(isFinite)) return motors === 1 ? list[0] : list;
    return `${scope[EXIT_LINE]} ${areNumbers ? "not-finite" : "not-number"} ${shown(given)}`;
  }

  /** @type {ReturnType<Linker["findControl"]>} */
  let control;
  return {
    /** While the code loads: 1 if there was a timer to wait for. */
    skip() {
      throwUnhandled();
      return +clock.skipToTimer();
    },

    load: () => page.fire(),

    throwLoadError() {
      if (page.errors.length > 0) throw page.errors[0];
    },

    /** 1 if there is a controller. The run's time starts here. */
    find() {
      throwUnhandled();
      clock.startRun();
      control = linker.findControl();
      return +Boolean(control);
    },

    /** 1 if a timer of `setTimeout` is still to fire. */
    sleeps: () => +Array.from(clock.timers.values()).some(({ interval }) => !interval),

    /** 1 if a timer has fired, and there may be more. @param {number} time s */
    wake(time) {
      throwUnhandled();
      return +clock.fireTimer(time);
    },

    /**
     * Answers with numbers, with a text that names a fault, or with a promise of either.
     * @type {(time: number, ...measurement: number[]) => unknown}
     */
    call(time, ...measurement) {
      scope[EXIT_LINE] = 0;
      clock.time = time;
      const given = control?.(measurement, time);
      return given instanceof Promise ? given.then(checked) : checked(given);
    },

    /** Whatever was thrown, as a text and a stack. @param {unknown} thrown */
    explain: (thrown) =>
      thrown instanceof Error
        ? [`${thrown.name}: ${thrown.message}`, `${thrown.stack}`]
        : [shown(thrown), `control.js:${scope[EXIT_LINE]}`],
  };
}
