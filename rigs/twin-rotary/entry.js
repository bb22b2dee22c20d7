/** @type {import("../types.js").Entry} */
export default {
  name: "twin-rotary",
  place: 1,
  module: "core",
  title: { en: "Twin rotary", ja: "回転型\u200b並列振り子" },
  about: {
    en: "A rotating arm swings up two pendulums and balances them upright.",
    ja: "回転アームが2本の振り子を振り上げ、倒立させます。",
  },
  hasMotor: true,
  motorLimit: "maxAcceleration",
  uncertainties: ["length1", "length2"],
  inRoom: {},
};
