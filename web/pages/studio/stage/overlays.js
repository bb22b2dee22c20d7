// What each step lays over the photo: lines to look at, and handles to drag.
import { depthOf, focalLengthFromFov, projectPoint, vector } from "furiko/camera";
import { translate } from "../messages/index.js";
import { withinReach } from "../model/marks.js";
import { standingPoint, wrapDegrees } from "../model/placement.js";
import { gridLines, gridSpacing, horizonLine } from "./guides.js";

/** @import { Pixel } from "furiko/camera" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { EdgeEditor } from "./edge-editor.js" */

/**
 * @typedef {object} Handle
 * @property {string} id
 * @property {string} kind Its CSS classes.
 * @property {string} label
 * @property {Pixel} pixel
 * @property {(pixel: Pixel, gesture: unknown) => void} move
 * @property {(count: number) => void} [step] What arrow keys do, if not move it.
 * @property {() => void} [lift] A pointer has let go of it.
 * @property {() => void} [press] By Enter or Space.
 * @property {() => void} [select]
 * @property {() => void} [remove]
 * @property {boolean} [yields] A long drag from it was meant for the bare photo beneath.
 * @property {boolean} [isCoarse] It needs no magnifier, and arrow keys move it further.
 */

/** @typedef {{ kind: string, points: Pixel[], isClosed?: boolean }} Line */
/** @typedef {{ kind: string, text: string, pixel: Pixel }} Label */
/** @typedef {{ lines: Line[], handles: Handle[], labels: Label[] }} Overlay */

const { DEGREE, add } = vector;

/** The radius of the ring that turns the rig, over that of its base. */
const RING = 1.7;
/** Of the photo's height: the least radius, which keeps the knob clear of a small rig. */
const LEAST_RING = 0.11;

/** @type {(ends: Pixel[]) => Pixel} */
const middleOf = ([a, b]) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * @param {Store} store
 * @param {Solution} solution
 * @param {EdgeEditor} edgeEditor
 * @returns {Overlay}
 */
export function floorOverlay(store, solution, edgeEditor) {
  const { method, size, knownLength } = store.project;
  const { camera, corners, measured, photo } = solution;
  /** @type {Overlay} */
  const overlay = { lines: [], handles: [], labels: [] };
  /** @type {(name: "corners" | "ruler", points: Pixel[]) => Handle[]} */
  const handlesFor = (name, points) =>
    points.map((pixel, i) => ({
      id: `${name}-${i}`,
      kind: name,
      label: translate(`handle.${name}`, { number: i + 1 }),
      pixel,
      move(to, gesture) {
        const { project } = store;
        const unmoved = project.corners ? project.unmovedCorners : [0, 1, 2, 3];
        const progress = name === "corners" && { unmovedCorners: unmoved.filter((k) => k !== i) };
        store.update({ [name]: points.with(i, withinReach(photo, to)), ...progress }, gesture);
      },
    }));

  // A grid from a guess would only mislead someone who has yet to mark the floor.
  if (method === "imported" || solution.calibration?.camera) {
    const anchor =
      (method === "rectangle" && standingPoint(camera, corners[0])) || solution.rigPosition;
    const grid = gridLines(camera, anchor, gridSpacing(solution.cameraHeight) / size);
    overlay.lines.push(...grid.map((points) => ({ kind: "grid", points })));
    const horizon = horizonLine(camera);
    if (horizon) {
      overlay.lines.push({ kind: "horizon", points: horizon });
      overlay.labels.push({
        kind: "horizon",
        text: translate("floor.horizon"),
        pixel: middleOf(horizon),
      });
    }
  }
  if (method === "rectangle") {
    overlay.lines.push({ kind: "mark corners", points: corners, isClosed: true });
    overlay.handles.push(...handlesFor("corners", corners));
  }
  if (method === "edges") {
    store.project.edges.forEach(({ axis, from, to }, index) => {
      const kind = `axis-${axis}${index === edgeEditor.selected ? " selected" : ""}`;
      const text = translate(`axis.${axis}.short`) + (index === solution.suspect ? " ?" : "");
      overlay.lines.push({ kind: `mark ${kind}`, points: [from, to] });
      overlay.labels.push({
        kind,
        text,
        pixel: middleOf([from, to]),
      });
      overlay.handles.push(...edgeEditor.handlesOf(index, kind));
    });
  }
  if (measured) {
    overlay.lines.push({ kind: "mark ruler", points: measured });
    overlay.labels.push({ kind: "ruler", text: `${knownLength} m`, pixel: middleOf(measured) });
    if (solution.scaleBy !== "side") overlay.handles.push(...handlesFor("ruler", measured));
  }
  return overlay;
}

/**
 * @param {Store} store
 * @param {Solution} solution
 * @param {number} baseRadius
 * @returns {Overlay}
 */
export function rigOverlay(store, { camera, photo, rigPosition, rotation }, baseRadius) {
  const metresPerPixel =
    depthOf(camera, rigPosition) / focalLengthFromFov(camera.verticalFov, photo.height);
  const radius = Math.max(RING * baseRadius, LEAST_RING * photo.height * metresPerPixel);
  /** @param {number} degrees From the rig's own x axis. */
  const onRing = (degrees) => {
    const angle = (rotation + degrees) * DEGREE;
    return add(rigPosition, [radius * Math.cos(angle), radius * Math.sin(angle), 0]);
  };
  const ring = Array.from({ length: 48 }, (_, i) => onRing(i * 7.5));
  const foot =
    depthOf(camera, rigPosition) > 0
      ? projectPoint(camera, rigPosition)
      : { x: photo.width / 2, y: photo.height };
  /** @type {Handle} */
  const mover = {
    id: "foot",
    kind: "foot",
    label: translate("handle.foot"),
    pixel: withinReach(photo, foot),
    isCoarse: true,
    move(to, gesture) {
      const pixel = withinReach(photo, to);
      if (standingPoint(camera, pixel)) store.update({ foot: pixel }, gesture);
    },
  };
  if (ring.some((point) => depthOf(camera, point) <= 0))
    return { lines: [], handles: [mover], labels: [] };

  const points = ring.map((point) => projectPoint(camera, point));
  /** @type {Handle} */
  const turner = {
    id: "turn",
    kind: "turn",
    label: translate("handle.turn"),
    pixel: withinReach(photo, points[0]),
    isCoarse: true,
    move(to, gesture) {
      const point = standingPoint(camera, to);
      if (!point) return;
      const angle = Math.atan2(point[1] - rigPosition[1], point[0] - rigPosition[0]) / DEGREE;
      store.update({ rotation: Math.round(angle) }, gesture);
    },
    // Moved like the others, the knob would stick wherever the ring runs square to the arrow.
    step: (count) => store.update({ rotation: wrapDegrees(rotation + count) }, "turn"),
  };
  return {
    lines: [{ kind: "ring", points, isClosed: true }],
    handles: [mover, turner],
    labels: [],
  };
}
