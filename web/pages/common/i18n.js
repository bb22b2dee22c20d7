// The pages' language: `?lang=`, else the visitor's last choice, else the browser's.

/** @typedef {"en" | "ja"} Language */
/** @typedef {(key: string, values?: Record<string, string | number>) => string} Translate */

const STORAGE_KEY = "furiko.language";
const TRANSLATED_ATTRIBUTES = ["aria-label", "title", "placeholder", "alt", "label"];

/** @type {Set<(language: Language) => void>} */
const listeners = new Set();
/** @type {Language | undefined} */
let current;

function storedLanguage() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null; // Storage may be blocked.
  }
}

/** @returns {Language} */
export function language() {
  if (typeof document === "undefined") return "en";
  if (!current) {
    const asked = new URLSearchParams(location.search).get("lang");
    const known = [asked, storedLanguage(), ...navigator.languages]
      .map((tag) => tag?.toLowerCase().split("-")[0])
      .find((code) => code === "en" || code === "ja");
    current = known ?? "en";
    document.documentElement.lang = current;
  }
  return current;
}

/** @param {Language} next */
export function setLanguage(next) {
  current = document.documentElement.lang = next;
  try {
    localStorage.setItem(STORAGE_KEY, next);
  } catch {
    // The address below still holds the choice.
  }
  const url = new URL(location.href);
  url.searchParams.set("lang", next);
  history.replaceState(history.state, "", url);
  for (const listener of listeners) listener(next);
}

/**
 * @param {(language: Language) => void} listener
 * @returns {() => void} Removes the listener.
 */
export function onLanguageChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/**
 * Makes a function that gives a message in the current language, with each `{name}` filled in.
 * @param {Record<Language, Record<string, string>>} messages
 * @returns {Translate}
 */
export function translator(messages) {
  return (key, values = {}) => {
    const message = messages[language()][key] ?? messages.en[key];
    if (message === undefined) throw new Error(`There is no message "${key}".`);
    return message.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
  };
}

/**
 * Fills the text of each `data-i18n="key"` below `root`, and attributes from such as
 * `data-i18n-aria-label="key"`. Messages are always text, never markup.
 * @param {Translate} translate
 * @param {ParentNode} [root]
 */
export function applyMessages(translate, root = document) {
  for (const element of root.querySelectorAll("[data-i18n]")) {
    element.textContent = translate(element.getAttribute("data-i18n") ?? "");
  }
  for (const name of TRANSLATED_ATTRIBUTES) {
    for (const element of root.querySelectorAll(`[data-i18n-${name}]`)) {
      element.setAttribute(name, translate(element.getAttribute(`data-i18n-${name}`) ?? ""));
    }
  }
}

/**
 * Applies the messages to the whole page, now and at each change of language.
 * @param {Translate} translate
 */
export function translatePage(translate) {
  applyMessages(translate);
  onLanguageChange(() => applyMessages(translate));
}
