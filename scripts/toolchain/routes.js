import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * What the first route that works gives. If none does, one message says why, and what to install.
 * @template T
 * @param {string} tool
 * @param {Record<string, () => T>} routes
 * @returns {T}
 */
export function firstRoute(tool, routes) {
  const failures = [];
  for (const [name, route] of Object.entries(routes)) {
    try {
      return route();
    } catch (error) {
      failures.push(`  ${name}: ${error instanceof Error ? error.message : error}`);
    }
  }
  throw new Error(
    [
      `could not get ${tool}.`,
      ...failures,
      "Install micromamba (https://mamba.readthedocs.io) or Python 3, check the network, and run this again.",
    ].join("\n"),
  );
}

/**
 * Calls `probe` with a scratch folder that holds these files.
 * @template T
 * @param {Record<string, string>} files
 * @param {(folder: string) => T} probe
 */
export function inScratchFolder(files, probe) {
  const folder = mkdtempSync(join(tmpdir(), "furiko-probe-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return probe(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
