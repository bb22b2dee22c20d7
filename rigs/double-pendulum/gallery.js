/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "No motor, only chaos. Grab a link and throw it.",
    ja: "モーターはなく、カオスだけ。リンクをつかんで投げてみてください。",
  },
  picture: { pose: [1.1, 2.4], shown: 0.6 },
};
