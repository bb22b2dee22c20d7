// Sound rigs of many sizes, and the URDF that an exporter or a person writes of them in other units.
import fc from "fast-check";
import { triangles } from "./samples.js";

const logBetween = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 1000 })).map((n) => low * (high / low) ** (n / 1000));

/** A bar hangs from each hinge, under a cart, an arm or the world. Its density is in kg/m³. */
export const RIGS = fc.record({
  base: fc.constantFrom("world", "cart", "arm"),
  length: logBetween(0.12, 1.2),
  ratios: fc.array(logBetween(0.6, 1.5), { minLength: 1, maxLength: 2 }),
  width: logBetween(0.008, 0.03),
  density: logBetween(1200, 8000),
});

/** Each has a joint, at a place in its parent, and is a box about a centre. */
function partsOf({ base, length, ratios, width, density }) {
  const bases = {
    world: [],
    cart: [
      {
        type: "prismatic",
        axis: [1, 0, 0],
        centre: [0, 0, 0],
        size: [6, 4, 3].map((n) => n * width),
        end: [0, 0, 0],
      },
    ],
    arm: [
      {
        axis: [0, 0, 1],
        centre: [0, 0.35 * length, 0],
        size: [width, 0.7 * length, width],
        end: [0, 0.7 * length, 0],
      },
    ],
  };
  const bars = ratios.map((ratio) => ({
    axis: [0, 1, 0],
    centre: [0, 0, (-ratio * length) / 2],
    size: [width, width, ratio * length],
    end: [0, 0, -ratio * length],
  }));
  return [...bases[base], ...bars].map((part, i, all) => {
    const [x, y, z] = part.size;
    const mass = density * x * y * z;
    const moments = [y * y + z * z, x * x + z * z, x * x + y * y].map((sum) => (mass * sum) / 12);
    return { type: "continuous", ...part, place: all[i - 1]?.end ?? [0, 0, 0], mass, moments };
  });
}

const boxObj = (centre, size) =>
  triangles(size)
    .map((face) => face.map((point) => point.map((value, k) => value + centre[k] - size[k] / 2)))
    .map((face) => `${face.map((point) => `v ${point.join(" ")}\n`).join("")}f -3 -2 -1\n`)
    .join("");

/**
 * `drawn` is "boxes", "meshes" or "nothing". The other options say how many of the file's units make
 * the SI unit, but `placeholder`, which stands for every moment, and `isYUp`.
 */
export function exported(rig, drawn, options = {}) {
  const { lengths = 1, centres = lengths, meshes = lengths, masses = 1, inertias = 1 } = options;
  const turned = ([x, y, z]) => (options.isYUp ? [x, z, -y] : [x, y, z]);
  const times = (vector, factor) => turned(vector).map((value) => value * factor);
  const edges = (vector, factor) => times(vector, factor).map(Math.abs);
  const files = {};
  const tags = partsOf(rig).map(({ type, axis, place, centre, size, mass, moments }, i) => {
    const pin = [0.3, 1.1, 0.3].map((share) => share * Math.min(...size));
    files[`bar${i}.obj`] = boxObj(times(centre, meshes), edges(size, meshes));
    files[`pin${i}.obj`] = boxObj([0, 0, 0], edges(pin, meshes));
    const visuals = {
      nothing: [],
      boxes: [
        `<origin xyz="${times(centre, lengths).join(" ")}"/><geometry><box size="${edges(size, lengths).join(" ")}"/></geometry>`,
      ],
      meshes: ["bar", "pin"].map(
        (name) => `<geometry><mesh filename="${name}${i}.obj"/></geometry>`,
      ),
    }[drawn];
    const [xx, yy, zz] = edges(moments, inertias).map((moment) => options.placeholder ?? moment);
    const travel = type === "prismatic" ? 0.6 * rig.length * lengths : 0;
    return `<link name="link${i}">${visuals.map((visual) => `<visual>${visual}</visual>`).join("")}
      <inertial><origin xyz="${times(centre, centres).join(" ")}"/><mass value="${mass * masses}"/>
      <inertia ixx="${xx}" iyy="${yy}" izz="${zz}"/></inertial></link>
      <joint name="joint${i}" type="${type}"><parent link="${i ? `link${i - 1}` : "world"}"/><child link="link${i}"/>
      <origin xyz="${times(place, lengths).join(" ")}"/><axis xyz="${turned(axis).join(" ")}"/>
      ${travel ? `<limit lower="${-travel}" upper="${travel}"/>` : ""}</joint>`;
  });
  return { ...files, "rig.urdf": `<robot name="rig"><link name="world"/>${tags.join("")}</robot>` };
}
