// The lessons page: opens the lesson that the address names.
import { mountHeader } from "../common/header.js";
import { translatePage } from "../common/i18n.js";
import { byId } from "../common/make.js";
import { watchAddress } from "./address.js";
import { LESSONS } from "./lessons.js";
import { lessonNameOf } from "./link.js";
import { offerWayBack, say } from "./messages.js";
import { openLesson } from "./visit.js";
import { translate, words } from "./words/index.js";

let visit = new AbortController();

/** @param {string} name */
function showIntroduction(name) {
  for (const link of byId("lessons").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  byId("introduction").replaceChildren(
    words("h1", `${name}.title`),
    words("p", `${name}.first`),
    words("p", `${name}.second`),
    words("p", `${name}.try`, { class: "try" }),
  );
}

/** Also takes back what a lesson has put beside its rig. */
function clearStage() {
  if (byId("stage").contains(byId("settings"))) foldSettings();
  byId("introduction").after(byId("settings"));
  byId("stage").before(byId("warning"));
  for (const id of ["stage", "fields", "warning"]) byId(id).replaceChildren();
}

/** Beside the figures there is room for the settings; above them there is not. */
const foldSettings = () =>
  byId("settings").toggleAttribute("open", matchMedia("(min-width: 62rem)").matches);

function followAddress() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const name = lessonNameOf(location.hash);
  say();
  offerWayBack();
  showIntroduction(name);
  clearStage();
  byId("stage").className = name;
  byId("experiment").ariaBusy = "true";
  openLesson(name, signal).catch(
    (error) => signal.aborted || say("cannotLoad", { reason: error.message }, true),
  );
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

for (const name of Object.keys(LESSONS)) {
  const tab = byId("lessons").appendChild(words("a", `${name}.tab`, { href: `#${name}` }));
  // The open lesson's own tab must not start it anew.
  tab.addEventListener("click", (event) => {
    const isOpen = tab.ariaCurrent && byId("experiment").ariaBusy === "false";
    if (isOpen && !event.ctrlKey && !event.metaKey) event.preventDefault();
  });
}
mountHeader("lessons");
translatePage(translate);
foldSettings();
addEventListener("paste", openPastedLink);
watchAddress(followAddress);
