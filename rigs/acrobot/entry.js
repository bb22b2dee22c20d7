/** @type {import("../types.js").Entry} */
export default {
  name: "acrobot",
  place: 11,
  module: "core",
  title: { en: "Acrobot", ja: "アクロボット" },
  about: {
    en: "A double pendulum with a motor at its elbow swings up and balances.",
    ja: "肘にモーターのある二重振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  motorLimit: "maxTorque",
  uncertainties: ["length1", "length2", "mass1", "mass2", "inertia1", "inertia2"],
  inRoom: {},
};
