// What the page tells the visitor. It floats over the page, so that nothing moves under a finger.
import { onLanguageChange } from "../common/i18n.js";
import { byId, setText } from "../common/make.js";
import { translate } from "./words/index.js";

let message = () => "";
/** @type {{ key: string, goBack: () => void } | undefined} */
let offer;

function show() {
  setText(byId("message"), message());
  setText(byId("departure"), offer ? translate(offer.key) : "");
}

/**
 * @param {string} [key] Without one, the message is cleared.
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values, isError = false) {
  byId("message").classList.toggle("error", isError);
  message = () => (key ? translate(key, values) : "");
  show();
}

/**
 * Tells that a run has been left, with a button that goes back to it.
 * @param {typeof offer} [next] Without one, the offer is withdrawn.
 */
export function offerWayBack(next) {
  offer = next;
  show();
}

byId("close-message").addEventListener("click", () => say());
byId("close-departure").addEventListener("click", () => offerWayBack());
byId("go-back").addEventListener("click", () => {
  offer?.goBack();
  offerWayBack();
  byId("play").focus({ preventScroll: true });
});
onLanguageChange(show);
