// Rig files of any shape, for property tests of what draws and handles them.
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { modelFromFile } from "../../../web/scene/models/from-file/index.js";

const engine = await loadEngine();

const number = (low, high) =>
  fc.integer({ min: 0, max: 1000 }).map((share) => low + ((high - low) * share) / 1000);
const vector = (size) => fc.tuple(...[0, 1, 2].map(() => number(-size, size)));
const isLong = (list) => Math.hypot(...list) > 0.05;
const direction = fc.oneof(
  fc.constantFrom([1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1]),
  vector(1).filter(isLong),
);
const quaternion = fc.oneof(
  fc.constant([1, 0, 0, 0]),
  vector(1).map((turn) => [0.5, ...turn]),
);
const radius = number(0.005, 0.05);
const shape = fc.oneof(
  fc.record({ type: fc.constant("sphere"), position: vector(0.3), radius }),
  fc.record({
    type: fc.constantFrom("capsule", "cylinder"),
    to: vector(0.3).filter(isLong),
    radius,
  }),
  fc.record({
    type: fc.constant("box"),
    size: fc.tuple(radius, radius, number(0.01, 0.4)),
    position: vector(0.2),
    quaternion,
  }),
);
const shapes = fc.array(shape, { maxLength: 2 });
const joint = fc.record({
  type: fc.constantFrom("hinge", "hinge", "slide"),
  axis: direction,
  position: vector(0.05),
  range: fc.option(fc.tuple(number(-1, 0), number(0.1, 1)), { freq: 2 }),
  armature: fc.constant(0.01),
});
const body = fc.record({
  up: fc.nat(4),
  position: vector(0.3),
  quaternion,
  joint: fc.option(joint, { freq: 4 }),
  mass: number(0.1, 2),
  centre: vector(0.2),
  shapes,
});

/** A tree of up to four bodies, with a motor at its first joint. */
export const anyRigFile = fc
  .tuple(fc.array(body, { minLength: 1, maxLength: 4 }), shapes)
  .filter(([bodies]) => bodies.some(({ joint }) => joint))
  .map(([bodies, shapes]) => ({
    version: 1,
    shapes,
    bodies: bodies.map(({ up, ...rest }, i) => ({
      ...rest,
      name: `b${i}`,
      parent: i === 0 || up === 4 ? null : `b${Math.max(0, i - 1 - (up >> 1))}`,
      inertia: [1e-3, 1e-3, 1e-3],
    })),
    motors: [{ joint: `b${bodies.findIndex(({ joint }) => joint)}`, limit: 10 }],
  }));

/** Runs `check(model, simulation, state)` on random rigs, each at a random place in its travel. */
export function forAnyRig(check, numRuns = 40) {
  const shares = fc.array(number(0, 1), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(anyRigFile, shares, async (file, shares) => {
    const rig = await engine.loadRig(file);
    const simulation = engine.createSimulation({ rig, controller: "manual" });
    const positions = rig.joints.map(({ type, range }, i) => {
      const [low, high] = range ?? (type === "slide" ? [-0.01, 0.01] : [-7, 7]);
      return low + shares[i] * (high - low);
    });
    check(modelFromFile(simulation), simulation, [...positions, ...positions.map(() => 0)]);
    simulation.dispose();
  });
  return fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
}
