/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Tap a rod to nudge it, flick it to knock it over, or drag the arm. It finds its own way back up.",
    ja: "振り子をタップしてつつく、はじいて倒す、アームをドラッグする。どれも自力で立て直します。",
  },
  links: 2,
  hasLinksSideBySide: true,
  picture: { pose: [Math.PI - 0.2, Math.PI + 0.2, -0.3] },
};
