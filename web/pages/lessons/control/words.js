import { lessonWords } from "../words/index.js";

export const WORDS = {
  en: {
    title: "Control",
    first:
      "One motor turns the arm, and the two rods swing freely. The optimal controller searches for the swing-up with the least ∫u²\u00a0dt + time weight × duration, where u is the arm's acceleration. Near the top, linear feedback (LQR) takes over.",
    second:
      "Upright, each rod has an unstable pole near √(3g/(2ℓ)), and feedback must move both into the left half-plane. One input can do that only because the two poles differ. As the lengths ℓ near each other the poles meet, and the tilt that can be caught shrinks to nothing: the rig is uncontrollable.",
    try: "Poke a rod. Then break the loop: bring the lengths together, weaken the motor, add delay, coarsen the encoders, or mislead the controller about the lengths. The switching law, which learns nothing, gives way sooner. Last, add the faults of a real bench, and watch the controller find them.",

    angles: "Angles (180° is upright)",
    "angles.about": "The angles of both rods and of the arm over the last seconds.",
    input: "Input",
    "input.about": "The arm's commanded acceleration over the last seconds, between its limits.",
    energies: "Rod energies",
    "energies.about": "Each rod's energy over the last seconds, and that of standing upright.",
    balance: "Balance as the lengths meet",
    "balance.about":
      "The largest tilt that is caught, against the length of rod 2. It falls to zero where the rods have nearly the same length.",
    "balance.note":
      "The largest tilt of either rod that LQR alone catches within the motor's limit. The poles meet a little short of equal lengths, as rod 2 has more friction.",
    wrongModel:
      "This curve is for gains from the wrong lengths. The optimal controller learns the true ones as the rods move, and its poles follow.",
    "balance.working": "Computing the curve…",

    tabs: "Which sliders to show",
    "tab.rig": "Rig",
    "tab.faults": "Hidden faults",
    "faults.note":
      "The friction and the encoder are rod 1's. The controller is told of no fault, and estimates each from how the rig moves. A poke can help it learn.",
    estimate: "{name} ≈ {value}",
    "estimate.none": "{name}: not estimated",
    "estimate.about": "{name}: the controller's estimate over time, and the true value.",
    "field.friction": "Dry friction",
    "field.damping": "Viscous friction",
    "field.zero": "Encoder zero",
    "field.tilt": "Table tilt",
    "field.deadBand": "Dead band",
    "series.estimate": "estimate",
    "mark.true": "true: {value}",

    "failure.fell": "It fell.",
    "failure.slow": "It has taken more than {seconds}\u00a0s to get up.",

    "cause.delay":
      "Each command comes {delay}\u00a0s late, and in that time the faster unstable pole, {fast}\u00a0s⁻¹, makes a tilt grow by {growth}\u00a0%.",
    "cause.encoders":
      "A tilt of less than one count, {count}°, goes unseen, and rates must be guessed from such steps.",
    "cause.model": "The controller starts from lengths that are {error}\u00a0% wrong.",
    "cause.lengths":
      "With these lengths the unstable poles are {slow} and {fast}\u00a0s⁻¹, and only a tilt of up to {tilt}° can be caught. The nearer the two poles, the smaller that tilt.",
    "cause.motor":
      "The motor is limited to {limit}\u00a0rad/s², so it swings the rods up slowly and catches a tilt of only {tilt}°.",
    "cause.weight": "At a time weight of {weight}, the controller saves effort and takes its time.",
    "cause.friction":
      "Dry friction of {size}\u00a0mN·m makes rod 1 stick and slip, where balance needs it to turn freely.",
    "cause.damping":
      "Viscous friction of {size}\u00a0mN·m·s drains rod 1's swing, and changes how it falls.",
    "cause.zero":
      "Rod 1's encoder is {size}° off, so the controller holds it at a lean, which only a steady acceleration can keep up.",
    "cause.tilt": "The table leans by {size}°, so the rods' true upright changes as the arm turns.",
    "cause.deadBand":
      "The motor ignores the first {size}\u00a0rad/s² of each command, and so all the small corrections.",
    "cause.knock": "That knock would also topple the rig at its default settings.",

    "mode.swinging": "swinging up",
    "mode.catching": "one rod up",
    "mode.balancing": "balancing",
    "mode.held": "held",
    "mode.resting": "motor off",
    "mode.free": "free",

    "name.optimal": "Optimal",
    "name.switching": "Switching",
    "name.hanging": "Hanging",
    "name.upright": "Upright",
    "field.controller": "Controller",
    "field.start": "Start",
    "field.maxAcceleration": "Motor limit",
    "field.timeWeight": "Time weight",
    "field.encoderCounts": "Encoder counts a turn",
    "field.modelError": "Model error (ℓ₁ +, ℓ₂ −)",
    "axis.angle": "angle (°)",
    "axis.input": "u (rad/s²)",
    "axis.energy": "energy (J)",
    "axis.length2": "length 2 (m)",
    "axis.tilt": "tilt caught (°)",
    "series.rod1": "rod 1",
    "series.rod2": "rod 2",
    "series.arm": "arm",
    "mark.limit": "limit",
    "mark.upright": "upright",
    "readout.mode": "Mode",
    "readout.tilt": "Tilt caught",
  },
  ja: {
    title: "制御",
    first:
      "1 つのモーターがアームを回し、2 本の振り子は自由に振れます。最適制御は、アームの角加速度を u として、∫u²\u00a0dt + 時間の重み × 所要時間 が最小になる振り上げを探します。頂点の近くでは線形フィードバック（LQR）が引き継ぎます。",
    second:
      "倒立した振り子は、それぞれ √(3g/(2ℓ)) 付近に不安定極を持ち、フィードバックはその両方を左半平面へ移さなければなりません。1 つの入力でそれができるのは、2 つの極が異なるからです。長さ ℓ が近づくと 2 つの極が重なり、立て直せる傾きは 0 になります。系が不可制御になるのです。",
    try: "振り子をつついてみましょう。次に制御を壊します。長さを近づける、モーターを弱くする、遅れを加える、エンコーダーを粗くする、制御器に誤った長さを教える。学習をしない切り替え制御は、もっと早く崩れます。最後に実機にありがちな誤差を加え、制御器がそれを見つける様子を観察しましょう。",

    angles: "角度（180° が倒立）",
    "angles.about": "直近数秒間の、2 本の振り子とアームの角度。",
    input: "入力",
    "input.about": "直近数秒間の、アームの角加速度の指令とその上下限。",
    energies: "振り子のエネルギー",
    "energies.about": "直近数秒間の各振り子のエネルギーと、倒立時の値。",
    balance: "長さが近づくときの倒立",
    "balance.about":
      "振り子 2 の長さに対する、立て直せる最大の傾き。2 本がほぼ同じ長さのところで 0 になります。",
    "balance.note":
      "どちらの振り子を傾けても、LQR だけでモーターの上限内で立て直せる最大の傾きです。振り子 2 は摩擦が大きいため、極は同じ長さの少し手前で重なります。",
    wrongModel:
      "この曲線は、誤った長さから求めたゲインでの値です。最適制御は動きから本当の長さを学習し、極もそれに従って動きます。",
    "balance.working": "曲線を計算中…",

    tabs: "表示するスライダー",
    "tab.rig": "装置",
    "tab.faults": "隠れた誤差",
    "faults.note":
      "摩擦とエンコーダーの原点は振り子 1 のものです。制御器は誤差を知らされず、装置の動きから推定します。つつくと学習が進むことがあります。",
    estimate: "{name} ≈ {value}",
    "estimate.none": "{name}：推定なし",
    "estimate.about": "{name}：制御器の推定値の時間変化と、真の値。",
    "field.friction": "クーロン摩擦",
    "field.damping": "粘性摩擦",
    "field.zero": "原点のずれ",
    "field.tilt": "台の傾き",
    "field.deadBand": "不感帯",
    "series.estimate": "推定値",
    "mark.true": "真の値：{value}",

    "failure.fell": "倒れました。",
    "failure.slow": "立ち上がるまでに {seconds}\u00a0s 以上かかっています。",

    "cause.delay":
      "指令は {delay}\u00a0s 遅れて届き、その間に速いほうの不安定極 {fast}\u00a0s⁻¹ が傾きを {growth}\u00a0% 大きくします。",
    "cause.encoders":
      "1 カウント（{count}°）未満の傾きは見えず、角速度もその階段状の値から推定するしかありません。",
    "cause.model": "制御器は {error}\u00a0% 誤った長さから始めます。",
    "cause.lengths":
      "この長さでは不安定極が {slow} と {fast}\u00a0s⁻¹ で、立て直せる傾きは {tilt}° までです。2 つの極が近いほど、この傾きは小さくなります。",
    "cause.motor":
      "モーターの上限が {limit}\u00a0rad/s² のため、振り上げに時間がかかり、立て直せる傾きも {tilt}° までです。",
    "cause.weight": "時間の重みが {weight} のため、制御器は速さよりも入力の節約を優先します。",
    "cause.friction":
      "{size}\u00a0mN·m のクーロン摩擦のため、自由に回るべき振り子 1 が固着と滑りを繰り返します。",
    "cause.damping": "{size}\u00a0mN·m·s の粘性摩擦が振り子 1 の揺れを奪い、倒れ方も変えます。",
    "cause.zero":
      "振り子 1 のエンコーダーの原点が {size}° ずれているため、制御器は傾いた姿勢を保とうとし、加速し続けなければなりません。",
    "cause.tilt": "台が {size}° 傾いているため、アームが回ると振り子の本当の倒立位置が変わります。",
    "cause.deadBand":
      "モーターは指令のうち最初の {size}\u00a0rad/s² に応えないため、細かな修正が効きません。",
    "cause.knock": "いまの一撃では、初期設定の装置でも倒れます。",

    "mode.swinging": "振り上げ中",
    "mode.catching": "1 本倒立",
    "mode.balancing": "倒立中",
    "mode.held": "手で保持",
    "mode.resting": "モーター停止",
    "mode.free": "自由運動",

    "name.optimal": "最適制御",
    "name.switching": "切り替え制御",
    "name.hanging": "ぶら下がり",
    "name.upright": "倒立",
    "field.controller": "制御器",
    "field.start": "初期状態",
    "field.maxAcceleration": "モーターの上限",
    "field.timeWeight": "時間の重み",
    "field.encoderCounts": "エンコーダーの分解能（1 回転）",
    "field.modelError": "モデル誤差（ℓ₁ に +、ℓ₂ に −）",
    "axis.angle": "角度 (°)",
    "axis.input": "u (rad/s²)",
    "axis.energy": "エネルギー (J)",
    "axis.length2": "長さ 2 (m)",
    "axis.tilt": "立て直せる傾き (°)",
    "series.rod1": "振り子 1",
    "series.rod2": "振り子 2",
    "series.arm": "アーム",
    "mark.limit": "限界",
    "mark.upright": "倒立",
    "readout.mode": "モード",
    "readout.tilt": "立て直せる傾き",
  },
};

export const { translate, figureWords } = lessonWords(WORDS);
