// A model of any rig file. Its bodies are the stand, and then one for each joint.
import { clamp, DEGREE, frameInto, fromFrame } from "../../../engine/geometry.js";
import { fitOut } from "../../outfit.js";
import { layOut, reachOf, segmentsOf } from "./segments.js";
import { boundsOf, outermost, partInto, pointsOf } from "./solids.js";
import { standInsFor } from "./stand-ins.js";
import { isPlumb, signFor, standFor, standFrame } from "./stand.js";

/** @import { Simulation } from "furiko/engine" */
/** @import { Model } from "../../parts.js" */

/** Small parts in a rig's span. */
const UNITS = 60;

/**
 * @param {Simulation} simulation Of a rig from a file.
 * @returns {Model}
 */
export function modelFromFile(simulation) {
  const { rig } = simulation;
  const atZero = simulation.poses(simulation.state.map(() => 0));
  const { segments, roots, fixed, span } = segmentsOf(simulation, atZero);
  // A long rail needs stouter parts than its short rod does.
  const rails = segments.map(({ slides, travel: [low, high] }) => (slides ? high - low : 0));
  const unit = clamp(Math.max(...rails) / 2, span, 2 * span) / UNITS;
  for (const segment of segments) {
    // One body with two joints comes as two, and the first has nothing to show.
    const isGimbal = !segment.body.mass && segment.children.some(({ parts }) => parts[0]);
    const isBare = !segment.parts[0] && !(isGimbal && !segment.tip && !roots.includes(segment));
    if (isBare) segment.parts.push(...standInsFor(segment, unit));
  }
  const layouts = segments.map(layOut);

  const [root] = roots;
  const ground = standFrame(root, fixed, unit);
  const own = fixed.map((part) => partInto(ground, part));
  const stand = [...own, ...roots.flatMap((segment) => standFor(segment, own, ground, unit))];
  const standing = stand.flatMap(pointsOf).map((point) => fromFrame(ground, point));

  const indexOf = (/** @type {string | null} */ joint) =>
    rig.joints.findIndex(({ name }) => name === joint);
  const [steered, placed] = [rig.steerable, rig.placed].map(indexOf);
  const heading = Math.atan2(ground.axes[0][1], ground.axes[0][0]) / DEGREE;
  const hull = outermost([...standing, ...roots.flatMap(reachOf)]);
  const { middle, size } = boundsOf(hull);
  const isAside = Math.hypot(middle[0], middle[1]) > Math.max(size[0], size[1]) / 4;
  return fitOut({
    ...(isAside && { centre: [middle[0], middle[1], 0] }),
    bodies: [
      stand,
      ...segments.map(({ parts }, i) => parts.map((part) => partInto(layouts[i].frame, part))),
    ],
    mounts: [
      { pose: 0, frame: frameInto(atZero[0], ground) },
      ...segments.map(({ pose }, i) => ({
        pose,
        frame: frameInto(atZero[pose], layouts[i].frame),
      })),
    ],
    links: rig.links.map((link) => indexOf(link) + 1),
    ...(steered >= 0 && {
      arm: {
        body: steered + 1,
        stateIndex: steered,
        radius: Math.max(layouts[steered].radius, unit),
        start: layouts[steered].start,
        slides: segments[steered].slides,
        travel:
          rig.joints[steered].range || segments[steered].slides
            ? segments[steered].travel
            : [-Infinity, Infinity],
      },
    }),
    slides: rig.joints.flatMap(({ name, type }, i) =>
      type === "slide" && !rig.motors.some(({ joint }) => joint === name) ? i + 1 : [],
    ),
    ...(segments[placed]?.slides && {
      rail: { body: placed + 1, travel: segments[placed].travel },
    }),
    sign: signFor(root, stand, ground, unit),
    hull: hull.map(([x, y, z]) => [x, y, Math.max(z, 0)]),
    bestView: isPlumb(root)
      ? { azimuth: heading - 65, elevation: 16 }
      : { azimuth: heading - (root.slides ? 78 : 70), elevation: 10 },
  });
}
