// The files that a class has handed in, as they lie on disk.
import fs from "node:fs";
import path from "node:path";
import { LARGEST_FILE, readFile } from "furiko/challenge";
import { UsageError } from "./usage-error.js";

const MOST_FILES = 10_000;
/** What systems, editors and tools leave in a folder. */
const CLUTTER = /^(\..*|~\$.*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/i;
/** @type {Record<string, string>} */
const UNREADABLE = {
  ENOENT: "There is no such file.",
  EACCES: "The file may not be read.",
};

/** @param {string} file */
function readSubmission(file) {
  if (fs.lstatSync(file).isSymbolicLink() && !fs.existsSync(file)) {
    throw new Error(`It is a link to ${fs.readlinkSync(file)}, which leads nowhere.`);
  }
  const stats = fs.statSync(file);
  if (stats.isDirectory()) {
    fs.readdirSync(file); // Throws where it may not be read.
    throw new Error("The folder holds no file.");
  }
  if (!stats.isFile()) throw new Error("It is not an ordinary file.");
  if (stats.size > LARGEST_FILE) throw new Error(`The file is over ${LARGEST_FILE / 1e6} MB.`);
  return readFile(fs.readFileSync(file));
}

/** Code or JSON. Each error is a sentence for the sheet. @param {string} file */
export function contentOf(file) {
  try {
    return readSubmission(file);
  } catch (cause) {
    const { code = "", message } = /** @type {NodeJS.ErrnoException} */ (cause);
    throw new Error(UNREADABLE[code] ?? message, { cause });
  }
}

/** In order of name. None for a file, or for what cannot be read. @param {string} name */
function namesIn(name) {
  try {
    return fs
      .readdirSync(name)
      .filter((entry) => !CLUTTER.test(entry))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  } catch {
    return [];
  }
}

/**
 * A folder's files, through links too, or else the name itself.
 * @param {string} name
 * @param {string[]} around The real paths of the folders that lead to it.
 * @returns {Generator<string>}
 */
function* filesAt(name, around) {
  const entries = namesIn(name);
  if (entries.length === 0) return yield name;
  const real = fs.realpathSync(name);
  // A link to a folder above would hand in the whole class again, and without end.
  if (around.some((folder) => `${folder}${path.sep}`.startsWith(path.join(real, path.sep)))) return;
  for (const entry of entries) yield* filesAt(path.join(name, entry), [...around, real]);
}

/** @param {string[]} names Of files and folders. */
export function listSubmissions(names) {
  /** @type {string[]} */
  const files = [];
  for (const name of names) {
    for (const file of filesAt(name, [])) {
      if (files.push(file) > MOST_FILES) {
        throw new UsageError(`These are over ${MOST_FILES} files, which is all that mark takes.`);
      }
    }
  }
  return files;
}
