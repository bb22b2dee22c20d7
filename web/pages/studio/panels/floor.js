// Step 2: marks that give the camera's pose, and a length that gives the scale.
import { vector } from "furiko/camera";
import { byId, setText } from "../../common/make.js";
import { showFor } from "../dom.js";
import { translate } from "../messages/index.js";
import { formatNumber } from "../model/format.js";
import { isAsFound } from "../model/found.js";
import { standingPoint } from "../model/placement.js";
import { CAMERA_HEIGHTS } from "../model/solve.js";
import { describeFit, describeScaleFault } from "../model/verdict.js";
import { AXES, MAX_EDGES, WANTED_EACH } from "../stage/edge-editor.js";
import { gridSpacing } from "../stage/guides.js";
import { bindChoice, bindNumber } from "../../common/form.js";

/** @import { Project } from "../model/project.js" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { EdgeEditor } from "../stage/edge-editor.js" */
/** @import { Studio } from "../studio.js" */

const { length, subtract } = vector;

/**
 * @param {Studio} studio
 * @param {EdgeEditor} edgeEditor
 */
export function mountFloorPanel({ store }, edgeEditor) {
  bindChoice(store, "method", store.access("method"));
  bindChoice(store, "up-axis", {
    get: () => store.project.imported?.upAxis ?? "+z",
    set: (upAxis) => {
      const { imported } = store.project;
      if (imported) store.update({ imported: { ...imported, upAxis }, foot: null });
    },
  });
  mountEdgeTools(store, edgeEditor);
  mountScale(store);

  store.subscribe(() => {
    const { project, solution } = store;
    if (!solution) return;
    const { method, imported } = project;
    showFor(byId("studio"), "method", method === "imported" ? String(imported?.source) : method);
    byId("method-imported").hidden = !imported;
    if (imported) setText(byId("method-imported-name"), translate(`method.${imported.source}`));
    const { kind, text, isAsking } = describeFit(project, solution);
    byId("fit").className = `notice ${isAsking ? "warning" : kind}`;
    setText(byId("fit"), text);
  });
}

/**
 * @param {Store} store
 * @param {EdgeEditor} edgeEditor
 */
function mountEdgeTools(store, edgeEditor) {
  bindChoice(store, "axis", {
    get: () => edgeEditor.axis,
    set: (axis) => (edgeEditor.axis = axis),
  });
  byId("add-edge").addEventListener("click", () => {
    const id = edgeEditor.add();
    if (id) byId(id).focus();
  });
  byId("remove-edge").addEventListener("click", () => edgeEditor.remove());
  store.subscribe(() => {
    const { length } = store.project.edges;
    for (const axis of AXES) setText(byId(`count-${axis}`), String(edgeEditor.countOf(axis)));
    const isEnough = AXES.every((axis) => edgeEditor.countOf(axis) >= WANTED_EACH);
    const prompt = isEnough ? "edges.enough" : `edges.${edgeEditor.axis}`;
    setText(byId("edge-prompt"), translate(isAsFound(store.project) ? "found.prompt" : prompt));
    byId("room-sketch").dataset.axis = edgeEditor.axis;
    byId("add-edge").toggleAttribute("disabled", length >= MAX_EDGES);
    byId("remove-edge").toggleAttribute("disabled", length === 0);
  });
}

/** @param {Store} store */
function mountScale(store) {
  bindChoice(store, "scale-by", {
    get: () => store.solution?.scaleBy ?? "camera",
    set: store.access("scaleBy").set,
  });
  bindNumber(store, "camera-height", store.access("cameraHeight"), {
    unit: "m",
    ...CAMERA_HEIGHTS,
  });
  bindNumber(store, "known-length", store.access("knownLength"), {
    unit: "m",
    min: 0.02,
    max: 20,
  });
  bindNumber(store, "surface-height", store.access("surfaceHeight"), {
    unit: "m",
    min: 0,
    max: 10,
  });
  byId("next-side").addEventListener("click", () =>
    store.update({ side: (store.project.side + 1) % 4 }),
  );

  store.subscribe(() => {
    const { solution } = store;
    if (!solution) return;
    const { scaleBy, scaleChoices, isScaleSound, cameraHeight } = solution;
    for (const option of byId("scale-by").querySelectorAll("option")) {
      // Safari shows hidden options, so they are disabled too.
      option.hidden = option.disabled = !scaleChoices.some((choice) => choice === option.value);
    }
    showFor(byId("scale"), "scale", scaleBy);
    const height = formatNumber(cameraHeight + store.project.tableHeight, 2);
    const sentences = [
      isScaleSound
        ? scaleBy !== "camera" && translate("scale.result", { height })
        : describeScaleFault(solution),
      describeRectangle(store.project, solution),
      translate("scale.grid", { spacing: formatNumber(100 * gridSpacing(cameraHeight), 0) }),
    ];
    setText(byId("scale-result"), sentences.filter(Boolean).join(" "));
    byId("scale-result").className = isScaleSound ? "hint" : "notice warning";
  });
}

/**
 * Its true size by the present scale, which shows at once if that is wrong.
 * @param {Project} project
 * @param {Solution} solution
 */
function describeRectangle(
  { method, unmovedCorners, size },
  { calibration, camera, corners, scaleBy },
) {
  if (method !== "rectangle" || !calibration?.camera || unmovedCorners.length > 0) return "";
  const [a, b, c] = corners.map((corner) => standingPoint(camera, corner));
  if (!a || !b || !c || scaleBy !== "camera") return "";
  const [first, second] = [a, c].map((end) => formatNumber(size * length(subtract(end, b)), 1));
  return translate("scale.rectangle", { first, second });
}
