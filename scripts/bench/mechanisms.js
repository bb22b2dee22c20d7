// The mechanisms whose steps are timed, as rig files and as MuJoCo's models.

/** @import { Rig, RigFile } from "furiko/engine" */

/** kg·m². MuJoCo allows no inertia of zero. */
const TINY = 1e-14;

/**
 * A built-in double pendulum as a rig file, in which the second angle is relative.
 * @param {Record<string, number>} p Its parameters.
 * @returns {RigFile}
 */
export const doublePendulumFile = (p) => ({
  version: 1,
  gravity: [0, 0, -p.gravity],
  bodies: [1, 2].map((k) => ({
    name: `link${k}`,
    ...(k === 2 && { parent: "link1", position: [0, 0, -p.length1] }),
    joint: { axis: [0, -1, 0], damping: p[`friction${k}`] },
    mass: p[`mass${k}`],
    centre: [0, 0, -p[`centre${k}`]],
    inertia: Array(3).fill(p[`inertia${k}`]),
  })),
  motors: p.maxTorque ? [{ joint: "link1", limit: p.maxTorque }] : [],
});

/**
 * Six hinges, with no zero in any axis, offset or inertia that a step could skip.
 * @returns {RigFile}
 */
export const skewChainFile = () => ({
  version: 1,
  bodies: [1, 2, 3, 4, 5, 6].map((k) => ({
    name: `link${k}`,
    ...(k > 1 && { parent: `link${k - 1}` }),
    position: [0.03, 0.02 * Math.cos(k), -0.25],
    joint: { axis: [Math.cos(2 * k), Math.sin(2 * k), 0.4], damping: 0.002 },
    mass: 1.1 - 0.1 * k,
    centre: [0.01, -0.02, -0.12],
    inertia: [0.006, 0.005, 0.003, 0.0004, -0.0003, 0.0002],
  })),
});

/**
 * A chain of uniform rods on a cart, in the proportions of the catalogue's quadruple cart-pole.
 * @param {number[]} lengths m
 * @returns {RigFile}
 */
export function cartPoleFile(lengths) {
  const rail = 0.85 * lengths.reduce((sum, length) => sum + length);
  return {
    version: 1,
    name: `${lengths.length} rods`,
    bodies: [
      {
        name: "body0",
        joint: { name: "cart", type: "slide", axis: [1, 0, 0], range: [-rail, rail], damping: 0.5 },
        mass: 5,
        inertia: [0.01, 0.01, 0.01],
      },
      ...lengths.map((length, i) => {
        const mass = 0.4 - 0.05 * i;
        const inertia = (mass * length ** 2) / 12;
        return {
          name: `body${i + 1}`,
          parent: `body${i}`,
          position: [0, 0, -(lengths[i - 1] ?? 0)],
          joint: { axis: [0, -1, 0], damping: 0.003 / (i + 1) },
          mass,
          centre: [0, 0, -length / 2],
          inertia: [inertia, inertia, 1e-5],
        };
      }),
    ],
    motors: [{ joint: "cart", limit: 65 * lengths.length }],
  };
}

/**
 * The bodies, hinges, slides and damping of a rig from a file: no stops, springs or motors.
 * @param {Rig} rig
 * @param {number} timeStep s
 */
export function mjcfOf(rig, timeStep) {
  const { bodies, gravity } = /** @type {NonNullable<Rig["file"]>} */ (rig.file);
  /** @type {(values: Record<string, unknown>) => string} */
  const attributes = (values) =>
    Object.entries(values)
      .map(([name, value]) => `${name}="${[value].flat().join(" ")}"`)
      .join(" ");
  /** @type {(parent: string | null) => string} */
  const childrenOf = (parent) =>
    bodies
      .filter((body) => body.parent === parent)
      .map(({ name, position, quaternion, joint, mass, centre, inertia }) => {
        const moments = inertia.slice(0, 3).map((moment) => moment + TINY);
        const tensor = inertia.slice(3).some(Boolean)
          ? { fullinertia: inertia }
          : { diaginertia: moments };
        const freedom =
          joint &&
          attributes({
            type: joint.type,
            axis: joint.axis,
            pos: joint.position,
            damping: joint.damping,
          });
        return `<body ${attributes({ pos: position, quat: quaternion })}>
          ${freedom ? `<joint ${freedom}/>` : ""}
          <inertial ${attributes({ pos: centre, mass, ...tensor })}/>${childrenOf(name)}</body>`;
      })
      .join("");
  return `<mujoco>
    <option ${attributes({ timestep: timeStep, integrator: "RK4", gravity })}>
      <flag contact="disable" constraint="disable" sensor="disable"/>
    </option>
    <worldbody>${childrenOf(null)}</worldbody>
  </mujoco>`;
}
