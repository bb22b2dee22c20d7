/** @type {import("../challenge-types.js").Hints} The gains come from a random search on its swing-ups. */
export default {
  pump: {
    pushes: { angle2: 5.4 },
    gain: 3.7,
    spring: 3.9,
    damper: 0.43,
    catchTilt: 1.2,
    catchEnergy: 0.22,
  },
};
