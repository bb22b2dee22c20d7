// Drawing the things in front on the photo: by strokes, by corners, or with a pen on the arrow keys.
// An outline under way is part of the project, so it is saved, and Undo takes back its last corner.
import { translate } from "../messages/index.js";
import { withPickedOut } from "../files/pick-out.js";
import { withinPhoto } from "../model/marks.js";
import { closedByBorder, foregroundOf, pixelsOf } from "../model/things.js";
import { distance } from "./handles.js";

/** @import { Pixel } from "furiko/camera" */
/** @import { Thing } from "furiko/foreground" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Dragged, Handle, Overlay } from "./types.js" */

/** Of the photo's longer side: a click this near the first corner closes the outline. */
const CLOSING = 0.015;
/** A drawn line is a loop if its ends are within this share of its length of each other. */
const LOOP_GAP = 0.2;

/** @param {Store} store */
export const isDrawing = ({ ui, project }) =>
  Boolean(ui.folds.things) && ui.thingTool !== "rig" && project.step === "rig";

/** @param {Store} store */
export function chosenThing({ ui, project }) {
  const things = project.foreground?.things ?? [];
  const index = Math.max(0, Math.min(ui.thing, things.length - 1));
  return { things, index, thing: things.at(index) };
}

/** Null deletes the chosen thing. @type {(store: Store, changes: Partial<Thing> | null, gesture?: unknown) => void} */
export function changeThing(store, changes, gesture) {
  const { things, index } = chosenThing(store);
  const changed = changes
    ? things.with(index, { ...things[index], ...changes })
    : things.toSpliced(index, 1);
  store.update({ foreground: foregroundOf(changed) }, gesture);
}

/** Whether the outline so far encloses anything. @param {Store} store */
export const canClose = ({ project: { outline, photo } }) =>
  outline.length > 2 || Boolean(outline.length > 1 && photo && closedByBorder(outline, photo));

/**
 * Each outline is a thing of its own, since each stands at its own depth.
 * @param {Studio} studio
 * @param {unknown} [gesture] That of the drag that drew it.
 */
export function closeOutline(studio, gesture = Symbol()) {
  const { store, pictures } = studio;
  const { outline, photo } = store.project;
  if (!photo || !canClose(store)) return;
  const line = closedByBorder(outline, photo) ?? outline;
  store.update({ outline: [] }, gesture);
  store.show({ thing: Infinity });
  studio.attempt((project) => withPickedOut(project, Infinity, "around", line, pictures), gesture);
}

/** @type {(studio: Studio, solution: Solution) => { tap: (pixel: Pixel) => void, drag: (from: Pixel, gesture: unknown) => Dragged }} */
function outlining(studio, { photo }) {
  const { store } = studio;
  /** @type {Dragged["move"]} */
  const extend = (pixel, gesture) =>
    store.update({ outline: [...store.project.outline, withinPhoto(photo, pixel)] }, gesture);
  /** @param {unknown} gesture */
  function lift(gesture) {
    const { outline } = store.project;
    const length = outline.slice(1).reduce((sum, pixel, i) => sum + distance(pixel, outline[i]), 0);
    const isLoop =
      length > 0 && distance(outline[0], outline[outline.length - 1]) < LOOP_GAP * length;
    if (isLoop || (length > 0 && closedByBorder(outline, photo))) closeOutline(studio, gesture);
  }
  return {
    tap(pixel) {
      const { outline } = store.project;
      const near = CLOSING * Math.max(photo.width, photo.height);
      // The last corner again is a double click.
      const closes =
        outline.length > 2 &&
        [0, outline.length - 1].some((i) => distance(outline[i], pixel) < near / (i ? 4 : 1));
      if (closes) closeOutline(studio);
      else extend(pixel, undefined);
    },
    drag: (from, gesture) => (extend(from, gesture), { pixel: from, move: extend, lift }),
  };
}

/** Strokes that add to the chosen thing, or take from it. @type {typeof outlining} */
function mending(studio, { photo }) {
  const { store, pictures } = studio;
  const kind = store.ui.thingTool === "add" ? "add" : "remove";
  const extend = (/** @type {Pixel} */ pixel) =>
    store.show({ stroke: [...store.ui.stroke, withinPhoto(photo, pixel)] });
  function lift() {
    const [{ stroke }, { index }] = [store.ui, chosenThing(store)];
    store.show({ stroke: [] });
    studio.attempt((project) => withPickedOut(project, index, kind, stroke, pictures));
  }
  return {
    tap: (pixel) => (extend(pixel), lift()),
    drag: (from) => (extend(from), { pixel: from, move: extend, lift }),
  };
}

/** @type {(studio: Studio, solution: Solution) => Overlay} */
export function thingsOverlay(studio, solution) {
  const { store } = studio;
  const { photo } = solution;
  const { width, height } = photo;
  const { things, index, thing } = chosenThing(store);
  const { outline } = store.project;
  const tool = (store.ui.thingTool === "around" ? outlining : mending)(studio, solution);
  /** @type {Handle} */
  const pen = {
    key: "pen",
    kind: "pen",
    label: translate("things.pen"),
    pixel: store.ui.pen ?? { x: width / 2, y: height / 2 },
    move: (to) => store.show({ pen: withinPhoto(photo, to) }),
    press: () => tool.tap(pen.pixel),
    remove: () => outline.length > 0 && store.update({ outline: [] }),
  };
  /** @type {Handle[]} */
  const feet = pixelsOf((outline.length === 0 && thing?.foot) || []).map((pixel) => ({
    key: "thing-foot",
    kind: "thing-foot",
    label: translate("things.foot-handle"),
    pixel,
    move(to, gesture) {
      const { x, y } = withinPhoto(photo, to);
      changeThing(store, { foot: [Math.round(x), Math.round(y)] }, gesture);
    },
  }));
  const underWay = [outline, store.ui.stroke].filter((line) => line.length > 0);
  return {
    ...tool,
    use: "cross",
    grip: { left: 0, top: 0, width, height },
    lines: [
      ...things.flatMap(({ outlines }, i) =>
        outlines.map((path) => ({
          kind: i === index ? "thing chosen" : "thing",
          points: pixelsOf(path),
          isClosed: true,
        })),
      ),
      ...underWay.map((line) => ({ kind: "stroke", points: [line[0], ...line] })),
    ],
    handles: [pen, ...feet],
    labels: [
      ...feet.map(({ pixel }) => ({ kind: "thing-foot", text: translate("things.foot"), pixel })),
      ...outline.slice(0, 1).map((pixel) => ({ kind: "start", text: "", pixel })),
    ],
  };
}
