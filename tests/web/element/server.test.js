import assert from "node:assert/strict";
import { test } from "node:test";

test("importing the element without a DOM is harmless", async () => {
  const globals = Object.getOwnPropertyNames(globalThis);
  const { FurikoScene } = await import("furiko");
  assert.ok(FurikoScene.observedAttributes.includes("photo"));
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globals);
});
