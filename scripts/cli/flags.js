// Flags whose values are read as people type them, and their help.
import { OPTIONS, kebabCase, parseOption, parseValue } from "furiko/engine";
import { loadNamedRig } from "./rig-source.js";

/** @import { Engine, Format } from "furiko/engine" */

/** @typedef {(text: string, context: { rig: import("furiko/engine").Rig, name: string, warn: (warning: string) => void }) => unknown} Reader */

/**
 * A flag with `readEach` may be repeated, and gives the list of what that reads.
 * @typedef {Record<string, Format & { description: string, default?: string | number, readEach?: Reader }>} Flags
 */

/**
 * The flags for some of the engine's options.
 * @param {readonly string[]} names
 * @param {Record<string, string>} descriptions Where the engine's own do not suit the command.
 * @returns {Flags}
 */
export function optionFlags(names, descriptions) {
  const entries = Object.entries(OPTIONS).filter(([name]) => names.includes(name));
  return Object.fromEntries(
    entries.map(([name, option]) => [
      name,
      { ...option, description: descriptions[name] ?? option.description },
    ]),
  );
}

/** @param {string} name */
const flagOf = (name) => `--${kebabCase(name)}`;
/** "Time_Step" and "timeStep" are "time-step". */
const lettersOf = (/** @type {string} */ flag) => flag.toLowerCase().replace(/\P{L}/gu, "");

/**
 * Each flag with its value, which is all the words up to the next flag. Word processors turn two
 * hyphens into a dash, and the shell splits a value between their quotes.
 * @param {string[]} args
 * @param {Flags} table
 */
function splitFlags(args, table) {
  /** @type {{ name: string, words: string[] }[]} */
  const flags = [];
  for (const word of args.filter((word) => word !== "--")) {
    const [, flag, value] = word.match(/^([-−‐-―]{1,2}[a-z][^=]*)(?:=(.*))?$/is) ?? [];
    const name = flag && Object.keys(table).find((name) => lettersOf(name) === lettersOf(flag));
    if (name) flags.push({ name, words: value ? [value] : [] });
    else if (flags.length > 0 && !flag) flags.at(-1)?.words.push(word);
    else {
      const known = Object.keys(table).map(flagOf).join(", ");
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
 * `values` holds those that were given, and always the loaded `rig`, which tells how to read the
 * state and the parameters.
 * @param {string[]} args
 * @param {Flags} table
 * @param {Engine} engine
 */
export async function readFlags(args, table, engine) {
  const help = args.some((word) => /^([-−‐-―]{1,2}help|-h)$/i.test(word));
  const flags = help ? [] : splitFlags(args, table);
  const rigText = flags.findLast(({ name }) => name === "rig")?.text;
  const rig = await loadNamedRig(engine, rigText && parseOption("rig", rigText, { name: "--rig" }));

  /** @type {string[]} */
  const warnings = [];
  /** @type {Record<string, any>} */
  const values = {};
  for (const { name, text } of flags) {
    const context = { rig, name: flagOf(name), warn: warnings.push.bind(warnings) };
    const { readEach } = table[name];
    if (readEach) {
      (values[name] ??= []).push(readEach(text, context));
      continue;
    }
    const value = Object.hasOwn(OPTIONS, name)
      ? parseOption(name, text, context)
      : parseValue(text, { ...table[name], name: context.name });
    values[name] = table[name].kind === "pairs" ? { ...values[name], ...value } : value;
  }
  values.rig = rig;
  return { help, values, warnings };
}

const HELP_WIDTH = 96;

/** @type {(label: string, indent: number, text: string) => string} */
export function wrapped(label, indent, text) {
  const lines = text.match(new RegExp(`\\S.{0,${HELP_WIDTH - indent - 1}}(?=\\s|$)`, "g")) ?? [];
  return label.padEnd(indent) + lines.join(`\n${" ".repeat(indent)}`);
}

/** @param {[string, Flags[string]]} flag */
function flagHelp([name, format]) {
  const { kind = "", unit, min, max, description, default: usual } = format;
  const sentences = [
    description,
    max !== undefined && `From ${min} to ${max}${unit ? ` ${unit}` : ""}`,
    usual !== undefined && `Default: ${usual}`,
  ];
  const label = `  ${flagOf(name)} ${kind.toUpperCase()}`;
  return wrapped(label, 27, sentences.filter(Boolean).join(". "));
}

export const flagsHelp = (/** @type {Flags} */ table) =>
  [...Object.entries(table).map(flagHelp), "  --help"].join("\n");
