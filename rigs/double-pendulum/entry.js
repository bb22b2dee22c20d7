/** @type {import("../types.js").Entry} */
export default {
  name: "double-pendulum",
  place: 12,
  module: "core",
  title: { en: "Double pendulum", ja: "二重振り子" },
  about: {
    en: "A double pendulum swings freely.",
    ja: "二重振り子が自由に揺れます。",
  },
  hasMotor: false,
  // Its own lengths would need a stand over 3 m across and as high.
  inRoom: { length1: 0.36, length2: 0.18 },
};
