import { lessonWords } from "../words/index.js";

export const WORDS = {
  en: {
    title: "Step size",
    first:
      "A mass on a spring, x″\u00a0=\u00a0−ω²x in the plane, is started so that its exact path is the dashed circle. Euler's method follows the tangent for a whole step h, so it always lands outside: each step multiplies the energy by 1\u00a0+\u00a0(ωh)².",
    second:
      "A fifth of the step makes the spiral grow a fifth as fast, for five times the work (A). The midpoint method takes its slope from half a step ahead. For twice the work its factor is 1\u00a0+\u00a0(ωh)⁴/4 (B). All share one clock, and each takes the whole steps that fit into it.",
    try: "Check both factors against the tables. Then add symplectic Euler at 0.5\u00a0s: its orbit is the wrong shape, but it never spirals.",

    orbitA: "Orbit A",
    "orbitA.about": "Each method's path over the true circle. The table below gives its radius.",
    orbitB: "Orbit B",
    "orbitB.about": "Each method's path over the true circle. The table below gives its radius.",
    orbits: "Both orbits",
    "field.methodsA": "Orbit A: methods and steps (s)",
    "field.methodsB": "Orbit B: methods and steps (s)",
    "field.angularRateA": "ω of A",
    "field.angularRateB": "ω of B",
    "column.steps": "Steps",
    "column.radius": "Radius (m)",
    "column.gain": "Mean energy gain a step",
  },
  ja: {
    title: "刻み幅",
    first:
      "平面上でばねにつながれた質点 x″\u00a0=\u00a0−ω²x を、厳密解が破線の円になるように動かします。オイラー法は刻み幅 h のあいだ接線に沿って進むので、必ず円の外に出ます。エネルギーは 1 ステップごとに 1\u00a0+\u00a0(ωh)² 倍になります。",
    second:
      "刻み幅を 1/5 にすると、計算量は 5 倍、らせんの広がる速さは 1/5 になります（A）。中点法は半ステップ先の傾きを使い、2 倍の計算量で倍率を 1\u00a0+\u00a0(ωh)⁴/4 に抑えます（B）。時計は共通で、各解法はそこに収まる回数だけ自分のステップを進めます。",
    try: "2 つの倍率を表で確かめましょう。次にシンプレクティック・オイラー法を 0.5\u00a0s で追加します。軌道の形はゆがみますが、らせんにはなりません。",

    orbitA: "円軌道 A",
    "orbitA.about": "厳密な円に重ねた各解法の軌跡。半径は下の表にあります。",
    orbitB: "円軌道 B",
    "orbitB.about": "厳密な円に重ねた各解法の軌跡。半径は下の表にあります。",
    orbits: "2 つの円軌道",
    "field.methodsA": "円軌道 A の解法と刻み幅 (s)",
    "field.methodsB": "円軌道 B の解法と刻み幅 (s)",
    "field.angularRateA": "A の ω",
    "field.angularRateB": "B の ω",
    "column.steps": "回数",
    "column.radius": "半径 (m)",
    "column.gain": "1 回あたりのエネルギー増",
  },
};

export const { translate, figureWords } = lessonWords(WORDS);
