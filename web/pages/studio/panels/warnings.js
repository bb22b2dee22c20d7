// What would spoil the published scene, shown while the rig is placed and again before publishing.
import { nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { describeWarnings } from "../../common/warnings.js";
import { translate } from "../messages/index.js";
import { fitsPhoto, isSpeck, sizeAmply, sizeIntoPhoto } from "../model/framing.js";
import { DESK_HEIGHT } from "../model/project.js";
import { onTableOf } from "../model/things.js";
import { describeDoubt } from "../model/verdict.js";
import { isDrawing } from "../stage/things.js";
import { button, warning } from "./parts.js";
import { recordingWarning } from "./recording.js";
import { goTo } from "./steps.js";
import { outlineButtons } from "./things.js";

/** @type {import("./parts.js").PhotoView} */
export function sceneWarnings(studio, solution) {
  const { store, rigBounds } = studio;
  const { project } = store;
  const doubt = describeDoubt(project, solution);
  const ontoTable = () => store.update(onTableOf(project, DESK_HEIGHT));
  return [
    when(doubt, () =>
      warning(
        doubt,
        button("doubt.check", () => goTo(studio, "floor")),
      ),
    ),
    when(!fitsPhoto(solution.photo, rigBounds), () =>
      warning(
        translate(studio.rig?.roams ? "area.outside" : "rig.outside"),
        button("rig.fit-photo", () => studio.resizeRig(sizeIntoPhoto)),
      ),
    ),
    when(isSpeck(solution.photo, rigBounds), () =>
      warning(
        translate("rig.speck"),
        button("rig.enlarge", () => studio.resizeRig(sizeAmply)),
        when(project.tableHeight === 0, () => button("stand.onto-table", ontoTable)),
      ),
    ),
    when(project.outline.length > 0 && !isDrawing(store), () =>
      warning(translate("things.unclosed"), outlineButtons(studio)),
    ),
    recordingWarning(studio),
  ];
}

/** @type {import("./parts.js").View} */
export function engineWarnings({ rigFacts }) {
  const warnings = describeWarnings(rigFacts);
  return warnings.length > 0 ? warning(warnings.join(" ")) : nothing;
}
