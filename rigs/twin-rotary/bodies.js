/** kg. The motor imposes the arm's acceleration, so any mass gives the same motion. */
const ARM_MASS = 1;

/**
 * The arm and its two uniform rods, as a rig file states them.
 * @type {import("../as-file.js").BodiesOf}
 */
export function armAndRods({ parameters: p, geometry }) {
  const armInertia = (ARM_MASS * p.armRadius ** 2) / 3;
  const rods = [1, -1].map((side, i) => {
    const [length, mass, damping] = ["length", "mass", "damping"].map((name) => p[name + (i + 1)]);
    const inertia = (mass * length ** 2) / 12;
    return {
      name: `rod${i + 1}`,
      parent: "arm",
      position: [side * p.armRadius, 0, 0],
      quaternion: [Math.SQRT1_2, 0, 0, side * Math.SQRT1_2],
      // The closed form's damping is per unit of inertia about the hinge.
      joint: { name: `angle${i + 1}`, axis: [0, -1, 0], damping: 4 * inertia * damping },
      mass,
      centre: [0, 0, -length / 2],
      inertia: [inertia, inertia, 0],
    };
  });
  const arm = {
    name: "arm",
    position: [0, 0, geometry.axleHeight],
    joint: { name: "armAngle", axis: [0, 0, 1] },
    mass: ARM_MASS,
    inertia: [0, armInertia, armInertia],
  };
  return [arm, ...rods];
}
