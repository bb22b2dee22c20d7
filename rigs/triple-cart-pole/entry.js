/** @type {import("../types.js").Entry} */
export default {
  name: "triple-cart-pole",
  place: 4,
  module: "trees",
  title: { en: "Triple cart-pole", ja: "台車型\u200b三重振り子" },
  about: {
    en: "A cart on a rail swings up a triple pendulum and balances it.",
    ja: "レール上の台車が三重振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  inRoom: {},
};
