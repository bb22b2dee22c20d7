import { language, onLanguageChange, setLanguage, translator } from "./i18n.js";
import { PAGES, pageUrl } from "./site.js";

const translate = translator({
  en: { index: "Demo", lessons: "Lessons", studio: "Studio", pages: "Pages" },
  ja: { index: "デモ", lessons: "レッスン", studio: "スタジオ", pages: "ページ" },
});

/**
 * Fills the page's `<header class="site-header">` with the links and the language switch.
 * A page that has the empty header in its HTML does not shift when this runs.
 * @param {import("./site.js").PageName} currentPage
 */
export function mountHeader(currentPage) {
  const header = document.querySelector(".site-header") ?? document.createElement("header");
  header.classList.add("site-header");
  if (!header.isConnected) document.body.prepend(header);

  const brand = Object.assign(document.createElement("a"), {
    className: "brand",
    textContent: "Furiko",
  });
  const navigation = document.createElement("nav");
  const links = PAGES.map((page) => {
    const link = navigation.appendChild(document.createElement("a"));
    if (page === currentPage) link.setAttribute("aria-current", "page");
    return { page, link };
  });
  const toggle = Object.assign(document.createElement("button"), {
    type: "button",
    className: "language quiet",
  });
  const otherLanguage = () => (language() === "en" ? "ja" : "en");
  toggle.addEventListener("click", () => setLanguage(otherLanguage()));
  header.replaceChildren(brand, navigation, toggle);

  /** @param {import("./site.js").PageName} page */
  function addressOf(page) {
    const url = new URL(pageUrl(page));
    if (new URLSearchParams(location.search).has("lang")) url.searchParams.set("lang", language());
    return url.href;
  }

  function update() {
    brand.href = addressOf("index");
    navigation.setAttribute("aria-label", translate("pages"));
    for (const { page, link } of links) {
      link.textContent = translate(page);
      link.href = addressOf(page);
    }
    toggle.lang = otherLanguage();
    toggle.textContent = otherLanguage() === "ja" ? "日本語" : "English";
  }
  update();
  onLanguageChange(update);
}
