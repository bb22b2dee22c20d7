// The pages' language: `?lang=`, else the visitor's last choice, else the browser's. On Back
// and Forward, whatever was last chosen or asked for in this tab wins over the old address.
import { recall, remember } from "./storage.js";

/** @typedef {"en" | "ja"} Language */
/** @typedef {(key: string, values?: Record<string, string | number>) => string} Translate */

const STORAGE_KEY = "furiko.language";

/** @type {Set<(language: Language) => void>} */
const listeners = new Set();
/** @type {Language | undefined} */
let current;

/** @param {(string | null | undefined)[]} tags Such as "ja-JP". */
const firstKnown = (...tags) =>
  tags
    .map((tag) => tag?.toLowerCase().match(/[a-z]+/)?.[0])
    .find((code) => code === "en" || code === "ja");

/** @param {Language} next */
function show(next) {
  const isNew = next !== current;
  current = document.documentElement.lang = next;
  const url = new URL(location.href);
  url.searchParams.set("lang", next);
  if (url.href !== location.href) history.replaceState(history.state, "", url);
  if (isNew) for (const listener of listeners) listener(next);
}

/** After Back or Forward, the address and a page that was kept alive may be out of date. */
function catchUp() {
  const latest = firstKnown(recall(STORAGE_KEY, "sessionStorage"));
  if (latest && (latest !== current || location.search.includes("lang="))) show(latest);
}

/** @returns {Language} */
export function language() {
  if (typeof document === "undefined") return "en";
  if (current) return current;
  const asked = firstKnown(new URLSearchParams(location.search).get("lang"));
  current = asked ?? firstKnown(recall(STORAGE_KEY), ...navigator.languages) ?? "en";
  document.documentElement.lang = current;

  const [arrival] = performance.getEntriesByType("navigation");
  if (Reflect.get(Object(arrival), "type") === "back_forward") catchUp();
  else if (asked) remember(STORAGE_KEY, asked, "sessionStorage");
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("popstate", catchUp);
  return current;
}

/** @param {Language} next */
export function setLanguage(next) {
  remember(STORAGE_KEY, next);
  remember(STORAGE_KEY, next, "sessionStorage");
  show(next);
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
