// The two-wheeler's area on the photo: a drag on the floor draws it anew, and its corners are handles.
import { depthOf, projectPoint } from "furiko/camera";
import { translate } from "../messages/index.js";
import { areaWith, cornersOf, inRigFrame, inRoom, isSound } from "../model/area.js";
import { withinReach } from "../model/marks.js";
import { standingPoint } from "../model/placement.js";
import { rigOverlay } from "./overlays.js";

/** @import { Pixel } from "furiko/camera" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Backdrop } from "./handles.js" */
/** @import { Overlay } from "./overlays.js" */

/** @type {(photo: import("furiko/camera").Size, pixel: Pixel) => Pixel} */
const withinPhoto = ({ width, height }, { x, y }) => ({
  x: Math.min(width, Math.max(0, x)),
  y: Math.min(height, Math.max(0, y)),
});

export class AreaEditor {
  #studio;
  /** @type {{ start: Pixel, held: Pixel, gesture: unknown } | undefined} */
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
      // The drag goes on with the one handle that is always there.
      drag: (start, gesture) => {
        const { id, pixel: held } = this.#mover;
        this.#drawing = { start, held, gesture };
        return id;
      },
      tap: (pixel) => this.#mover.move(pixel, undefined),
    };
  }

  /**
   * The floor that the dragged box covers, so that none of it lies outside the photo.
   * @param {Pixel} from
   * @param {Pixel} to
   * @param {unknown} gesture
   */
  #draw(from, to, gesture) {
    const { camera, photo, rotation } = this.#solution;
    const { x, y } = withinPhoto(photo, to);
    const corners = [from, { x, y: from.y }, { x, y }, { x: from.x, y }]
      .map((pixel) => standingPoint(camera, pixel))
      .filter((point) => point !== null);
    if (corners.length < 4) return;
    const { area, middle } = areaWith(corners, rotation);
    if (isSound(area))
      this.#studio.store.update({ area, foot: projectPoint(camera, middle) }, gesture);
  }

  /** @returns {import("./overlays.js").Handle} */
  get #mover() {
    const { store, rigFacts } = this.#studio;
    const [mover] = rigOverlay(store, this.#solution, rigFacts.baseRadius).handles;
    return {
      ...mover,
      move: (pixel, gesture) => {
        if (!this.#drawing || gesture !== this.#drawing.gesture) return mover.move(pixel, gesture);
        const { start, held } = this.#drawing;
        this.#draw(
          start,
          { x: start.x + pixel.x - held.x, y: start.y + pixel.y - held.y },
          gesture,
        );
      },
    };
  }

  /**
   * A corner stops where the area would get a dent, or too narrow to turn in.
   * @param {number} index
   * @param {Pixel} pixel
   * @param {unknown} gesture
   */
  #moveCorner(index, pixel, gesture) {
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
    const mover = this.#mover;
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
      pixel: withinPhoto(photo, pixel),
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
