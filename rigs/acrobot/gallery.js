/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "One motor, at the elbow, like a gymnast on a bar. Tap a link, or flick it to knock it over.",
    ja: "モーターは肘に1つだけ。鉄棒の選手のように振り上げます。つつくか、はじいて倒してみてください。",
  },
  picture: { pose: [Math.PI + 0.5, Math.PI - 0.9], shown: 0.65 },
};
