// What the element says of the two-wheeler, in place of its words for a pendulum.

/** @type {NonNullable<import("../../web/element/types.js").Model["words"]>} */
export const WORDS = {
  en: {
    name: "Live two-wheeler experiment",
    keys: "The arrow keys drive it left, right, away and closer. Enter shoves it, and Shift with Enter knocks it over.",
    hints: ["Tap the floor to send it there, or shove it", "Tap the floor"],
    keyHint: "← ↑ ↓ → drive · Enter shoves · Shift+Enter fells",
    modes: {
      swinging: "Getting up",
      driving: "Driving",
      resting: "Motors off",
    },
    lastSwingUp: (seconds, effort) => `last got up in ${seconds} s, effort ${effort}`,
    caught: "It is balancing on its spot.",
    recovered: (seconds) => `It got up and is back on its spot, after ${seconds} seconds.`,
    part: () => "Body",
  },
  ja: {
    name: "倒立二輪車のライブ実験",
    keys: "矢印キーで左右、奥、手前へ走らせます。Enterで押し、Shiftと一緒に押すと倒します。",
    hints: ["床をタップすると、そこまで走ります", "床をタップ"],
    keyHint: "← ↑ ↓ → 走る · Enter 押す · Shift+Enter 倒す",
    modes: {
      swinging: "起き上がり中",
      driving: "走行中",
    },
    lastSwingUp: (seconds, effort) => `前回の起き上がり ${seconds} 秒、制御努力 ${effort}`,
    caught: "目標の場所で倒立しています。",
    recovered: (seconds) => `${seconds} 秒で起き上がり、元の場所に戻りました。`,
    part: () => "車体",
  },
};
