const ENGLISH = {
  /** @type {"en" | "ja"} */
  language: "en",
  name: "Live pendulum experiment",
  /** Of a rig from a file. One of the catalogue has its own. */
  about: "",
  keys: "Left and right arrows nudge a rod; hold one to pull, or add Shift to knock it over. Number keys choose the part.",
  pauseKey: "Space pauses.",
  hints: ["Poke a rod, or drag it", "Poke it"],
  keyHint: "← → nudge · Shift knocks · digits choose",
  driving: {
    keys: "You drive the motor: hold the left or right arrow, with Shift for full strength.",
    hints: ["Drag sideways to drive it", "Drag it"],
    keyHint: "hold ← → · Shift for full strength",
    /** @type {(link: number) => string} */
    part: () => "Motor",
  },
  loading: "The live experiment is loading…",
  didNotLoad: "The live experiment did not load.",
  cannotRun: "The live experiment cannot run here.",
  pause: "Pause",
  play: "Play",
  reset: "Reset",
  /** @type {(message: string, integrator: string, timeStep: number) => string} */
  blewUp: (message) => message,
  /** @type {Record<string, string>} */
  modes: {
    swinging: "Swinging up",
    catching: "Catching",
    balancing: "Balancing",
    driving: "On its way",
    held: "Held",
    resting: "Motor off",
    free: "Free motion",
    manual: "Manual",
  },
  /** @type {(seconds: string, effort: string) => string} */
  lastSwingUp: (seconds, effort) => `last swing-up ${seconds} s, effort ${effort}`,
  /** @type {(pokes: number) => string} */
  waiting: (pokes) => `Paused: ${pokes} ${pokes === 1 ? "poke acts" : "pokes act"} when it plays`,
  poked: "Poked.",
  caught: "Caught. It is still balancing.",
  /** @type {(seconds: string) => string} */
  recovered: (seconds) => `It swung up and is balancing, after ${seconds} seconds.`,
  /** @type {(link: number) => string} */
  part: (link) => (link ? `Rod ${link}` : "Arm"),
};

/** @type {typeof ENGLISH} */
const JAPANESE = {
  language: "ja",
  name: "振り子のライブ実験",
  about: "",
  keys: "左右の矢印キーで振り子をつつきます。押し続けると引っぱり、Shiftと一緒に押すと倒します。数字キーで部品を選びます。",
  pauseKey: "スペースキーで一時停止します。",
  hints: ["振り子をつつくか、引っぱってみてください", "つついてみて"],
  keyHint: "← → つつく · Shift 倒す · 数字 選ぶ",
  driving: {
    keys: "モーターを自分で動かします。左右の矢印キーを押し続けてください。Shiftで全力になります。",
    hints: ["左右にドラッグして動かしてください", "ドラッグしてみて"],
    keyHint: "← → 長押し · Shift 全力",
    part: () => "モーター",
  },
  loading: "ライブ実験を読み込んでいます…",
  didNotLoad: "ライブ実験を読み込めませんでした。",
  cannotRun: "この環境ではライブ実験を動かせません。",
  pause: "一時停止",
  play: "再生",
  reset: "リセット",
  blewUp: (_, integrator, timeStep) =>
    `計算が発散しました（積分法 ${integrator}、刻み幅 ${timeStep} 秒）。刻み幅を小さくするか、別の積分法を試してください。`,
  modes: {
    swinging: "振り上げ中",
    catching: "キャッチ中",
    balancing: "倒立中",
    driving: "移動中",
    held: "手で保持中",
    resting: "モーター停止",
    free: "自由運動",
    manual: "手動",
  },
  lastSwingUp: (seconds, effort) => `前回の振り上げ ${seconds} 秒、制御努力 ${effort}`,
  waiting: (pokes) => `一時停止中：つついた${pokes}回分は再生すると効きます`,
  poked: "つつきました。",
  caught: "持ちこたえて、倒立を続けています。",
  recovered: (seconds) => `${seconds} 秒で振り上げ、倒立しました。`,
  part: (link) => (link ? `振り子${link}` : "アーム"),
};

/** @typedef {typeof ENGLISH} Words */

/**
 * The words for the nearest `lang` above an element, looking out of shadow trees too.
 * @param {Element} element
 * @returns {Words}
 */
export function wordsFor(element) {
  const language = element.closest("[lang]")?.getAttribute("lang");
  const root = element.getRootNode();
  if (!language && root instanceof ShadowRoot) return wordsFor(root.host);
  return /^ja\b/i.test(language ?? "") ? JAPANESE : ENGLISH;
}
