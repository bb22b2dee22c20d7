/** @type {import("../types.js").Entry} */
export default {
  name: "quadruple-cart-pole",
  place: 5,
  module: "trees",
  title: { en: "Quadruple cart-pole", ja: "台車型\u200b四重振り子" },
  about: {
    en: "A cart on a rail swings up a quadruple pendulum and balances it.",
    ja: "レール上の台車が四重振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  inRoom: {},
};
