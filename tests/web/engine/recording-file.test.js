import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { encodeRecording, readRecording } from "../../../web/engine/recording-file.js";

const SAMPLE = JSON.parse(fs.readFileSync(new URL("fixtures/recording-v1.json", import.meta.url)));
const RIG = {
  name: "ours",
  joints: [
    { name: "rod", type: "hinge" },
    { name: "cart", type: "slide" },
  ],
  motors: [{ joint: "cart", type: "voltage" }],
};

const evenly = (seconds, rate) => Array.from({ length: seconds * rate + 1 }, (_, i) => i / rate);
const wave = (name, type, times, size, speed) => ({
  name,
  type,
  positions: times.map((t) => size * Math.sin(speed * t)),
  rates: times.map((t) => size * speed * Math.cos(speed * t)),
});
const motionAt = (times) => ({
  times,
  joints: [wave("cart", "slide", times, 0.2, 3), wave("rod", "hinge", times, 3, 7)],
  motors: [{ joint: "cart", type: "voltage", inputs: times.map((t) => 5 * Math.cos(3 * t)) }],
  window: 0.4,
});
const near = (value, wanted, margin) =>
  assert.ok(Math.abs(value - wanted) <= margin, `${value} is not ${wanted}`);

test("the frozen sample of version 1 opens whole", () => {
  const { joints, motors, starts, ...rest } = readRecording(SAMPLE, RIG);
  assert.deepEqual(rest, { simulated: true, duration: 1, interval: 0.01, window: 0.4 });
  joints[0].positions.forEach((x, i) => near(x, 0.2 * Math.sin(0.03 * i), 1e-5));
  joints[1].positions.forEach((x, i) => near(x, 3 * Math.sin(0.07 * i), 1e-4));
  motors[0].inputs.forEach((u, i) => near(u, 5 * Math.cos(0.03 * i), 0.011));
  assert.deepEqual([joints[1].positions.length, motors[0].inputs.length], [101, 100]);
  assert.equal(starts.length, 3);
  near(starts[2][3], 21 * Math.cos(5.6), 1e-5);
});

test("unevenly timed samples come back on an even clock, with each motor's impulse", () => {
  const spans = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 500, maxLength: 900 });
  const property = fc.property(spans, fc.integer({ min: -50, max: 5000 }), (millis, first) => {
    let clock = first * 1000;
    const times = millis.map((span) => (clock += span) / 1000);
    const motion = motionAt(times);
    const { joints, motors, starts, duration, interval, window } = readRecording(
      JSON.parse(JSON.stringify(encodeRecording(motion))),
    );
    near(duration, times.at(-1) - times[0] - interval / 2, interval / 2 + 1e-6);
    const timeOf = (sample) => times[0] + sample * interval;
    joints[1].positions.forEach((x, i) => near(x, 3 * Math.sin(7 * timeOf(i)), 1e-4));
    starts.forEach(([, , rate], i) =>
      near(rate, 0.6 * Math.cos(3 * (times[0] + i * window)), 1e-4),
    );
    const end = times[0] + duration;
    const impulse = motion.motors[0].inputs.reduce(
      (sum, u, i) => sum + u * Math.max(0, Math.min(times[i + 1] ?? end, end) - times[i]),
      0,
    );
    near(motors[0].inputs.reduce((sum, u) => sum + u) * interval, impulse, 1e-4);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("20 s of fast and noisy motion take at most 15 KB, with up to eight joints and motors", () => {
  const times = evenly(20, 500);
  let seed = 1;
  const noise = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  // Encoders of 2048 counts, and a controller that chatters.
  const count = (2 * Math.PI) / 2048;
  for (const [hinges, driven] of [
    [2, 2],
    [4, 1],
    [6, 2],
  ]) {
    const joints = Array.from({ length: hinges }, (_, i) => {
      const joint = wave(`rod${i}`, "hinge", times, 3, 4 + 1.37 * i);
      return { ...joint, positions: joint.positions.map((x) => count * Math.round(x / count)) };
    });
    const motors = joints
      .slice(0, driven)
      .map(({ name }) => ({ joint: name, inputs: times.map((t) => Math.sin(t) + noise()) }));
    const text = JSON.stringify(encodeRecording({ times, joints, motors, window: 0.5 }));
    const { length } = gzipSync(text);
    assert.ok(length <= 15_000, `${hinges} joints and ${driven} motors: ${length} bytes`);
  }
});

test("a motion that cannot be recorded is refused, with its cause", () => {
  const usual = motionAt(evenly(1, 100));
  for (const [motion, code, message] of [
    [motionAt(evenly(0.3, 100)), "too-short", /not 0\.3 s/],
    [motionAt([]), "too-short", /not 0 s/],
    [motionAt(evenly(121, 20)), "too-long", /120 s, not 121 s/],
    [motionAt(evenly(2, 100).filter((t) => t <= 1 || t >= 1.3)), "gap", /0\.30 s after 1 s/],
    [motionAt([0, ...evenly(1, 100)]), "bad-motion", /does not rise/],
    [motionAt([...evenly(1, 100), NaN]), "bad-motion", /a number for each/],
    [{ ...usual, window: 0 }, "bad-motion", /window/],
    [{ ...usual, starts: [[0]] }, "bad-motion", /starts\[0\] must be 4/],
  ]) {
    assert.throws(() => encodeRecording(motion), { code, message });
  }
});

test("a newer version, another kind of file and another rig's recording are refused", () => {
  const [rod, cart] = RIG.joints;
  assert.throws(() => readRecording({ ...SAMPLE, version: 2 }), { code: "newer-version" });
  for (const value of [null, 3, [], { version: 1, bodies: [] }])
    assert.throws(() => readRecording(value), { code: "not-a-recording" });
  for (const change of [
    { joints: [rod] },
    { joints: [rod, cart, { name: "tip", type: "hinge" }] },
    { joints: [rod, { ...cart, type: "hinge" }] },
    { motors: [] },
    { motors: [{ joint: "cart" }] },
    { motors: [{ joint: "rod", type: "voltage" }] },
  ]) {
    assert.throws(() => readRecording(SAMPLE, { ...RIG, ...change }), { code: "other-rig" });
  }
  assert.deepEqual(readRecording({ ...SAMPLE, motors: [] }, RIG).motors, []);
});

test("whatever is lost or spoilt in a file, it is refused or gives only finite numbers", () => {
  const paths = (value, path = []) =>
    Object.keys(Object(value) === value ? value : {})
      .slice(0, 8)
      .flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])]);
  for (const path of paths(SAMPLE)) {
    for (const junk of [undefined, null, "1", -1, 0, 1e308, [], {}]) {
      const file = structuredClone(SAMPLE);
      path.slice(0, -1).reduce((part, key) => part[key], file)[path.at(-1)] = junk;
      let read;
      try {
        read = readRecording(file, RIG);
      } catch (error) {
        assert.ok(error.code, `${path} = ${junk}: ${error.message}`);
        continue;
      }
      assert.doesNotMatch(JSON.stringify(read), /null/, `${path} = ${junk}`);
    }
  }
});
