// What would spoil the published scene, shown while the rig is placed and again before publishing.
import { byId, setText } from "../../common/make.js";
import { describeWarnings } from "../../common/warnings.js";
import { translate } from "../messages/index.js";
import { fitsPhoto, isSpeck, sizeAmply, sizeIntoPhoto } from "../model/framing.js";
import { describeDoubt } from "../model/verdict.js";

/** @param {import("../studio.js").Studio} studio */
export function mountWarnings(studio) {
  const { store } = studio;
  byId("check-floor").addEventListener("click", () => store.goTo("floor"));
  byId("shrink-rig").addEventListener("click", () => studio.resizeRig(sizeIntoPhoto));
  byId("enlarge-rig").addEventListener("click", () => studio.resizeRig(sizeAmply));

  store.subscribe(() => {
    const { project, solution } = store;
    if (!solution) return;
    const doubt = describeDoubt(project, solution);
    setText(byId("doubt-text"), doubt);
    byId("doubt").hidden = !doubt;
    const { rigBounds } = studio;
    setText(byId("outside-text"), translate(studio.rigFacts.area ? "area.outside" : "rig.outside"));
    byId("outside").hidden = fitsPhoto(solution.photo, rigBounds);
    byId("speck").hidden = !isSpeck(solution.photo, rigBounds);

    // The trial and the motor's panel say more than the engine, and in the page's language.
    const isTold = project.rigFile && project.step === "rig" && studio.rig?.links.length;
    const warnings = isTold ? [] : describeWarnings(studio.rigFacts);
    for (const note of document.querySelectorAll(".rig-warning")) setText(note, warnings.join(" "));
  });
}
