/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Two links and one motor. Choose a goal, or flick a link to knock it over.",
    ja: "リンク2本にモーター1つ。目標を選ぶか、はじいて倒してみてください。",
  },
  scale: 0.7,
  picture: { pose: [-0.1, Math.PI - 0.5, 0.9], shown: 0.58 },
};
