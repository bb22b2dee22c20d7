// Step 3: which rig it is, and how it stands.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { numberField, segmentsField, selectField, sliderField } from "../../common/fields.js";
import { language } from "../../common/i18n.js";
import { translate } from "../messages/index.js";
import { hasFileForm } from "../model/design.js";
import { DESK_HEIGHT, HIGHEST_TABLE, SIZES } from "../model/project.js";
import { withRig } from "../model/rig-choice.js";
import { OWN_RIG, RIGS } from "../model/rigs.js";
import { onTableOf } from "../model/things.js";
import { chooser } from "./chooser.js";
import { lightFold, lookFold } from "./look.js";
import { machine, ownRigTitle } from "./machine.js";
import { degrees, fold, hint, optionsFor, percent } from "./parts.js";
import { thingsFold } from "./things.js";
import { engineWarnings, sceneWarnings } from "./warnings.js";

/** @import { View } from "./parts.js" */

/**
 * The warnings lie below the sliders, which would otherwise move as one comes and goes.
 * @type {import("./parts.js").PhotoView}
 */
export function rigPanel(studio, solution) {
  const { store, rig } = studio;
  const { size, rigFile } = store.project;
  // The trial and the motor's fold say more than the engine, and in the page's language.
  const isTold = rigFile && (rig?.links.length || rig?.placed);
  return html`
    <h2>${translate("rig.heading")}</h2>
    <p>
      ${translate(rig?.roams ? "area.prompt" : "rig.prompt")}
      ${when(rig?.roams, () => html`<span class="for-fingers">${translate("hold-first")}</span>`)}
    </p>
    ${rigMenu(studio)}
    <div class="row small">
      ${chooser(studio, "model.choose")} ${chooser(studio, "model.folder", "folder")}
    </div>
    ${hint("model.hint")} ${standing(studio)}
    ${sliderField({
      ...store.field("rotation"),
      value: solution.rotation,
      label: translate("rig.rotation"),
      min: -180,
      max: 180,
      format: degrees,
    })}
    ${sliderField({
      name: "size",
      label: translate("rig.size"),
      value: 100 * size,
      min: 100 * SIZES.min,
      max: 100 * SIZES.max,
      format: percent,
      onChange: (value, gesture) => store.update({ size: value / 100 }, gesture),
    })}
    ${sceneWarnings(studio, solution)} ${when(!isTold, () => engineWarnings(studio))}
    <div>
      ${machine(studio)} ${logFold(studio)} ${thingsFold(studio)} ${lightFold(studio)}
      ${lookFold(studio)}
    </div>
  `;
}

/** @type {View} */
export function rigMenu(studio) {
  const { rig, ownRig } = studio.store.project;
  const options = RIGS.map(({ name, title }) => ({ value: name, label: title[language()] }));
  if (rig === OWN_RIG || ownRig) options.push({ value: OWN_RIG, label: ownRigTitle(studio) });
  return selectField({
    name: "rig",
    label: translate("rig.kind"),
    value: rig,
    options,
    onChange: (name) => studio.attempt((project) => withRig(project, name, studio)),
  });
}

/** @type {View} */
function logFold(studio) {
  if (!studio.rig || !hasFileForm(studio.rigs.baseOf(studio.store.project))) return nothing;
  const body = html`${hint("log.lead")} ${chooser(studio, "log.open")}`;
  return fold(studio.store, { name: "log.fold" }, body);
}

/** @type {View} */
function standing({ store }) {
  const { tableHeight } = store.project;
  const raise = (/** @type {number} */ height) => store.update(onTableOf(store.project, height));
  return html`
    ${segmentsField({
      name: "standsOn",
      label: translate("stand"),
      value: tableHeight > 0 ? "table" : "floor",
      options: optionsFor("stand", ["floor", "table"]),
      onChange: (surface) => raise(surface === "table" ? DESK_HEIGHT : 0),
    })}
    ${when(
      tableHeight > 0,
      () =>
        html`<div class="pair">
          ${hint("stand.hint")}
          ${numberField({
            name: "tableHeight",
            label: translate("stand.height"),
            value: tableHeight,
            range: { unit: "m", min: 0, max: HIGHEST_TABLE },
            onChange: raise,
          })}
        </div>`,
    )}
  `;
}
