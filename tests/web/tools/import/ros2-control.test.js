// The rules are those of ros2_control's own parser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { assertNoted, inertial, jointsOf, read, urdf } from "./samples.js";

const command = (name, min, max, more = "") => {
  const ends = Object.entries({ min, max }).filter(([, value]) => value !== undefined);
  const params = ends.map(([end, value]) => `<param name="${end}">${value}</param>`);
  return `<command_interface name="${name}">${params.join("")}${more}</command_interface>`;
};
const control = (inside, more = "") =>
  `<ros2_control name="c" type="system"><joint name="pivot">${inside}</joint>${more}</ros2_control>`;
const transmission = (joint) => `<transmission name="t"><joint name="${joint}"/></transmission>`;
const tip = (more = "") => `<link name="tip">${inertial()}</link>
  <joint name="elbow" type="continuous"><parent link="rod"/><child link="tip"/>
  <origin xyz="0 0 -0.4"/><axis xyz="0 1 0"/><limit effort="5"/>${more}</joint>`;
const OFF = '<limits enable="false"/>';

test("a motor has the strictest of the joint's effort and its interface's two ends", () => {
  const limit = fc.option(fc.integer({ min: 1, max: 50 }), { nil: undefined, freq: 3 });
  const holds = fc.asyncProperty(
    limit,
    limit,
    limit,
    fc.boolean(),
    async (effort, low, high, isTransmitted) => {
      const stated = [effort, low, high].filter(Boolean);
      const reading = read(
        urdf({
          joint: effort ? `<limit effort="${effort}"/>` : "",
          more:
            control(command("effort", low && -low, high)) +
            (isTransmitted ? transmission("pivot") : ""),
        }),
      );
      if (!stated.length) return assert.rejects(reading, { code: "unclear-motor" });
      assert.deepEqual((await reading).motors, [{ joint: "pivot", limit: Math.min(...stated) }]);
    },
  );
  return fc.assert(holds, { seed: 1, numRuns: 60 });
});

test("limits that are off, no numbers or not of effort leave the joint's, with a note", async () => {
  for (const [inside, note] of [
    [command("effort", -2, 2, OFF), /turned off/],
    [command("effort", -2, 2) + OFF, /turned off/],
    [command("effort", "{-2*pi}", 2), /not numbers/],
    [command("velocity", -2, 2), /became force motors[^]*top speed.*"pivot" \(2\)/],
    [command("current", -2, 2), /other command interfaces.*"current"/],
    [
      `${command("effort")}<state_interface name="effort"><param name="max">2</param><param name="initial_value">1</param></state_interface>`,
      /Starting positions/,
    ],
  ]) {
    const rig = await read(urdf({ joint: '<limit effort="9"/>', more: control(inside) }));
    assert.equal(rig.motors[0].limit, 9);
    assertNoted(rig, note);
  }
});

test("an interface stands in for an exporter's blank effort, and a one-way drive is no motor", async () => {
  const joint = '<limit effort="0"/>';
  const rig = await read(urdf({ joint, more: control(command("effort", "-1,5", " 2 ")) }));
  assert.equal(rig.motors[0].limit, 1.5);
  assertNoted(rig, /weaker limit both ways: "pivot" \(-1.5 to 2\)/);
  await assert.rejects(read(urdf({ more: control(command("effort", 0, 2)) })), {
    code: "unclear-motor",
  });
});

test("a position interface narrows the range, and never widens it", async () => {
  for (const [type, inside, range] of [
    ["revolute", command("position", -1, 5), [-1, 2]],
    ["revolute", command("position", undefined, 1), [-2, 1]],
    ["revolute", command("position", -1, 1, OFF), [-2, 2]],
    ["continuous", command("position", -1, 1), [-1, 1]],
    ["continuous", command("position", -1), null],
  ]) {
    const joint = '<limit lower="-2" upper="2" effort="1"/>';
    assert.deepEqual(
      jointsOf(await read(urdf({ type, joint, more: control(inside) })))[0].range,
      range,
    );
  }
});

test("only commanded joints have motors, whatever ROS 1's transmissions say", async () => {
  const passive = '<joint name="elbow"><state_interface name="position"/></joint>';
  const more = tip() + transmission("elbow") + control(command("effort", -2, 2), passive);
  const rig = await read(urdf({ more }));
  assert.deepEqual(rig.motors, [{ joint: "pivot", limit: 2 }]);
  assertNoted(rig, /does not command.*"elbow"/);
});

test("a transmission of two joints is refused, and a gearbox is noted", async () => {
  const geared = '<joint name="pivot"><mechanical_reduction>10</mechanical_reduction></joint>';
  const through = (joints) =>
    urdf({
      more:
        tip() +
        control(command("effort", -2, 2), `<transmission name="t">${joints}</transmission>`),
    });
  assertNoted(await read(through(geared)), /mechanical_reduction is not multiplied in/);
  const differential = through(`${geared}<joint name="elbow"/>`);
  await assert.rejects(read(differential), { code: "unclear-motor", message: /drives 2 joints/ });
  assert.equal((await read(differential, { motors: { elbow: 1 } })).motors.length, 1);
});

test("a mimic is refused in either spelling, unless it is turned off", async () => {
  const follower = (attribute, inside = "") =>
    control(command("effort", -2, 2), `<joint name="elbow" ${attribute}>${inside}</joint>`);
  const mimic = tip('<mimic joint="pivot"/>');
  for (const more of [
    mimic + follower(""),
    tip() + follower("", '<param name="mimic">pivot</param>'),
  ]) {
    await assert.rejects(read(urdf({ more })), { code: "closed-loop" });
  }
  assertNoted(
    await read(urdf({ more: mimic + follower('mimic="false"') })),
    /on their own: "elbow"/,
  );
});
