// What a student's code finds around it. This text runs inside the interpreter.
import { EXIT_LINE } from "./source.js";

/**
 * A function of the host's three functions and of the facts as JSON. It gives `call`, which runs
 * `control` and answers with numbers, or with a text that names a fault; and `explain`, which turns
 * whatever was thrown into text. The host trusts neither.
 */
export const PRELUDE = `(print, design, random, json) => {
  const { turns, ...rig } = JSON.parse(json);
  const { stringify, parse } = JSON;
  const { isArray, from } = Array;
  const { isView } = ArrayBuffer;
  const TURN = 2 * Math.PI;
  const wrap = (angle) => angle - TURN * Math.round(angle / TURN);
  const shown = (value) => {
    if (typeof value === "function") return "a function";
    if (value instanceof Promise) return "a promise";
    if (isArray(value) || isView(value)) return "[" + from(value, shown).join(", ") + "]";
    if (typeof value === "string" || (value && typeof value === "object")) return stringify(value);
    return typeof value === "bigint" ? value + "n" : String(value);
  };
  const log = (...values) =>
    print(values.map((value) => (typeof value === "string" ? value : shown(value))).join(" "));

  rig.error = (state) => {
    const error = [];
    for (let i = 0; i < state.length; i++) {
      error[i] = turns[i] ? wrap(state[i] - rig.goal[i]) : state[i] - rig.goal[i];
    }
    return error;
  };
  const dot = (first, second) => {
    let sum = 0;
    for (let i = 0; i < first.length; i++) sum += first[i] * second[i];
    if (sum !== sum && (isArray(first[0]) || isArray(second[0]))) {
      throw new TypeError("dot takes two lists of numbers. For a row of K, write K[0].");
    }
    return sum;
  };
  const lqr = (Q, R, ...more) => {
    if (more.length > 0) throw new TypeError("lqr takes only Q and R. It knows the rig's A and B.");
    const answer = parse(design(stringify([Q, R])));
    if (typeof answer === "string") throw new RangeError(answer);
    return answer;
  };
  const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));
  const console = { log, info: log, warn: log, error: log, debug: log };
  const module = { exports: {} };
  Object.assign(globalThis, { rig, wrap, dot, clamp, lqr, console, module, exports: module.exports });
  Math.random = random;

  globalThis.${EXIT_LINE} = 0;
  let found;
  const motors = rig.limits.length;
  return {
    find() {
      found = typeof control === "undefined" ? module.exports.control ?? module.exports : control;
      return +(typeof found === "function");
    },
    call(time, ...measurement) {
      ${EXIT_LINE} = 0;
      const given = found(measurement, time);
      if (motors === 1 && typeof given === "number" && given - given === 0) return given;
      const list = isArray(given) || isView(given) ? from(given) : [given];
      const areNumbers = list.length === motors && list.every((one) => typeof one === "number");
      if (areNumbers && list.every(isFinite)) return motors === 1 ? list[0] : list;
      return ${EXIT_LINE} + (areNumbers ? " not-finite " : " not-number ") + shown(given);
    },
    explain: (thrown) =>
      thrown instanceof Error
        ? [thrown.name + ": " + thrown.message, "" + thrown.stack]
        : [shown(thrown), "control.js:" + ${EXIT_LINE}],
  };
}`;
