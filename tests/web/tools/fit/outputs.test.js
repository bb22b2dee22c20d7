// The report's page, and recordings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { parseXml } from "@rgrove/parse-xml";
import { loadEngine } from "furiko/engine";
import {
  describeNumber,
  fitRig,
  makeRecording,
  plotSvg,
  readRecording,
  reportHtml,
} from "furiko/fit";
import { MACHINES, csvOf, simulateLog, truthOf } from "../../../../scripts/bench/logs.js";

const machine = MACHINES.pendubot;
const rows = await simulateLog(truthOf(machine, 1), machine, { seconds: 24, lag: 0.02 });
const HOSTILE = "<script>&'";
const degrees = (angle) => (((180 - (angle * 180) / Math.PI) % 360) + 360) % 360;
const bytes = csvOf(
  ["time", "theta1", "theta2", `torque ${HOSTILE}`],
  rows.filter(({ time }) => time < 2 || time > 2.5),
  ({ time, positions: [first, second], inputs }) => [
    time,
    -degrees(first),
    degrees(first + second),
    ...inputs,
  ],
);
const logs = [{ name: HOSTILE, bytes }];
// As a draft keeps it.
const fit = JSON.parse(JSON.stringify(await fitRig(machine.guess, logs)));

test("the held-back errors are those of the plotted windows", () => {
  for (const [j, { windows }] of fit.report.plots.entries()) {
    const held = windows.filter(({ heldBack }) => heldBack);
    assert.ok(held.length > 0.1 * windows.length && held.length < 0.3 * windows.length);
    const errors = held.flatMap(({ before, measured }) => before.map((x, i) => x - measured[i]));
    const rms = Math.hypot(...errors) / Math.sqrt(errors.length);
    assert.ok(Math.abs(rms / fit.report.errors[j].before - 1) < 0.03);
  }
});

test("the page holds every plot and number, and keeps names as text", () => {
  const html = reportHtml(fit.report, { title: HOSTILE });
  assert.doesNotMatch(html, /<script|NaN|undefined|(src|href)=/);
  for (const row of fit.report.numbers) assert.ok(html.includes(describeNumber(row).value));
  for (const width of [330, 760]) {
    const svg = plotSvg(
      { ...fit.report.plots[0], joint: HOSTILE },
      { width, words: { time: "時間" } },
    );
    const labels = parseXml(svg)
      .root.children.filter(({ name }) => name === "text")
      .map(({ text }) => text);
    const [position, error, time] = ["Position (°)", "Error (°)", "時間 (s)"].map((title) =>
      labels.indexOf(title),
    );
    assert.ok(position >= 2 && error - position > 3 && time > error + 2, `${labels}`);
  }
});

test("a number has no more digits than its uncertainty warrants", () => {
  const row = {
    part: "arm",
    quantity: "damping",
    axis: null,
    unit: "N·m·s",
    guess: 0,
    shown: "yes",
  };
  assert.equal(describeNumber({ ...row, value: 0.0123456, uncertainty: 0.0011 }).value, "0.0123");
  assert.equal(describeNumber({ ...row, value: 0.004, uncertainty: 2e-5 }).uncertainty, "0.00002");
  assert.equal(
    describeNumber({ ...row, value: -1.23456e-5, uncertainty: 2e-7 }).value,
    "−1.235e−5",
  );
});

test("a recording is the chosen stretch in the rig's terms, and the fitted rig follows it", async () => {
  const file = await makeRecording(fit, logs, { from: 5, to: 9, simulated: true });
  const engine = await loadEngine({ builtIn: false });
  const rig = await engine.loadRig(fit.rig);
  const { duration, interval, window, joints, motors, starts, simulated } = readRecording(
    file,
    rig,
  );
  assert.deepEqual([duration, simulated], [4, true]);
  for (const [j, { positions }] of joints.entries()) {
    const errors = positions.map((x, i) =>
      Math.abs(x - rows[Math.round((5 + i * interval) / 0.01)].positions[j]),
    );
    assert.ok(Math.max(...errors) < 0.001);
  }
  const stride = Math.round(window / interval);
  const simulation = engine.createSimulation({
    rig,
    controller: "manual",
    timeStep: interval / 5,
    state: starts[1],
  });
  for (const input of motors[0].inputs.slice(stride, 2 * stride)) {
    simulation.setInputs([input]);
    simulation.advance(5);
  }
  for (const [j, { positions }] of joints.entries())
    assert.ok(Math.abs(simulation.state[j] - positions[2 * stride]) < 0.005);
  simulation.dispose();
});

test("by default a recording is about 20 s without a gap, in under 15 KB", async () => {
  const file = await makeRecording(fit, logs);
  assert.ok(fit.report.logs[0].liveliest[0] > 2.5);
  assert.ok(readRecording(file).duration > 19 && readRecording(file).duration <= 20);
  assert.ok(gzipSync(JSON.stringify(file)).length < 15000);
  await assert.rejects(makeRecording(fit, logs, { from: 1, to: 4 }), { code: "gap" });
  await assert.rejects(
    makeRecording(fit, logs, { from: 30 }),
    /start must be a number from 0 to 23\.49 s/,
  );
  await assert.rejects(makeRecording(fit, logs, { log: 1 }), /index/);
});
