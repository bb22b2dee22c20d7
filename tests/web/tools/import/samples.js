// Small models, and ways to vary them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { placed } from "../../../../web/engine/geometry.js";
import { decodeMesh } from "../../../../web/engine/rig-mesh.js";
import { importRig } from "../../../../web/tools/import/index.js";

export const FILES = Object.fromEntries(
  ["tilted-arm.urdf", "gantry.xml", "parts/defaults.xml"].map((name) => [
    name,
    fs.readFileSync(new URL(`models/${name}`, import.meta.url), "utf8"),
  ]),
);

/** A sample folder's files, by path in a folder of another name. */
export function packageFiles(folder, sample = "cart_pole_description") {
  const home = fileURLToPath(new URL(`models/${sample}/`, import.meta.url));
  const names = fs.readdirSync(home, { recursive: true }).filter((name) => name.includes("."));
  return Object.fromEntries(
    names.map((name) => [`${folder}/${name}`, fs.readFileSync(home + name)]),
  );
}

export const inertial = (moments = [0.01, 0.01, 0.001]) => `<inertial>
  <origin xyz="0 0 -0.2"/><mass value="0.5"/>
  <inertia ixx="${moments[0]}" iyy="${moments[1]}" izz="${moments[2]}" ixy="0" ixz="0" iyz="0"/>
</inertial>`;

/** A pendulum in URDF, with the joint "pivot" and the link "rod". */
export const urdf = ({
  type = "continuous",
  joint = "",
  link = "",
  mass = inertial(),
  more = "",
} = {}) =>
  `<robot name="pendulum">
  <joint name="pivot" type="${type}"><parent link="world"/><child link="rod"/><axis xyz="0 1 0"/>${joint}</joint>
  <link name="rod">${mass}${link}</link>${more}</robot>`;

/** The same in MJCF. */
export const mjcf = ({
  joint = "",
  body = "",
  geom = '<geom size="0.05" pos="0 0 -0.3"/>',
  more = "",
} = {}) =>
  `<mujoco><worldbody><body name="rod">
  <joint name="pivot" axis="0 1 0" ${joint}/>${geom}${body}</body></worldbody>
  ${more}</mujoco>`;

export const read = (text, options, files) =>
  importRig("model.xml", { "model.xml": text, ...files }, options);

export const jointsOf = (rig) => rig.bodies.flatMap(({ joint }) => joint ?? []);

export const assertNoted = (rig, pattern) => assert.match(rig.notes.join("\n"), pattern);

/** The twelve triangles of a box from the origin to a corner, facing out. */
export function triangles(corner) {
  const point = (bits) => corner.map((edge, axis) => edge * ((bits >> axis) & 1));
  return ["0231", "4576", "0154", "2673", "0462", "1375"].flatMap(([a, b, c, d]) =>
    [a + b + c, a + c + d].map((face) => [...face].map(point)),
  );
}

export function binaryStl(corner) {
  const bytes = Buffer.alloc(84 + 50 * 12);
  bytes.write("solid, as some exporters begin a binary file");
  bytes.writeUInt32LE(12, 80);
  triangles(corner).forEach((face, i) =>
    face.flat().forEach((value, j) => bytes.writeFloatLE(value, 96 + 50 * i + 4 * j)),
  );
  return bytes;
}

export function textStl(corner) {
  const facets = triangles(corner).map((face) => {
    const vertices = face.map((point) => `  vertex ${point.join(" ")}\r\n`).join("");
    return `facet normal 0 0 0\r\n outer loop\r\n${vertices} endloop\r\nendfacet\r\n`;
  });
  return `solid box\r\n${facets.join("")}endsolid box\r\n`;
}

export const obj = (corner) =>
  triangles(corner)
    .map(
      (face, i) =>
        `${face.map((point) => `v ${point.join(" ")}\n`).join("")}f ${3 * i + 1} ${3 * i + 2} ${3 * i + 3}\n`,
    )
    .join("");

/** In centimetres, and half size under a node that doubles it. */
export const collada = (corner) => `<COLLADA><asset><unit meter="0.01"/></asset>
  <library_geometries><geometry id="g"><mesh>
    <source id="p"><float_array>${triangles(corner.map((edge) => 50 * edge))
      .flat(2)
      .join(" ")}</float_array></source>
    <vertices><input semantic="POSITION" source="#p"/></vertices>
    <triangles><input semantic="VERTEX" offset="0"/><p>${[...Array(36).keys()].join(" ")}</p></triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene><node>
    <matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</matrix><instance_geometry url="#g"/>
  </node></visual_scene></library_visual_scenes></COLLADA>`;

/** The same box as glTF, with y up. `change` may edit the JSON before it is written. */
export function gltf(corner, { uri, change = () => {} } = {}) {
  const points = triangles(corner)
    .flat()
    .flatMap(([x, y, z]) => [x, z, -y]);
  const buffer = Buffer.from(Float32Array.from(points).buffer);
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ byteLength: buffer.length, uri }],
  };
  change(json, buffer);
  return { text: JSON.stringify(json), buffer };
}

export function glb(corner, change) {
  const { text, buffer } = gltf(corner, { change });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const head = words(0x46546c67, 2, 28 + json.length + buffer.length, json.length, 0x4e4f534a);
  return Buffer.concat([head, json, words(buffer.length, 0x4e4942), buffer]);
}

export const withMesh = (filename, more = "") =>
  urdf({ link: `<visual><geometry><mesh filename="${filename}" ${more}/></geometry></visual>` });

export const meshed = (file, { geom = "", more = "", body = "", mesh = "" } = {}) =>
  mjcf({
    geom: `<geom type="mesh" mesh="part" ${geom}/>`,
    body,
    more: `${more}<asset><mesh name="part" file="${file}" ${mesh}/></asset>`,
  });

/** A mesh shape's triangles, each as three points in its body's frame. */
export function facetsOf(rig, shape = rig.bodies[0].shapes[0]) {
  const { positions, triangles } = decodeMesh(rig.meshes[shape.mesh]);
  const points = Array.from(triangles, (i) =>
    placed(shape, [...positions.subarray(3 * i, 3 * i + 3)]),
  );
  return points.flatMap((_, i) => (i % 3 ? [] : [points.slice(i, i + 3)]));
}

/** Its lowest and highest corners, to the millimetre. */
export const cornersOf = (rig, shape) =>
  [Math.min, Math.max].map((end) =>
    [0, 1, 2].map(
      (axis) =>
        Math.round(
          1000 *
            end(
              ...facetsOf(rig, shape)
                .flat()
                .map((point) => point[axis]),
            ),
        ) /
          1000 +
        0,
    ),
  );
