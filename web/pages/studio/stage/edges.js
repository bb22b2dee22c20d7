// Adds, moves and removes edges, and leads the user from one direction to the next.
import { translate } from "../messages/index.js";
import { startingEdge, withinReach } from "../model/marks.js";

/** @import { Edge, Pixel } from "furiko/camera" */
/** @import { Store } from "../model/store.js" */
/** @import { Handle } from "./types.js" */

/** In the order in which they are asked for: upright edges are the easiest to find. */
export const AXES = /** @type {const} */ (["z", "x", "y"]);
export const MAX_EDGES = 40;
const WANTED_EACH = 2;

/** @type {(store: Store, axis: Edge["axis"]) => number} */
export const countOf = ({ project }, axis) =>
  project.edges.filter((edge) => edge.axis === axis).length;

/** @param {Store} store */
export const lackingAxis = (store) => AXES.find((axis) => countOf(store, axis) < WANTED_EACH);

/** The direction of the next edge: the user's choice, else the first that lacks edges. @param {Store} store */
export const nextAxis = (store) =>
  store.ui.axis ?? lackingAxis(store) ?? store.project.edges.at(-1)?.axis ?? AXES[0];

/** The edge last touched, by its index; -1 without any. @param {Store} store */
export const chosenEdge = ({ ui, project }) => Math.min(ui.edge, project.edges.length - 1);

/**
 * Adds an edge in the present direction.
 * @param {Store} store
 * @param {Pixel} [start] Without it, the edge lies somewhere in sight.
 * @param {unknown} [gesture]
 * @returns {Handle | undefined} Its second end, unless there are too many.
 */
export function addEdge(store, start, gesture) {
  const { photo, edges } = store.project;
  if (!photo || edges.length >= MAX_EDGES) return undefined;
  const axis = nextAxis(store);
  const edge = start
    ? { axis, from: start, to: start }
    : startingEdge(photo, axis, countOf(store, axis));
  store.update({ edges: [...edges, edge] }, gesture);
  store.show({ edge: edges.length, hasPresetEdges: store.ui.hasPresetEdges || !start });
  return { ...endsOf(store, edges.length)[1], yields: false };
}

/** @type {(store: Store, index?: number) => void} */
export const removeEdge = (store, index = chosenEdge(store)) =>
  store.update({ edges: store.project.edges.toSpliced(index, 1) });

/** Its CSS classes. @type {(store: Store, index: number) => string} */
export const kindOfEdge = (store, index) =>
  `axis-${store.project.edges[index].axis}${index === chosenEdge(store) ? " selected" : ""}`;

/** @type {(store: Store, index: number) => Handle[]} */
export function endsOf(store, index) {
  const {
    project: { edges, photo },
    ui,
  } = store;
  const [edge, axis] = [edges[index], nextAxis(store)];
  // Edges of different directions meet at a room's corners, so a new one often starts on a handle.
  const isDrawing = ui.axis !== null || countOf(store, axis) < WANTED_EACH;
  const direction = translate(`axis.${edge.axis}`);
  return /** @type {const} */ (["from", "to"]).map((end, i) => ({
    key: `edge-${index}-${end}`,
    kind: `edge ${kindOfEdge(store, index)}`,
    label: translate("handle.edge", { number: index + 1, direction, end: i + 1 }),
    pixel: edge[end],
    isPrecise: true,
    yields: isDrawing && edge.axis !== axis && !ui.hasPresetEdges,
    move(to, gesture) {
      const moved = { ...edge, [end]: photo ? withinReach(photo, to) : to };
      store.update({ edges: edges.with(index, moved) }, gesture);
    },
    select: () => store.show({ edge: index }),
    remove: () => removeEdge(store, index),
  }));
}
