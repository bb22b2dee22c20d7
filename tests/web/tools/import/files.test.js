// Files as people save, move and damage them.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { checkRigFile } from "../../../../web/engine/rig-file.js";
import { IMPORT_LIMITS, importRig } from "../../../../web/tools/import/index.js";
import {
  assertNoted,
  binaryStl,
  cornersOf,
  FILES,
  meshed,
  mjcf,
  read,
  urdf,
  withMesh,
} from "./samples.js";

const CORNER = [0.125, 0.25, 0.5];
const sizeOf = (rig) => cornersOf(rig)[1];

test("every way of saving a model gives the same rig", async () => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const savings = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll("\n", "\r"),
    (text) => utf16(`\ufeff${text}`),
    (text) => utf16(`\ufeff${text}`).swap16(),
    utf16,
    (text) => Buffer.from(`${text}<!-- Länge -->`, "latin1"),
    (text) => `\n<!-- a -- b --->\n${text}\0\0\x1a`,
    (text) => text.replaceAll('"', "'").replaceAll("  ", "\t"),
    (text) => text.replaceAll('" type=', '"type='),
    (text) => new TextEncoder().encode(text).buffer,
  ];
  for (const entry of ["tilted-arm.urdf", "gantry.xml"]) {
    const clean = await importRig(entry, FILES);
    for (const save of savings) {
      const files = new Map(
        Object.entries(FILES).map(([name, text]) => [`.\\${name.replace("/", "\\")}`, save(text)]),
      );
      assert.deepEqual({ ...(await importRig(entry, files)), notes: [] }, { ...clean, notes: [] });
    }
  }
});

test("names keep their letters in any encoding, and stay text", async () => {
  for (const model of [urdf(), mjcf()]) {
    const named = async (bytes) => (await read(bytes)).bodies[0].joint.name;
    assert.equal(await named(model.replace("pivot", "振り子 &lt;b&gt; R&D")), "振り子 <b> R&D");
    assert.equal(
      await named(Buffer.from(model.replace("pivot", "Gelenk_ü"), "latin1")),
      "Gelenk_ü",
    );
    const shiftJis = `<?xml version="1.0" encoding="Shift_JIS"?>${model.replace("pivot", "\x8e\xb2")}`;
    assert.equal(await named(Buffer.from(shiftJis, "latin1")), "軸");
    const rig = await read(model.replace("pivot", "__proto__"), {
      motors: JSON.parse('{"__proto__":2}'),
    });
    assert.deepEqual(rig.motors, [{ joint: "__proto__", limit: 2 }]);
  }
});

test("commas in a URDF's numbers are decimal points or separators", async () => {
  for (const xyz of ["0,5 0 -1,25", "0.5, 0, -1.25", "0.5,0,-1.25", " +.5\t0 −125E-2 "]) {
    const rig = await read(urdf({ joint: `<origin xyz="${xyz}"/>` }));
    assert.deepEqual(rig.bodies[0].position, [0.5, 0, -1.25]);
  }
});

test("a mesh is found however its path was written", async () => {
  for (const filename of [
    "../meshes/Rod 1.STL",
    "package://another_name/meshes/Rod 1.STL",
    "package://another_name/meshes/Rod%201.STL",
    "file://$(find lab)/meshes/Rod 1.STL",
    "file:///C:/Users/someone/lab/meshes/Rod 1.STL",
    "..\\Meshes\\rod 1.stl",
    "meshes/rod 1.stl",
  ]) {
    const files = {
      "lab/urdf/rig.urdf": withMesh(filename),
      "lab/meshes/Rod 1.STL": binaryStl(CORNER),
      "lab/old/Rod 1.STL": binaryStl([1, 1, 1]),
    };
    assert.deepEqual(sizeOf(await importRig("lab/urdf/rig.urdf", files)), CORNER, filename);
  }
  const twins = { "a/rod.stl": binaryStl(CORNER), "b/rod.stl": binaryStl([1, 1, 1]) };
  await assert.rejects(
    read(withMesh("rod.stl"), {}, twins),
    /could be any of "a\/rod.stl", "b\/rod.stl"/,
  );
});

test("a mesh that is missing or unreadable can be done without, unless it gives mass", async () => {
  const skip = { skipMissingMeshes: true };
  const body = '<inertial pos="0 0 -1" mass="1" diaginertia="1 1 1"/>';
  for (const model of [withMesh, (file) => meshed(file, { body })]) {
    await assert.rejects(
      read(model("lost.stl")),
      /mesh "lost.stl" of <.* is missing.*--skip-missing-meshes/,
    );
    assertNoted(await read(model("lost.stl"), skip), /Missing meshes.*"lost.stl"/);
    const rig = await read(model("a.fbx"), {}, { "a.fbx": "Kaydara" });
    assertNoted(rig, /not drawn: "a.fbx"/);
    assert.equal(rig.bodies[0].shapes[0].type, "capsule");
    const pointer = { "a.stl": "version https://git-lfs.github.com/spec/v1\n" };
    await assert.rejects(read(model("a.stl"), {}, pointer), /git lfs pull/);
  }
  await assert.rejects(
    read(meshed("lost.stl"), skip),
    /takes its mass from a mesh among "lost.stl"/,
  );
  await assert.rejects(
    read(meshed("a.stl"), {}, { "a.stl": "nonsense" }),
    /"a\.stl".*cannot be read/,
  );
});

test("what is no model, or too large, is refused by its cause", async () => {
  const doubling = Object.fromEntries(
    Array.from({ length: 30 }, (_, i) => [
      `${i}.xml`,
      `<mujoco>${`<include file="${i + 1}.xml"/>`.repeat(2)}</mujoco>`,
    ]),
  );
  for (const [attempt, message] of [
    [() => read(""), /is empty/],
    [() => read(binaryStl(CORNER)), /not XML/],
    [() => read(urdf().slice(0, 200)), /not well-formed XML.*line 4/],
    [() => read(" ".repeat(IMPORT_LIMITS.xmlBytes + 1)), /too large: the limit is \d+ MB of XML/],
    [() => read(`${"<a>".repeat(9000)}${"</a>".repeat(9000)}`), /more than 64 deep/],
    [() => read(urdf({ more: "<link/>".repeat(1e6) })), /more than 10000 elements/],
    [() => importRig("0.xml", { ...doubling, "30.xml": "<mujoco/>" }), /more than 1024 files/],
    [
      () => importRig("rig.urdf", { "Rig.xml": "" }),
      /"rig.urdf" is not among the files, which are "Rig.xml"/,
    ],
    [() => importRig("a", { a: 3 }), /files\["a"\] must be bytes/],
    [() => importRig("a"), /files must be/],
    [() => read(urdf(), { motor: {} }), /"motor".* is unknown in options/],
  ]) {
    await assert.rejects(attempt, message);
  }
});

test("a model with one piece changed gives a sound rig file, or an error in words", async () => {
  const pieces = [
    "",
    '""',
    '"0"',
    '"-1"',
    '"1e999"',
    '"nan"',
    '"0 0 0"',
    '"world"',
    '"1e-30 1e30 0"',
    "<x/>",
  ];
  const entries = fc.constantFrom("tilted-arm.urdf", "gantry.xml");
  const holds = fc.asyncProperty(
    entries,
    fc.nat(),
    fc.constantFrom(...pieces),
    async (entry, place, piece) => {
      const parts = FILES[entry].split(/("[^"]*"|<[^<>]*\/>(?=\n +<\/))/);
      parts[(2 * place + 1) % (parts.length - 1)] = piece;
      const rig = await importRig(entry, { ...FILES, [entry]: parts.join("") }).catch((error) => {
        assert.equal(error.name, "Error");
        assert.doesNotMatch(error.message, /undefined|\[object/);
      });
      if (rig) assert.deepEqual(checkRigFile(JSON.parse(JSON.stringify(rig))), rig);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});
