// What the studio tells and asks: its message, its progress, a question, and the files that it awaits.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { when } from "lit-html/directives/when.js";
import { translate } from "../messages/index.js";
import { awaitsRig } from "../model/rigs.js";
import { chooser } from "./chooser.js";
import { button, hint, warning } from "./parts.js";

/** @import { Question, Ui } from "../model/ui.js" */
/** @import { View } from "./parts.js" */

/** @type {View} */
export function awaitedFiles(studio) {
  const { project } = studio.store;
  const { id, isUnnamed, name = "" } = project.photo ?? {};
  const key = isUnnamed ? "photo.awaited-unnamed" : "photo.awaited";
  return [
    when(id === null, () =>
      warning(translate(key, { name }), chooser(studio, "start.choose", "photo")),
    ),
    when(awaitsRig(project), () =>
      warning(translate("model.awaited"), chooser(studio, "model.choose-awaited")),
    ),
  ];
}

/** @type {View} */
export function notices(studio) {
  const { progress, question } = studio.store.ui;
  return html`<div role="alert">${messageBar(studio)}</div>
    ${progress ? progressBox(progress) : nothing} ${question ? dialog(question) : nothing}`;
}

/** @type {View} */
function messageBar(studio) {
  const { ui, past } = studio.store;
  const { text, isError, actions = {}, past: offeredAt = past } = ui.message ?? {};
  const hasLapsed = offeredAt !== past;
  if (!text || (hasLapsed && !isError)) return nothing;
  const buttons = hasLapsed ? [] : Object.entries(actions).map(([key, act]) => button(key, act));
  return html`<div class="message notice ${isError ? "error" : ""}">
    <p>${text()}</p>
    <div class="row small">${buttons}</div>
    <button
      type="button"
      class="dismiss quiet"
      aria-label=${translate("dismiss")}
      @click=${() => studio.dismiss()}
    >
      ×
    </button>
  </div>`;
}

/** @param {NonNullable<Ui["progress"]>} progress */
const progressBox = ({ key, share, cancel }) =>
  html`<div class="progress stack small">
    <label>${translate(key)}<progress value=${share ?? nothing}></progress></label>
    ${button("cancel", cancel)}
  </div>`;

/** It is not yet in the page when it is rendered. @param {Element} [dialog] */
const showModal = (dialog) =>
  dialog instanceof HTMLDialogElement && queueMicrotask(() => dialog.showModal());

/** @param {Question} question */
function dialog({ key, values, choices, fields, answer }) {
  const title = translate(`question.${key}`, values);
  /** @param {Question["choices"][number]} choice */
  const offer = ({ value, label, hint }) =>
    html`<button type="button" translate="no" @click=${() => answer(value)}>
      <span>${label}</span> <span class="hint">${hint}</span>
    </button>`;
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const texts = [...new FormData(event.target)].map(([name, text]) => [name, `${text}`.trim()]);
    answer(JSON.stringify(Object.fromEntries(texts)));
  }
  /** @param {[string, string]} field */
  const input = ([name, text]) =>
    html`<label class="field">
      <span translate="no">${name}</span>
      <input type="text" name=${name} value=${text} autocomplete="off" />
    </label>`;
  const typed = html`<form class="stack" @submit=${submit}>
    <div class="fields">${Object.entries(fields ?? {}).map(input)}</div>
    <button class="primary">${translate("question.use")}</button>
  </form>`;
  return html`<dialog
    class="export"
    aria-label=${title}
    ${ref(showModal)}
    @close=${() => answer(null)}
  >
    <div class="question stack">
      <h2>${title}</h2>
      ${hint(`question.${key}.hint`, values)}
      <div class="choices stack">${choices.map(offer)}</div>
      ${fields ? typed : nothing}
      <div class="row">${button("cancel", () => answer(null))}</div>
    </div>
  </dialog>`;
}
