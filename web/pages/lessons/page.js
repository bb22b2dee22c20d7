// What surrounds every lesson: the tabs, its text, and the page's messages.
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { checkboxField } from "../common/fields.js";
import { language } from "../common/i18n.js";
import { settleAddress } from "./address.js";
import { LESSONS } from "./lessons.js";
import { hideText, page, say } from "./state.js";
import { focusPlay, toolbar } from "./toolbar.js";
import { translate } from "./words/index.js";

/** Beside the figures there is room for the settings; above them there is not. */
const STARTS_WIDE = matchMedia("(min-width: 62rem)").matches;

/** @param {string} name */
function tab(name) {
  const isCurrent = name === page.state.name;
  /** @param {MouseEvent} event */
  function follow(event) {
    settleAddress();
    // The open lesson's own tab must not start it anew.
    if (isCurrent && page.state.visit && !event.ctrlKey && !event.metaKey) event.preventDefault();
  }
  return html`<a href="#${name}" aria-current=${isCurrent ? "page" : nothing} @click=${follow}
    >${LESSONS[name][language()]}</a
  >`;
}

/** @param {import("./types.js").Lesson} lesson */
const introduction = ({ translate }) =>
  html`<div class="introduction">
    <h1>${translate("title")}</h1>
    <p>${translate("first")}</p>
    <p>${translate("second")}</p>
    <p class="try">${translate("try")}</p>
  </div>`;

/** They float over the page, so that nothing moves under a finger. */
function toasts() {
  const { message, offer } = page.state;
  const withdraw = () => page.update({ offer: undefined });
  function goBack() {
    withdraw();
    offer?.goBack();
    focusPlay();
  }
  /** @param {() => void} close */
  const closer = (close) =>
    html`<button class="quiet" aria-label=${translate("close")} @click=${close}>×</button>`;
  return html`<div class="toasts">
    <div class="toast">
      <p role="status" class=${message?.isError ? "error" : nothing}>${message?.text()}</p>
      ${closer(() => say())}
    </div>
    <div class="toast">
      <p role="status">${offer?.text()}</p>
      <button class="primary" @click=${goBack}>${translate("goBack")}</button>
      ${closer(withdraw)}
    </div>
  </div>`;
}

export function pageView() {
  const { lesson, visit, hidesText } = page.state;
  const label = translate("hideText");
  return html`<main class="page ${hidesText ? "hides-text" : ""}" aria-busy=${!visit}>
    <div class="tabs">
      <nav aria-label=${translate("lessons")}>${Object.keys(LESSONS).map(tab)}</nav>
      ${checkboxField({ name: "hideText", label, value: hidesText, onChange: hideText })}
    </div>
    <div class="lesson">
      <div>
        ${lesson && introduction(lesson)}
        <details class="settings" ?open=${STARTS_WIDE} ?hidden=${!visit?.settings}>
          <summary>${translate("settings")}</summary>
          ${keyed(visit, visit?.settings?.())}
        </details>
      </div>
      <div class="experiment">${visit && keyed(visit, [toolbar(visit), visit.figures()])}</div>
    </div>
    ${toasts()}
  </main>`;
}
