import { language, onLanguageChange, setLanguage, translator } from "./i18n.js";
import { make } from "./make.js";
import { PAGES, pageUrl } from "./site.js";

const translate = translator({
  en: { index: "Demo", lessons: "Lessons", studio: "Studio", manual: "Manual", pages: "Pages" },
  ja: { index: "デモ", lessons: "レッスン", studio: "スタジオ", manual: "説明書", pages: "ページ" },
});

/** Where the address names a language, so does every link to another page of the site. */
function carryLanguage() {
  if (!new URLSearchParams(location.search).has("lang")) return;
  const pages = PAGES.map(pageUrl);
  const manual = pageUrl("manual").replace(/\.html$/, "/");
  for (const link of document.querySelectorAll("a")) {
    if (!link.href || link.getAttribute("href")?.startsWith("#")) continue;
    const url = new URL(link.href);
    url.searchParams.delete("lang");
    const isPage = pages.includes(url.href.split("#")[0]) || url.href.startsWith(manual);
    if (!isPage) continue;
    url.searchParams.set("lang", language());
    link.href = url.href;
  }
}

/**
 * Fills the page's `<header class="site-header">` with the links and the language switch.
 * A page that has the empty header in its HTML does not shift when this runs.
 * @param {import("./site.js").PageName} currentPage
 */
export function mountHeader(currentPage) {
  const header = document.querySelector(".site-header") ?? document.createElement("header");
  header.classList.add("site-header");
  if (!header.isConnected) document.body.prepend(header);

  const brand = make("a", { class: "brand", href: pageUrl("index") }, "Furiko");
  const navigation = document.createElement("nav");
  const links = PAGES.map((page) => {
    const link = navigation.appendChild(make("a", { href: pageUrl(page) }));
    if (page === currentPage) link.setAttribute("aria-current", "page");
    return { page, link };
  });
  const toggle = make("button", { type: "button", class: "language quiet" });
  const otherLanguage = () => (language() === "en" ? "ja" : "en");
  toggle.addEventListener("click", () => setLanguage(otherLanguage()));
  header.replaceChildren(brand, navigation, toggle);

  function update() {
    navigation.setAttribute("aria-label", translate("pages"));
    for (const { page, link } of links) link.textContent = translate(page);
    carryLanguage();
    toggle.lang = otherLanguage();
    toggle.textContent = otherLanguage() === "ja" ? "日本語" : "English";
  }
  update();
  onLanguageChange(update);
}
