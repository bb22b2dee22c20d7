// Step 4: the zip, and the code to paste.
import { html } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { when } from "lit-html/directives/when.js";
import { copyText } from "../../common/clipboard.js";
import { download } from "../../common/download.js";
import { checkedField, refusals, segmentsField, textField } from "../../common/fields.js";
import { buildZip } from "../files/site-zip.js";
import { translate } from "../messages/index.js";
import { mistakeIn } from "../model/folder.js";
import { formatNumber } from "../model/format.js";
import { WIDEST_BANNER, bannerAspectFor, sizeIntoBanner } from "../model/framing.js";
import { SITE_NAME } from "../model/names.js";
import { sheetName, usualAlt, writeIframe, writeSheet, writeTag } from "../model/tag.js";
import { exportPreview } from "../stage/previews.js";
import { button, hint, optionsFor, warning } from "./parts.js";
import { trialBox } from "./trial.js";
import { engineWarnings, sceneWarnings } from "./warnings.js";

/** @import { PhotoView } from "./parts.js" */

const LONGEST_TEXT = 500;
const codeBox = createRef();

/** @type {PhotoView} */
export function publishPanel(studio, solution) {
  const { store, pictures } = studio;
  const { project } = store;
  const aspect = bannerAspectFor(solution.photo, studio.rigBounds);
  const saveZip = () =>
    studio.attempt(async (unchanged) => {
      const zip = await studio.withProgress(
        (signal) => buildZip(project, solution, aspect, pictures, signal),
        "publish.packing",
      );
      download(zip, `${SITE_NAME}.zip`);
      return unchanged;
    });
  return html`
    ${sceneWarnings(studio, solution)} ${engineWarnings(studio)} ${trialBox(studio)}
    <h2>${translate("publish.heading")}</h2>
    ${segmentsField({
      ...store.field("shape"),
      label: translate("publish.shape"),
      options: optionsFor("publish.shape", ["photo", "banner"]),
    })}
    ${when(
      project.shape === "banner" && aspect !== WIDEST_BANNER,
      () =>
        html`<div class="stack small">
          ${hint("publish.tall-banner", { aspect: formatNumber(aspect, 1) })}
          ${button("publish.fit-banner", () => studio.resizeRig(sizeIntoBanner))}
        </div>`,
    )}
    ${textField({ ...store.field("caption"), label: translate("publish.caption"), maxLength: LONGEST_TEXT })}
    ${textField({
      ...store.field("alt"),
      label: translate("publish.alt"),
      placeholder: usualAlt(project),
      maxLength: LONGEST_TEXT,
    })}
    <div class="stack ruled">
      <h3>${translate("publish.upload")}</h3>
      ${button("publish.download", saveZip, { look: "primary" })} ${hint("publish.zip-hint")}
      ${when(project.logs.length > 0, () => hint("publish.logs-hint"))}
      ${checkedField({
        name: "folder",
        label: translate("publish.folder"),
        value: project.folder,
        placeholder: "/uploads/rig/",
        inputMode: "url",
        check: describeMistake,
        onChange: (folder) => store.update({ folder, addresses: {} }),
      })}
    </div>
    <div class="stack ruled">
      <h3>${translate("publish.paste")}</h3>
      ${codeSection(studio, solution)}
    </div>
    <div class="stack ruled small">${button("publish.export", exportPreview)}</div>
  `;
}

/** @param {string} address */
function describeMistake(address) {
  const mistake = mistakeIn(address);
  return mistake && translate(`folder.${mistake}`);
}

/** @type {PhotoView} */
function codeSection({ store, rigBounds }, solution) {
  const { project } = store;
  const { format, copy } = store.ui;
  // Earlier releases stored any address.
  const mistake = refusals().length > 0 ? "" : describeMistake(project.folder);
  if (mistake !== undefined) return warning(`${translate("folder.first")} ${mistake}`);

  const aspect = bannerAspectFor(solution.photo, rigBounds);
  const code = (format === "tag" ? writeTag : writeIframe)(project, solution, aspect);
  async function copyCode() {
    const worked = await copyText(code);
    if (!worked && codeBox.value) getSelection()?.selectAllChildren(codeBox.value);
    store.show({ copy: { code, worked } });
  }
  return html`
    <div class="row">
      ${segmentsField({
        name: "format",
        label: translate("publish.format"),
        value: format,
        options: optionsFor("publish", ["tag", "iframe"]),
        onChange: (format) => store.show({ format }),
      })}
      ${button("publish.copy", copyCode, { look: "primary" })}
      <span class="hint" role="status">
        ${when(copy?.code === code, () => translate(copy?.worked ? "publish.copied" : "publish.not-copied"))}
      </span>
    </div>
    <pre
      class="code"
      tabindex="0"
      role="region"
      translate="no"
      aria-label=${translate("publish.code")}
      .textContent=${code}
      ${ref(codeBox)}
    ></pre>
    ${when(format === "tag" && writeSheet(project, aspect), () =>
      hint("publish.sheet-hint", { name: sheetName(project, aspect) }),
    )}
    ${hint("publish.resume-hint")}
  `;
}
