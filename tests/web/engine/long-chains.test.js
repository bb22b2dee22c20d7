// The search at its limit: four rods on a cart, in other proportions than the catalogue's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { changesOfGoal } from "../../../scripts/bench/any-rig.js";
import { cartPoleFile } from "../../../scripts/bench/mechanisms.js";
import { seededUniform } from "../../../scripts/bench/trial.js";

test("four rods make most changes of goal within 10 s, and keep off the stops", async () => {
  const engine = await loadEngine();
  const uniform = seededUniform(1);
  const runs = [];
  for (const stride of [71, 101, 113]) {
    const lengths = [0.2, 0.26, 0.33, 0.42].map((length) => length * uniform(0.8, 1.25));
    runs.push(...changesOfGoal(engine, await engine.loadRig(cartPoleFile(lengths)), 10, stride));
  }
  const made = runs.filter(({ seconds, range }) => seconds <= 10 && range < 1);
  assert.ok(made.length >= 5, `${made.length} of ${runs.length}`);
});
