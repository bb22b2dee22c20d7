// Before there is a photo: the ways to bring one, a model, or earlier work.
import { InputError } from "furiko/camera";
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { fileUrl } from "../../common/site.js";
import { translate } from "../messages/index.js";
import { OWN_RIG } from "../model/rigs.js";
import { open, openText } from "../opening/open.js";
import { scene } from "../stage/scene.js";
import { chooser } from "./chooser.js";
import { machine, ownRigTitle } from "./machine.js";
import { button, fold, hint } from "./parts.js";

/** @import { View } from "./parts.js" */

const SAMPLE = "lab.webp";

async function fetchSample() {
  const response = await fetch(fileUrl(`assets/${SAMPLE}`)).catch(() => null);
  if (!response?.ok) throw new InputError("no-scripts");
  return [{ path: SAMPLE, file: new File([await response.blob()], SAMPLE) }];
}

const SKETCH = html`<svg class="sketch" viewBox="0 0 96 64" aria-hidden="true">
  <path class="walls" d="M27 57 44 51 72 54 58 62Z" />
  <path d="M45 56V35M52 57V36M23 32l50 5M23 32V2M73 37V23" />
  <path class="dots" d="M23 32h0M73 37h0" />
</svg>`;

/** A model that comes before its photo shows on its own. @type {View} */
export function dropZone(studio) {
  const { project } = studio.store;
  const rig = project.rig === OWN_RIG && studio.pictures.urlsOf(project).rig;
  const goal = project.goal && { goal: project.goal.join(" ") };
  return html`<div class="drop-zone">
    ${rig ? scene(studio, { rig, look: "solid", ...goal }) : SKETCH}
    <h2>${translate("start.drop")}</h2>
    <div class="row">
      ${chooser(studio, "start.choose", "photo", "primary")}
      ${button("start.sample", () => open(studio, fetchSample))}
    </div>
    ${hint("start.formats")}
    ${when(
      !rig,
      () =>
        html`${hint("model.start")}
          <div class="row small">${chooser(studio, "model.choose")}</div>`,
    )}
  </div>`;
}

/** @type {View} */
export const startPanel = (studio) => html`
  ${when(
    studio.store.project.rig === OWN_RIG,
    () =>
      html`<h2>${ownRigTitle(studio)}</h2>
        ${machine(studio)}`,
  )}
  <h2>${translate("start.tips")}</h2>
  <ul>
    ${["floor", "lines", "original"].map((tip) => html`<li>${translate(`start.tip.${tip}`)}</li>`)}
  </ul>
  ${resumeFold(studio)}
`;

/** @type {View} */
export function resumeFold(studio) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  async function resume(event) {
    const form = event.target;
    event.preventDefault();
    if (await openText(studio, String(new FormData(form).get("tag")))) form.reset();
  }
  const body = html`<form class="stack" @submit=${resume}>
    <label class="field">
      <span>${translate("resume.label")}</span>
      <textarea name="tag" rows="3" spellcheck="false"></textarea>
    </label>
    <div class="row">
      <button>${translate("resume.button")}</button>
      ${chooser(studio, "resume.file")}
    </div>
  </form>`;
  return fold(studio.store, { name: "resume.summary" }, body);
}
