// What would spoil the published scene, shown while the rig is placed and again before publishing.
import { language } from "../../common/i18n.js";
import { byId, setText } from "../../common/make.js";
import { translate } from "../messages/index.js";
import { fitsAmply, fitsPhoto, isSpeck } from "../model/framing.js";
import { SIZES } from "../model/project.js";
import { describeDoubt } from "../model/verdict.js";

/** @param {import("../studio.js").Studio} studio */
export function mountWarnings(studio) {
  const { store } = studio;
  for (const id of ["check-floor", "check-scale"])
    byId(id).addEventListener("click", () => store.goTo("floor"));
  byId("shrink-rig").addEventListener("click", () => studio.resizeRig(fitsPhoto));
  byId("enlarge-rig").addEventListener("click", () => studio.resizeRig(fitsAmply, SIZES.max));

  store.subscribe(() => {
    const { project, solution } = store;
    if (!solution) return;
    const doubt = describeDoubt(project, solution);
    setText(byId("doubt-text"), doubt);
    byId("doubt").hidden = !doubt;
    const { rigBounds } = studio;
    byId("outside").hidden = fitsPhoto(solution.photo, rigBounds);
    byId("speck").hidden = !isSpeck(solution.photo, rigBounds);

    // The engine words its warnings in English. Rod lengths mostly bring on just this one.
    const warnings = studio.rigFacts.warnings.map((sentence) =>
      language() !== "en" && sentence.includes("too alike") ? translate("rig.alike") : sentence,
    );
    for (const note of document.querySelectorAll(".rig-warning")) setText(note, warnings.join(" "));
  });
}
