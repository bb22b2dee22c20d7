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
    "not-rising": "20 秒たっても、装置を目標の姿勢で静止させられていません。",
    "keeps-falling": "目標の姿勢には届きますが、外乱がないのに何度も倒れています。",
    unsteady: "倒立はしますが、外乱がないのに、ときどき大きく揺れたり倒れたりします。",
    spinning:
      "回転が速すぎて振り上げを計画できないため、先に減速しています。重力でしか減速できない回転では、数分かかることがあります。",
    "dry-friction":
      "立たない原因は、おそらくクーロン摩擦です。自由に回るべき関節が、固着と滑りを繰り返します。関節の摩擦の値を確かめるか、小さくしてください。",
    spring:
      "立たない原因は、おそらくばねです。関節を目標から引き離し、1 回転ごとに巻き上がります。ばね定数と自然位置を確かめてください。",
    "end-stop":
      "立たない原因は、おそらく可動範囲の制限です。関節が端に当たったままか、振り上げる余地が足りません。可動範囲を広げてください。",
    "motor-at-limit":
      "立たない原因は、おそらくモーターの弱さです。ほとんどの時間、上限に達しています。上限を上げてください。",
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
