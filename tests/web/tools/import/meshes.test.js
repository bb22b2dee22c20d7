import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { checkRigFile } from "../../../../web/engine/rig-file.js";
import { cross, dot, subtract } from "../../../../web/engine/geometry.js";
import {
  assertNoted,
  binaryStl,
  collada,
  cornersOf,
  facetsOf,
  glb,
  gltf,
  meshed,
  mjcf,
  obj,
  read,
  textStl,
  urdf,
  withMesh,
} from "./samples.js";

const CORNER = [0.125, 0.25, 0.5];
const BOX = [[0, 0, 0], CORNER];
const inline = (json, buffer) =>
  (json.buffers[0].uri = `data:;base64,${buffer.toString("base64")}`);
const FORMATS = [
  ["a.stl", binaryStl(CORNER)],
  ["a.STL", textStl(CORNER)],
  ["a.obj", obj(CORNER)],
  ["a.dae", collada(CORNER)],
  ["a.glb", glb(CORNER)],
  ["a.gltf", gltf(CORNER, { change: inline }).text],
];

const drawn = (name, content, files) => read(withMesh(name), {}, { [name]: content, ...files });
/** Negative where the triangles face in. */
const volumeOf = (rig) =>
  facetsOf(rig).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
const assertNear = (value, wanted, share) =>
  assert.ok(Math.abs(value / wanted - 1) < share, `${value} for ${wanted}`);
const coloursOf = (rig) => rig.bodies[0].shapes.map(({ colour }) => colour);

/** A prism on an outline in x and y, with the two ends as single polygons. */
function prism(outline, height) {
  const count = outline.length;
  const ring = outline.map((_, i) => i + 1);
  return [
    ...[0, height].flatMap((z) => outline.map(([x, y]) => `v ${x} ${y} ${z}`)),
    `f ${ring.toReversed().join(" ")}`,
    `f ${ring.map((i) => i + count).join(" ")}`,
    ...ring.map((i) => `f ${i} ${(i % count) + 1} ${(i % count) + 1 + count} ${i + count}`),
  ].join("\n");
}

test("every format, however it was saved, gives the same box, facing out", async () => {
  const apart = gltf(CORNER, { uri: "the%20box.bin" });
  for (const [name, content, files] of [
    ...FORMATS,
    ["a.gltf", apart.text, { "the box.bin": apart.buffer }],
    ["millimetres.stl", binaryStl(CORNER.map((edge) => 1000 * edge))],
    ["commas.stl", textStl(CORNER).replaceAll(".", ",")],
    ["named.stl", textStl(CORNER).replaceAll("solid box", "solid vertex 1 2 3")],
    [
      "wide.obj",
      Buffer.from(`\ufeff${obj(CORNER).replaceAll("\n", " # a remark\r\n")}`, "utf16le"),
    ],
    ["relative.obj", obj(CORNER).replace(/^f .*/gm, "f -3/1/1 -2//1 \\\n -1/1")],
    ["inside-out.obj", obj(CORNER).replace(/^f .*/gm, "f -1 -2 -3")],
  ]) {
    const rig = await drawn(name, content, files);
    assert.deepEqual([rig.version, cornersOf(rig), facetsOf(rig).length], [2, BOX, 12], name);
    assertNear(volumeOf(rig), 1 / 64, 1e-3);
  }
});

test("a model without meshes is still written as version 1", async () => {
  for (const model of [urdf(), mjcf()]) assert.equal((await read(model)).version, 1);
});

test("a URDF's mesh is scaled, mirrored and placed, and stored once for each scale", async () => {
  const turned = withMesh("a.obj", 'scale="2 1 -1"').replace(
    "<geometry>",
    `<origin xyz="1 0 0" rpy="0 ${Math.PI / 2} 0"/>$&`,
  );
  const plain =
    '<visual><origin xyz="0 0 Z"/><geometry><mesh filename="a.obj"/></geometry></visual>';
  const model = turned.replace("</visual>", `$&${plain.replace("Z", 0)}${plain.replace("Z", 1)}`);
  const rig = await read(model, {}, { "a.obj": obj(CORNER) });
  assert.deepEqual(cornersOf(rig), [
    [0.5, 0, -0.25],
    [1, 0.25, 0],
  ]);
  assertNear(volumeOf(rig), 1 / 32, 1e-3);
  assert.deepEqual(
    rig.bodies[0].shapes.map(({ mesh }) => mesh),
    ["a.obj", "a.obj 2", "a.obj 2"],
  );
});

test("an MJCF's mesh gives its mass in every format, and is drawn where MuJoCo has it", async () => {
  for (const [name, content] of FORMATS) {
    const text = meshed(name, {
      more: '<compiler meshdir="Assets\\"/>',
      geom: 'pos="1 0 0" euler="0 0 90" rgba="1 0 0 1"',
      mesh: 'scale="2 1 -1"',
    });
    const rig = await read(text, {}, { [`assets/${name.toUpperCase()}`]: content });
    assertNear(rig.bodies[0].mass, 31.25, 1e-6);
    assert.deepEqual(
      cornersOf(rig),
      [
        [0.75, 0, -0.5],
        [1, 0.25, 0],
      ],
      name,
    );
    assertNear(volumeOf(rig), 1 / 32, 1e-3);
    assert.deepEqual(coloursOf(rig), ["#ff0000"]);
  }
});

test("an ellipsoid is drawn round", async () => {
  const rig = await read(mjcf({ geom: '<geom type="ellipsoid" size="0.1 0.2 0.3"/>' }));
  assertNear(volumeOf(rig), (4 / 3) * Math.PI * 0.006, 0.03);
});

test("glTF's nodes place a mesh, and its buffers may be compressed", async () => {
  const nested = glb(CORNER, (json) => {
    json.nodes = [
      { children: [1], matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] },
      {
        mesh: 0,
        translation: [0, 1, 0],
        rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2],
        scale: [4, 1, 1],
      },
    ];
  });
  assert.deepEqual(cornersOf(await drawn("a.glb", nested)), [
    [0.75, 0, 1],
    [1, 0.5, 1.5],
  ]);

  await MeshoptEncoder.ready;
  const change = (json, buffer) => {
    const packed = Buffer.from(MeshoptEncoder.encodeGltfBuffer(buffer, 36, 12, "ATTRIBUTES"));
    const span = {
      buffer: 0,
      byteLength: packed.length,
      byteStride: 12,
      count: 36,
      mode: "ATTRIBUTES",
    };
    json.bufferViews[0].extensions = { EXT_meshopt_compression: span };
    inline(json, packed);
  };
  assert.deepEqual(cornersOf(await drawn("a.gltf", gltf(CORNER, { change }).text)), BOX);
});

test("a mesh keeps its colours, but a single one yields to the URDF's", async () => {
  const library = { "a.mtl": "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nmap_Kd b.png\n" };
  const one = `mtllib a.mtl\nusemtl red\n${obj(CORNER)}`;
  const two = one.replace("f 25", "usemtl blue\n$&");
  const green = withMesh("a.obj").replace(
    "</geometry>",
    '$&<material><color rgba="0 1 0 1"/></material>',
  );
  assert.deepEqual(coloursOf(await drawn("a.obj", one)), [null]);
  assert.deepEqual(coloursOf(await drawn("a.obj", one, library)), ["#ff0000"]);
  assert.deepEqual(coloursOf(await read(green, {}, { "a.obj": one, ...library })), ["#00ff00"]);
  const both = await read(green, {}, { "a.obj": two, ...library });
  assert.deepEqual(coloursOf(both), ["#ff0000", "#0000ff"]);
  assertNoted(both, /Textures are left out/);

  const painted = glb(CORNER, (json) => {
    json.materials = [{ pbrMetallicRoughness: { baseColorFactor: [0.2158, 0, 1, 1] } }];
    json.meshes[0].primitives[0].material = 0;
  });
  assert.deepEqual(coloursOf(await drawn("a.glb", painted)), ["#8000ff"]);
  const dae = collada(CORNER)
    .replace(
      /<triangles>(.*)<\/triangles>/,
      `<polylist material="s"><vcount>${"3 ".repeat(12)}</vcount>$1</polylist>`,
    )
    .replace(
      'url="#g"/>',
      'url="#g"><instance_material symbol="s" target="#m"/></instance_geometry>',
    )
    .replace(
      "</asset>",
      '$&<material id="m"><instance_effect url="#e"/></material><effect id="e"><diffuse><color>1 1 0 1</color></diffuse></effect>',
    );
  assert.deepEqual(coloursOf(await drawn("a.dae", dae)), ["#ffff00"]);
});

test("a concave polygon keeps its area", async () => {
  const bracket = [
    [0.3, 0],
    [0.3, 0.1],
    [0.1, 0.1],
    [0.1, 0.3],
    [0, 0.3],
    [0, 0],
  ];
  const facets = facetsOf(await drawn("a.obj", prism(bracket, 0.1)));
  const area = facets.reduce(
    (sum, [a, b, c]) => sum + Math.hypot(...cross(subtract(b, a), subtract(c, a))) / 2,
    0,
  );
  assertNear(area, 2 * 0.05 + 1.2 * 0.1, 1e-3);
});

test("a fine mesh is thinned, and keeps its sharp edges", async () => {
  const arc = Array.from({ length: 3001 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => 0.1 * wave((Math.PI * i) / 3000)),
  );
  const rig = await drawn("half-disc.obj", prism(arc, 0.02));
  const points = facetsOf(rig).flat();
  assert.ok(points.length / 3 < 400, `${points.length / 3} triangles`);
  assertNear(volumeOf(rig), (Math.PI / 2) * 0.01 * 0.02, 0.005);
  for (const corner of [
    [0.1, 0, 0],
    [-0.1, 0, 0],
    [0.1, 0, 0.02],
    [-0.1, 0, 0.02],
  ]) {
    assert.ok(
      points.some((point) => Math.hypot(...subtract(point, corner)) < 2e-4),
      `${corner}`,
    );
  }
  assertNoted(rig, /simplified: \d+ triangles became \d+, at a tolerance of/);
});

test("many copies of a mesh share one budget of triangles", async () => {
  const star = Array.from({ length: 400 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => (0.1 + 0.001 * (i % 2)) * wave((Math.PI * i) / 200)),
  );
  const copies = Array.from(
    { length: 40 },
    (_, i) =>
      `<visual><origin xyz="0 0 ${-i / 100}"/><geometry><mesh filename="a.obj"/></geometry></visual>`,
  );
  const rig = await read(urdf({ link: copies.join("") }), {}, { "a.obj": prism(star, 0.005) });
  assert.equal(rig.bodies[0].shapes.length, 40);
  assert.ok(40 * facetsOf(rig).length <= 20_000);
  assertNear(volumeOf(rig), Math.PI * 0.1005 ** 2 * 0.005, 0.05);
});

test("a mesh that cannot be drawn is noted with its cause, and a rod stands in", async () => {
  for (const [name, content, cause] of [
    ["a.stl", "", "is empty"],
    ["a.stl", binaryStl(CORNER).subarray(0, 300), "is cut short"],
    ["a.stl", textStl(CORNER).slice(0, 500), "is cut short"],
    ["a.stl", Buffer.alloc(84), "has no triangles"],
    ["a.obj", "v 0 0 0\nv 1 0 0\n", "has no triangles"],
    ["a.obj", "v 0 0 0\nf 1 2 3\n", "has a face with a point that does not exist"],
    ["a.glb", glb(CORNER).subarray(0, 400), "is cut short"],
    ["a.gltf", "<html>", "is damaged"],
    ["a.gltf", gltf(CORNER, { uri: "lost.bin" }).text, "lacks its file lost.bin"],
    [
      "a.glb",
      glb(CORNER, (json) => (json.accessors[0].count = 1e9)),
      "has over 6 million triangles",
    ],
    ["a.glb", glb(CORNER, (json) => (json.nodes[0].children = [0])), "repeats its nodes"],
    [
      "a.glb",
      glb(CORNER, (json) => (json.extensionsRequired = ["KHR_draco_mesh_compression"])),
      "is compressed with Draco",
    ],
    ["a.step", "ISO-10303-21;", "is not STL, OBJ, glTF or COLLADA"],
  ]) {
    const rig = await drawn(name, content);
    assertNoted(rig, new RegExp(`not drawn: "${name}" \\(${cause}`));
    assert.deepEqual([rig.version, rig.bodies[0].shapes[0].type], [1, "capsule"]);
  }
  assertNoted(await drawn("a.stl", binaryStl([1e9, 1, 1])), /over 10 km across/);
  const speck = await drawn("a.stl", binaryStl([1e-7, 1e-7, 1e-7]));
  assertNoted(speck, /too small to see.*"a.stl"/);
  assert.equal(speck.bodies[0].shapes[0].type, "capsule");
  const holed = await drawn("a.obj", obj(CORNER).replace("v 0 0 0", "v nan 0 0"));
  assertNoted(holed, /not numbers are left out/);
  assert.equal(facetsOf(holed).length, 11);
});

test("a mesh with any byte changed still gives a sound rig file", async () => {
  const holds = fc.asyncProperty(
    fc.constantFrom(...FORMATS),
    fc.nat(),
    fc.nat(255),
    async ([name, content], at, byte) => {
      const bytes = Buffer.from(content);
      bytes[at % bytes.length] = byte;
      const rig = await drawn(name, bytes);
      assert.deepEqual(checkRigFile(JSON.parse(JSON.stringify(rig))), rig);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 400 });
});

test("progress names each mesh, never falls and ends full, and its listener can stop the import", async () => {
  for (const model of [withMesh("a.stl"), meshed("a.stl")]) {
    const files = { "a.stl": binaryStl(CORNER) };
    const reports = [];
    await read(model, { onProgress: (report) => reports.push(report) }, files);
    const shares = reports.map(({ done, total }) => done / total);
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
    assert.ok(reports.some(({ file }) => file === "a.stl"));
    const onProgress = ({ file }) => assert.ok(!file, "stopped");
    await assert.rejects(read(model, { onProgress }, files), /stopped/);
  }
});
