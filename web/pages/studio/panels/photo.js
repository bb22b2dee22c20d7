// Step 1: the photo, and what is known of its lens.
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { numberField, selectField } from "../../common/fields.js";
import { turn } from "../finding.js";
import { translate } from "../messages/index.js";
import { NEW_PROJECT } from "../model/project.js";
import { describeLens } from "../model/verdict.js";
import { chooser } from "./chooser.js";
import { button, fold, hint, optionsFor } from "./parts.js";
import { resumeFold } from "./start.js";

/** The numbers that each way of stating the lens takes. */
const LENS_NUMBERS = /** @type {const} */ ({
  auto: [],
  equivalent: ["equivalentFocalLength"],
  sensor: ["focalLength", "sensorHeight"],
  fov: ["fov"],
});
const RANGES = {
  equivalentFocalLength: { unit: "mm", min: 9, max: 600 },
  focalLength: { unit: "mm", min: 1, max: 600 },
  sensorHeight: { unit: "mm", min: 1, max: 100 },
  fov: { unit: "°", min: 2, max: 140 },
};

/** @type {import("./parts.js").PhotoView} */
export function photoPanel(studio, solution) {
  const { store } = studio;
  const { id, name, width, height } = solution.photo;
  function startOver() {
    store.update(NEW_PROJECT);
    studio.offerUndo(() => translate("photo.cleared"));
  }
  return html`
    <h2>${translate("photo.heading")}</h2>
    <p class="notice">${describeLens(store.project, solution)}</p>
    ${hint("photo.facts", { name, width, height })}
    <div class="row small">
      ${chooser(studio, "photo.another", "photo")}
      ${button("photo.turn", () => turn(studio), { disabled: id === null })}
      ${button("photo.start-over", startOver)}
    </div>
    <div>
      ${when(store.project.method !== "imported", () => lensFold(store))} ${resumeFold(studio)}
    </div>
  `;
}

/** @param {import("../model/store.js").Store} store */
const lensFold = (store) =>
  fold(store, { name: "lens.summary" }, [
    selectField({
      ...store.field("lensBy"),
      label: translate("lens.by"),
      options: optionsFor("lens.by", ["auto", "equivalent", "sensor", "fov"]),
    }),
    ...LENS_NUMBERS[store.project.lensBy].map((name) =>
      numberField({ ...store.field(name), label: translate(`lens.${name}`), range: RANGES[name] }),
    ),
  ]);
