// The visitor's own code: one draft for each rig, as plain text in this browser's storage.

/** @import { Course } from "furiko/challenge" */

/** The format's version is in the key, so that no release overwrites what a later one wrote. */
export const draftKeyOf = (/** @type {Course} */ { challenge: { rig } }) =>
  `furiko.controller.v1.${typeof rig === "string" ? rig : `file.${rig.name}`}`;

/** @type {Map<string, string>} Those that storage would not take. They last until a reload. */
const unsaved = new Map();

/** @param {string} key */
export function readDraft(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined; // Storage may be blocked.
  }
}

/** @type {(key: string, code: string) => boolean} Whether it will survive a reload. */
export function writeDraft(key, code) {
  try {
    localStorage.setItem(key, code);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, code);
    return false;
  }
}
