/** @type {import("../types.js").Entry} */
export default {
  name: "two-wheeler",
  place: 9,
  module: "two-wheeler",
  title: { en: "Two-wheeler", ja: "倒立二輪車" },
  about: {
    en: "A robot balances on two wheels, and drives to wherever it is sent.",
    ja: "二輪で倒立するロボットが、指定された場所まで走ります。",
  },
  hasMotor: true,
  motorLimit: "maxTorque",
  roams: true,
  inRoom: {},
};
