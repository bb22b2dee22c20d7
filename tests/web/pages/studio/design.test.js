// Rigs from typed numbers, their motors, and the trial.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { CATALOGUE, loadEngine } from "furiko/engine";
import { importRig } from "furiko/import";
import { MESSAGES } from "../../../../web/pages/studio/messages/index.js";
import { areaWith, cornersOf, inRoom, isSound } from "../../../../web/pages/studio/model/area.js";
import * as design from "../../../../web/pages/studio/model/design.js";
import * as choice from "../../../../web/pages/studio/model/rig-choice.js";
import { parseDraft } from "../../../../web/pages/studio/model/draft.js";
import { LoadedRigs } from "../../../../web/pages/studio/model/loaded-rigs.js";
import { effortIn } from "../../../../web/pages/studio/model/import-notes.js";
import { isHalfStated } from "../../../../web/pages/studio/model/motors.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import { optionsOf } from "../../../../web/pages/studio/model/rigs.js";
import { SIZE_RANGES, sizesOf, withSizes } from "../../../../web/pages/studio/model/sizes.js";
import { foregroundFileOf, onTableOf } from "../../../../web/pages/studio/model/things.js";
import { BRISK, lowestRung, runTrial, swingUp } from "../../../../web/pages/studio/model/trial.js";
import { ballAndBeam } from "../../engine/rigs.js";
import { between } from "../../tools/camera/fixtures.js";
import { urdf } from "../../tools/import/samples.js";

const engine = await loadEngine();
const TREES = CATALOGUE.filter(({ module }) => module === "trees").map(({ name }) => name);
const fileOf = async (name) => (await engine.loadRig(name)).file;
const close = (found, expected, share = 1e-4) =>
  assert.ok(Math.abs(found - expected) <= share * Math.abs(expected), `${found} for ${expected}`);

const blobs = [];
const pictures = {
  add: async (blob) => `blob-${blobs.push({ blob }) - 1}`,
  get: (id) => blobs[id?.split("blob-")[1]],
};
const tools = { engine, pictures, rigs: new LoadedRigs(engine, pictures) };
const DC = { by: "dc", volts: 12, resistance: 2.6, torqueConstant: 0.0077, gear: 3.7 };

test("any typed sizes give a sound rig with those sizes, drawn to them, and clear of the floor", async () => {
  for (const name of TREES) {
    const file = await fileOf(name);
    const typed = Object.keys(sizesOf(file)).map((key) => {
      const { min, max } = SIZE_RANGES[key.split(".")[1]];
      assert.ok(key.startsWith("rod") || MESSAGES.en[`size.${key}`], key);
      return [key, between(Math.log(min), Math.log(max)).map((x) => +Math.exp(x).toPrecision(3))];
    });
    const property = fc.asyncProperty(fc.record(Object.fromEntries(typed)), async (sizes) => {
      const rig = await engine.loadRig(withSizes(file, sizes));
      for (const [key, value] of Object.entries(sizesOf(rig.file))) close(value, sizes[key]);
      let height = 0;
      for (const { name, position, shapes } of rig.file.bodies) {
        height += position[2];
        const length = name.startsWith("rod") && sizes[`${name}.length`];
        if (!length) continue;
        assert.ok(height - length > 0, `${name} touches the floor`);
        const lowest = Math.min(
          ...shapes.flatMap((s) =>
            s.to ? [s.from[2], s.to[2]] : s.position[2] - (s.size?.[2] ?? 0) / 2,
          ),
        );
        assert.ok(Math.abs(lowest + length) < 0.1 * Math.sqrt(length) + 0.03, `${name}: ${lowest}`);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  }
});

test("a typed rod falls as a uniform rod of that length on that cart does", async () => {
  const [M, m, L] = [1.3, 0.11, 0.35];
  const sizes = { "cart.mass": M, "rod1.mass": m, "rod1.length": L };
  const rig = await engine.loadRig(withSizes(await fileOf("cart-pole"), sizes));
  const simulation = engine.createSimulation({ rig });
  close(simulation.linearise().a[3][1], (6 * 9.81 * (M + m)) / (L * (4 * M + m)), 1e-3);
  simulation.dispose();
});

test("a DC motor drives a cart at the speed at which its back-EMF equals the supply", async () => {
  const motor = { ...DC, joint: "cart", pulleyRadius: 0.00635 };
  let project = await choice.withRig(NEW_PROJECT, "cart-pole", tools);
  project = await design.withSize(project, "cart.travel", 10, tools);
  project = await design.withMotors(project, [motor], tools);
  const rig = await tools.rigs.load(project);
  assert.deepEqual([rig.motors[0].limit, rig.inputs[0].unit], [12, "V"]);
  const parameters = { "cart.damping": 0, "rod1.mass": 0.001 };
  const simulation = engine.createSimulation({ rig, controller: "manual", parameters });
  simulation.setInputs([rig.motors[0].limit]);
  simulation.advance(600);
  close(simulation.state[2], (12 / 0.0077 / 3.7) * 0.00635, 2e-3);
  simulation.dispose();
  assert.ok(isHalfStated({ ...motor, pulleyRadius: undefined }, rig.joints));
});

test("a motor leaves nothing behind, however often it is changed or moved", async () => {
  const file = await fileOf("double-cart-pole");
  let project = await choice.withOwnRig(NEW_PROJECT, file, [], tools);
  for (const motors of [
    [{ ...DC, joint: "angle1" }],
    [
      { ...DC, joint: "angle1", gear: 300 },
      { ...DC, joint: "cart", pulleyRadius: 0.01 },
    ],
    [{ joint: "angle2", by: "dc", volts: 5 }],
    [{ joint: "cart", by: "stepper", acceleration: 8, maxSpeed: 0.5 }],
    [{ joint: "cart", by: "limit", limit: 50 }],
  ]) {
    project = await design.withMotors(project, motors, tools);
    assert.deepEqual(design.motorsOf(project, await tools.rigs.load(project)), motors);
  }
  const unchanged = (await engine.loadRig({ ...file, version: 3 })).file;
  assert.deepEqual((await tools.rigs.load(project)).file, unchanged);

  project = await choice.withRig(project, "acrobot", tools);
  project = await design.withSize(project, "length1", 0.25, tools);
  const { parameters } = optionsOf(project);
  project = await design.withMotors(project, [{ ...DC, joint: "angle2" }], tools);
  project = await choice.withRig(await choice.withRig(project, "own", tools), "acrobot", tools);
  const { motors, file: links } = await tools.rigs.load(project);
  assert.deepEqual([motors[0].type, links.bodies[1].position[2]], ["voltage", -0.25]);
  assert.equal((await choice.withRigRecognised({ ...project, rig: "own" }, tools)).rig, "acrobot");
  project = await design.withMotors(project, [{ joint: "angle2", by: "limit", limit: 4 }], tools);
  assert.deepEqual(
    [project.rigFile, optionsOf(project).parameters],
    [null, { ...parameters, maxTorque: 4 }],
  );
  project = await choice.withRig(project, "own", tools);
  assert.deepEqual((await tools.rigs.load(project)).file, unchanged);
});

/** Where the links' ends are after a second under a steady share of the motors' limits. */
function tipsAfterPush(options) {
  const simulation = engine.createSimulation({ ...options, controller: "manual" });
  const { motors, links } = simulation.rig;
  simulation.setInputs(
    motors.map(({ limitParameter }) => 0.1 * simulation.parameters[limitParameter]),
  );
  simulation.advance(Math.round(1 / simulation.options.timeStep));
  const tips = simulation.poses().flatMap(({ origin, axes }) => [...origin, ...axes.flat()]);
  simulation.dispose();
  assert.ok(links.length > 0);
  return tips;
}
const alike = (a, b) => a.forEach((x, i) => assert.ok(Math.abs(x - b[i]) < 1e-3, `${x}, ${b[i]}`));

test("a closed form moves as its rig file does, at any typed size", async () => {
  for (const name of ["pendubot", "acrobot", "twin-rotary"]) {
    const property = fc.asyncProperty(between(0.1, 0.6), between(0.1, 1), async (length, mass) => {
      let project = await choice.withRig(NEW_PROJECT, name, tools);
      project = await design.withSize(project, "length1", length, tools);
      project = await design.withSize(project, "mass2", mass, tools);
      const file = await design.fileInForce(project, tools);
      alike(tipsAfterPush({ rig: name, ...optionsOf(project) }), tipsAfterPush({ rig: file }));
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  }
});

test("a DC motor that was stored as a stall torque shows as typed, and moves alike once it is edited", async () => {
  const perAmpere = DC.torqueConstant * DC.gear;
  const [limit, drag] = [perAmpere * DC.volts, perAmpere ** 2].map((x) => x / DC.resistance);
  const motors = [{ ...DC, joint: "angle1" }];
  const file = structuredClone(await fileOf("reaction-wheel"));
  file.bodies[0].joint.damping += drag;
  file.motors = [{ joint: "angle1", limit }];
  const parameters = { pendubot: { maxTorque: limit, friction1: drag + 0.001 } };
  for (const early of [
    await choice.withOwnRig(NEW_PROJECT, file, motors, tools),
    { ...NEW_PROJECT, rig: "pendubot", parameters, designs: { pendubot: { motors } } },
  ]) {
    const rig = await tools.rigs.load(early);
    assert.deepEqual(design.motorsOf(early, rig), motors);
    const edited = await tools.rigs.load(await design.withMotors(early, motors, tools));
    assert.equal(edited.motors[0].type, "voltage");
    close(edited.parameters["angle1.damping"].default, 0.001);
    alike(tipsAfterPush({ rig, ...optionsOf(early) }), tipsAfterPush({ rig: edited }));
  }
});

test("a URDF's bare effort is found in the importer's notes", async () => {
  const text = urdf({ joint: '<limit effort="2.5"/>' });
  const { notes } = await importRig("a.urdf", new Map([["a.urdf", Buffer.from(text)]]));
  assert.deepEqual([effortIn(notes, "pivot"), effortIn(notes, "other")], [2.5, undefined]);
});

test("each rig keeps its goal, whether a choice, a tag or a zip has put it aside", async () => {
  const [file, goal] = [await fileOf("triple-cart-pole"), ["up", "down", "up"]];
  const own = { ...(await choice.withOwnRig(NEW_PROJECT, file, [], tools)), goal };
  const other = { rig: "double-cart-pole", rigFile: null, goal: ["down", "up"] };
  const zip = { ...NEW_PROJECT, ...other, otherGoals: { own: ["down"] } };
  for (const aside of [
    { ...(await choice.withRig(own, other.rig, tools)), ...other },
    choice.withStatedRig(own, other),
    choice.keepingOwnRig(zip, own),
  ]) {
    let project = parseDraft(JSON.stringify(aside));
    for (const [rig, expected] of [
      ["furuta", null],
      ["own", goal],
      [other.rig, other.goal],
    ]) {
      project = await choice.withRig(project, rig, tools);
      assert.deepEqual(project.goal, expected, rig);
    }
    const replaced = await choice.withOwnRig(project, await fileOf("furuta"), [], tools);
    const away = await choice.withRig(replaced, "acrobot", tools);
    assert.equal((await choice.withRig(away, "own", tools)).goal, null);
  }
});

test("a zip's rig file is the catalogue rig that was typed, until it is edited past what can be typed", async () => {
  const furuta = await choice.withRig(NEW_PROJECT, "furuta", tools);
  const saved = await design.withSize(furuta, "rod1.length", 0.3, tools);
  const text = await pictures.get(saved.rigFile.id).blob.text();
  for (const [edited, expected] of [
    [`\ufeff${text.replaceAll("\n", "\r\n")}`, "furuta"],
    [text.replace('"limit": 0.05', '"limit": 0.07'), "furuta"],
    [text.replace('"armature": 0', '"armature": 0.001'), "own"],
  ]) {
    const rigFile = { id: await pictures.add(new Blob([edited])) };
    const { rig } = await choice.withRigRecognised({ ...saved, rig: "own", rigFile }, tools);
    assert.equal(rig, expected);
  }
});

test("the frozen zip's Furuta pendulum, whose DC motor is a stall torque, is still the catalogue's", async () => {
  const zip = unzipSync(readFileSync(new URL("fixtures/site-v3.zip", import.meta.url)));
  const saved = parseDraft(Buffer.from(zip["furiko-site/studio.json"]).toString());
  const rigFile = { id: await pictures.add(new Blob([zip["furiko-site/rig-f2fe0979.json"]])) };
  const project = await choice.withRigRecognised({ ...saved, rig: "own", rigFile }, tools);
  const motors = design.motorsOf(project, await tools.rigs.load(project));
  assert.deepEqual([project.rig, motors], ["furuta", saved.designs.furuta.motors]);
});

test("the search finds the lowest rung that stands, in a few runs", () => {
  for (let lowest = -24; lowest <= 30; lowest++) {
    let runs = 0;
    const found = lowestRung((rung) => (runs++, rung >= lowest), lowest <= 0);
    assert.equal(found, lowest > 24 ? null : lowest);
    assert.ok(runs <= 8);
  }
});

test("what the trial proposes makes the rig stand", async () => {
  const file = await fileOf("reaction-wheel");
  const trial = (rig) => ({ rig, parameters: {} });
  assert.ok((await runTrial(engine, trial(file), assert.fail)).seconds < 10);

  const heard = [];
  const weak = { ...file, motors: [{ joint: "wheel", limit: 0.01 }] };
  const { seconds, remedy } = await runTrial(engine, trial(weak), (news) => heard.push(news));
  assert.deepEqual([seconds, heard, remedy.kind], [null, [{ seconds: null }], "motor"]);
  assert.ok(remedy.motors[0].limit < 0.4);
  assert.ok(swingUp(engine, trial({ ...file, version: 3, motors: remedy.motors })) > 0);

  const stopped = structuredClone(file);
  stopped.bodies[0].joint.range = [-1, 1];
  assert.deepEqual((await runTrial(engine, trial(stopped), () => {})).remedy, {
    kind: "room",
    joint: "angle1",
    travel: null,
  });
});

test("a rig with nothing to stand is tried on a journey, which a feeble motor fails", async () => {
  const crane = withSizes(await fileOf("crane"), { "load.length": 0.5 });
  close(crane.bodies[1].centre[2], -0.5);
  for (const rig of [crane, ballAndBeam()]) {
    const { seconds } = await runTrial(engine, { rig, parameters: {} }, assert.fail);
    assert.ok(seconds > 0.3 && seconds < 10, `${seconds} s`);
    const motors = rig.motors.map((motor) => ({ ...motor, limit: motor.limit / 2000 }));
    assert.equal(swingUp(engine, { rig: { ...rig, motors }, parameters: {} }), null);
  }
});

test("a motor of unknown strength is sized so that a visitor does not wait", async () => {
  for (const name of ["cart-pole", "furuta", "reaction-wheel"]) {
    const file = await fileOf(name);
    const trial = { rig: { ...file, motors: [] }, parameters: {}, unsized: file.motors[0].joint };
    const { remedy } = await runTrial(engine, trial, () => {});
    const seconds = swingUp(engine, {
      rig: { ...file, version: 3, motors: remedy.motors },
      parameters: {},
    });
    assert.ok(seconds > 0 && seconds < BRISK + 0.1, `${name}: ${seconds} s`);
  }
});

test("an area lies where it was drawn however the rig is turned, and the engine takes any sound one", async () => {
  const rig = await engine.loadRig("two-wheeler");
  const point = fc.tuple(between(-1, 1), between(-1, 1), fc.constant(0));
  let sound = 0;
  const property = fc.property(
    fc.tuple(point, point, point, point),
    between(-180, 180),
    (corners, rotation) => {
      const { area, middle } = areaWith(corners, rotation);
      const [x, y] = inRoom({ rigPosition: middle, rotation }, cornersOf(area)[0]);
      assert.ok(Math.hypot(x - corners[0][0], y - corners[0][1]) < 0.01);
      if (!isSound(area)) return;
      sound++;
      engine.createSimulation({ rig, area, controller: "none" }).dispose();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  assert.ok(sound > 15, `${sound}`);
  for (const area of [
    [0, 0, 1, 0, 0.2, 0.2, 0, 1],
    [0, 0, 1, 0, 1, 0.1, 0, 0.1],
    [0, 0, 1, 1, 1, 0, 0, 1],
    [0, 0, 0, 0, 1, 1, 0, 1],
  ]) {
    assert.equal(isSound(area), false, `${area}`);
  }
});

test("every type of motor that the studio offers is kept, while its numbers are typed and after", async () => {
  const numbers = {
    limit: { limit: 3 },
    dc: { ...DC, pulleyRadius: 0.01 },
    stepper: { acceleration: 9, maxSpeed: 2 },
  };
  const types = { limit: "force", dc: "voltage", stepper: "acceleration" };
  for (const name of [...TREES, "pendubot", "acrobot", "two-wheeler", "twin-rotary"]) {
    let project = await choice.withRig(NEW_PROJECT, name, tools);
    const base = await tools.rigs.load(project);
    const [usual] = design.motorsOf(project, base);
    for (const by of design.motorWaysOf(base)) {
      for (const typed of [{ by }, { by, ...numbers[by] }]) {
        const motors = [{ ...usual, ...typed }];
        project = await design.withMotors(project, motors, tools);
        assert.deepEqual(design.motorsOf(project, await tools.rigs.load(project)), motors, name);
      }
      assert.equal((await tools.rigs.load(project)).motors[0].type, types[by]);
    }
  }
});

test("a two-wheeler typed at another scale has the inertias of that scale, in any order", async () => {
  const usual = await choice.withRig(NEW_PROJECT, "two-wheeler", tools);
  const before = tools.rigs.factsOf(usual).parameters;
  const names = ["centreHeight", "track", "wheelRadius", "bodyMass"];
  const order = fc.shuffledSubarray(names, { minLength: names.length });
  const property = fc.asyncProperty(between(0.2, 3), order, async (scale, typed) => {
    let project = usual;
    for (const name of typed)
      project = await design.withSize(project, name, scale * before[name], tools);
    const after = tools.rigs.factsOf(project).parameters;
    for (const name of ["pitchInertia", "rollInertia", "yawInertia"])
      close(after[name], before[name] * scale ** 3, 1e-3);
    close(
      after.wheelInertia / after.wheelMass,
      (before.wheelInertia / before.wheelMass) * scale ** 2,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a thing on the floor stays there, however the rig goes on and off a table", () => {
  const things = [{ outlines: [[0, 0, 9, 0, 9, 9]], foot: [5, 9], footHeight: 0 }];
  const property = fc.property(fc.array(fc.constantFrom(0, 0.72, 0.9)), (heights) => {
    let project = { ...NEW_PROJECT, photo: { width: 10, height: 10 }, foreground: { things } };
    for (const height of heights) {
      project = { ...project, ...onTableOf(project, height) };
      assert.equal(foregroundFileOf(project).things[0].footHeight, 0 - height);
    }
  });
  fc.assert(property, { seed: 1 });
});
