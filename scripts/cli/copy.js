// `furiko copy`: writes the files that a site hosts, and never replaces a file that is not ours.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/** Lists what earlier copies wrote, so that an update can tell those files from the site's own. */
export const RECORD_FILE = "furiko-copy.json";
const RECORD_VERSION = 1;

/** @param {Uint8Array} bytes */
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

/**
 * @param {string} source The built dist/ folder.
 * @param {boolean} withPages
 * @returns {string[]} Paths below it, with forward slashes.
 */
function filesToHost(source, withPages) {
  if (!withPages) {
    const groups = JSON.parse(fs.readFileSync(path.join(source, "files.json"), "utf8"));
    return [...Object.values(groups).flat(), "assets/lab.webp"];
  }
  return fs
    .readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => fs.statSync(path.join(source, file)).isFile())
    .map((file) => file.replaceAll(path.sep, "/"))
    .filter((file) => !/^(types\/|custom-elements\.json$|import[-.])/.test(file));
}

/**
 * @param {string} file
 * @returns {Record<string, string>} Each file's SHA-256 as it was written.
 */
function readRecord(file) {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return {};
  let record;
  try {
    record = JSON.parse(fs.readFileSync(file, "utf8").trim());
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
 * The file in the way of writing `file`, if any: one whose digest is none of `ours`, anything but
 * a plain file, or a file where a folder is needed.
 * @param {string} file
 * @param {string[]} ours
 */
function obstacleTo(file, ours) {
  let folder = path.dirname(file);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  if (!fs.statSync(folder).isDirectory()) return folder;
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  const isFree = !stats || (stats.isFile() && ours.includes(digest(fs.readFileSync(file))));
  return isFree ? undefined : file;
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
    return { name, bytes, sha256: digest(bytes), destination: path.join(target, name) };
  });

  const obstacles = new Set(
    files.flatMap(
      ({ name, sha256, destination }) => obstacleTo(destination, [sha256, record[name]]) ?? [],
    ),
  );
  if (obstacles.size) {
    throw new Error(
      `These files are in the way, and are not Furiko's or were edited:\n` +
        [...obstacles].map((file) => `  ${file}\n`).join("") +
        "Nothing was written. Move them, or choose another folder.",
    );
  }

  for (const { name, bytes, sha256, destination } of files) {
    fs.mkdirSync(path.dirname(destination), { recursive: true });
    fs.writeFileSync(destination, bytes);
    record[name] = sha256;
  }
  const text = JSON.stringify({ version: RECORD_VERSION, files: record }, null, 2);
  fs.writeFileSync(recordFile, `${text}\n`);
  return files.map(({ name }) => name);
}
