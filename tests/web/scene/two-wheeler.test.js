import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { withSimulation } from "../../../scripts/bench/trial.js";
import { fromFrame, intoFrame, length, subtract } from "../../../web/engine/geometry.js";
import { twoWheeler } from "../../../rigs/two-wheeler/parts.js";
import { cornersOf } from "../../../web/scene/parts.js";
import { framesAt } from "./built-in.js";

const engine = await loadEngine();
const rig = await engine.loadRig("two-wheeler");
const [BODY, WHEELS] = [1, [2, 3]];

test("the point of each drawn wheel that touches the floor stands still", () => {
  withSimulation(engine, { rig }, (run) => {
    const model = twoWheeler(run);
    const framesNow = () => framesAt(model, run);
    run.goTo([-0.6, 0.8]);
    let [before, slid, rolled] = [framesNow(), 0, 0];
    while (run.time < 4) {
      const last = run.state;
      run.advance(1);
      // The screen shows states between steps, in which the wheels must not jump.
      const [replayed, after] = [framesAt(model, run, last), framesNow()];
      for (const wheel of WHEELS) {
        const contact = [...before[wheel].origin.slice(0, 2), 0];
        const onTyre = intoFrame(before[wheel], contact);
        slid += length(subtract(fromFrame(after[wheel], onTyre), contact));
        rolled += length(subtract(after[wheel].origin, before[wheel].origin));
        assert.ok(length(subtract(replayed[wheel].axes[2], before[wheel].axes[2])) < 1e-6);
      }
      before = after;
    }
    assert.ok(rolled > 2 && slid < 0.01 * rolled, `${slid} m of ${rolled} m`);
  });
});

test("at any size it lies on its bumper, with its top where the engine has it", () => {
  for (const parameters of [
    {},
    { maxTilt: 0.7 },
    { maxTilt: 1.5 },
    { centreHeight: 0.06, wheelRadius: 0.04, track: 0.16 },
    { centreHeight: 0.6, wheelRadius: 0.24, track: 0.6 },
  ]) {
    withSimulation(engine, { rig, parameters, controller: "none" }, (run) => {
      const model = twoWheeler(run);
      for (const sign of [1, -1]) {
        const state = [sign * run.parameters.maxTilt, 0.3, 0.2, 2, 0, 0, 0];
        const frame = framesAt(model, run, state)[BODY];
        const height = (point) => fromFrame(frame, point)[2];
        const lowest = model.bodies[BODY].map((part) =>
          part.shape === "capsule"
            ? height(part.centre) - part.size[1] / 2
            : Math.min(...cornersOf(part).map(height)),
        );
        assert.ok(Math.abs(Math.min(...lowest)) < 1e-9, JSON.stringify(parameters));
        const top = fromFrame(frame, [0, 0, run.geometry.reach]);
        assert.ok(length(subtract(top, run.pointOn(1, 1, state))) < 1e-12);
      }
    });
  }
});
