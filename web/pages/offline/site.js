// Stands in for common/site.js in the single-file copy, where the query chooses the page.
import { CONTENTS } from "./contents.js";

/** @type {import("../common/site.js").PageName[]} */
export const PAGES = ["index", "lessons"];

export const IS_ONLINE = false;

/** @type {Record<string, string>} */
const FILES = {
  ...CONTENTS.assets,
  // A browser will not follow a link to a data URL.
  "furiko-licences.txt": URL.createObjectURL(new Blob([CONTENTS.notices], { type: "text/plain" })),
};

// A rig's address has a limit of length, which a data URL would pass.
for (const file of Object.keys(FILES).filter((name) => name.endsWith(".json"))) {
  const bytes = Uint8Array.from(atob(FILES[file].split(",")[1]), (byte) => byte.charCodeAt(0));
  FILES[file] = URL.createObjectURL(new Blob([bytes]));
}

/** @param {string} file */
export const fileUrl = (file) => FILES[file];

/** @param {import("../common/site.js").PageName} page */
export const pageUrl = (page) => new URL(`?page=${page}`, location.href).href;
