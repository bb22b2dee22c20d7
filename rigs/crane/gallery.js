/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Tap a spot, and the load arrives there without sway. Then drag the trolley, and try it yourself.",
    ja: "場所をタップすると、吊り荷が揺れを残さずに着きます。台車をドラッグして、自分でも試してみてください。",
  },
  scale: 0.8,
  picture: { pose: [0.15, -0.3] },
};
