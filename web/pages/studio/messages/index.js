import { InputError } from "furiko/camera";
import { language, translator } from "../../common/i18n.js";
import en from "./en.js";
import { en as errorsEn, ja as errorsJa } from "./errors.js";
import * as found from "./found.js";
import ja from "./ja.js";
import * as logs from "./logs.js";
import * as opening from "./opening.js";
import { describeReason } from "./reasons.js";
import * as rigs from "./rigs.js";
import * as things from "./things.js";

export const MESSAGES = {
  en: { ...en, ...errorsEn, ...found.en, ...logs.en, ...opening.en, ...rigs.en, ...things.en },
  ja: { ...ja, ...errorsJa, ...found.ja, ...logs.ja, ...opening.ja, ...rigs.ja, ...things.ja },
};
export const translate = translator(MESSAGES);

/**
 * The cause and the way out, in the page's language.
 * @param {unknown} error
 */
export function describeError(error) {
  if (error instanceof InputError && error.code === "log")
    return translate("error.log", { cause: describeReason(/** @type {any} */ (error.details)) });
  if (error instanceof InputError) return translate(`error.${error.code}`, error.details);
  return translate("error.unexpected", {
    cause: error instanceof Error ? error.message : String(error),
  });
}

/** @type {(key: string, parts: string[]) => string} With parts of the work, as `replacedParts` names them. */
export function describeReplaced(key, parts) {
  const words = parts.map((part) => translate(`part.${part}`));
  return translate(key, {
    parts: new Intl.ListFormat(language() === "en" ? "en-GB" : "ja").format(words),
  });
}
