// The whole page, as a function of the store: the steps, the view, and the present step's panel.
import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { when } from "lit-html/directives/when.js";
import { translate } from "./messages/index.js";
import { floorPanel } from "./panels/floor.js";
import { logPanel } from "./panels/log.js";
import { awaitedFiles, notices } from "./panels/notices.js";
import { photoPanel } from "./panels/photo.js";
import { publishPanel } from "./panels/publish.js";
import { rigPanel } from "./panels/rig.js";
import { dropZone, startPanel } from "./panels/start.js";
import { nextButton, steps } from "./panels/steps.js";
import { fitResult } from "./stage/fit-result.js";
import { previews } from "./stage/previews.js";
import { stage } from "./stage/stage.js";

const PANELS = { photo: photoPanel, floor: floorPanel, rig: rigPanel, publish: publishPanel };

/** @import { Studio } from "./studio.js" */

/** The present step, its view and its panel. @type {(studio: Studio) => [string, unknown, unknown]} */
function partsOf(studio) {
  const { project, solution } = studio.store;
  const { step } = project;
  if (step === "log") return [step, fitResult(studio), logPanel(studio)];
  if (!solution) return ["start", dropZone(studio), startPanel(studio)];
  const view = step === "publish" ? previews : stage;
  return [step, view(studio, solution), PANELS[step](studio, solution)];
}

/** @param {Studio} studio */
export function page(studio) {
  const { ui } = studio.store;
  const [step, view, panel] = partsOf(studio);
  return html`<div class="studio" data-step=${step} aria-busy=${ui.pending > 0}>
      <div class=${step === "start" ? "intro" : "visually-hidden"}>
        <h1>${translate("heading")}</h1>
        <p class="muted">${translate("lead")}</p>
      </div>
      ${steps(studio)}
      <div class="view ${ui.isDropping ? "dropping" : ""}">
        ${awaitedFiles(studio)} ${view}
        ${when(ui.pending > 0 && !ui.progress, () => html`<p class="busy">${translate("busy")}</p>`)}
      </div>
      ${keyed(step, html`<section class="panel stack">${panel}</section>`)} ${nextButton(studio)}
    </div>
    ${notices(studio)}`;
}
