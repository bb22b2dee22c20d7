/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "It has only its own flywheel to push against. Tap the rod, or flick it.",
    ja: "頼りは先端のフライホイールの反動だけ。つつくか、はじいてみてください。",
  },
  picture: { pose: [Math.PI - 0.4, 0], shown: 0.65 },
};
