/** @type {import("../types.js").Entry} */
export default {
  name: "furuta",
  place: 7,
  module: "trees",
  title: { en: "Furuta pendulum", ja: "古田の\u200b振り子" },
  about: {
    en: "A rotating arm swings up a pendulum and balances it.",
    ja: "回転アームが振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  includesBackEmf: true,
  inRoom: {},
};
