// Running other programs. Their output goes to standard error: npm reads a script's standard
// output as data when it packs.
import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT } from "../build/paths.js";

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {Record<string, string | undefined>} [env] Added to this process's.
 * @property {boolean} [isReport] Its output is what was asked for, and stays on standard output.
 */

/** Outside the project: toolchains hold absolute paths, and a git install builds in a temporary clone. */
export const cacheFolder =
  process.env.FURIKO_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "furiko");

/** @param {string} message */
export const say = (message) => console.error(`furiko: ${message}`);

/**
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} options
 * @param {import("node:child_process").StdioOptions} stdio
 */
const spawn = (command, args, { cwd = ROOT, env }, stdio) =>
  spawnSync(command, args, { cwd, env: { ...process.env, ...env }, stdio, encoding: "utf8" });

/**
 * Throws unless it succeeds.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(command, args, options = {}) {
  const { status, error } = spawn(command, args, options, ["ignore", options.isReport ? 1 : 2, 2]);
  if (status !== 0) {
    const brief = [command, ...args.slice(0, 3)].join(" ");
    throw new Error(`${brief} … failed: ${error?.message ?? `exit ${status}`}`);
  }
}

/**
 * Its standard output, or null where it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function attempt(command, args, options = {}) {
  const { status, stdout } = spawn(command, args, options, "pipe");
  return status === 0 ? stdout : null;
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** PATH with these folders first. @param {string[]} folders */
export const pathWith = (...folders) => [...folders, process.env.PATH].join(delimiter);

/**
 * Runs a script's work, and ends a failure with its message alone.
 * @param {() => unknown} work
 */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  }
}
