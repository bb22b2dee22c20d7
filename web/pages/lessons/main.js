// The lessons page: opens the lesson that the address names.
import { mountHeader } from "../common/header.js";
import { mount } from "../common/view.js";
import { watchAddress } from "./address.js";
import { LESSONS } from "./lessons.js";
import { lessonNameOf } from "./link.js";
import { pageView } from "./page.js";
import { complainOfLoading, page } from "./state.js";
import { translate } from "./words/index.js";

/** A strict content policy allows a constructed sheet, and no style element. */
const lessonStyle = new CSSStyleSheet();
let leaving = new AbortController();

async function followAddress() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const name = lessonNameOf(location.hash, Object.keys(LESSONS));
  page.update({ name, lesson: undefined, visit: undefined, message: undefined, offer: undefined });
  try {
    const lesson = await LESSONS[name].load();
    signal.throwIfAborted();
    lessonStyle.replaceSync(lesson.STYLE);
    page.update({ lesson });
    const visit = await lesson.open(name, signal);
    signal.throwIfAborted();
    page.update({ visit });
  } catch (error) {
    if (!signal.aborted) complainOfLoading(/** @type {Error} */ (error));
  }
}

/**
 * A link pasted onto the page opens here, wherever it was made. The offline copy has no other way.
 * @param {ClipboardEvent} event
 */
function openPastedLink(event) {
  const [hash] = event.clipboardData?.getData("text").match(/#lesson=\S+/i) ?? [];
  // The editor takes what is pasted into it, and code may quote a link.
  if (!hash || event.defaultPrevented) return;
  event.preventDefault();
  location.hash = hash;
}

document.adoptedStyleSheets = [...document.adoptedStyleSheets, lessonStyle];
addEventListener("paste", openPastedLink);
watchAddress(followAddress);
mountHeader("lessons", () => translate("pageTitle"));
mount(document.body, pageView, page);
