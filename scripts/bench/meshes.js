// What an import does to meshes: its time, the rig file's size, and how far the surfaces move.
// FURIKO_MODEL names a URDF file to measure in place of the made-up wheel.
import zlib from "node:zlib";
import { add, cross, dot, scale, subtract } from "../../web/engine/geometry.js";
import { decodeMesh } from "../../web/engine/rig-mesh.js";
import { ModelFiles } from "../../web/tools/import/files.js";
import { importRig } from "../../web/tools/import/index.js";
import { MeshStore } from "../../web/tools/import/meshes/store.js";
import { Notes } from "../../web/tools/import/notes.js";
import { Progress } from "../../web/tools/import/progress.js";
import { SpeedLimits } from "../../web/tools/import/speeds.js";
import { readUrdf } from "../../web/tools/import/urdf/read.js";
import { filesAround, withSlashes } from "../cli/model-folder.js";
import { attempt } from "../toolchain/process.js";

/** @import { Mesh } from "../../web/engine/rig-mesh.js" */

const SAMPLES = 1000;

/** A toothed ring 20 cm across, of 192,000 triangles, with a square section. */
export function madeUpWheel() {
  const [around, across] = [2400, 40];
  const lines = [];
  for (let i = 0; i < around; i += 1) {
    const angle = (2 * Math.PI * i) / around;
    for (let k = 0; k < across; k += 1) {
      const [out, y] = [Math.cos, Math.sin].map((wave) =>
        Math.max(-1, Math.min(1, Math.SQRT2 * wave((2 * Math.PI * k) / across))),
      );
      const radius =
        0.09 + 0.01 * out + (out > 0 ? 0.004 * out * Math.tanh(4 * Math.sin(40 * angle)) : 0);
      lines.push(`v ${radius * Math.cos(angle)} ${0.01 * y} ${radius * Math.sin(angle)}`);
    }
  }
  const at = (/** @type {number} */ i, /** @type {number} */ k) =>
    (i % around) * across + (k % across) + 1;
  for (let i = 0; i < around; i += 1) {
    for (let k = 0; k < across; k += 1)
      lines.push(`f ${at(i, k)} ${at(i, k + 1)} ${at(i + 1, k + 1)} ${at(i + 1, k)}`);
  }
  const model = `<robot><link name="wheel"><visual><geometry><mesh filename="wheel.obj"/></geometry></visual>
    <inertial><mass value="1"/><inertia ixx="0.004" iyy="0.008" izz="0.004"/></inertial></link>
    <joint name="axle" type="continuous"><parent link="world"/><child link="wheel"/><axis xyz="0 1 0"/></joint></robot>`;
  return { "wheel.urdf": model, "wheel.obj": lines.join("\n") };
}

/** @param {Mesh} mesh */
const facetsOf = ({ positions, triangles }) =>
  Array.from({ length: triangles.length / 3 }, (_, i) => {
    const corners = [0, 1, 2]
      .map((k) => 3 * triangles[3 * i + k])
      .map((at) => [...positions.subarray(at, at + 3)]);
    const [a, b, c] = corners;
    const normal = cross(subtract(b, a), subtract(c, a));
    const middle = scale(add(add(a, b), c), 1 / 3);
    const radius = Math.max(...corners.map((corner) => Math.hypot(...subtract(corner, middle))));
    return { corners, normal, middle, radius, area: Math.hypot(...normal) };
  });

/** @typedef {ReturnType<typeof facetsOf>} Facets */

/** @type {(point: number[], facet: Facets[number]) => number} */
function distanceTo(point, { corners, normal, area }) {
  const edges = corners.map((from, i) => [
    subtract(corners[(i + 1) % 3], from),
    subtract(point, from),
  ]);
  if (area && edges.every(([edge, to]) => dot(cross(edge, to), normal) >= 0))
    return Math.abs(dot(edges[0][1], normal)) / area;
  return Math.min(
    ...edges.map(([edge, to]) =>
      Math.hypot(
        ...add(to, scale(edge, -Math.max(0, Math.min(1, dot(to, edge) / dot(edge, edge) || 0)))),
      ),
    ),
  );
}

/** From points spread evenly by area over one surface, to the other. @type {(from: Facets, to: Facets) => number[]} */
function gaps(from, to) {
  const spacing = from.reduce((sum, { area }) => sum + area, 0) / SAMPLES;
  const found = [];
  let left = 0;
  for (const {
    corners: [a, b, c],
    area,
  } of from) {
    for (left += area; left >= spacing; left -= spacing) {
      /** @type {number[]} */
      const [u, v] = [0.7548777, 0.5698403].map((ratio) => (ratio * (found.length + 1)) % 1);
      const point = add(
        add(a, scale(subtract(b, a), Math.sqrt(u))),
        scale(subtract(c, b), Math.sqrt(u) * v),
      );
      // Most points lie within 1 mm, and that first guess passes over nearly every facet.
      const within = (/** @type {number} */ best) => {
        for (const facet of to) {
          const { middle: m, radius } = facet;
          const squared = (point[0] - m[0]) ** 2 + (point[1] - m[1]) ** 2 + (point[2] - m[2]) ** 2;
          if (squared < (best + radius) ** 2) best = Math.min(best, distanceTo(point, facet));
        }
        return best;
      };
      const near = within(0.001);
      found.push(near < 0.001 ? near : within(Infinity));
    }
  }
  return found;
}

function printLargeMesh() {
  console.log("\nA mesh of 500,000 triangles, which MJCF only draws, or also takes the mass from");
  const rows = ["urdf", "mjcf-drawn", "mjcf-weighed"].map((model) => {
    const figures = attempt(process.execPath, ["scripts/bench/large-mesh.js", model]);
    if (!figures) throw new Error(`the model ${model} was not imported`);
    return { model, ...JSON.parse(figures) };
  });
  console.table(rows);
}

export async function printMeshes() {
  const given = process.env.FURIKO_MODEL;
  const [entry, files] = given
    ? [withSlashes(given), filesAround(given)]
    : ["wheel.urdf", madeUpWheel()];
  const start = performance.now();
  const rig = await importRig(entry, files, { motors: {} });
  const seconds = (performance.now() - start) / 1000;

  const notes = new Notes();
  const [store, progress] = [new MeshStore(), new Progress()];
  const context = {
    notes,
    speeds: new SpeedLimits(),
    store,
    progress,
    files: new ModelFiles(files, notes),
    skipMissingMeshes: false,
  };
  await readUrdf(context.files.model(entry), context);

  const kilobytes = zlib.gzipSync(JSON.stringify(rig)).length / 1000;
  console.log(
    `\n${rig.name}: imported in ${seconds.toFixed(2)} s, ${kilobytes.toFixed(1)} KB gzip`,
  );
  console.table(
    Object.entries(rig.meshes ?? {}).map(([name, stored]) => {
      const [before, after] = [
        /** @type {Mesh} */ (store.meshes.get(name)),
        decodeMesh(stored),
      ].map(facetsOf);
      const all = [...gaps(before, after), ...gaps(after, before)].sort((a, b) => a - b);
      const mm = (/** @type {number} */ share) =>
        Number((1000 * all[Math.floor(share * (all.length - 1))]).toFixed(3));
      return {
        mesh: name,
        triangles: before.length,
        kept: after.length,
        "median gap, mm": mm(0.5),
        "99%": mm(0.99),
        largest: mm(1),
      };
    }),
  );
  if (!given) printLargeMesh();
}
