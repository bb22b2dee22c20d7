// The Floor step on the photo: the marks, the known length, and the grid that they give.
import { translate } from "../messages/index.js";
import { withinReach } from "../model/marks.js";
import { standingPoint } from "../model/placement.js";
import { addEdge, endsOf, kindOfEdge } from "./edges.js";
import { gridLines, gridSpacing, horizonLine } from "./guides.js";

/** @import { Pixel } from "furiko/camera" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Handle, Overlay } from "./types.js" */

/** @type {(ends: Pixel[]) => Pixel} */
const middleOf = ([a, b]) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @type {(store: Store, solution: Solution) => Overlay} */
export function floorOverlay(store, solution) {
  const { method, size, knownLength, edges } = store.project;
  const { camera, corners, measured, photo } = solution;
  /** @type {Overlay} */
  const overlay = { lines: [], handles: [], labels: [] };
  const { lines, handles, labels } = overlay;
  /** @type {(name: "corners" | "ruler", points: Pixel[]) => Handle[]} */
  const handlesFor = (name, points) =>
    points.map((pixel, i) => ({
      key: `${name}-${i}`,
      kind: name,
      label: translate(`handle.${name}`, { number: i + 1 }),
      pixel,
      isPrecise: true,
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
    lines.push(...grid.map((points) => ({ kind: "grid", points })));
    const horizon = horizonLine(camera);
    if (horizon) {
      lines.push({ kind: "horizon", points: horizon });
      labels.push({ kind: "horizon", text: translate("floor.horizon"), pixel: middleOf(horizon) });
    }
  }
  if (method === "rectangle") {
    lines.push({ kind: "mark corners", points: corners, isClosed: true });
    handles.push(...handlesFor("corners", corners));
  }
  if (method === "edges") {
    overlay.use = "cross";
    overlay.drag = (from, gesture) => addEdge(store, from, gesture);
    edges.forEach(({ axis, from, to }, index) => {
      const kind = kindOfEdge(store, index);
      const text = translate(`axis.${axis}.short`) + (index === solution.suspect ? " ?" : "");
      lines.push({ kind: `mark ${kind}`, points: [from, to] });
      labels.push({ kind, text, pixel: middleOf([from, to]) });
      handles.push(...endsOf(store, index));
    });
  }
  if (measured) {
    lines.push({ kind: "mark ruler", points: measured });
    labels.push({ kind: "ruler", text: `${knownLength} m`, pixel: middleOf(measured) });
    if (solution.scaleBy !== "side") handles.push(...handlesFor("ruler", measured));
  }
  return overlay;
}
