// The length that gives the room its size.
import { vector } from "furiko/camera";
import { html } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { numberField, selectField } from "../../common/fields.js";
import { translate } from "../messages/index.js";
import { formatNumber } from "../model/format.js";
import { standingPoint } from "../model/placement.js";
import { HIGHEST_TABLE } from "../model/project.js";
import { CAMERA_HEIGHTS } from "../model/solve.js";
import { describeScaleFault } from "../model/verdict.js";
import { gridSpacing } from "../stage/guides.js";
import { button, hint, optionsFor } from "./parts.js";

/** @import { Project } from "../model/project.js" */
/** @import { Solution } from "../model/solve.js" */

const { length, subtract } = vector;

const RANGES = {
  cameraHeight: { unit: "m", ...CAMERA_HEIGHTS },
  knownLength: { unit: "m", min: 0.02, max: 20 },
  surfaceHeight: { unit: "m", min: 0, max: HIGHEST_TABLE },
};

/** @type {import("./parts.js").PhotoView} */
export function scaleSection({ store }, solution) {
  const { scaleBy, scaleChoices, isScaleSound } = solution;
  /** @param {keyof typeof RANGES} name */
  const number = (name) =>
    numberField({ ...store.field(name), label: translate(`scale.${name}`), range: RANGES[name] });
  const nextSide = () => store.update({ side: (store.project.side + 1) % 4 });
  return html`<div class="stack ruled small">
    <div class="pair">
      ${selectField({
        ...store.field("scaleBy"),
        value: scaleBy,
        label: translate("scale.by"),
        options: optionsFor("scale.by", scaleChoices),
      })}
      ${when(scaleBy !== "file", () => number(scaleBy === "camera" ? "cameraHeight" : "knownLength"))}
    </div>
    ${when(scaleBy === "side", () => button("scale.next-side", nextSide))}
    ${when(scaleBy !== "side" && scaleBy !== "file", () => hint(`scale.${scaleBy}-hint`))}
    ${when(scaleBy === "side" || scaleBy === "floor", () => number("surfaceHeight"))}
    <p class=${isScaleSound ? "hint" : "notice warning"}>
      ${describeScale(store.project, solution)}
    </p>
  </div>`;
}

/** @type {(project: Project, solution: Solution) => string} */
function describeScale(project, solution) {
  const { scaleBy, isScaleSound, cameraHeight } = solution;
  const height = formatNumber(cameraHeight + project.tableHeight, 2);
  const sentences = [
    isScaleSound
      ? scaleBy !== "camera" && translate("scale.result", { height })
      : describeScaleFault(solution),
    describeRectangle(project, solution),
    translate("scale.grid", { spacing: formatNumber(100 * gridSpacing(cameraHeight), 0) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Its true size by the present scale, which shows at once if that is wrong.
 * @type {(project: Project, solution: Solution) => string}
 */
function describeRectangle({ method, unmovedCorners, size }, solution) {
  const { calibration, camera, corners, scaleBy } = solution;
  if (method !== "rectangle" || !calibration?.camera || unmovedCorners.length > 0) return "";
  const [a, b, c] = corners.map((corner) => standingPoint(camera, corner));
  if (!a || !b || !c || scaleBy !== "camera") return "";
  const [first, second] = [a, c].map((end) => formatNumber(size * length(subtract(end, b)), 1));
  return translate("scale.rectangle", { first, second });
}
