import { html, nothing, render } from "lit-html";
import { language, onLanguageChange, setLanguage, translator } from "./i18n.js";
import { PAGES, pageUrl } from "./site.js";

/** @import { PageName } from "./site.js" */

const translate = translator({
  en: { index: "Demo", lessons: "Lessons", studio: "Studio", manual: "Manual", pages: "Pages" },
  ja: { index: "デモ", lessons: "レッスン", studio: "スタジオ", manual: "説明書", pages: "ページ" },
});

/**
 * Where this page's address names a language, so does a link to another page of the site.
 * @param {string} href
 */
export function inLanguage(href) {
  const url = new URL(href, location.href);
  if (new URLSearchParams(location.search).has("lang")) url.searchParams.set("lang", language());
  return url.href;
}

/** For the links that a page has in its HTML, as the manual's pages do. */
function carryLanguage() {
  const pages = PAGES.map(pageUrl);
  const manual = pageUrl("manual").replace(/\.html$/, "/");
  for (const link of document.querySelectorAll("a")) {
    if (!link.href || link.getAttribute("href")?.startsWith("#")) continue;
    const url = new URL(link.href);
    url.searchParams.delete("lang");
    const isPage = pages.includes(url.href.split("#")[0]) || url.href.startsWith(manual);
    if (isPage) link.href = inLanguage(link.href);
  }
}

/** @param {PageName} currentPage */
function header(currentPage) {
  const other = language() === "en" ? "ja" : "en";
  /** @param {PageName} page */
  const link = (page) =>
    html`<a
      href=${inLanguage(pageUrl(page))}
      aria-current=${page === currentPage ? "page" : nothing}
      >${translate(page)}</a
    >`;
  return html`<a class="brand" href=${inLanguage(pageUrl("index"))}>Furiko</a>
    <nav aria-label=${translate("pages")}>${PAGES.map(link)}</nav>
    <button
      type="button"
      class="language quiet"
      lang=${other}
      .textContent=${other === "ja" ? "日本語" : "English"}
      @click=${() => setLanguage(other)}
    ></button>`;
}

/**
 * Fills the page's empty `<header class="site-header">`, which keeps the page from shifting.
 * @param {PageName} currentPage
 * @param {() => string} [title] The document's, in the page's language.
 */
export function mountHeader(currentPage, title) {
  const container = /** @type {HTMLElement} */ (document.querySelector(".site-header"));
  function show() {
    if (title) document.title = title();
    render(header(currentPage), container);
    carryLanguage();
  }
  show();
  onLanguageChange(show);
}
