import { translator } from "../../common/i18n.js";
import { WORDS } from "./shared.js";

export const translate = translator(WORDS);

/**
 * A lesson's own words, on top of the shared ones.
 * @param {Parameters<typeof translator>[0]} own
 */
export function lessonWords(own) {
  const translate = translator({ en: { ...WORDS.en, ...own.en }, ja: { ...WORDS.ja, ...own.ja } });
  /** @param {string} key Of a figure's caption. With ".about" it is the key of its description. */
  const figureWords = (key) => ({ title: translate(key), about: translate(`${key}.about`) });
  return { translate, figureWords };
}
