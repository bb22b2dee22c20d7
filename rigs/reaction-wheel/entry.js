/** @type {import("../types.js").Entry} */
export default {
  name: "reaction-wheel",
  place: 8,
  module: "trees",
  title: { en: "Reaction wheel", ja: "リアクション\u200bホイール" },
  about: {
    en: "A flywheel at a rod's tip swings the rod up and balances it.",
    ja: "先端のフライホイールが振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  inRoom: {},
};
