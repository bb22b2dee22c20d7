/** @type {import("../types.js").Entry} */
export default {
  name: "pendubot",
  place: 10,
  module: "core",
  title: { en: "Pendubot", ja: "ペンデュボット" },
  about: {
    en: "A double pendulum with a motor at its shoulder swings up and balances.",
    ja: "肩にモーターのある二重振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  motorLimit: "maxTorque",
  uncertainties: ["length1", "length2", "mass1", "mass2", "inertia1", "inertia2"],
  inRoom: {},
};
