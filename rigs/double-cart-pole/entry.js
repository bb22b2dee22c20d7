/** @type {import("../types.js").Entry} */
export default {
  name: "double-cart-pole",
  place: 3,
  module: "trees",
  title: { en: "Double cart-pole", ja: "台車型\u200b二重振り子" },
  about: {
    en: "A cart on a rail swings up a double pendulum and balances it.",
    ja: "レール上の台車が二重振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  inRoom: {},
};
