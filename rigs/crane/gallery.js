/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Tap a spot, and the load arrives there without sway. Or flick the load, and watch it be steadied.",
    ja: "場所をタップすると、吊り荷が揺れを残さずに着きます。吊り荷をはじくと、揺れを抑えます。",
  },
  scale: 0.7,
  picture: { pose: [0.15, -0.3] },
};
