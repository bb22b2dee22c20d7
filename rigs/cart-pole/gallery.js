/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "The classic. Tap the pole, flick it, or drag the cart. Or take the motor, and try it yourself.",
    ja: "倒立振子の定番です。振り子をつつく、はじく、台車をドラッグする。自分で操縦もできます。",
  },
  scale: 0.8,
  picture: { pose: [-0.1, Math.PI - 0.35], shown: 0.6 },
};
