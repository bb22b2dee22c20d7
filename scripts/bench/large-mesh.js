// One import of a ring of 500,000 triangles in binary STL, in a process of its own so that its memory
// can be told. Its argument names the model. It prints its figures as JSON.
import { importRig } from "../../web/tools/import/index.js";

const [AROUND, ACROSS] = [2500, 100];

/** @type {(i: number, k: number) => number[]} */
function pointAt(i, k) {
  const [turn, twist] = [(i % AROUND) / AROUND, (k % ACROSS) / ACROSS].map(
    (share) => 2 * Math.PI * share,
  );
  const radius = 0.09 + 0.01 * Math.cos(twist);
  return [radius * Math.cos(turn), 0.01 * Math.sin(twist), radius * Math.sin(turn)];
}

function ring() {
  const bytes = Buffer.alloc(84 + 100 * AROUND * ACROSS);
  bytes.writeUInt32LE(2 * AROUND * ACROSS, 80);
  for (let quad = 0; quad < AROUND * ACROSS; quad += 1) {
    const [i, k] = [Math.floor(quad / ACROSS), quad % ACROSS];
    const [a, b, c, d] = [
      pointAt(i, k),
      pointAt(i, k + 1),
      pointAt(i + 1, k + 1),
      pointAt(i + 1, k),
    ];
    [a.concat(b, c), a.concat(c, d)].forEach((facet, half) =>
      facet.forEach((value, n) => bytes.writeFloatLE(value, 96 + 100 * quad + 50 * half + 4 * n)),
    );
  }
  return bytes;
}

/** @param {string} inertial */
const mjcf = (inertial) => `<mujoco><asset><mesh file="ring.stl"/></asset><worldbody>
  <body><joint axis="0 1 0"/>${inertial}<geom type="mesh" mesh="ring"/></body></worldbody></mujoco>`;

/** @type {Record<string, string>} */
const MODELS = {
  urdf: `<robot><link name="ring"><visual><geometry><mesh filename="ring.stl"/></geometry></visual>
    <inertial><mass value="1"/><inertia ixx="0.004" iyy="0.008" izz="0.004"/></inertial></link>
    <joint name="axle" type="continuous"><parent link="world"/><child link="ring"/><axis xyz="0 1 0"/></joint></robot>`,
  "mjcf-drawn": mjcf('<inertial pos="0 0 0" mass="1" diaginertia="0.004 0.008 0.004"/>'),
  "mjcf-weighed": mjcf(""),
};

const files = { model: MODELS[process.argv[2]], "ring.stl": ring() };
const [start, before] = [performance.now(), process.cpuUsage()];
await importRig("model", files);
const { user, system } = process.cpuUsage(before);
console.log(
  JSON.stringify({
    "processor, s": Number(((user + system) / 1e6).toFixed(1)),
    "clock, s": Number(((performance.now() - start) / 1000).toFixed(1)),
    "peak memory, MB": Math.round(process.resourceUsage().maxRSS / 1000),
  }),
);
