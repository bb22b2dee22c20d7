// `furiko copy`: writes the files that a site hosts, and never replaces a file that is not ours.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeWhole } from "./write-whole.js";

/** Lists what earlier copies wrote, so that an update can tell those files from the site's own. */
export const RECORD_FILE = "furiko-copy.json";
const RECORD_VERSION = 1;

/** @param {Uint8Array} bytes */
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Undoes what Git does to text on Windows. @param {Buffer} bytes */
const withLf = (bytes) => Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");

/** Of dist/, what serves editors and bundlers, and no page. */
const NOT_HOSTED = /^(types\/|custom-elements\.json$|import[-.])/;

/**
 * @param {string} source The built dist/ folder.
 * @param {boolean} withPages
 * @returns {string[]} Paths below it, with forward slashes.
 */
function filesToHost(source, withPages) {
  if (!withPages) {
    const groups = JSON.parse(fs.readFileSync(path.join(source, "files.json"), "utf8"));
    return [...new Set(Object.values(groups).flat()), "assets/lab.webp"];
  }
  return fs
    .readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => fs.statSync(path.join(source, file)).isFile())
    .map((file) => file.replaceAll(path.sep, "/"))
    .filter((file) => !NOT_HOSTED.test(file));
}

/**
 * @param {string} file
 * @returns {Record<string, string>} Each file's SHA-256 as it was written.
 */
function readRecord(file) {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return {};
  let record;
  try {
    const text = fs.readFileSync(file, "utf8").trim();
    // A full disk can leave it empty.
    if (text === "") return {};
    record = JSON.parse(text);
  } catch {
    // Reported below.
  }
  if (record?.version > RECORD_VERSION) {
    throw new Error(
      `${file} has format version ${record.version}, from a newer Furiko; ` +
        `this one reads version ${RECORD_VERSION}. Nothing was written.`,
    );
  }
  if (record?.version !== RECORD_VERSION || !(record.files instanceof Object)) {
    throw new Error(`${file} is damaged or not Furiko's. Move it away; nothing was written.`);
  }
  return record.files;
}

/**
 * The file in the way of writing `file`, if any: a file where a folder is needed, anything but a
 * plain file, or one that is neither what was recorded nor the start of what is to be written.
 * @param {string} file
 * @param {Buffer} bytes
 * @param {string | undefined} recorded Its digest.
 */
function obstacleTo(file, bytes, recorded) {
  let folder = path.dirname(file);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  if (!fs.statSync(folder).isDirectory()) return folder;
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats && file;
  const present = fs.readFileSync(file);
  // A site's own index.html is often empty, to hide the folder's list of files.
  const mayBeCut = path.basename(file) !== "index.html";
  const isOurs = [present, withLf(present)].some(
    (form) =>
      digest(form) === recorded || form.equals(mayBeCut ? bytes.subarray(0, form.length) : bytes),
  );
  return isOurs ? undefined : file;
}

/**
 * @param {string} source The built dist/ folder.
 * @param {string} target
 * @param {{ withPages?: boolean }} [options] Also the demo, the lessons and the studio.
 * @returns {string[]} The files that were written.
 */
export function copyFiles(source, target, { withPages = false } = {}) {
  if (fs.existsSync(target) && !fs.statSync(target).isDirectory()) {
    throw new Error(`${target} is a file, not a folder.`);
  }
  const recordFile = path.join(target, RECORD_FILE);
  const record = readRecord(recordFile);
  const files = filesToHost(source, withPages).map((name) => {
    const bytes = fs.readFileSync(path.join(source, name));
    return { name, bytes, destination: path.join(target, name) };
  });

  const obstacles = new Set(
    files.flatMap(
      ({ name, bytes, destination }) => obstacleTo(destination, bytes, record[name]) ?? [],
    ),
  );
  if (obstacles.size) {
    throw new Error(
      `These files are in the way, and are not Furiko's or were edited:\n` +
        [...obstacles].map((file) => `  ${file}\n`).join("") +
        "Nothing was written. Move them, or choose another folder.",
    );
  }

  for (const { name, bytes } of files) record[name] = digest(bytes);
  const text = JSON.stringify({ version: RECORD_VERSION, files: record }, null, 2);
  writeWhole([...files, { destination: recordFile, bytes: `${text}\n` }]);
  return files.map(({ name }) => name);
}
