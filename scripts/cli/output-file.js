// Where a command's result goes. The rule of every command that writes: it replaces only what is
// its own kind of file, and never destroys the only copy of anything that a person may have edited.
// `furiko copy` knows from its record that a file is unedited. The others keep the earlier file.
import fs from "node:fs";
import path from "node:path";
import { decodeText } from "furiko/text";
import { write } from "./output.js";
import { UsageError } from "./usage-error.js";
import { writeWhole } from "./write-whole.js";

/**
 * @typedef {object} FileKind
 * @property {string} command
 * @property {string} noun With its article.
 * @property {RegExp} sign Found in such a file, also after it has been edited and saved again.
 */

/** @type {FileKind} */
export const RIG_FILE = {
  command: "import",
  noun: "a rig file",
  sign: /^\s*\{[^]*"bodies"/,
};

/** Indented, with each list of numbers on one line. @param {object} rig */
export const rigText = (rig) =>
  `${JSON.stringify(rig, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`;

/** @type {FileKind} */
export const MARK_SHEET = {
  command: "mark",
  noun: "a sheet of marks",
  sign: /planner['’]s (cost|effort|time \(s\))"?[,;\t]/,
};

/** Bytes. No command writes more. */
const LARGEST_FILE = 64e6;

/** @type {(name: string, count: number) => string} */
const backupName = (name, count) => (count > 1 ? `${name}.${count}.bak` : `${name}.bak`);

/** Whether anything has this name, even a link that leads nowhere. @param {string} name */
const isTaken = (name) => Boolean(fs.lstatSync(name, { throwIfNoEntry: false }));

/** @param {string} name */
function freeBackupName(name) {
  let count = 1;
  while (isTaken(backupName(name, count))) count += 1;
  return backupName(name, count);
}

/** @param {string} name Of a file, or of a folder that is to hold one. */
function checkWritable(name) {
  try {
    fs.accessSync(name, fs.constants.W_OK);
  } catch (cause) {
    throw new Error(`${name} is read-only. Nothing was written.`, { cause });
  }
}

/** @param {string} name */
function checkFolderOf(name) {
  let folder = path.dirname(name);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is a file, not a folder.`);
  checkWritable(folder);
}

/**
 * Throws if the name may not be written.
 * @param {string} name
 * @param {FileKind} kind
 * @returns {{ destination: string, earlier?: { bytes: Buffer, mode: number } }} Past any link.
 */
function inspect(name, { noun, sign }) {
  const stats = fs.existsSync(name) ? fs.statSync(name) : undefined;
  if (stats?.isDirectory() || name.endsWith("/") || name.endsWith(path.sep)) {
    throw new Error(`${name} is a folder; -o takes a file's name.`);
  }
  checkFolderOf(name);
  if (!stats) {
    if (isTaken(name))
      throw new Error(`${name} is a link that leads nowhere. Nothing was written.`);
    return { destination: name };
  }
  checkWritable(name);
  const destination = fs.realpathSync(name);
  if (stats.size === 0) return { destination };
  const bytes = stats.size <= LARGEST_FILE && fs.readFileSync(name);
  if (!bytes || !sign.test(decodeText(bytes))) {
    throw new Error(`${name} is there already, and is not ${noun}. Nothing was written.`);
  }
  return { destination, earlier: { bytes, mode: stats.mode } };
}

/** @type {(name: string, kind: FileKind, text: string) => void} */
function replace(name, kind, text) {
  // Again, since the file may have been edited while the command worked.
  const { destination, earlier } = inspect(name, kind);
  if (earlier?.bytes.equals(Buffer.from(text))) return;
  const backups = earlier ? [{ destination: freeBackupName(name), ...earlier }] : [];
  writeWhole([...backups, { destination, bytes: text }]);
  for (const backup of backups) {
    console.error(`furiko ${kind.command}: kept the earlier file as ${backup.destination}`);
  }
}

/** @type {(file: string, other: fs.Stats) => boolean} By whatever name. */
function isSameFile(file, other) {
  const stats = fs.existsSync(file) && fs.statSync(file);
  return stats && stats.ino !== 0 && stats.ino === other.ino && stats.dev === other.dev;
}

/** Such as a pipe, or /dev/null. @param {string} name */
function isStream(name) {
  const stats = fs.existsSync(name) && fs.statSync(name);
  return stats && !stats.isFile() && !stats.isDirectory();
}

/**
 * @typedef {object} Output
 * @property {(text: string) => Promise<unknown>} write
 * @property {(file: string) => boolean} holds Whether a file is this output, or a backup of it.
 */

/**
 * Call it before the work, so that a refusal comes at once.
 * @param {string | undefined} name As given to -o. Undefined and "-" are standard output.
 * @param {FileKind} kind
 * @returns {Output}
 */
export function openOutput(name, kind) {
  if (name === "") throw new UsageError("--output is empty; it must be a file's name.");
  if (name === undefined || ["-", "/dev/stdout"].includes(name)) {
    const stats = fs.fstatSync(process.stdout.fd);
    return {
      write: (text) => write(process.stdout, text),
      holds: (file) => isSameFile(file, stats),
    };
  }
  if (isStream(name))
    return { write: (text) => fs.promises.writeFile(name, text), holds: () => false };
  const { destination } = inspect(name, kind);
  const stats = fs.statSync(destination, { throwIfNoEntry: false });
  return {
    write: async (text) => replace(name, kind, text),
    holds: (file) => Boolean(stats && isSameFile(file.replace(/(\.\d+)?\.bak$/, ""), stats)),
  };
}
