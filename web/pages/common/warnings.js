// The engine's warnings that the pages' own controls can raise, in the page's language.
import { language } from "./i18n.js";

/** @type {Record<import("./i18n.js").Language, Record<string, string>>} */
const WORDS = {
  en: {
    "rods-too-close-to-switch":
      "The switching law cannot pump one rod while it holds another so near in length.",
    uncontrollable: "No feedback of this kind can move both unstable poles.",
    "no-motor": "The rig has no motor, so it only swings.",
    "weak-motor": "The motor is too weak to swing the rods up against their friction.",
    "long-delay": "The delay is too long for this controller: balance is fragile or lost.",
    "coarse-encoders": "The encoders are too coarse: balance is fragile or lost.",
    "not-rising": "The controller has failed to get both rods up for a long while.",
    "rods-alike":
      "The rods are so alike that balance is fragile or lost. They fall at nearly the same rate, so one motor cannot correct one without upsetting the other. Make their lengths differ more.",
  },
  ja: {
    "rods-too-close-to-switch":
      "2 本の長さがこれほど近いと、切り替え制御は片方を立てたままもう片方を振り上げられません。",
    uncontrollable: "このフィードバックでは、2 つの不安定極を両方とも動かすことはできません。",
    "no-motor": "モーターがないため、装置は揺れるだけです。",
    "no-links": "重さを持ち上げる回転関節がなく、振り上げるものがありません。",
    "goal-out-of-range": "可動範囲の制限のため、リンクが目標の姿勢に届きません。",
    "weak-motor": "モーターが弱く、摩擦に打ち勝って振り上げられません。",
    "long-delay": "この制御器には遅れが長すぎ、倒立はごく崩れやすいか、保てません。",
    "coarse-encoders": "エンコーダーが粗すぎ、倒立はごく崩れやすいか、保てません。",
    "not-rising": "長いあいだ、2 本とも立てることができていません。",
    "rods-alike":
      "2 本の長さが近すぎるため、倒立はごく崩れやすいか、保てません。ほぼ同じ速さで倒れるため、1 つのモーターでは、片方を直すともう片方が崩れます。長さの差を大きくしてください。",
  },
};

/**
 * Any other warning keeps the engine's sentence.
 * @param {{ warningCodes: readonly string[], warnings: readonly string[] }} simulation
 */
export const describeWarnings = ({ warningCodes, warnings }) =>
  warningCodes.map((code, i) => WORDS[language()][code] ?? warnings[i]);
