// What the zip calls its files. The demo's snippet uses the same names.

/** The zip's name, and that of the one folder in it. */
export const SITE_NAME = "furiko-site";
export const SCRIPT_FOLDER = "furiko/";
export const PAGE_NAME = "index.html";
export const SHEET_NAME = "scene.css";
export const DRAFT_NAME = "studio.json";

/**
 * A JPEG's name that is safe in any file system, zip and URL, and otherwise the user's own.
 * @param {string} name
 */
export function photoName(name) {
  const words = name
    .normalize("NFC")
    .replace(/\.[a-z\d]{2,5}$/i, "")
    .split(/[^\p{L}\p{M}\p{N}_]+/u)
    .filter(Boolean);
  const stem = [...words.join("-")].slice(0, 60).join("");
  const isReservedByWindows = /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(stem);
  return `${stem && !isReservedByWindows ? stem : "photo"}.jpg`;
}
