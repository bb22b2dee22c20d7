/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "One motor, at the shoulder. Tap a link to nudge it, or flick it to knock it over.",
    ja: "モーターは肩に1つだけ。リンクをタップしてつつくか、はじいて倒してみてください。",
  },
  picture: { pose: [Math.PI - 0.7, Math.PI + 0.2], shown: 0.65 },
};
