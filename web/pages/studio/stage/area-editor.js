// The two-wheeler's area on the photo: a drag on the floor draws it anew, and its corners are handles.
import { depthOf, projectPoint } from "furiko/camera";
import { translate } from "../messages/index.js";
import { areaBetween, cornersOf, inRigFrame, inRoom, isSound } from "../model/area.js";
import { withinReach } from "../model/marks.js";
import { standingPoint } from "../model/placement.js";
import { rigOverlay } from "./overlays.js";

/** @import { Pixel, Vector } from "furiko/camera" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Backdrop } from "./handles.js" */
/** @import { Overlay } from "./overlays.js" */

/** The corner that follows the pointer while an area is drawn. */
const DRAWN_CORNER = "area-2";

export class AreaEditor {
  #studio;
  /** @type {{ from: Vector, gesture: unknown, slip?: Pixel } | undefined} */
  #drawing;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  get #solution() {
    return /** @type {Solution} */ (this.#studio.store.solution);
  }

  /** @returns {Backdrop} */
  get backdrop() {
    return {
      drag: (start, gesture) => {
        const from = standingPoint(this.#solution.camera, start);
        if (!from) return null;
        this.#drawing = { from, gesture };
        this.#drawTo(start);
        // The least area has its corner a little off the pointer, and a drag keeps that distance.
        const corner = this.overlay.handles.find(({ id }) => id === DRAWN_CORNER)?.pixel ?? start;
        this.#drawing.slip = { x: corner.x - start.x, y: corner.y - start.y };
        return DRAWN_CORNER;
      },
      tap: (pixel) => this.overlay.handles[0].move(pixel, undefined),
    };
  }

  /** @param {Pixel} pixel */
  #drawTo({ x, y }) {
    const { camera, photo, rotation } = this.#solution;
    if (!this.#drawing) return;
    const { from, gesture, slip = { x: 0, y: 0 } } = this.#drawing;
    const to = standingPoint(camera, withinReach(photo, { x: x - slip.x, y: y - slip.y }));
    if (!to) return;
    const { area, middle } = areaBetween(from, to, rotation);
    if (isSound(area))
      this.#studio.store.update({ area, foot: projectPoint(camera, middle) }, gesture);
  }

  /**
   * A corner stops where the area would get a dent, or too narrow to turn in.
   * @param {number} index
   * @param {Pixel} pixel
   * @param {unknown} gesture
   */
  #moveCorner(index, pixel, gesture) {
    if (gesture === this.#drawing?.gesture) return this.#drawTo(pixel);
    const { store } = this.#studio;
    const point = standingPoint(this.#solution.camera, withinReach(this.#solution.photo, pixel));
    const corner = point && inRigFrame(this.#solution, point);
    const area = corner && store.project.area?.toSpliced(2 * index, 2, ...corner);
    if (area && isSound(area)) store.update({ area }, gesture);
  }

  /** @returns {Overlay} */
  get overlay() {
    const { store, rigFacts } = this.#studio;
    const { camera, photo } = this.#solution;
    const { area } = store.project;
    const [mover] = rigOverlay(store, this.#solution, rigFacts.baseRadius).handles;
    const corners = (area ? cornersOf(area) : (rigFacts.area ?? [])).map((corner) =>
      inRoom(this.#solution, corner),
    );
    if (corners.some((point) => depthOf(camera, point) <= 0))
      return { lines: [], handles: [mover], labels: [] };
    const points = corners.map((point) => projectPoint(camera, point));
    const handles = (area ? points : []).map((pixel, index) => ({
      id: `area-${index}`,
      kind: "corners",
      label: translate("area.corner", { number: index + 1 }),
      pixel: withinReach(photo, pixel),
      isCoarse: true,
      move: (/** @type {Pixel} */ to, /** @type {unknown} */ gesture) =>
        this.#moveCorner(index, to, gesture),
    }));
    return {
      lines: [{ kind: "mark corners", points, isClosed: true }],
      handles: [mover, ...handles],
      labels: [],
    };
  }
}
