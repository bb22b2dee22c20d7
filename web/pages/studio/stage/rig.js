// The rig on the photo: a handle that moves it, and a ring that turns it.
import { depthOf, focalLengthFromFov, projectPoint, vector } from "furiko/camera";
import { translate } from "../messages/index.js";
import { withinReach } from "../model/marks.js";
import { standingPoint, wrapDegrees } from "../model/placement.js";

/** @import { Solution } from "../model/solve.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Handle, Overlay } from "./types.js" */

const { DEGREE, add } = vector;

/** The radius of the ring that turns the rig, over that of its base. */
const RING = 1.7;
/** Of the photo's height: the least radius, which keeps the knob clear of a small rig. */
const LEAST_RING = 0.11;

/** @type {(store: Store, solution: Solution) => Handle} */
export function footHandle(store, { camera, photo, rigPosition }) {
  const foot =
    depthOf(camera, rigPosition) > 0
      ? projectPoint(camera, rigPosition)
      : { x: photo.width / 2, y: photo.height };
  return {
    key: "foot",
    kind: "foot",
    label: translate("handle.foot"),
    pixel: withinReach(photo, foot),
    move(to, gesture) {
      const pixel = withinReach(photo, to);
      if (standingPoint(camera, pixel)) store.update({ foot: pixel }, gesture);
    },
  };
}

/** @type {(studio: Studio, solution: Solution) => Overlay} */
export function rigOverlay({ store, rigFacts, rigBounds }, solution) {
  const { camera, photo, rigPosition, rotation } = solution;
  const foot = footHandle(store, solution);
  /** @type {Overlay} */
  const moving = {
    lines: [],
    handles: [foot],
    labels: [],
    grip: rigBounds,
    use: "logo",
    drag: () => foot,
    tap: (pixel) => foot.move(pixel, undefined),
  };

  const metresPerPixel =
    depthOf(camera, rigPosition) / focalLengthFromFov(camera.verticalFov, photo.height);
  const radius = Math.max(RING * rigFacts.baseRadius, LEAST_RING * photo.height * metresPerPixel);
  const ring = Array.from({ length: 48 }, (_, i) => {
    const angle = (rotation + i * 7.5) * DEGREE;
    return add(rigPosition, [radius * Math.cos(angle), radius * Math.sin(angle), 0]);
  });
  if (ring.some((point) => depthOf(camera, point) <= 0)) return moving;

  const points = ring.map((point) => projectPoint(camera, point));
  /** @type {Handle} */
  const knob = {
    key: "turn",
    kind: "turn",
    label: translate("handle.turn"),
    pixel: withinReach(photo, points[0]),
    move(to, gesture) {
      const point = standingPoint(camera, to);
      if (!point) return;
      const angle = Math.atan2(point[1] - rigPosition[1], point[0] - rigPosition[0]) / DEGREE;
      store.update({ rotation: Math.round(angle) }, gesture);
    },
    // Moved like the others, the knob would stick wherever the ring runs square to the arrow.
    step: (right, down) => store.update({ rotation: wrapDegrees(rotation + right - down) }, "turn"),
  };
  return { ...moving, lines: [{ kind: "ring", points, isClosed: true }], handles: [foot, knob] };
}
