// The choice of rig, challenge and conditions, and what that asks of the student.
import { html } from "lit-html";
import { settingsForm } from "../form.js";
import { brief } from "./sentences.js";
import { OWN_CONDITIONS, edited, formFieldsOf } from "./settings.js";
import { translate } from "./words.js";

/** @param {import("./session.js").Session} session */
export function challengePanel(session) {
  const { setup, assigned } = session.state;
  const { settings, isAltered, isAssigned } = setup;
  const form = settingsForm(formFieldsOf(setup), settings, translate, (changes) =>
    session.change(edited(session.state.setup.settings, changes, assigned)),
  );
  const restore = () => session.change({ ...settings, ...OWN_CONDITIONS });
  const goBack = () => assigned && session.change(assigned);
  return html`<div class="setup compact" role="group" aria-label=${translate("settings")}>
    ${form}
    <p class="brief">${brief(setup)}</p>
    <button ?hidden=${!isAltered} @click=${restore}>${translate("defaults")}</button>
    <button ?hidden=${!assigned || isAssigned} @click=${goBack}>
      ${translate("backToAssigned")}
    </button>
  </div>`;
}
