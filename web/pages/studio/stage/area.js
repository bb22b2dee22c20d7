// A roaming rig's area on the photo: a drag on the floor draws it anew, and its corners are handles.
import { depthOf, projectPoint } from "furiko/camera";
import { translate } from "../messages/index.js";
import { areaWith, cornersOf, inRigFrame, inRoom, isSound } from "../model/area.js";
import { withinPhoto, withinReach } from "../model/marks.js";
import { standingPoint } from "../model/placement.js";
import { footHandle } from "./rig.js";

/** @import { Pixel } from "furiko/camera" */
/** @import { Handle, Overlay } from "./types.js" */

/**
 * @param {import("../studio.js").Studio} studio
 * @param {import("../model/solve.js").Solution} solution
 * @returns {Overlay}
 */
export function areaOverlay({ store, rigFacts }, solution) {
  const { camera, photo, rotation } = solution;
  const { area } = store.project;
  const foot = footHandle(store, solution);

  /**
   * The floor that the dragged box covers, so that none of it lies outside the photo.
   * @type {(from: Pixel, to: Pixel, gesture: unknown) => void}
   */
  function draw(from, to, gesture) {
    const { x, y } = withinPhoto(photo, to);
    const corners = [from, { x, y: from.y }, { x, y }, { x: from.x, y }]
      .map((pixel) => standingPoint(camera, pixel))
      .filter((point) => point !== null);
    if (corners.length < 4) return;
    const { area, middle } = areaWith(corners, rotation);
    if (isSound(area)) store.update({ area, foot: projectPoint(camera, middle) }, gesture);
  }

  /** @type {(pixel: Pixel, index: number) => Handle} */
  const cornerHandle = (pixel, index) => ({
    key: `area-${index}`,
    kind: "corners",
    label: translate("area.corner", { number: index + 1 }),
    pixel: withinPhoto(photo, pixel),
    // A corner stops where the area would get a dent, or too narrow to turn in.
    move(to, gesture) {
      const point = standingPoint(camera, withinReach(photo, to));
      const moved = point && area?.toSpliced(2 * index, 2, ...inRigFrame(solution, point));
      if (moved && isSound(moved)) store.update({ area: moved }, gesture);
    },
  });

  const corners = (area ? cornersOf(area) : (rigFacts.area ?? [])).map((corner) =>
    inRoom(solution, corner),
  );
  const isInFront = corners.every((point) => depthOf(camera, point) > 0);
  const points = isInFront ? corners.map((point) => projectPoint(camera, point)) : [];
  return {
    lines: points.length > 0 ? [{ kind: "mark corners", points, isClosed: true }] : [],
    handles: [foot, ...(area ? points : []).map(cornerHandle)],
    labels: [],
    use: "cross",
    drag: (from) => ({ pixel: from, move: (to, gesture) => draw(from, to, gesture) }),
    tap: (pixel) => foot.move(pixel, undefined),
  };
}
