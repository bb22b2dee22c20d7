import assert from "node:assert/strict";
import test from "node:test";
import { DRAW_CALLS, measureBudgets } from "../../../scripts/bench/budgets.js";

test("under the strict policy, each tag loads one family of rigs and keeps to its budgets", async () => {
  const { tags, drawCalls, problems } = await measureBudgets();
  assert.deepEqual(problems, []);
  assert.ok(drawCalls > 0 && drawCalls <= DRAW_CALLS, `${drawCalls} draw calls`);
  for (const { rig, budgets, files, ...measured } of tags) {
    assert.equal(files.filter((name) => /^\/(core|trees|two-wheeler)\.js$/.test(name)).length, 1);
    for (const [name, budget] of Object.entries(budgets)) {
      assert.ok(measured[name] <= budget, `${rig}, ${name}: ${measured[name]} of ${budget}`);
    }
  }
});
