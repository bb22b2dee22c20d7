// What `furiko/fit` says, in Japanese. Its own text is the English one.
import { language, translator } from "../../common/i18n.js";
import { ja as words } from "./logs.js";

/** By code. @type {Record<string, string>} */
export const REASONS = {
  "log-too-large": "{log} は大きすぎます。ログは合計 {most} までです。",
  "log-no-numbers":
    "{log} に数値の表がありません。時刻と各関節の列を持つ CSV として、セルにラベルを付けずに保存してください。",
  "log-not-text":
    "{log} にはヌル文字（NUL）があり、バイナリか壊れたファイルです。CSV で保存するか、ヌル文字を削除してください。",
  "log-too-short": "{log} は短すぎます。少なくとも数回の揺れを記録してください。",
  "column-missing": "{log} に「{column}」という数値の列がありません。ある列は {choices} です。",
  "cell-unreadable":
    "{log} の「{column}」には、{line} 行目の「{cell}」のように読めないセルが多くあります。数値だけにするか、見出しとすべてのセルで単位をそろえてください。",
  "column-twice": "列「{column}」が 2 か所で選ばれています。",
  "column-unit": "列「{column}」の単位は {unit} ですが、そこには {needed} が必要です。",
  "units-differ":
    "{log} の「{column}」の単位が、前のログの {unit} と違います。すべてのログで単位をそろえてください。",
  "columns-unclear": "列の対応が分かりません。残りの列を選んでください。",
  "time-not-rising":
    "{log} の「{column}」は、{line} 行目で増えていません。時刻の列かどうかを確かめ、実験ごとに別のファイルに保存してください。",
  "no-motion": "ログの中で装置がほとんど動いていません。少なくとも数回の揺れを記録してください。",

  unexplained: "「{joint}」の予測は、動きの大きさの {percent} % ずれています。",
  "no-input":
    "「{joint}」のモーターの列が選ばれていません。動いていたなら、その列を選んでください。",
  "unused-columns": "ログには {columns} もあります。実機の関節は、この装置より多いかもしれません。",
  "columns-by-order": "見出しから対応が分からないため、{columns} を装置の関節の順に使いました。",
  stretch:
    "誤差の多くは、{log} の {from} 秒から {to} 秒など、一部に集中しています。手が触れたか、衝撃やストッパーの影響かもしれません。",
  "far-from-guess":
    "「{part}」の{quantity}が初期値から大きく離れました。初期値と列の単位を確かめてください。",
  "reading-unsure":
    "「{column}」は、別の符号・原点・単位でも同じくらい合います。もっと大きな揺れを記録するか、見出しに単位を書いてください。",
  "unit-unsure":
    "「{column}」の 1 単位の大きさがログから分かりません。換算して、見出しに単位を書いてください。",
  noisy: "「{column}」の動きはノイズと同程度です。もっと大きな動きを記録してください。",
  sparse: "毎秒 {rate} 行では、この装置の揺れに対して粗すぎます。",
  "other-mechanism":
    "列の対応と、装置の軸の向きや関節の間の距離（これらは同定しません）を確かめてください。がた、固着、部品のたわみ、モーター自身の制御ループも原因になります。",

  "rows-flawed":
    "{log} には、数値が欠けているか時刻が増えていない行が {count} 行あり、一部を使いませんでした。最初は {line} 行目で、「{column}」が「{cell}」です。",
  "new-spring": "「{joint}」にはケーブルなどによるばねの働きがあるため、ばねを加えました。",
  "input-scale": "「{column}」の単位が不明なため、同定しました。そのため質量は初期値に依存します。",
  "input-offset": "「{column}」が {zero} のとき、モーターの出力はゼロです。",
  "input-clipped": "「{joint}」の入力はモーターの上限を超えているため、上限で打ち切りました。",
  "past-limit":
    "「{joint}」のモーターは装置の上限を超える出力を出しています。上限を上げてください。",
  "past-range": "「{joint}」は装置の可動範囲を超えて動いています。範囲を広げてください。",

  gap: "ログは {time} 秒のあとで途切れています。途切れのない区間を選んでください。",
};

const translate = translator({ en: REASONS, ja: REASONS });

/** @param {import("furiko/fit").Reason} reason */
export function describeReason({ code, values, text }) {
  if (language() !== "ja" || !Object.hasOwn(REASONS, code)) return text;
  const named = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map((item) => `「${item}」`).join("") : value,
  ]);
  const quantity = Reflect.get(words, `quantity.${values.quantity}`)?.replace(" {axis}", "");
  return translate(code, { ...Object.fromEntries(named), ...(quantity && { quantity }) });
}
