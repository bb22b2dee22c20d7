// The flags of `furiko run`. They are read here, and the engine judges its own options' values.
import { parseArgs } from "node:util";
import { DEFAULT_INTERVAL } from "../../web/export/csv.js";

/** @import { Engine, SimulationOptions } from "furiko/engine" */

const DEFAULT_DURATION = 10;
/** Seconds: eleven days. At the smallest step, the steps can still be counted exactly. */
const LONGEST = 1e6;

/** @type {(flag: string, text: string) => number} */
function readNumber(flag, text) {
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim())) return Number(text);
  throw new Error(`--${flag} needs a number, such as 0.5 or 1e-3, not ${JSON.stringify(text)}.`);
}

/** @type {(flag: string, text: string) => number} */
function readSeconds(flag, text) {
  const seconds = readNumber(flag, text);
  if (seconds >= 0 && seconds <= LONGEST) return seconds;
  throw new Error(`--${flag} must be from 0 to ${LONGEST} s, not ${text}.`);
}

/** @type {(flag: string, text: string) => number[]} */
const readList = (flag, text) =>
  text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((item) => readNumber(flag, item));

/** @type {(flag: string, text: string) => Record<string, number>} */
function readPairs(flag, text) {
  const pairs = text.split(",").map((pair) => {
    const [name, value, ...rest] = pair.split(/[=:]/).map((half) => half.trim());
    if (name && value && rest.length === 0) return [name, readNumber(`${flag} ${name}`, value)];
    throw new Error(`--${flag} needs NAME=NUMBER pairs, not ${JSON.stringify(pair)}.`);
  });
  return Object.fromEntries(pairs);
}

/** @type {(flag: string, text: string) => string} */
const readName = (_, text) => text;

/** @type {Record<string, (flag: string, text: string) => unknown>} */
const READERS = {
  duration: readSeconds,
  interval: readSeconds,
  rig: readName,
  controller: readName,
  integrator: readName,
  "time-step": readNumber,
  state: readList,
  parameters: readPairs,
  model: readPairs,
  "time-weight": readNumber,
  delay: readNumber,
  "encoder-counts": readNumber,
  seed: readNumber,
};

/**
 * @param {string[]} args
 * @returns {{ help: boolean, duration: number, interval: number, options: SimulationOptions }}
 */
export function readFlags(args) {
  // Not strict, which would refuse a value that starts with a minus sign.
  const { tokens } = parseArgs({
    args,
    options: Object.fromEntries(Object.keys(READERS).map((flag) => [flag, { type: "string" }])),
    strict: false,
    tokens: true,
  });
  const help = args.includes("--help") || args.includes("-h");

  /** @type {Record<string, any>} */
  const values = {};
  for (const token of help ? [] : tokens) {
    if (token.kind === "option-terminator") continue;
    if (token.kind === "positional" || !Object.hasOwn(READERS, token.name)) {
      const word = token.kind === "option" ? token.rawName : token.value;
      const flags = Object.keys(READERS).map((flag) => `--${flag}`);
      throw new Error(`${JSON.stringify(word)} is not a flag; the flags are ${flags.join(", ")}.`);
    }
    const { name: flag, value: text } = token;
    if (!text || text.startsWith("--")) throw new Error(`--${flag} needs a value.`);
    const option = flag.replace(/-(.)/, (_, letter) => letter.toUpperCase());
    const value = READERS[flag](flag, text);
    values[option] = READERS[flag] === readPairs ? { ...values[option], ...Object(value) } : value;
  }
  const { duration = DEFAULT_DURATION, interval = DEFAULT_INTERVAL, ...options } = values;
  return { help, duration, interval, options };
}

/** @type {(label: string, words: string[]) => string} */
function wrapped(label, words) {
  const lines = words.join(", ").match(/\S.{0,73}(?=\s|$)/g) ?? [];
  return `    ${label.padEnd(13)}${lines.join(`\n${" ".repeat(17)}`)}`;
}

/** @param {Engine} engine */
export function helpText(engine) {
  const rigs = Object.values(engine.rigs).flatMap((rig) => [
    `  ${rig.name}`,
    wrapped("controllers", rig.controllers),
    wrapped(
      "state",
      [...rig.positions, ...rig.rates].map(({ name }) => name),
    ),
    wrapped("parameters", Object.keys(rig.parameters)),
  ]);
  return `Usage: furiko run [flags]

Simulates a rig and streams CSV to standard output. Units are SI. Link angles are radians from
straight down.

  --duration SECONDS     Default: ${DEFAULT_DURATION}
  --interval SECONDS     Between rows, rounded to whole steps; 0 gives every step. Default: ${DEFAULT_INTERVAL}
  --rig NAME             Default: ${Object.keys(engine.rigs)[0]}
  --controller NAME      Default: the rig's first
  --integrator NAME      Default: rk4
  --time-step SECONDS    Default: 0.002
  --state LIST           Positions, then their rates, as in 3.1,3.2,0,0. Default: the rig's start
  --parameters PAIRS     Of the simulated rig, as in length1=0.4,length2=0.15. May be repeated
  --model PAIRS          What the controller believes them to be. Default: the truth
  --time-weight NUMBER   The optimal controller's price of a second, in units of effort
  --delay SECONDS        From command to motor; the controller is not told. Default: 0
  --encoder-counts N     The controller sees only angles, rounded to N a turn. Default: exact state
  --seed N               Default: 1
  --help

Integrators:
  ${engine.integrators.join(", ")}

Rigs:
${rigs.join("\n")}

Example:
  furiko run --rig double-pendulum --duration 60 > chaos.csv

Exit status: 0 done, 1 the run blew up or its output failed, 2 a bad flag or value.
`;
}
