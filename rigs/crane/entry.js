/** @type {import("../types.js").Entry} */
export default {
  name: "crane",
  place: 6,
  module: "trees",
  title: { en: "Overhead crane", ja: "天井\u200bクレーン" },
  about: {
    en: "A crane carries a hanging load to wherever it is sent, and arrives without sway.",
    ja: "クレーンが吊り荷を指定された場所まで運び、揺れを残さずに止めます。",
  },
  hasMotor: true,
  inRoom: {},
};
