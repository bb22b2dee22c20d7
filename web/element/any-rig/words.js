// What a visitor is told of a rig from a file. Its names are only ever shown as text.
import { travellerOf } from "./rail.js";

/** @import { Hooks, Simulation } from "../types.js" */

/** @type {(simulation: Simulation) => string[]} In English and in Japanese. */
function about({ rig: { name, links, motors } }) {
  const rods = links.length === 1 ? "one rod" : `${links.length || "no"} rods`;
  const driven = motors.map(({ joint }) => joint);
  const [english, japanese] = driven[0]
    ? [`driven at ${driven.join(" and ")}`, `モーターは ${driven.join("、")} にあります`]
    : ["moving freely", "モーターはなく、自由に動きます"];
  return [
    `${name}: a mechanism with ${rods}, ${english}.`,
    `${name}：振り子が${links.length}本の機構です。${japanese}。`,
  ];
}

/** @typedef {NonNullable<Hooks["words"]>} Wordings */

/** @type {(position: number) => string} */
const metres = (position) => `${Number(position.toFixed(2)) + 0}`.replace("-", "−");

/** @type {Wordings} */
const ON_A_RAIL = {
  en: {
    armKeyHint: "← → lead · Shift+← → send",
    sent: (position) => `Going to ${metres(position)} metres.`,
    arrived: (position) => `It has arrived at ${metres(position)} metres.`,
  },
  ja: {
    armKeyHint: "← → 動かす · Shift+← → 送る",
    sent: (position) => `${metres(position)} メートルの位置へ向かいます。`,
    arrived: (position) => `${metres(position)} メートルの位置に着きました。`,
  },
};

/** @type {Wordings} Of a crane or a ball, where nothing stands. */
const AT_A_PLACE = {
  en: {
    keys: "Left and right arrows send it along. Enter nudges it, and Shift with Enter knocks it. Number keys choose the part.",
    keyHint: "← → send · Enter nudges",
    modes: { swinging: "Steadying", balancing: "Holding its place" },
    caught: "It is holding its place.",
    recovered: () => "It is holding its place again.",
  },
  ja: {
    keys: "左右の矢印キーで移動させます。Enterでつつき、Shiftと一緒に押すと強くはじきます。数字キーで部品を選びます。",
    keyHint: "← → 送る · Enter つつく",
    modes: { swinging: "立て直し中", balancing: "位置を保持中" },
    caught: "位置を保っています。",
    recovered: () => "元の位置に戻りました。",
  },
};

/** @type {Record<"cart" | "crane" | "ball", Wordings>} */
const TRAVELLERS = {
  cart: {
    en: {
      keys: "Left and right arrows nudge a rod; hold one to pull, or add Shift to knock it over. Number keys choose the part. With the cart chosen, Shift and an arrow send it along the rail.",
      hints: ["Poke a rod, or tap the rail", "Poke it"],
    },
    ja: {
      keys: "左右の矢印キーで振り子をつつきます。押し続けると引っぱり、Shiftと一緒に押すと倒します。数字キーで部品を選びます。台車を選んでShiftと矢印キーを押すと、レールに沿って移動します。",
      hints: ["振り子をつつくか、レールをタップしてみてください", "つついてみて"],
    },
  },
  crane: {
    en: {
      ...AT_A_PLACE.en,
      name: "Live crane experiment",
      hints: ["Tap a spot to send the load there", "Tap a spot"],
      part: (link) => (link ? "Load" : "Trolley"),
    },
    ja: {
      ...AT_A_PLACE.ja,
      name: "クレーンのライブ実験",
      hints: ["タップした場所へ吊り荷を運びます", "タップしてみて"],
      part: (link) => (link ? "吊り荷" : "台車"),
    },
  },
  ball: {
    en: {
      ...AT_A_PLACE.en,
      name: "Live ball and beam experiment",
      hints: ["Poke the ball, or tap the beam", "Poke it"],
      part: (link) => (link ? "Ball" : "Beam"),
    },
    ja: {
      ...AT_A_PLACE.ja,
      name: "ボール＆ビームのライブ実験",
      hints: ["ボールをつつくか、ビームをタップしてみてください", "つついてみて"],
      part: (link) => (link ? "ボール" : "ビーム"),
    },
  },
};

/**
 * @param {Simulation} simulation
 * @returns {Wordings}
 */
export function wordsAbout(simulation) {
  const { joints, steerable } = simulation.rig;
  const hasCart = joints.some(({ name, type }) => name === steerable && type === "slide");
  const traveller = travellerOf(simulation);
  /** @type {(language: "en" | "ja", sentence: string, names: string[]) => Wordings["en"]} */
  const wordsIn = (language, sentence, [rod, cart, arm]) => ({
    about: sentence,
    part: (link) => (link ? (joints[-link - 1]?.name ?? rod + link) : hasCart ? cart : arm),
    ...(traveller && { ...ON_A_RAIL[language], ...TRAVELLERS[traveller][language] }),
  });
  const [english, japanese] = about(simulation);
  return {
    en: wordsIn("en", english, ["Rod ", "Cart", "Arm"]),
    ja: wordsIn("ja", japanese, ["振り子", "台車", "アーム"]),
  };
}
