// What a fit found: its verdict, its plots and the stretch of them that the tag plays, and its tables.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { download } from "../../common/download.js";
import { useFit } from "../fitting.js";
import { translate } from "../messages/index.js";
import { describeReason } from "../messages/reasons.js";
import { writeRigFile } from "../model/design.js";
import { isFitted } from "../model/logs.js";
import { button, hint } from "../panels/parts.js";
import { trialBox } from "../panels/trial.js";
import { fitPlots } from "./fit-plots.js";
import { errorTable, numberTable, readingTable } from "./fit-tables.js";

/** @import { Fit } from "../model/logs.js" */
/** @import { Studio } from "../studio.js" */

const LOOKS = { good: "good", fair: "warning", poor: "error" };

/** @type {import("../panels/parts.js").View} */
export function fitResult(studio) {
  /** @type {Fit | undefined} */
  const fit = studio.documents.get(studio.store.project.fit);
  if (!fit) {
    return html`<div class="unfitted stack">
      <p>${translate("fitted.none")}</p>
      ${hint("fitted.tips")}
    </div>`;
  }
  const { rig, report } = fit;
  const { library } = studio.documents;
  /** @type {(text: string, type: string, name: string) => void} */
  const save = (text, type, name) => download(new Blob([text], { type }), name);
  return html`<div class="fit-result stack">
    <h2 tabindex="-1">${translate("fitted.heading")}</h2>
    <div class="notice stack small ${LOOKS[report.verdict]}">
      <p><strong>${translate(`fitted.${report.verdict}`)}</strong></p>
      ${report.reasons.map((reason) => html`<p>${describeReason(reason)}</p>`)}
    </div>
    ${errorTable(report)} ${adoption(studio, fit)}
    <div class="row small">
      ${button("fitted.save-rig", () => save(writeRigFile(rig), "application/json", "fitted-rig.json"))}
      ${button("fitted.save-report", () =>
        save(
          library.reportHtml(report, { title: `The fit of ${rig.name} to its logs` }),
          "text/html",
          "fit-report.html",
        ),
      )}
    </div>
    ${fitPlots(studio, fit)} ${numberTable(report, library)} ${readingTable(report)}
  </div>`;
}

/** @type {(studio: Studio, fit: Fit) => unknown} */
function adoption(studio, fit) {
  if (!studio.rig) return nothing;
  if (isFitted(studio.rig, fit))
    return html`<p role="status">${translate("fitted.in-use")}</p>
      ${trialBox(studio)}`;
  const isPoor = fit.report.verdict === "poor";
  return html`<div class="row">
    ${button(isPoor ? "fitted.use-anyway" : "fitted.use", () => useFit(studio, fit), {
      look: isPoor ? undefined : "primary",
    })}
    ${when(isPoor, () => hint("fitted.poor-hint"))}
  </div>`;
}
