// Stands in for common/site.js in the single-file copy, where the query chooses the page.

/** @type {import("../common/site.js").PageName[]} */
export const PAGES = ["index", "lessons"];

/** @param {import("../common/site.js").PageName} page */
export const pageUrl = (page) => new URL(`?page=${page}`, location.href).href;
