// Step 2: marks that give the camera's pose, and a length that gives the scale.
import { byId, setText } from "../../common/make.js";
import { showsFloor } from "../../../camera/projection.js";
import { showFor } from "../dom.js";
import { translate } from "../messages/index.js";
import { formatNumber } from "../model/quantity.js";
import { CAMERA_HEIGHTS } from "../model/solve.js";
import { AXES, MAX_EDGES, WANTED_EACH } from "../stage/edge-editor.js";
import { gridSpacing } from "../stage/guides.js";
import { bindChoice, bindQuantity, property } from "./fields.js";

/** @import { Project } from "../model/project.js" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { EdgeEditor } from "../stage/edge-editor.js" */
/** @import { Studio } from "../studio.js" */

/**
 * @param {Studio} studio
 * @param {EdgeEditor} edgeEditor
 */
export function mountFloorPanel({ store }, edgeEditor) {
  bindChoice(store, "method", property(store, "method"));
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
    const { kind, text } = describeFit(project, solution);
    byId("fit").className = `notice ${kind}`;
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
    setText(byId("edge-prompt"), translate(isEnough ? "edges.enough" : `edges.${edgeEditor.axis}`));
    byId("room-sketch").dataset.axis = edgeEditor.axis;
    byId("add-edge").toggleAttribute("disabled", length >= MAX_EDGES);
    byId("remove-edge").toggleAttribute("disabled", length === 0);
  });
}

/** @param {Store} store */
function mountScale(store) {
  bindChoice(store, "scale-by", {
    get: () => store.solution?.scaleBy ?? "camera",
    set: (scaleBy) => store.update({ scaleBy, ruler: null }),
  });
  bindQuantity(store, "camera-height", property(store, "cameraHeight"), {
    unit: "m",
    ...CAMERA_HEIGHTS,
  });
  bindQuantity(store, "known-length", property(store, "knownLength"), {
    unit: "m",
    min: 0.02,
    max: 20,
  });
  bindQuantity(store, "surface-height", property(store, "surfaceHeight"), {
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
    const height = formatNumber(cameraHeight, 2);
    const result = translate(isScaleSound ? "scale.result" : "scale.unsound", { height });
    const grid = translate("scale.grid", {
      spacing: formatNumber(100 * gridSpacing(cameraHeight), 0),
    });
    setText(byId("scale-result"), scaleBy === "camera" ? grid : `${result} ${grid}`);
    byId("scale-result").className = isScaleSound ? "hint" : "notice warning";
  });
}

/**
 * @param {Project} project
 * @param {Solution} solution
 */
function describeFit({ method, edges, unmovedCorners }, { calibration, suspect, camera }) {
  if (method === "imported") {
    return showsFloor(camera)
      ? { kind: "good", text: translate("fit.imported") }
      : { kind: "warning", text: translate("fit.imported-no-floor") };
  }
  if (method === "rectangle" && unmovedCorners.length > 0) {
    return { kind: "", text: translate("fit.corners-left", { count: unmovedCorners.length }) };
  }
  const codes = calibration?.warnings.map(({ code }) => code) ?? [];
  const isUnderWay = method === "edges" && edges.length < 4;
  if (!calibration || isUnderWay || codes.includes("too-few-edges")) {
    return { kind: "", text: translate(`fit.start.${method}`) };
  }
  if (codes.length === 0) return { kind: "good", text: translate("fit.good") };
  const advice = codes.map((code) =>
    translate(code === "poor-fit" ? `fit.${code}.${method}` : `fit.${code}`),
  );
  if (suspect !== null) advice.push(translate("fit.suspect"));
  if (!calibration.camera) advice.push(translate("fit.kept"));
  return { kind: "warning", text: advice.join(" ") };
}
