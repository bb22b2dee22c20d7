import { lessonWords } from "../words/index.js";

export const WORDS = {
  en: {
    title: "Five methods",
    first:
      "A method has order p if its error at a fixed time falls as hᵖ with the step h: a line of slope p on log-log axes. A high order costs more for each step, and far less for a given accuracy.",
    second:
      "Order does not tell what happens in the long run. RK4 slowly loses energy; the two symplectic methods keep its error bounded. For that they must step angles and momenta, which on the double pendulum makes them implicit. The textbook forms step the rates, and are symplectic only if the mass matrix is constant.",
    try: "Switch to the textbook forms, and watch two of them lose energy with no friction. On the orbit, the same switch leaves every path as it was.",

    blownUp: "blown up",
    five: "Same start, same step",
    "five.about": "The same rig under each method, with its present energy error.",
    energy: "Energy error over time",
    "energy.about": "The size of each method's relative energy error, on a logarithmic axis.",
    timeStep: "Error against step",
    "timeStep.about": "Log-log lines, whose slopes are the orders in the table.",
    evaluations: "Error against cost",
    "evaluations.about": "Log-log lines of error against evaluations of the forces.",
    table: "Measured just now, in this browser",
    "table.note":
      "Calls and time are for one step. An implicit method iterates until it converges.",

    "energy.bounded": "bounded, within {bound}\u00a0%",
    "energy.grows": "grows, {change}",
    "energy.decays": "decays, {change}",
    "energy.rounding": "rounding error only",
    "energy.blows-up": "blows up at {time}\u00a0s",

    "name.double-pendulum": "Double pendulum",
    "name.orbit": "Orbit",
    "field.pendulumStep": "Step",
    "field.orbitStep": "Step",
    "field.rateFirst": "Textbook “rate first” forms",
    "axis.energyError": "|ΔE| / E₀",
    "axis.error": "tip error within 2 s (m)",
    "axis.timeStep": "step (s)",
    "axis.evaluations": "force evaluations a simulated second",
    "column.order": "Order",
    "column.energy": "Energy over 600 s",
    "column.evaluations": "Force calls",
    "column.microseconds": "Time (µs)",
  },
  ja: {
    title: "5 つの解法",
    first:
      "決まった時刻での誤差が刻み幅 h に対して hᵖ で減るとき、その解法は p 次です。両対数グラフでは傾き p の直線になります。高次の解法は 1 ステップの計算量が多いものの、同じ精度をはるかに少ない計算量で得られます。",
    second:
      "長時間のふるまいは次数では決まりません。RK4 は少しずつエネルギーを失いますが、2 つのシンプレクティック法では誤差が有界にとどまります。そのためには角度と運動量で進める必要があり、二重振り子では陰的になります。速度で進める教科書の形がシンプレクティックなのは、質量行列が一定の場合だけです。",
    try: "教科書の形に切り替えると、摩擦がないのに 2 つの振り子の振れが小さくなっていきます。円軌道では、切り替えても軌道は変わりません。",

    blownUp: "発散",
    five: "同じ初期値、同じ刻み幅",
    "five.about": "同じ系を各解法で計算した様子と、現在のエネルギー誤差。",
    energy: "エネルギー誤差の推移",
    "energy.about": "各解法のエネルギーの相対誤差の大きさの片対数グラフ。",
    timeStep: "誤差と刻み幅",
    "timeStep.about": "両対数グラフ。傾きが表の次数にあたります。",
    evaluations: "誤差と計算量",
    "evaluations.about": "力の評価回数に対する誤差の両対数グラフ。",
    table: "いまこのブラウザで測った値",
    "table.note": "力の評価回数と時間は 1 ステップあたりです。陰的な解法は収束するまで反復します。",

    "energy.bounded": "有界（{bound}\u00a0% 以内）",
    "energy.grows": "増加（{change}）",
    "energy.decays": "減少（{change}）",
    "energy.rounding": "丸め誤差のみ",
    "energy.blows-up": "{time}\u00a0s で発散",

    "name.double-pendulum": "二重振り子",
    "name.orbit": "円軌道",
    "field.pendulumStep": "刻み幅",
    "field.orbitStep": "刻み幅",
    "field.rateFirst": "教科書の形（速度を先に更新）",
    "axis.energyError": "|ΔE| / E₀",
    "axis.error": "2 秒間の先端の誤差 (m)",
    "axis.timeStep": "刻み幅 (s)",
    "axis.evaluations": "1 秒ぶんの計算での力の評価回数",
    "column.order": "次数",
    "column.energy": "600 秒間のエネルギー",
    "column.evaluations": "力の評価",
    "column.microseconds": "時間 (µs)",
  },
};

export const { translate, figureWords } = lessonWords(WORDS);
