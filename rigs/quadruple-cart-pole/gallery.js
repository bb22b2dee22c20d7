/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Four links, one motor and sixteen ways to stand. Turn a link over, or watch it visit them all.",
    ja: "リンク4本にモーター1つ、立ち方は16通り。リンクの向きを選ぶか、順に巡るのを眺めてください。",
  },
  scale: 0.5,
  tours: true,
  picture: { pose: [-0.1, Math.PI - 0.7, 1.2, -1.1, 0.9], shown: 0.58 },
};
