import { DEGREE } from "../../engine/geometry.js";

/** @import { Tape } from "./tape.js" */
/** @typedef {keyof typeof WORDS} Language */
/** @typedef {(error: string, seconds: number) => string} Measure */

/** CSS pixels of a scene from which the longer caption fits on one line. */
const WIDE = 620;

const ENGLISH = {
  /** Each pair is for a real machine, and then for a simulated one. */
  long: ["Recording of the real rig", "Recording of a simulated rig"],
  short: ["Recording", "Simulated recording"],
  /** @type {Measure} */
  longError: (error, seconds) => `model (dashed): RMS error ${error} over ${seconds} s`,
  /** @type {Measure} */
  shortError: (error) => `model error ${error}`,
  separator: ", ",
  plays: ["It plays a recording of the real rig.", "It plays a recording of a simulated rig."],
  /** @type {Measure} */
  predicts: (error, seconds) =>
    `The model predicts ${seconds} s at a time, with an RMS error of ${error}.`,
  handsOver: "A poke hands over to the live simulation.",
  liveCaption: "Live simulation",
  live: "This is now the live simulation.",
  back: "Back to the recording.",
};

export const WORDS = {
  en: ENGLISH,
  /** @type {typeof ENGLISH} */
  ja: {
    long: ["実機の記録", "シミュレーションで作った記録"],
    short: ["実機の記録", "模擬記録"],
    longError: (error, seconds) => `モデル（破線）の ${seconds} 秒予測：RMS誤差 ${error}`,
    shortError: (error) => `モデル誤差 ${error}`,
    separator: "、",
    plays: ["実機の記録を再生します。", "シミュレーションで作った記録を再生します。"],
    predicts: (error, seconds) => `モデルは ${seconds} 秒ずつ予測し、そのRMS誤差は ${error} です。`,
    handsOver: "つつくとライブのシミュレーションに切り替わります。",
    liveCaption: "ライブのシミュレーション",
    live: "ライブのシミュレーションに切り替わりました。",
    back: "記録の再生に戻りました。",
  },
};

/** Two figures, and none finer than a recording holds. @param {number} value */
const figure = (value) =>
  value < 0.01 ? "<0.01" : value.toFixed(value < 1 ? 2 : value < 10 ? 1 : 0);

/** @type {(tape: Tape, language: Language) => string | undefined} Once it has been measured. */
function errorOf({ error }, language) {
  if (!error) return undefined;
  const { hinges, slides } = error;
  return [
    ...(hinges === null ? [] : [`${figure(hinges / DEGREE)}°`]),
    ...(slides === null ? [] : [`${figure(1000 * slides)}\u00a0mm`]),
  ].join(WORDS[language].separator);
}

/** @type {(tape: Tape, language: Language, width: number) => string} */
export function captionOf(tape, language, width) {
  const [words, error] = [WORDS[language], errorOf(tape, language)];
  const { simulated, window } = tape.recorded;
  const mark = (width < WIDE ? words.short : words.long)[Number(simulated)];
  const measure = width < WIDE ? words.shortError : words.longError;
  return error ? `${mark} · ${measure(error, window)}` : mark;
}

/** @type {(tape: Tape, language: Language) => string} For a screen reader. */
export function descriptionOf(tape, language) {
  const [words, error] = [WORDS[language], errorOf(tape, language)];
  const { simulated, window } = tape.recorded;
  return [words.plays[Number(simulated)], error && words.predicts(error, window), words.handsOver]
    .filter(Boolean)
    .join(" ");
}
