// The address, which always repeats what is on the page.
import { copyText } from "../common/clipboard.js";
import { complain, say } from "./state.js";
import { translate } from "./words/index.js";

/** Milliseconds from the last move or key until the address takes it in. */
const DELAY = 400;

/** The hash that the page shows. */
let shown = "";
export const shownHash = () => shown;
/** @type {{ timer: number, write: () => void } | undefined} */
let pending;

function dropPending() {
  clearTimeout(pending?.timer);
  pending = undefined;
}

/**
 * @param {string} hash
 * @param {{ isNewEntry?: boolean, state?: unknown }} [entry] `state` outlasts a reload and Back, but
 *   is no part of a copied address.
 */
export function setAddress(hash, { isNewEntry, state = null } = {}) {
  dropPending();
  try {
    history[isNewEntry ? "pushState" : "replaceState"](state, "", hash);
    shown = location.hash;
  } catch {
    // Safari allows only so many changes a minute. The next one makes up for it.
  }
}

/** @param {() => void} write Sets the address, once the visitor pauses. */
export function setAddressSoon(write) {
  dropPending();
  pending = { timer: window.setTimeout(write, DELAY), write };
}

/** Writes what is waiting, before the history gets a new entry. */
export const settleAddress = () => pending?.write();

/**
 * A file's address means nothing on another computer, and names the visitor's folders. So the
 * offline copy gives the hash alone, which any lessons page takes.
 * @param {string} hash
 * @param {import("./state.js").Wording} meaning Tells what the link does.
 */
export async function copyLink(hash, meaning) {
  const isServed = location.protocol.startsWith("http");
  const copied = await copyText(isServed ? new URL(hash, location.href).href : hash);
  say(copied && isServed ? meaning : () => translate(copied ? "copiedOffline" : "notCopied"));
  return copied;
}

/** @param {import("./link.js").LinkError} error */
export const complainOfLink = ({ key, values }) => complain(() => translate(key, values));

/** @param {() => void} follow Called now, and whenever the visitor goes to another hash. */
export function watchAddress(follow) {
  function go() {
    dropPending();
    follow();
    shown = location.hash;
  }
  // Where the language in the query differs too, Back fires only `popstate`.
  for (const type of ["popstate", "hashchange"]) {
    addEventListener(type, () => location.hash === shown || go());
  }
  go();
}
