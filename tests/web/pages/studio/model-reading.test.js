import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { NOTE_KINDS as WRITTEN_KINDS } from "furiko/import";
import { modelsAmong, readModel } from "../../../../web/pages/studio/opening/model-reading.js";
import { unzip } from "../../../../web/pages/studio/opening/unzip.js";
import { MESSAGES } from "../../../../web/pages/studio/messages/index.js";
import {
  LOUD_KINDS,
  NOTE_KINDS,
  sortNotes,
} from "../../../../web/pages/studio/model/import-notes.js";
import { mjcf, urdf } from "../../tools/import/samples.js";
import { MODELS, macZip, windowsZip } from "./models.js";

const bytesOf = ({ bytes }) => bytes;
const entries = (files) =>
  Object.entries(files).map(([path, content]) => {
    const bytes = new Uint8Array(Buffer.from(content));
    return { path, file: { size: bytes.length, bytes } };
  });
const findModels = (files) => modelsAmong(files, bytesOf);

async function read(given) {
  const [[name, content]] = Object.entries(given);
  const unpacked = name.endsWith(".zip") && (await unzip(new File([content], name)));
  const contents =
    unpacked &&
    (await Promise.all(unpacked.map(async ({ path, file }) => [path, await file.arrayBuffer()])));
  const files = entries(contents ? Object.fromEntries(contents) : given);
  return readModel({ files, path: findModels(files)[0], args: {} }, bytesOf);
}
const withoutNotes = ({ file }) => ({ ...file, notes: [] });

test("a model gives one rig, whether loose or zipped by any system", async () => {
  for (const [name, files] of Object.entries(MODELS)) {
    const loose = await read(files);
    assert.ok(Object.keys(loose.file.meshes).length > 0, name);
    const marked = zipSync(
      Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes)])),
    );
    for (const zip of [marked, macZip(files), windowsZip(files)]) {
      const zipped = await read({ "model.zip": zip });
      assert.deepEqual(
        withoutNotes(zipped).bodies.map(({ shapes }) => shapes.length),
        loose.file.bodies.map(({ shapes }) => shapes.length),
        name,
      );
      assert.deepEqual(Object.values(zipped.file.meshes), Object.values(loose.file.meshes), name);
    }
  }
});

test("only whole models are offered", () => {
  const commented = `<?xml version="1.0"?><!-- <draft> -->${mjcf()}`;
  for (const [files, expected] of [
    [MODELS.pendubot, ["bench_arm/urdf/arm.urdf"]],
    [MODELS.furuta, ["furuta/furuta.xml"]],
    [MODELS.pendulums, ["pendulums/long.urdf", "pendulums/short.urdf"]],
    [{ "a.xml": mjcf(), "scene.xml": '<mujoco><include file="a.xml"/></mujoco>' }, ["scene.xml"]],
    [{ "a.urdf.xacro": urdf(), "a.urdf": urdf() }, ["a.urdf", "a.urdf.xacro"]],
    [{ "a.urdf.xacro": urdf(), "package.xml": "<package/>" }, ["a.urdf.xacro"]],
    [{ "a.xml": Buffer.from(`\ufeff${commented}`, "utf16le") }, ["a.xml"]],
    [{ "a.urdf.txt": urdf(), "notes.txt": "A <b>rig</b>" }, ["a.urdf.txt"]],
    [{ "rig.json": '{"bodies": []}', "camera.json": "{}" }, ["rig.json"]],
    [{ "part.stl": "solid", "all.step": "ISO-10303-21;" }, []],
  ]) {
    assert.deepEqual(findModels(entries(files)), expected);
  }
});

test("what is known of a motor that the model leaves unclear is kept for the question", async () => {
  for (const [name, motors, known] of [
    ["cart", [{ joint: "slide", limit: 12 }], []],
    ["pendubot", [], []],
    ["wheel", [], [{ joint: "wheel", by: "limit" }]],
    ["pendulums", [], [{ joint: "pivot", by: "limit" }]],
  ]) {
    const reading = await read(MODELS[name]);
    assert.deepEqual([reading.file.motors, reading.motors], [motors, known], name);
    assert.doesNotMatch(reading.file.notes.join(), /--motor|given on import/);
  }
});

test("each refusal has a code with words in both languages", async () => {
  const damaged = Buffer.from(zipSync({ "a.urdf": Buffer.from(urdf()) })).fill(255, 40, 60);
  for (const [files, code] of [
    [{ "a.urdf": urdf({ type: "floating" }) }, "model.free-joint"],
    [{ "a.urdf": urdf({ type: "planar" }) }, "model.compound-joint"],
    [{ "a.urdf": urdf({ type: "fixed" }) }, "model.joint-count"],
    [{ "a.urdf": urdf({ joint: '<mimic joint="pivot"/>' }) }, "model.closed-loop"],
    [
      { "a.xacro": '<robot xmlns:xacro="x"><xacro:missing/><link name="a"/></robot>' },
      "model.xacro",
    ],
    [{ "a.urdf": urdf().slice(0, 90) }, "model"],
    [{ "a.sdf": "<sdf><model/></sdf>" }, "model.joint-count"],
    [{ "rig.json": '{"bodies": [' }, "rig-file"],
    [{ "a.zip": damaged }, "zip-unreadable"],
    [{ "a.zip": damaged.subarray(0, 99) }, "cut-off"],
  ]) {
    await assert.rejects(async () => read(files), { code });
    assert.ok(MESSAGES.ja[`error.${code}`]);
  }
});

test("a file past the limit is refused before it is read", async () => {
  const huge = { path: "pendulums/rod.dae", file: { size: 3e8 } };
  const files = [...entries(MODELS.pendulums), huge];
  await assert.rejects(
    readModel({ files, path: "pendulums/long.urdf", args: {} }, bytesOf),
    /too.large|256/,
  );
});

test("notes are sorted by their kinds, whatever the model's names are", async () => {
  const { file } = await read({ "long.urdf": MODELS.pendulums["pendulums/long.urdf"] });
  assert.equal(sortNotes(file.notes)[0].kind, "missing-meshes");
  assert.deepEqual(sortNotes(['Fixed: "a [units]". [files]', "Built by us [draft]", "In units."]), [
    { kind: "files", notes: ['Fixed: "a [units]".'] },
    { kind: "reading", notes: ["Built by us [draft]", "In units."] },
  ]);
  for (const kind of WRITTEN_KINDS) assert.deepEqual(sortNotes([`A. [${kind}]`])[0].notes, ["A."]);
  for (const kind of NOTE_KINDS) assert.ok(MESSAGES.en[`notes.${kind}`], kind);
});

test("what the importer finds wrong with a model as a whole shows without being asked for", async () => {
  const sound = MODELS.pendulums["pendulums/long.urdf"].replace(/<visual>.*<\/visual>/, "");
  for (const [text, expected] of [
    [sound, []],
    [sound.replace("0 0 -0.2", "0 0 -200").replace("0 0 0.5", "0 0 500"), ["units"]],
    [sound.replace("0 0 -0.2", "0 -0.2 0").replace('"0 1 0"', '"0 0 1"'), ["up-axis"]],
    [sound.replace(/(i[xyz]{2})="0\.0+2"/g, '$1="1"'), ["placeholders"]],
  ]) {
    const { notes } = (await read({ "a.urdf": text })).file;
    const loud = sortNotes(notes)
      .map(({ kind }) => kind)
      .filter((kind) => LOUD_KINDS.includes(kind));
    assert.deepEqual(loud, expected, notes.join(" "));
  }
});
