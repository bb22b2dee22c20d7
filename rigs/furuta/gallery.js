/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "A small motor turns the arm. Tap the rod, flick it, or drag the arm.",
    ja: "小さなモーターがアームを回します。振り子をつつく、はじく、アームをドラッグする。",
  },
  scale: 3,
  picture: { pose: [-0.6, Math.PI - 0.3] },
};
