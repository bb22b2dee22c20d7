import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { loadPlayer } from "../../../web/element/player/index.js";
import { cartRig, record } from "../../support/recordings.js";

const engine = await loadEngine({ builtIn: false });
const { file, states } = await record(cartRig());
const POKE = { type: "poke", link: 1, impulse: 0.01 };

/** `heard` lists what the run has told its listener. */
async function play(t, { rig = cartRig(), recording = file, ...options } = {}) {
  const simulation = engine.createSimulation({ rig: await engine.loadRig(rig), ...options });
  const [heard, problems] = [[], []];
  const listener = { mode() {}, changed() {} };
  for (const name of ["gesture", "problem", "jumped", "restarted"])
    listener[name] = (...what) => heard.push([name, ...what]);
  const run = (await loadPlayer(recording, "it"))(engine, simulation, listener, problems);
  t.after(() => (run ?? simulation).dispose());
  const pass = (seconds) => {
    for (let left = seconds; left > 1e-9; left -= 0.1)
      run.step(Math.round(Math.min(left, 0.1) / simulation.timeStep));
  };
  return { run, simulation, heard, problems, pass };
}

const near = (values, wanted, margin) =>
  values.forEach((value, i) =>
    assert.ok(Math.abs(value - wanted[i]) <= margin, `${values} is not ${wanted}`),
  );

test("it shows the recorded motion in real time, and loops, while the simulation waits", async (t) => {
  const { run, simulation, heard } = await play(t);
  for (let frame = 0; frame < 90; frame++) run.elapse(1 / 60, 1);
  near([run.playback.time], [1.5], 1e-3);
  near(run.shownState.slice(0, 2), states[150], 5e-3);
  run.step(3 / simulation.timeStep);
  near(run.shownState.slice(0, 2), states[50], 5e-3);
  assert.deepEqual([simulation.steps, heard], [0, [["jumped"]]]);
});

test("the error is that of the tag's own rig, started again at each window", async (t) => {
  const { hinges, slides } = (await play(t)).run.playback.error;
  assert.ok(hinges < 1e-3 && slides < 1e-3, `${hinges} rad, ${slides} m`);

  const { playback } = (await play(t, { rig: cartRig(1.5) })).run;
  const missAt = (time, joint) =>
    playback.at(time).predicted[joint] - playback.at(time).state[joint];
  assert.ok(Math.abs(missAt(0.99, 0)) > 0.01 && Math.abs(missAt(1, 0)) < 1e-4);
  // The same figures, from runs made here.
  const squares = [0, 0];
  for (const first of [0, 100, 200, 300]) {
    const rig = await engine.loadRig(cartRig(1.5));
    const model = engine.createSimulation({ rig, controller: "manual", state: states[first] });
    for (let at = first; at < first + 100; at++) {
      model.setInputs(playback.at(at / 100).inputs);
      model.advance(Math.round(0.01 / model.timeStep));
      for (const j of [0, 1]) squares[j] += (model.state[j] - states[at + 1][j]) ** 2;
    }
    model.dispose();
  }
  const rms = squares.map((sum) => Math.sqrt(sum / 400));
  near([playback.error.slides, playback.error.hinges], rms, 2e-4);
  assert.ok(rms[1] > 0.01);
});

test("at any moment a gesture hands over from the state that is shown", async (t) => {
  const { run, simulation } = await play(t);
  const gestures = fc.constantFrom(
    { ...POKE, impulse: 0 },
    { type: "pull", link: 1, target: [0, 0, 1] },
    { type: "goal", goal: ["down"] },
    { type: "goTo", spot: [0.2] },
  );
  const property = fc.property(
    fc.integer({ min: 1, max: 399 }),
    gestures,
    fc.boolean(),
    (at, gesture, isDirect) => {
      run.reset();
      run.step(Math.round(at / 100 / simulation.timeStep));
      const shown = run.shownState;
      if (isDirect) simulation.apply(gesture);
      else run.apply(gesture, "user");
      assert.deepEqual([run.playback.playing, simulation.gestures.length], [false, 1]);
      near(simulation.state, shown, 1e-12);
      near(simulation.state.slice(0, 2), states[at], 1e-4);
      near(simulation.state.slice(2), states[at].slice(2), 0.03);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("left alone it returns to where it left off, but not while it is held", async (t) => {
  const { run, simulation, heard, pass } = await play(t);
  pass(1);
  run.apply({ type: "release" }, "user");
  assert.ok(run.playback.playing);
  run.apply({ type: "pull", link: 1, target: [0, 0, 0.3] }, "user");
  pass(31);
  run.apply({ type: "release" }, "user");
  assert.equal(run.status("en", 800, "Held").caption, "Live simulation · Held");
  pass(7.5);
  assert.ok(!run.playback.playing);
  while (!run.playback.playing) {
    assert.ok(simulation.time < 62);
    pass(0.1);
  }
  near([run.playback.time], [1], 1e-9);
  assert.equal(run.status("en", 800, "").news, "Back to the recording.");
  const restarts = heard.filter(([name]) => name === "restarted");
  assert.deepEqual(
    restarts.map(([, plays]) => plays),
    [false, true],
  );
});

test("the gestures that were heard repeat the live run", async (t) => {
  const { run, simulation, heard, pass } = await play(t);
  pass(2.3);
  run.apply(POKE, "user");
  pass(0.3);
  const [{ state }, gestures] = [simulation, simulation.gestures];
  const told = heard.filter(([name]) => name === "gesture").map(([, gesture]) => gesture);
  for (const script of [gestures, told]) {
    run.reset(script);
    pass(0.3);
    assert.deepEqual(simulation.state, state);
    run.reset();
    assert.deepEqual([run.playback.playing, run.playback.time], [true, 0]);
  }
});

test("the words tell a simulated log from a real one, and give the error", async (t) => {
  const words = [];
  for (const simulated of [false, true]) {
    const { run } = await play(t, { rig: cartRig(1.5), recording: { ...file, simulated } });
    const degrees = ((run.playback.error.hinges * 180) / Math.PI).toFixed(1);
    for (const language of ["en", "ja"]) {
      const texts = [300, 900].map((width) => run.status(language, width, "").caption);
      for (const text of [...texts, run.describe(language)]) {
        assert.ok(text.includes(`${degrees}°`) && text.includes("mm"), text);
        words.push(/[Ss]imulated|で作った|模擬/.test(text));
      }
    }
  }
  assert.deepEqual(words, [...Array(6).fill(false), ...Array(6).fill(true)]);
});

test("a recording that passes an end stop plays, and hands over at the stop", async (t) => {
  const rig = cartRig();
  rig.bodies[0].joint.range = [-0.05, 0.05];
  const { run, simulation, pass } = await play(t, { rig, controller: "none" });
  pass(states.findIndex(([x]) => x > 0.06) / 100);
  run.apply({ ...POKE, impulse: 0 }, "user");
  assert.equal(simulation.state[0], 0.05);
});

test("another rig's recording is named, and one that the rig cannot follow gives the live rig", async (t) => {
  for (const rig of ["furuta", "twin-rotary", "two-wheeler"]) {
    const { run, problems } = await play(t, { rig });
    assert.equal(run, undefined);
    assert.match(problems[0], /^it is not played: It was made for another rig/);
  }
  const wild = { ...file, starts: file.starts.map(() => [0, 0, 1e9, 0]) };
  const { run, simulation, heard } = await play(t, { recording: wild });
  while (!heard[0]) await new Promise((resolve) => setTimeout(resolve));
  assert.match(heard[0][1], /^it is not played: /);
  run.step(10);
  assert.deepEqual(
    [run.playback, run.status("en", 800, ""), simulation.steps],
    [null, undefined, 10],
  );
});
