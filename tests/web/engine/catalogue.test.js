// These hold for every rig of the catalogue, so a new one needs no new test.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { CATALOGUE, loadEngine } from "furiko/engine";
import { loadExhibits } from "../../../rigs/gallery.js";
import { withSimulation } from "../../../scripts/bench/trial.js";
import {
  cross,
  dot,
  intoFrame,
  length,
  normalize,
  subtract,
} from "../../../web/engine/geometry.js";
import { between } from "../tools/camera/fixtures.js";

const RIGS = new URL("../../../rigs/", import.meta.url);
const engine = await loadEngine();

/** The orbit stays on its circle, and a vehicle in its area. */
const anyState = ({ name, joints, rates }) =>
  fc
    .tuple(...joints.map(() => between(0, 1)))
    .map((shares) =>
      joints.map(({ type, range }, i) => {
        const far = type === "hinge" && name !== "two-wheeler" ? 7 : 0.3;
        const [low, high] = range ?? [-far, far];
        return low + shares[i] * (high - low);
      }),
    )
    .map((positions) => [...positions, ...rates.map(() => 0)]);

test("every folder of rigs/ is in the catalogue under its own name, in a place of its own", () => {
  const folders = fs.readdirSync(RIGS, { withFileTypes: true }).filter((one) => one.isDirectory());
  assert.deepEqual(folders.map(({ name }) => name).sort(), [...engine.rigNames].sort());
  assert.equal(new Set(CATALOGUE.map(({ place }) => place)).size, CATALOGUE.length);
});

test("every rig of the gallery has its picture, and its hint in both languages", async () => {
  for (const { name, hint } of await loadExhibits()) {
    assert.ok(hint.en && hint.ja && fs.existsSync(new URL(`${name}/picture.webp`, RIGS)), name);
  }
});

for (const entry of CATALOGUE) {
  const rig = await engine.loadRig(entry.name);

  test(`${rig.name}: its entry is true of it`, () => {
    assert.equal(rig.motors.length > 0, entry.hasMotor);
    assert.equal(rig.inputs.length, rig.motors.length);
    rig.motors.forEach(({ limit, limitParameter }, i) => {
      const { default: usual, unit } = rig.parameters[limitParameter];
      assert.deepEqual([usual, unit], [limit, rig.inputs[i].unit]);
    });
    assert.deepEqual([rig.title, rig.about], [entry.title, entry.about]);
    const options = { rig, parameters: entry.inRoom ?? {} };
    withSimulation(engine, options, (run) => assert.deepEqual(run.warnings, []));
  });

  test(`${rig.name}: each body has a rigid frame, and each link's tip moves with one`, () => {
    withSimulation(engine, { rig, controller: "none" }, (run) => {
      const tipsIn = (state) =>
        rig.links.map((_, link) =>
          run.poses(state).map((frame) => intoFrame(frame, run.pointOn(link + 1, 1, state))),
        );
      const holds = (first, second) => {
        const poses = run.poses(first);
        assert.equal(poses.length, rig.bodies.length + 1);
        for (const { axes } of poses) {
          assert.ok(length(subtract(cross(axes[0], axes[1]), axes[2])) < 1e-12);
          assert.ok(Math.abs(length(axes[2]) - 1) < 1e-12);
        }
        const [before, after] = [first, second].map(tipsIn);
        before.forEach((places, link) =>
          assert.ok(
            places.some((place, body) => length(subtract(place, after[link][body])) < 1e-9),
          ),
        );
      };
      fc.assert(fc.property(anyState(rig), anyState(rig), holds), { seed: 1, numRuns: 30 });
    });
  });

  test(`${rig.name}: no tip leaves its reach, which is no larger than it need be`, () => {
    withSimulation(engine, { rig, controller: "none" }, (run) => {
      const reach = run.reach();
      const top = Math.max(...reach.map((point) => point[2]));
      assert.ok(top < 1.001 * (run.geometry.axleHeight + run.geometry.reach), `${top}`);
      const anyWay = fc.tuple(between(-1, 1), between(-1, 1), between(0.01, 1)).map(normalize);
      const holds = (state, way) => {
        const farthest = Math.max(...reach.map((point) => dot(point, way)));
        const tip = run.pointOn(rig.links.length, 1, state);
        assert.ok(dot(tip, way) < farthest + 0.04 * top);
      };
      fc.assert(fc.property(anyState(rig), anyWay, holds), { seed: 1, numRuns: 300 });
    });
  });
}
