/** @type {import("../types.js").Exhibit} */
export default {
  hint: {
    en: "Three links, one motor and eight ways to stand. Choose one, or watch it visit them all.",
    ja: "リンク3本にモーター1つ、立ち方は8通り。1つ選ぶか、順に巡るのを眺めてください。",
  },
  scale: 0.5,
  tours: true,
  picture: { pose: [-0.1, Math.PI - 0.6, 1.1, -1], shown: 0.58 },
};
