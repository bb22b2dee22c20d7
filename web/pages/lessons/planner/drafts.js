// The visitor's own code: one draft for each rig, as plain text in this browser's storage. The
// format's version is in the key, so that no release overwrites what a later one wrote.
import { recall, remember, storedKeys } from "../../common/storage.js";

/** @typedef {import("furiko/challenge").Challenge["rig"]} RigSource A name, or a rig file. */

/**
 * @typedef {object} DraftPlace
 * @property {string} key
 * @property {string} [name] Of a rig file, which others may share.
 */

/** Version 1 knew a rig file by its name alone. */
const keyByName = (/** @type {string} */ name) => `furiko.controller.v1.file.${name}`;
const keyOfFile = (/** @type {string} */ name, print = "") =>
  `furiko.controller.v2.file.${name}.${print}`;
const PRINT_LENGTH = 8;

/** @param {object} json Its 32-bit FNV-1a hash, whatever the order of its keys. */
function fingerprintOf(json) {
  const text = JSON.stringify(json, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i += 1) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(PRINT_LENGTH, "0");
}

/** @type {(rig: RigSource) => DraftPlace} */
export function draftPlaceOf(rig) {
  if (typeof rig === "string") return { key: `furiko.controller.v1.${rig}` };
  const name = String(rig.name);
  return { key: keyOfFile(name, fingerprintOf(rig)), name };
}

/** @type {Map<string, string>} Those that storage would not take. They last until a reload. */
const unsaved = new Map();
const read = (/** @type {string} */ key) => unsaved.get(key) ?? recall(key);

/** @param {DraftPlace} place */
export const readDraft = ({ key, name }) =>
  read(key) ?? (name === undefined ? undefined : read(keyByName(name)));

/** @type {(place: DraftPlace, code: string) => boolean} Whether it will survive a reload. */
export function writeDraft({ key }, code) {
  const isStored = remember(key, code);
  if (isStored) unsaved.delete(key);
  else unsaved.set(key, code);
  return isStored;
}

/**
 * The drafts for other rig files of the same name, such as this one before it was edited.
 * @param {DraftPlace} place
 */
export function namesakeDrafts({ key, name }) {
  if (name === undefined) return [];
  const keys = [...storedKeys(), ...unsaved.keys()].sort();
  const others = keys.filter(
    (one) => one !== key && one.slice(0, -PRINT_LENGTH) === keyOfFile(name),
  );
  return [...new Set(others.flatMap((one) => read(one) ?? []))];
}
