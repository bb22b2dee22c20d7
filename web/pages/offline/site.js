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

/** @param {string} file */
export const fileUrl = (file) => FILES[file];

/** @param {import("../common/site.js").PageName} page */
export const pageUrl = (page) => new URL(`?page=${page}`, location.href).href;
