// What the zip calls its files. The demo's snippet uses the same names.

/** The zip's name, and that of the site's folder in it. */
export const SITE_NAME = "furiko-site";
/** Beside that folder: the logs and their fit, which are not for the site. */
export const KEPT_FOLDER = "furiko-logs/";
export const SCRIPT_FOLDER = "furiko/";
export const PAGE_NAME = "index.html";
export const SHEET_NAME = "scene.css";
export const DRAFT_NAME = "studio.json";

/**
 * Eight hex digits that follow from a text: its FNV-1a hash. A file's name carries the stamp of its
 * contents, so that a second scene's zip, unpacked beside the first, overwrites nothing of it.
 * @param {string} text
 */
export function stampOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Zips of versions 1 and 2 had no stamps. @type {(name: string, stamp: string) => string} */
export const stamped = (name, stamp) => (stamp ? name.replace(/\.\w+$/, `-${stamp}$&`) : name);

/** @param {string} address A file's name, or its whole address. */
export const stampIn = (address) => /-([\da-f]{8})\.\w+$/.exec(address)?.[1] ?? "";

/**
 * A JPEG's name that is safe in any file system, zip and URL, and otherwise the user's own.
 * @param {string} name
 * @param {string} [fingerprint] Gives the stamp, since many photos are called image.jpg.
 */
export function photoName(name, fingerprint) {
  const words = name
    .normalize("NFC")
    .replace(/\.[a-z\d]{2,5}$/i, "")
    .split(/[^\p{L}\p{M}\p{N}_]+/u)
    .filter(Boolean);
  const stamp = fingerprint && stampOf(fingerprint);
  const stem = [...words.filter((word) => word !== stamp).join("-")].slice(0, stamp ? 50 : 60);
  const isReservedByWindows = /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(stem.join(""));
  const safe = `${stem.length > 0 && !isReservedByWindows ? stem.join("") : "photo"}.jpg`;
  return stamped(safe.replace(/-\.jpg$/, ".jpg"), stamp ?? "");
}
