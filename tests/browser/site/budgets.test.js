import assert from "node:assert/strict";
import test from "node:test";
import { BUDGETS, measureBudgets } from "../../../scripts/bench/budgets.js";

test("a tag stays within its budgets of bytes, requests and draw calls, without trees.js", async () => {
  const measured = await measureBudgets();
  assert.equal(measured.loadsTrees, false);
  for (const [name, budget] of Object.entries(BUDGETS)) {
    assert.ok(
      measured[name] > 0 && measured[name] <= budget,
      `${name}: ${measured[name]} of ${budget}`,
    );
  }
});
