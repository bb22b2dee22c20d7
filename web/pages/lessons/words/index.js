import { translator } from "../../common/i18n.js";
import { make } from "../../common/make.js";
import en from "./en.js";
import ja from "./ja.js";
import plannerEn from "./planner-en.js";
import plannerJa from "./planner-ja.js";

export const translate = translator({ en: { ...en, ...plannerEn }, ja: { ...ja, ...plannerJa } });

/**
 * An element whose text follows the page's language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} key
 * @param {Parameters<typeof make>[1]} [attributes]
 */
export const words = (tag, key, attributes) =>
  make(tag, { ...attributes, "data-i18n": key }, translate(key));
