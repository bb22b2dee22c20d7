import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Quality } from "../../../web/element/quality.js";

const BOX = { width: 400, height: 300 };

/** Plays frames for some seconds. `device` gives each one's time and drawing time. Lists the levels. */
function play(device, { seconds = 8, deviceRatio = 3, quality = new Quality() } = {}) {
  const levels = [];
  for (let [time, frame] = [0, 0]; time < seconds; frame++) {
    const [ratio, { shading }] = [quality.pixelRatio(BOX, deviceRatio), quality];
    if (levels.at(-1) !== `${shading} ${ratio}`) levels.push(`${shading} ${ratio}`);
    const [took, drawing] = device({ frame, time, ratio, shading, waits: quality.doubts });
    quality.noteFrame(took, drawing);
    time += took;
  }
  return levels;
}

/** Draws in software, at these seconds a frame for each shading at one pixel to a CSS pixel. */
const software =
  (costs) =>
  ({ shading, ratio }) => {
    const drawing = costs[shading] * ratio;
    return [Math.ceil(drawing * 60) / 60, drawing];
  };

test("a display of 30 Hz or more keeps the full quality, whatever stalls come now and then", () => {
  const property = fc.property(
    fc.constantFrom(30, 50, 60, 144),
    fc.integer({ min: 3, max: 200 }),
    fc.double({ min: 0.05, max: 5, noNaN: true }),
    fc.constantFrom(0.05, 0.9),
    (rate, period, stall, share) => {
      const device = ({ frame }) =>
        [1, share].map((part) => part * (frame % period ? 1 / rate : stall));
      assert.deepEqual(play(device, { seconds: 30 }), ["full 2"]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("it steps down only as far as it must, the line drawing last", () => {
  const costs = { full: 0.12, plain: 0.03, lines: 0.005 };
  assert.deepEqual(play(software(costs), { seconds: 60, deviceRatio: 1 }), ["full 1", "plain 1"]);
  assert.deepEqual(play(software({ full: 0.02 })), ["full 2", "full 1.5"]);
  assert.deepEqual(play(software({ ...costs, plain: 0.1 }), { seconds: 12 }), [
    ...["full 2", "full 1.5", "full 1"],
    ...["plain 1", "plain 0.75", "lines 1"],
  ]);
});

test("a page that is slow for another reason keeps its look, and its quality comes back", () => {
  const device = ({ time }) => [time < 20 ? 0.2 : 1 / 60, 0.002];
  assert.deepEqual(play(device, { seconds: 40, deviceRatio: 1 }), ["full 1", "plain 1", "full 1"]);
});

test("a slow GPU, whose work the script does not see, is found out", () => {
  const device = ({ shading, waits }) =>
    shading === "lines" ? [1 / 60, 0.005] : [0.2, waits ? 0.18 : 0.002];
  assert.equal(play(device, { seconds: 12, deviceRatio: 1 }).at(-1), "lines 1");
});

test("tries at a level that is too slow grow rare", () => {
  const device = software({ full: 0.2, plain: 0.1, lines: 0.004 });
  const tries = play(device, { seconds: 600, deviceRatio: 1 }).filter((it) => it === "plain 0.75");
  assert.ok(tries.length > 1 && tries.length <= 6, `${tries.length} tries`);
});

test("a pinned quality holds, and a huge canvas is bounded all the same", () => {
  for (const pinned of ["full", "plain", "lines"]) {
    const quality = new Quality();
    quality.pin(pinned);
    assert.deepEqual(
      play(() => [0.3, 0.3], { quality }),
      [`${pinned} 2`],
    );
    assert.ok(quality.pixelRatio({ width: 5000, height: 3000 }, 2) < 1);
  }
});
