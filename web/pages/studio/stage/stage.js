// The photo with the running rig, and over it whatever the present step edits.
import { InputError } from "furiko/camera";
import { byId } from "../../common/make.js";
import { svg } from "../dom.js";
import { sceneAttributes } from "../model/attributes.js";
import { fitsPhoto } from "../model/framing.js";
import { AreaEditor } from "./area-editor.js";
import { Handles, placeOnPhoto } from "./handles.js";
import { Magnifier } from "./magnifier.js";
import { floorOverlay, rigOverlay } from "./overlays.js";
import { dressScene, learnFront, newScene } from "./scene.js";

/** @import { Size } from "furiko/camera" */
/** @import { Studio } from "../studio.js" */
/** @import { EdgeEditor } from "./edge-editor.js" */
/** @import { Backdrop } from "./handles.js" */
/** @import { Overlay } from "./overlays.js" */

/** @type {Overlay} */
const BARE = { lines: [], handles: [], labels: [] };

/**
 * @param {Studio} studio
 * @param {EdgeEditor} edgeEditor
 * @param {import("./thing-editor.js").ThingEditor} thingEditor
 */
export function mountStage(studio, edgeEditor, thingEditor) {
  const { store, pictures } = studio;
  const stage = byId("stage");
  const image = /** @type {HTMLImageElement} */ (byId("stage-photo"));
  const magnifier = new Magnifier(/** @type {HTMLCanvasElement} */ (byId("magnifier")), image);
  const handles = new Handles(byId("handles"), magnify);
  // It only shows the rig here: presses and keys are for the handles.
  const scene = Object.assign(newScene(), { id: "scene", inert: true });
  scene.addEventListener("error", (event) => {
    // That the camera misses the rig has a warning of its own, which goes when the rig is back.
    if (store.solution && !fitsPhoto(store.solution.photo, studio.rigBounds)) return;
    const cause = Reflect.get(event, "detail")?.message;
    studio.report(new InputError("scene", undefined, { cause }));
  });
  const areaEditor = new AreaEditor(studio);
  let overlay = BARE;

  function magnify() {
    const { active } = handles;
    const { photo } = store.project;
    const isPrecise = Boolean(active && !active.isCoarse);
    stage.classList.toggle("adjusting", isPrecise);
    if (active && photo && isPrecise) magnifier.show(photo, active.pixel, overlay.lines);
    else magnifier.hide();
  }

  /** @returns {Backdrop} */
  function backdropFor(/** @type {string} */ mode) {
    if (mode === "area") return areaEditor.backdrop;
    if (mode === "things") return thingEditor.backdrop;
    if (mode === "edges")
      return { drag: (from, gesture) => edgeEditor.add({ from, to: from }, gesture) };
    if (mode !== "rig") return {};
    return { drag: () => "foot", tap: (pixel) => overlay.handles[0].move(pixel, undefined) };
  }

  store.subscribe(() => {
    const { project, solution } = store;
    stage.hidden = !solution || project.step === "publish";
    if (!solution || stage.hidden) {
      if (!solution) scene.remove();
      return magnifier.hide();
    }
    const { photo } = solution;
    const urls = pictures.urlsOf(project);
    if (!urls.photo) image.removeAttribute("src");
    else if (image.src !== urls.photo) image.src = urls.photo;
    stage.style.setProperty("--aspect", String(photo.width / photo.height));
    const attributes = sceneAttributes({ ...project, otherAttributes: {} }, solution, urls);
    dressScene(
      scene,
      { ...attributes, controls: "none", idle: "hold" },
      project.styles,
      studio.rig,
    );
    if (!scene.isConnected) image.after(scene);
    learnFront(studio, scene);

    const placing = project.step === "rig" && studio.rigFacts.area ? "area" : project.step;
    const tool = thingEditor.isDrawing ? "things" : placing;
    const mode = project.step === "floor" ? project.method : tool;
    stage.dataset.mode = mode;
    stage.dataset.step = project.step;
    const isUnfitted = (mode === "edges" || mode === "rectangle") && !solution.calibration?.camera;
    stage.classList.toggle("unfitted", isUnfitted);
    if (project.step === "floor") overlay = floorOverlay(store, solution, edgeEditor);
    else if (mode === "things") overlay = thingEditor.overlay;
    else if (mode === "area") overlay = areaEditor.overlay;
    else
      overlay =
        project.step === "rig" ? rigOverlay(store, solution, studio.rigFacts.baseRadius) : BARE;
    drawLines(photo, overlay);
    showGrip(photo, mode === "rig" ? studio.rigBounds : null);
    handles.backdrop = backdropFor(mode);
    handles.show(photo, overlay.handles);
    magnify();
  });
}

/**
 * @param {Size} photo
 * @param {Overlay} overlay
 */
function drawLines(photo, { lines, labels }) {
  const kinds = [...new Set(lines.map(({ kind }) => kind))];
  const paths = kinds.flatMap((kind) => {
    const d = lines
      .filter((line) => line.kind === kind)
      .map(
        ({ points, isClosed }) =>
          `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${isClosed ? "Z" : ""}`,
      )
      .join("");
    return [svg("path", { d, class: `halo ${kind}` }), svg("path", { d, class: kind })];
  });
  byId("lines").setAttribute("viewBox", `0 0 ${photo.width} ${photo.height}`);
  byId("lines").replaceChildren(...paths);
  byId("labels").replaceChildren(
    ...labels.map(({ kind, text, pixel }) => {
      const label = Object.assign(document.createElement("span"), {
        className: kind,
        textContent: text,
      });
      placeOnPhoto(label, photo, pixel);
      return label;
    }),
  );
}

/**
 * Where a finger drags the rig. Elsewhere it scrolls the page.
 * @param {Size} photo
 * @param {import("furiko/camera").Rect | null} bounds
 */
function showGrip({ width, height }, bounds) {
  byId("grip").hidden = !bounds;
  if (!bounds) return;
  const { left, top } = bounds;
  const gaps = [
    top / height,
    1 - (left + bounds.width) / width,
    1 - (top + bounds.height) / height,
    left / width,
  ];
  byId("grip").style.inset = gaps.map((gap) => `${100 * Math.max(0, gap)}%`).join(" ");
}
