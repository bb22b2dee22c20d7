// The page's store. What an open lesson shows is in its `visit`.
import { refusals } from "../common/fields.js";
import { Store } from "../common/store.js";
import { recall, remember } from "../common/storage.js";
import { translate } from "./words/index.js";

/** @typedef {() => string} Wording Gives a text in the page's present language. */

/**
 * @typedef {object} State
 * @property {string} name Of the lesson that the address names.
 * @property {import("./types.js").Lesson} [lesson] Once its code has come.
 * @property {import("./types.js").Visit} [visit] Once it has opened.
 * @property {boolean} hidesText
 * @property {string} speed
 * @property {{ text: Wording, isError: boolean }} [message]
 * @property {{ text: Wording, goBack: () => void }} [offer] Tells that something has been left.
 */

const HIDES_TEXT = "furiko.lessons.hideText";

export const page = new Store(
  /** @type {State} */ ({ name: "", hidesText: recall(HIDES_TEXT) === "true", speed: "1" }),
);

/** @param {boolean} hidesText */
export function hideText(hidesText) {
  remember(HIDES_TEXT, String(hidesText));
  page.update({ hidesText });
}

/** @param {Wording} [text] Without one, the message is cleared. */
export const say = (text) => page.update({ message: text && { text, isError: false } });

/** @param {Wording} text */
export const complain = (text) => page.update({ message: { text, isError: true } });

/** @param {Error} error */
export const complainOfLoading = ({ message }) =>
  complain(() => translate("cannotLoad", { reason: message }));

/**
 * Keeps a link or a file from holding an old value while its field shows a refused one.
 * @param {() => void} publish
 */
export const unlessRefused = (publish) => () => {
  const [refusal] = refusals();
  if (!refusal) return publish();
  complain(() => translate("mendFirst", { label: refusal.label, reason: refusal.reason }));
  refusal.input.focus();
};
