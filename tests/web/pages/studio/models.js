// Small rigs as labs export them, each with meshes, and zips as macOS and Windows make them.
import { zipSync } from "fflate";
import { binaryStl, collada, glb, obj, textStl } from "../../tools/import/samples.js";

const visual = (mesh, corner, more = "") =>
  `<visual><origin xyz="${corner}"/><geometry><mesh filename="${mesh}" ${more}/></geometry></visual>`;
const inertial = (mass, z, moment) =>
  `<inertial><origin xyz="0 0 ${z}"/><mass value="${mass}"/>
  <inertia ixx="${moment}" iyy="${moment}" izz="${moment / 10}" ixy="0" ixz="0" iyz="0"/></inertial>`;
const joint = (name, type, parent, child, xyz, axis, more = "") =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>
  <origin xyz="${xyz}"/><axis xyz="${axis}"/>${more}</joint>`;

const pendulum = (name, length) => `<robot name="${name}"><link name="base"/>
  <link name="rod">${inertial(0.2, -length / 2, 0.002)}${visual("rod.dae", `-0.01 -0.01 -${length}`)}</link>
  ${joint("pivot", "continuous", "base", "rod", "0 0 0.5", "0 1 0", '<dynamics damping="0.001"/>')}</robot>`;

/** Each is its files by path. */
export const MODELS = {
  // A ROS package that names no motor, and swings about x.
  pendubot: {
    "bench_arm/package.xml": "<package><name>bench_arm</name></package>",
    "bench_arm/.git/HEAD": "ref: refs/heads/main",
    "bench_arm/meshes/base.STL": binaryStl([0.06, 0.1, 0.1]),
    "bench_arm/meshes/upper.STL": binaryStl([10, 40, 220]),
    "bench_arm/meshes/lower.STL": textStl([0.01, 0.03, 0.32]),
    "bench_arm/urdf/arm.urdf": `<?xml version="1.0"?><robot name="Bench arm">
      <link name="base">${visual("package://bench_arm/meshes/base.STL", "-0.07 -0.05 -0.05")}</link>
      <link name="upper">${inertial(0.5, -0.15, 0.004)}
        ${visual("package://bench_arm/meshes/upper.STL", "0 -0.02 -0.21", 'scale="0.001 0.001 0.001"')}</link>
      <link name="lower">${inertial(0.4, -0.2, 0.005)}
        ${visual("package://bench_arm/meshes/lower.STL", "0 -0.015 -0.31")}</link>
      ${joint("shoulder", "continuous", "base", "upper", "0 0 0", "1 0 0")}
      ${joint("elbow", "continuous", "upper", "lower", "0.015 0 -0.2", "1 0 0")}</robot>`,
  },
  // It says all that is needed.
  cart: {
    "装置/台車.obj": obj([0.12, 0.04, 0.08]),
    "装置/rod.glb": glb([0.015, 0.015, 0.5]),
    "装置/cart.urdf": `<robot name="台車"><link name="rail"/>
      <link name="cart">${inertial(0.8, 0, 0.001)}${visual("台車.obj", "-0.06 -0.02 -0.04")}</link>
      <link name="rod">${inertial(0.2, -0.25, 0.004)}${visual("rod.glb", "-0.0075 -0.0075 -0.5")}</link>
      ${joint("slide", "prismatic", "rail", "cart", "0 0 0", "1 0 0", '<limit lower="-0.45" upper="0.45" effort="12" velocity="3"/>')}
      ${joint("pivot", "continuous", "cart", "rod", "0 -0.03 0", "0 1 0")}
      <transmission name="belt"><joint name="slide"/><actuator name="motor"/></transmission></robot>`,
  },
  // With an include, and a name that macOS stores decomposed.
  furuta: {
    "furuta/assets/bras-léger.stl": binaryStl([0.2, 0.02, 0.01]),
    "furuta/assets/rod.stl": binaryStl([0.01, 0.01, 0.3]),
    "furuta/parts.xml": `<mujoco><asset><mesh name="arm" file="bras-léger.stl"/>
      <mesh name="rod" file="rod.stl"/></asset></mujoco>`,
    "furuta/furuta.xml": `<mujoco model="rotary"><compiler meshdir="assets"/><include file="parts.xml"/>
      <worldbody><body name="arm" pos="0 0 0.4"><joint name="arm" axis="0 0 1" damping="0.001"/>
        <geom type="mesh" mesh="arm" pos="0 -0.01 0" mass="0.15"/>
        <body name="rod" pos="0.21 0 0"><joint name="rod" axis="1 0 0" damping="0.0001"/>
          <geom type="mesh" mesh="rod" pos="0 -0.005 -0.3" mass="0.06"/></body></body></worldbody>
      <actuator><motor joint="arm" ctrlrange="-0.4 0.4"/></actuator></mujoco>`,
  },
  // Its motor has no limit.
  wheel: {
    "stick.obj": obj([0.02, 0.01, 0.25]),
    "wheel.xml": `<mujoco model="wheel"><asset><mesh name="stick" file="stick.obj"/></asset>
      <worldbody><body name="stick" pos="0 0 0.45"><joint name="pivot" axis="0 1 0" damping="0.001"/>
        <geom type="mesh" mesh="stick" pos="-0.01 0 -0.25" mass="0.15"/>
        <body name="wheel" pos="0 -0.02 -0.25"><joint name="wheel" axis="0 1 0" damping="0.0003"/>
          <geom type="cylinder" size="0.1 0.005" zaxis="0 1 0" mass="0.3"/></body></body></worldbody>
      <actuator><motor joint="wheel"/></actuator></mujoco>`,
  },
  // Two models in one folder.
  pendulums: {
    "pendulums/rod.dae": collada([0.02, 0.02, 0.4]),
    "pendulums/long.urdf": pendulum("long", 0.4),
    "pendulums/short.urdf": pendulum("short", 0.2),
  },
};

/** With names that are raw bytes, and not marked as UTF-8. */
function zipOfRawNames(entries) {
  const standIn = (name, i) => String.fromCharCode(65 + i).padEnd(name.length, "~");
  const files = entries.map(([name, content], i) => [standIn(name, i), Buffer.from(content)]);
  const zip = Buffer.from(zipSync(Object.fromEntries(files)));
  entries.forEach(([name], i) => {
    name.copy(zip, zip.indexOf(standIn(name, i)));
    name.copy(zip, zip.lastIndexOf(standIn(name, i)));
  });
  return zip;
}

/** As the Finder's Compress makes it: decomposed UTF-8, and a shadow of each file. */
export const macZip = (files) =>
  zipOfRawNames(
    Object.entries(files)
      .flatMap(([path, content]) => [
        [path, content],
        [`__MACOSX/${path.replace(/[^/]+$/, "._$&")}`, "\0\x05\x16\x07"],
      ])
      .map(([path, content]) => [Buffer.from(path.normalize("NFD")), content]),
  );

/** Of these models' names, in Shift JIS and in code page 850. */
const WINDOWS_BYTES = { 装: "9195", 置: "9275", 台: "91e4", 車: "8ed4", é: "82", "/": "5c" };

/** As Windows makes it: in its own code page, with backslashes. */
export const windowsZip = (files) =>
  zipOfRawNames(
    Object.entries(files).map(([path, content]) => [
      Buffer.concat(
        [...path].map((letter) =>
          letter in WINDOWS_BYTES ? Buffer.from(WINDOWS_BYTES[letter], "hex") : Buffer.from(letter),
        ),
      ),
      content,
    ]),
  );
