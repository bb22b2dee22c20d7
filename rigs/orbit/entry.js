/** @type {import("../types.js").Entry} */
export default {
  name: "orbit",
  place: 13,
  module: "core",
  title: { en: "Orbit", ja: "円運動" },
  about: {
    en: "A body circles a centre.",
    ja: "物体が中心のまわりを回ります。",
  },
  hasMotor: false,
  inRoom: null,
};
