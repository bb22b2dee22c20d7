// What sound mesh files hold beside plain triangles: each thing is drawn, or has its own note.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cross, length, subtract } from "../../../../web/engine/geometry.js";
import {
  assertNoted,
  binaryStl,
  collada,
  cornersOf,
  facetsOf,
  glb,
  gltf,
  meshed,
  obj,
  read,
  withMesh,
} from "./samples.js";

const CORNER = [0.125, 0.25, 0.5];
const BOX = [[0, 0, 0], CORNER];

const drawn = (name, content, files) => read(withMesh(name), {}, { [name]: content, ...files });
const areaOf = (rig) =>
  facetsOf(rig).reduce(
    (sum, [a, b, c]) => sum + length(cross(subtract(b, a), subtract(c, a))) / 2,
    0,
  );

/** With its points in units of 2 cm. */
const colladaOf = (points, faces) =>
  collada(CORNER)
    .replace(/(<float_array>)[^<]*/, `$1${points.flat().join(" ")}`)
    .replace(
      /<triangles>.*<\/triangles>/,
      faces.replace(">", '><input semantic="VERTEX" offset="0"/>'),
    );

/** The box, with more accessors from index 1 on. */
function gltfWith(arrays, change) {
  return gltf(CORNER, {
    change(json, points) {
      json.buffers = [];
      [points, ...arrays.map(({ buffer }) => Buffer.from(buffer))].forEach((bytes, i) => {
        json.buffers[i] = {
          byteLength: bytes.length,
          uri: `data:;base64,${bytes.toString("base64")}`,
        };
        json.bufferViews[i] = { buffer: i, byteLength: bytes.length };
        json.accessors[i] = {
          bufferView: i,
          componentType: 5126,
          count: bytes.length / 12,
          type: "VEC3",
        };
      });
      change(json);
    },
  }).text;
}

test("COLLADA's faces are read in each of their forms, however many there are", async () => {
  const square = (from, to) => [
    [from, from, 0],
    [to, from, 0],
    [to, to, 0],
    [from, to, 0],
  ];
  const points = [...square(0, 10), ...square(2, 7)];
  const count = 12_000;
  const ladder = Array.from({ length: 2 * count + 2 }, (_, i) => [
    10 * (i % 2),
    (10 * (i >> 1)) / count,
    0,
  ]);
  const rungs = Array.from(
    { length: count },
    (_, i) => `<p>${[0, 1, 3, 2].map((k) => 2 * i + k).join(" ")}</p>`,
  );
  for (const [text, area] of [
    [colladaOf(points, "<polylist><vcount>4</vcount><p>0 1 2 3</p></polylist>"), 0.04],
    [colladaOf(points, "<tristrips><p>0 1 3 2</p></tristrips>"), 0.04],
    [colladaOf(points, "<trifans><p>0 1 2 3</p></trifans>"), 0.04],
    [colladaOf(points, "<polygons><ph><p>0 1 2 3</p><h>7 6 5 4</h></ph></polygons>"), 0.03],
    [colladaOf(ladder, `<polygons>${rungs.join("")}</polygons>`), 0.04],
  ]) {
    assert.equal(areaOf(await drawn("a.dae", text)).toFixed(4), area.toFixed(4));
  }
});

test("COLLADA's nodes place a mesh by every kind of step, and through skins and libraries", async () => {
  const stepped = (steps) => collada(CORNER).replace("<matrix>", `${steps}$&`);
  const instead = (instance, library) =>
    collada(CORNER)
      .replace('<instance_geometry url="#g"/>', instance)
      .replace("</asset>", `$&${library}`);
  for (const [text, corners] of [
    [
      stepped("<translate>10 0 0</translate><rotate>0 0 1 90</rotate>"),
      [
        [-0.15, 0, 0],
        [0.1, 0.125, 0.5],
      ],
    ],
    [
      stepped("<rotate>0 0 0 0</rotate><scale>2 1 1</scale>"),
      [
        [0, 0, 0],
        [0.25, 0.25, 0.5],
      ],
    ],
    [
      stepped("<lookat>10 0 0  0 0 0  0 0 1</lookat>"),
      [
        [0.1, 0, 0],
        [0.6, 0.125, 0.25],
      ],
    ],
    [
      instead('<instance_node url="#n"/>', '<node id="n"><instance_geometry url="#g"/></node>'),
      BOX,
    ],
    [
      instead(
        '<instance_controller url="#c"/>',
        '<controller id="c"><skin source="#g"/></controller>',
      ),
      BOX,
    ],
  ]) {
    assert.deepEqual(cornersOf(await drawn("a.dae", text)), corners);
  }
});

test("glTF's instances, morph targets and sparse accessors are drawn", async () => {
  const instanced = gltfWith([Float32Array.of(0, 0, 0, 0.25, 0, 0, 0.5, 0, 0)], (json) => {
    json.extensionsRequired = ["EXT_mesh_gpu_instancing"];
    json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
  });
  const three = await drawn("a.gltf", instanced);
  assert.deepEqual([facetsOf(three).length, cornersOf(three)[1]], [36, [0.625, 0.25, 0.5]]);

  const morphed = gltfWith([], ({ meshes: [mesh] }) => {
    mesh.primitives[0].targets = [{ POSITION: 0 }];
    mesh.weights = [-0.2];
  });
  assert.deepEqual(cornersOf(await drawn("a.gltf", morphed))[1], [0.1, 0.2, 0.4]);

  const sparse = gltfWith([Uint32Array.of(0), Float32Array.of(-0.1, 0, 0)], ({ accessors }) => {
    accessors[0].sparse = {
      count: 1,
      indices: { bufferView: 1, componentType: 5125 },
      values: { bufferView: 2 },
    };
  });
  assert.deepEqual(cornersOf(await drawn("a.gltf", sparse))[0], [-0.1, 0, 0]);
});

test("an STL file with padding at its end reads the same in URDF and in MJCF", async () => {
  const files = { "a.stl": Buffer.concat([binaryStl(CORNER), Buffer.alloc(7)]) };
  for (const model of [withMesh("a.stl"), meshed("a.stl")])
    assert.deepEqual(cornersOf(await read(model, {}, files)), BOX);
});

test("what a mesh states and a rig cannot draw has its own note", async () => {
  const coloured = binaryStl(CORNER);
  coloured.writeUInt16LE(0x801f, 132);
  const painted = (material) =>
    glb(CORNER, (json) => {
      json.materials = [material];
      json.meshes[0].primitives[0].material = 0;
    });
  const withMtl = `mtllib a.mtl\nusemtl m\n${obj(CORNER)}`;
  for (const [name, content, note, library = ""] of [
    ["a.stl", coloured, /colours of single points and facets/],
    ["a.obj", `${obj(CORNER)}v 0 0 0 1 0 0\n`, /colours of single points/],
    ["a.obj", `${obj(CORNER)}l 1 2\n`, /Lines/],
    ["a.obj", withMtl, /Transparent/, "newmtl m\nd 0.5"],
    ["a.obj", withMtl.replace("f 25", "usemtl n\n$&"), /MTL file is missing/, null],
    ["a.dae", collada(CORNER).replace("</mesh>", "<lines/>$&"), /Lines/],
    ["a.dae", collada(CORNER).replace("</asset>", "<up_axis>Y_UP</up_axis>$&"), /<up_axis>/],
    ["a.dae", collada(CORNER).replace("</asset>", "$&<animation/>"), /Animations/],
    [
      "a.dae",
      collada(CORNER).replace("</node>", '<instance_node url="b.dae#n"/>$&'),
      /does not hold/,
    ],
    ["a.glb", painted({ alphaMode: "BLEND" }), /Transparent/],
    ["a.glb", painted({ normalTexture: { index: 0 } }), /Textures/],
    ["a.glb", painted({ emissiveFactor: [1, 0, 0] }), /glow/],
    [
      "a.glb",
      glb(CORNER, (json) => (json.extensionsRequired = ["ACME_fur"])),
      /extensions ACME_fur/,
    ],
  ]) {
    const rig = await drawn(name, content, library === null ? {} : { "a.mtl": library });
    assertNoted(rig, new RegExp(`${note.source}.*"${name}"`));
    assert.deepEqual(cornersOf(rig), BOX);
  }
});
