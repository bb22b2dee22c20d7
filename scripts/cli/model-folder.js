// The files around a model on disk. Only those that the model names are read.
import fs from "node:fs";
import path from "node:path";
import { IMPORT_LIMITS } from "furiko/import";

const MOST_ENTRIES = 20_000;
const DEEPEST = 5;
/** A folder of one of these names holds a part of a model, and the rest lies beside it. */
const PART = /^(urdfs?|mjcf|xmls?|robots?|models?|mesh(es)?|assets|stl|description)$/i;

/** @param {string} file */
export const withSlashes = (file) => path.resolve(file).replaceAll(path.sep, "/");

/** @param {string} folder */
function entriesOf(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * Where a misplaced file is looked for: the model's ROS package, or else its own folder and the
 * parts beside it. Any wider, and another project's "base_link.stl" could be taken for this one's.
 * @param {string} folder The model's.
 */
function searchRoots(folder) {
  const above = [0, 1, 2, 3].map((levels) => path.resolve(folder, "../".repeat(levels)));
  const rosPackage = above.find((one) => fs.existsSync(path.join(one, "package.xml")));
  if (rosPackage) return [rosPackage];
  const parts = entriesOf(above[1]).filter(({ name }) => PART.test(name));
  return [folder, ...parts.map(({ name }) => path.join(above[1], name))];
}

/** Nearest first, without hidden folders, and only so far. @param {string[]} roots */
function listFiles(roots) {
  const folders = new Map(roots.map((root) => [root, 0]));
  const files = [];
  let seen = 0;
  for (const [folder, depth] of folders) {
    if (seen > MOST_ENTRIES) break;
    for (const entry of entriesOf(folder)) {
      seen += 1;
      const file = path.join(folder, entry.name);
      if (/^(\.|node_modules$)/.test(entry.name)) continue;
      if (!entry.isDirectory()) files.push(withSlashes(file));
      else if (depth < DEEPEST) folders.set(file, depth + 1);
    }
  }
  return files;
}

/** Undefined for anything but a plain file, such as a pipe that would never end. @param {string} file */
function readPlainFile(file) {
  if (!fs.existsSync(file)) return undefined;
  const stats = fs.statSync(file);
  if (stats.size > IMPORT_LIMITS.meshBytes) {
    throw new Error(`${file} is too large: the limit is ${IMPORT_LIMITS.meshBytes / 1e6} MB.`);
  }
  return stats.isFile() ? fs.readFileSync(file) : undefined;
}

/**
 * @param {string} model Its path.
 * @returns {import("furiko/import").FileSource} By absolute path.
 */
export const filesAround = (model) => ({
  get: readPlainFile,
  keys: () => listFiles(searchRoots(path.dirname(path.resolve(model)))),
});
