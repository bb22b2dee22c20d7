// The flags of `furiko run`: its own two, and one for each option of the engine's schema.
import { OPTIONS, kebabCase, parseOption, parseValue } from "furiko/engine";
import { DEFAULT_INTERVAL } from "furiko/export";

/** @import { Engine, Format, Rig, SimulationOptions } from "furiko/engine" */

/** Eleven days at most. At the smallest step, the steps can still be counted exactly. */
const SECONDS = { kind: "number", unit: "s", min: 0, max: 1e6 };

/** @type {Record<string, Format & { description: string, default?: string | number }>} */
const FLAGS = {
  duration: { ...SECONDS, default: 10, description: "Of the run" },
  interval: {
    ...SECONDS,
    default: DEFAULT_INTERVAL,
    description: "Between rows, rounded to whole steps; 0 gives every step",
  },
  ...OPTIONS,
};

/** @param {string} name */
const flagOf = (name) => `--${kebabCase(name)}`;
/** "Time_Step" and "timeStep" are "time-step". */
const lettersOf = (/** @type {string} */ flag) => flag.toLowerCase().replace(/\P{L}/gu, "");

/**
 * Each flag with its value, which is all the words up to the next flag. Word processors turn two
 * hyphens into a dash, and the shell splits a value between their quotes.
 * @param {string[]} args
 */
function splitFlags(args) {
  /** @type {{ name: string, words: string[] }[]} */
  const flags = [];
  for (const word of args.filter((word) => word !== "--")) {
    const [, flag, value] = word.match(/^([-−‐-―]{1,2}[a-z][^=]*)(?:=(.*))?$/is) ?? [];
    const name = flag && Object.keys(FLAGS).find((name) => lettersOf(name) === lettersOf(flag));
    if (name) flags.push({ name, words: value ? [value] : [] });
    else if (flags.length > 0 && !flag) flags.at(-1)?.words.push(word);
    else {
      const known = Object.keys(FLAGS).map(flagOf).join(", ");
      throw new Error(`${JSON.stringify(flag ?? word)} is not a flag; the flags are ${known}.`);
    }
  }
  return flags.map(({ name, words }) => {
    const text = words.join(" ");
    if (!text) throw new Error(`${flagOf(name)} needs a value.`);
    return { name, text };
  });
}

/**
 * @param {string[]} args
 * @param {(rig?: string) => Promise<Rig>} describe
 *   Is given the value of `--rig`. Its answer tells how to read the state and the parameters.
 * @returns {Promise<{ help: boolean, duration: number, interval: number, options: SimulationOptions, warnings: string[] }>}
 */
export async function readFlags(args, describe) {
  const help = args.some((word) => /^([-−‐-―]{1,2}help|-h)$/i.test(word));
  const flags = help ? [] : splitFlags(args);
  const rigText = flags.findLast(({ name }) => name === "rig")?.text;
  const rig = await describe(rigText && parseOption("rig", rigText, { name: "--rig" }));

  /** @type {string[]} */
  const warnings = [];
  /** @type {Record<string, any>} */
  const values = { duration: FLAGS.duration.default, interval: FLAGS.interval.default };
  for (const { name, text } of flags) {
    const context = { rig, name: flagOf(name), warn: warnings.push.bind(warnings) };
    const value = Object.hasOwn(OPTIONS, name)
      ? parseOption(name, text, context)
      : parseValue(text, { ...FLAGS[name], name: context.name });
    values[name] = FLAGS[name].kind === "pairs" ? { ...values[name], ...value } : value;
  }
  const { duration, interval, ...options } = values;
  return { help, duration, interval, options, warnings };
}

const HELP_WIDTH = 96;

/** @type {(label: string, indent: number, text: string) => string} */
function wrapped(label, indent, text) {
  const lines = text.match(new RegExp(`\\S.{0,${HELP_WIDTH - indent - 1}}(?=\\s|$)`, "g")) ?? [];
  return label.padEnd(indent) + lines.join(`\n${" ".repeat(indent)}`);
}

/** @param {string} name */
function flagHelp(name) {
  const { kind = "", unit, min, max, description, default: usual } = FLAGS[name];
  const sentences = [
    description,
    max !== undefined && `From ${min} to ${max}${unit ? ` ${unit}` : ""}`,
    usual !== undefined && `Default: ${usual}`,
  ];
  const label = `  ${flagOf(name)} ${kind.toUpperCase()}`;
  return wrapped(label, 27, sentences.filter(Boolean).join(". "));
}

/** @param {Engine} engine */
export async function helpText(engine) {
  /** @type {(label: string, words: string[]) => string} */
  const row = (label, words) => wrapped(`    ${label}`, 17, words.join(", "));
  const catalogue = await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));
  const rigs = catalogue.flatMap((rig) => [
    `  ${rig.name}`,
    row("controllers", rig.controllers),
    row(
      "state",
      [...rig.positions, ...rig.rates].map(({ name }) => name),
    ),
    row("parameters", Object.keys(rig.parameters)),
  ]);
  return `Usage: furiko run [flags]

Simulates a rig and streams CSV to standard output. --rig takes a name from below, or the path of
a rig file, which furiko import makes from a URDF or an MJCF.

${Object.keys(FLAGS).map(flagHelp).join("\n")}
  --help

A NUMBER is in SI units unless it names its own, as in 20ms or 180deg. NUMBERS are written as
3.1,3.2,0,0 and PAIRS as length1=0.4,length2=15cm. A flag for PAIRS may be repeated.

Integrators:
  ${engine.integrators.join(", ")}

Rigs, the default first:
${rigs.join("\n")}

Example:
  furiko run --rig double-pendulum --duration 60 > chaos.csv

Exit status: 0 done, 1 the run blew up or its output failed, 2 a bad flag or value.
`;
}
