// Unpacks one page of the single-file copy (scripts/build/offline.js), and starts it.
import { PAGES, pageUrl } from "./site.js";

/**
 * @typedef {object} Contents
 * @property {Record<string, { html: string, css: string }>} pages
 * @property {Record<string, string>} assets Data URLs, by the path that the pages use.
 * @property {string} notices
 */

/** @type {Contents} */
const { pages, assets, notices } = JSON.parse(
  document.getElementById("contents")?.textContent ?? "",
);
const asked = new URLSearchParams(location.search).get("page");
const isLessonLink = /^#lesson=/i.test(location.hash);
const name = PAGES.find((page) => page === asked) ?? (isLessonLink ? "lessons" : "index");

const html = pages[name].html.replace(/assets\/[\w-]+\.\w+/g, (file) => assets[file]);
const source = new DOMParser().parseFromString(html, "text/html");
for (const part of source.querySelectorAll("script, noscript, [data-online]")) part.remove();
for (const page of PAGES) {
  for (const link of source.querySelectorAll(`a[href="${page}.html"]`)) {
    link.setAttribute("href", pageUrl(page));
  }
}
source
  .querySelector('a[href="furiko-licences.txt"]')
  ?.setAttribute("href", URL.createObjectURL(new Blob([notices], { type: "text/plain" })));

const style = Object.assign(document.createElement("style"), { textContent: pages[name].css });
document.querySelector("title")?.remove();
document.head.append(style, source.querySelector("title") ?? "");
document.body = source.body;

await (name === "lessons" ? import("../lessons/main.js") : import("../home/main.js"));
