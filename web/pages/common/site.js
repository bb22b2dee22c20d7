// Where the site's files are. The single-file copy is built with offline/site.js in its place.

/** @typedef {"index" | "studio" | "lessons" | "manual"} PageName */

/** @type {PageName[]} */
export const PAGES = ["index", "lessons", "studio", "manual"];

/** Whether the site's other pages and files are there to link to. */
export const IS_ONLINE = true;

/**
 * The address of a file in dist/. Every page's script lies in dist/pages/.
 * @param {string} file
 */
export const fileUrl = (file) => new URL(`../${file}`, import.meta.url).href;

/** @param {PageName} page */
export const pageUrl = (page) => fileUrl(`${page}.html`);
