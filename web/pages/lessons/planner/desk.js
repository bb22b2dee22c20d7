// The code: whose it is, its starters, its editor, and what it printed.
import { html, nothing } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { selectField } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { fileButtons } from "./files.js";
import { failureText, starterNote } from "./sentences.js";
import { translate } from "./words.js";

/** @import { Session } from "./session.js" */

/** @type {import("lit-html/directives/ref.js").Ref<HTMLElement>} */
const runButton = createRef();

/** @param {Session} session */
function lentNotice(session) {
  /** @param {string} [kept] */
  function leave(kept) {
    session.stopBorrowing(kept);
    runButton.value?.focus({ preventScroll: true });
  }
  return html`<div class="notice row lent">
    <p>${translate("lent")}</p>
    <button @click=${() => leave()}>${translate("myDraft")}</button>
    <button @click=${() => leave(session.state.code)}>${translate("keep")}</button>
  </div>`;
}

/** @param {Session} session */
function namesakeMenu(session) {
  const { namesakes, draft } = session.state;
  const options = namesakes.map((code, i) => ({
    value: String(i),
    label: translate("namesakes.one", { number: i + 1, lines: code.trim().split("\n").length }),
  }));
  return selectField({
    name: "namesake",
    label: translate("namesakes", { name: shortened(draft.name ?? "") }),
    value: "",
    options: [{ value: "", label: translate("namesakes.choose") }, ...options],
    onChange: (index) => session.take(namesakes[Number(index)]),
  });
}

/** @param {Session} session */
export function desk(session) {
  const { setup, starters, namesakes, entry } = session.state;
  /** @param {import("furiko/challenge").Starter} starter */
  const starterButton = ({ name, code }) =>
    html`<button ?disabled=${!code} @click=${() => session.take(session.starterCode(name))}>
      ${translate(`starter.${name}`)}
    </button>`;
  const [fault, log] = [entry.run ? failureText(entry.run.score) : "", entry.log.join("\n")];
  return html`<section class="desk" aria-label=${translate("code")}>
    ${session.isLent ? lentNotice(session) : nothing}
    <div class="row" role="group" aria-label=${translate("starters")}>
      <b>${translate("starters")}</b>${starters.map(starterButton)}
    </div>
    <p class="note">${starterNote(starters, setup.course)}</p>
    ${namesakes.length > 0 ? namesakeMenu(session) : nothing} ${session.editor.element}
    <div class="row">
      <button class="primary" ${ref(runButton)} @click=${() => session.run()}>
        ${translate("run")}
      </button>
      <span class="note stale">${session.isStale ? translate("stale") : nothing}</span>
      ${fileButtons(session)}
    </div>
    <p class="notice error" role="alert" ${ref(session.faultLine)}>${fault || nothing}</p>
    <pre tabindex="0" role="group" aria-label=${translate("log")} ?hidden=${!log}>${log}</pre>
  </section>`;
}
