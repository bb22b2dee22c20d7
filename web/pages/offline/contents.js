// What scripts/build/offline.js has packed into the single-file copy.

/**
 * @typedef {object} Contents
 * @property {Record<string, { html: string, css: string }>} pages
 * @property {Record<string, string>} assets Data URLs, by their paths in dist/.
 * @property {string} notices
 */

/** @type {Contents} */
export const CONTENTS = JSON.parse(document.getElementById("contents")?.textContent ?? "");
