/** @type {import("../types.js").Entry} */
export default {
  name: "cart-pole",
  place: 2,
  module: "trees",
  title: { en: "Cart-pole", ja: "台車型\u200b振り子" },
  about: {
    en: "A cart on a rail swings up a pole and balances it.",
    ja: "レール上の台車が振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  inRoom: {},
};
