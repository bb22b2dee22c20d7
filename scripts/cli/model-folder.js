// The files around a model on disk. Only those that the model names are read.
import fs from "node:fs";
import path from "node:path";
import { IMPORT_LIMITS } from "furiko/import";

/** @import { FileSource } from "furiko/import" */

const MOST_ENTRIES = 20_000;
const DEEPEST = 5;
/** A folder of one of these names holds a part of a model, and the rest lies beside it. */
const PART =
  /^(urdfs?|xacros?|sdfs?|mjcf|xmls?|robots?|models?|worlds?|mesh(es)?|assets|stl|description|config|params?|includes?|macros?|common|gazebo|ros2_control)$/i;
const MANIFEST = /\/(package\.xml|model\.config)$/;
/** Where ROS and Gazebo look for packages and models. */
const PATH_VARIABLES = [
  "ROS_PACKAGE_PATH",
  "GZ_SIM_RESOURCE_PATH",
  "IGN_GAZEBO_RESOURCE_PATH",
  "GAZEBO_MODEL_PATH",
  "SDF_PATH",
];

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

/** It and the folders above it, nearest first. @type {(folder: string, count: number) => string[]} */
const ancestry = (folder, count) =>
  Array.from({ length: count }, (_, levels) => path.resolve(folder, "../".repeat(levels)));

/**
 * The model's own folders: its ROS package, or else its folder and the parts beside it. Any wider,
 * and another project's "base_link.stl" could be taken for this one's.
 * @param {string} folder The model's.
 */
function ownFolders(folder) {
  const above = ancestry(folder, DEEPEST);
  const rosPackage = above.find((one) => fs.existsSync(path.join(one, "package.xml")));
  if (rosPackage) return [rosPackage];
  const parts = entriesOf(above[1]).filter(({ name }) => PART.test(name));
  return [folder, ...parts.map(({ name }) => path.join(above[1], name))];
}

/** Where other packages lie: a workspace's "src", or else beside the model's. @param {string} own */
function workspaceOf(own) {
  const [, ...above] = ancestry(own, DEEPEST);
  return above.find((one) => path.basename(one) === "src") ?? above[0];
}

function installedFolders() {
  const listed = (/** @type {string} */ name) =>
    process.env[name]?.split(path.delimiter).filter(Boolean) ?? [];
  const shares = listed("AMENT_PREFIX_PATH").map((prefix) => path.join(prefix, "share"));
  return [...shares, ...PATH_VARIABLES.flatMap(listed)];
}

/** @param {string} file */
function realPath(file) {
  try {
    return fs.realpathSync(file);
  } catch {
    return undefined;
  }
}

/**
 * Nearest first, without hidden folders, and only so far. A workspace may link to its packages.
 * @param {string[]} roots
 * @param {number} [deepest]
 */
function listFiles(roots, deepest = DEEPEST) {
  const folders = new Map(roots.map((root) => [root, 0]));
  const files = [];
  let seen = 0;
  for (const [folder, depth] of folders) {
    if (seen > MOST_ENTRIES) break;
    for (const entry of entriesOf(folder)) {
      seen += 1;
      const file = path.join(folder, entry.name);
      if (/^(\.|node_modules$)/.test(entry.name)) continue;
      const isLinked = entry.isSymbolicLink() && depth === 0 && entriesOf(file).length > 0;
      if (!entry.isDirectory() && !isLinked) files.push(withSlashes(file));
      else if (depth < deepest) folders.set(file, depth + 1);
    }
  }
  return files;
}

/** Once links are followed, and not by way of a hidden folder. @type {(file: string, folder: string) => boolean} */
function liesIn(file, folder) {
  const [inner, outer] = [file, folder].map(realPath);
  if (!inner || !outer) return false;
  const way = path.relative(outer, inner);
  return !path.isAbsolute(way) && !way.split(path.sep).some((part) => part.startsWith("."));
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

/** @type {(folder: string) => FileSource} By absolute path. */
export const filesIn = (folder) => ({ get: readPlainFile, keys: () => listFiles([folder]) });

/**
 * A model may include the files of its own folders, of the folders given, and of packages. So one
 * from a stranger cannot copy the user's other files into a rig file that is then published.
 * @param {string} model Its real path.
 * @param {string[]} [given] Further folders.
 * @returns {FileSource} By absolute path.
 */
export function filesAround(model, given = []) {
  const absent = given.find(
    (folder) => !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (absent !== undefined) throw new Error(`There is no folder ${absent}.`);
  const own = ownFolders(path.dirname(model));
  /** @type {string[] | undefined} */
  let found;
  const manifests = () =>
    (found ??= [
      ...[...own, ...given].flatMap((folder) => listFiles([folder])),
      ...listFiles([workspaceOf(own[0])], 3),
      ...installedFolders().flatMap((folder) => listFiles([folder], 1)),
    ].filter((file) => MANIFEST.test(file)));
  return {
    get: readPlainFile,
    keys: (folder) => listFiles(folder ? [folder] : [...own, ...given]),
    manifests,
    mayInclude: (file) =>
      [...own, ...given].some((folder) => liesIn(file, folder)) ||
      manifests().some((manifest) => liesIn(file, path.dirname(realPath(manifest) ?? manifest))),
  };
}
