import { translate } from "../messages/index.js";
import { startingEdge, withinReach } from "../model/marks.js";

/** @import { Edge, Pixel } from "furiko/camera" */
/** @import { Store } from "../model/store.js" */
/** @import { Handle } from "./overlays.js" */

/** In the order in which they are asked for: upright edges are the easiest to find. */
export const AXES = /** @type {const} */ (["z", "x", "y"]);
export const WANTED_EACH = 2;
export const MAX_EDGES = 40;

/** Adds, moves and removes edges, and leads the user from one direction to the next. */
export class EdgeEditor {
  #store;
  /** @type {Edge["axis"] | null} */
  #chosenAxis = null;
  /** @type {number | null} */
  #selected = null;
  /** Edges from the button start anywhere, and are dragged far on purpose. */
  #hasPresets = false;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    let photo = store.project.photo;
    store.subscribe(() => {
      if (store.project.photo === photo) return;
      photo = store.project.photo;
      this.#chosenAxis = this.#selected = null;
      this.#hasPresets = false;
    });
  }

  /** The direction of the next edge: the user's choice, else the first that lacks edges. */
  get axis() {
    const lacking = AXES.find((axis) => this.countOf(axis) < WANTED_EACH);
    return this.#chosenAxis ?? lacking ?? this.#edges.at(-1)?.axis ?? AXES[0];
  }

  set axis(axis) {
    this.#chosenAxis = axis;
    this.#store.refresh();
  }

  /** The edge last touched, by its index; -1 without any. */
  get selected() {
    return Math.min(this.#selected ?? Infinity, this.#edges.length - 1);
  }

  get #edges() {
    return this.#store.project.edges;
  }

  /** @param {Edge["axis"]} axis */
  countOf(axis) {
    return this.#edges.filter((edge) => edge.axis === axis).length;
  }

  /**
   * Adds an edge in the present direction.
   * @param {{ from: Pixel, to: Pixel }} [ends] By default, somewhere in sight.
   * @param {unknown} [gesture]
   * @returns {string | null} The id of its second handle, or null at the limit.
   */
  add(ends, gesture) {
    const { axis } = this;
    const { photo } = this.#store.project;
    if (!photo || this.#edges.length >= MAX_EDGES) return null;
    const edge = { ...startingEdge(photo, axis, this.countOf(axis)), ...ends };
    this.#hasPresets ||= !ends;
    this.#selected = this.#edges.length;
    this.#store.update({ edges: [...this.#edges, edge] }, gesture);
    return `edge-${this.#selected}-to`;
  }

  remove(index = this.selected) {
    this.#selected = null;
    this.#store.update({ edges: this.#edges.toSpliced(index, 1) });
  }

  /**
   * @param {number} index
   * @param {string} kind
   * @returns {Handle[]}
   */
  handlesOf(index, kind) {
    const edge = this.#edges[index];
    // Edges of different directions meet at a room's corners, so a new one often starts on a handle.
    const isDrawing = this.#chosenAxis !== null || this.countOf(this.axis) < WANTED_EACH;
    const yields = isDrawing && edge.axis !== this.axis && !this.#hasPresets;
    const direction = translate(`axis.${edge.axis}`);
    return /** @type {const} */ (["from", "to"]).map((end, i) => ({
      id: `edge-${index}-${end}`,
      kind: `edge ${kind}`,
      label: translate("handle.edge", { number: index + 1, direction, end: i + 1 }),
      pixel: edge[end],
      yields,
      move: (to, gesture) => {
        const { photo } = this.#store.project;
        const moved = { ...edge, [end]: photo ? withinReach(photo, to) : to };
        this.#store.update({ edges: this.#edges.with(index, moved) }, gesture);
      },
      select: () => {
        this.#selected = index;
        this.#store.refresh();
      },
      remove: () => this.remove(index),
    }));
  }
}
