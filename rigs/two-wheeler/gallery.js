/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Tap the floor, and it drives there. Tap or flick its body to push it.",
    ja: "床をタップすると、そこまで走ります。車体をつつくか、はじいてみてください。",
  },
  roams: true,
  picture: { pose: [0.15, 0, 0, -0.9] },
};
