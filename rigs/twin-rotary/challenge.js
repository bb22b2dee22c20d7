/** @type {import("../challenge-types.js").Hints} The gains come from a random search on its swing-ups. */
export default {
  pump: {
    pushes: { angle1: 20, angle2: 58 },
    gain: 3.5,
    spring: 0,
    damper: 4.7,
    catchTilt: 1.2,
    catchEnergy: 0.36,
  },
};
