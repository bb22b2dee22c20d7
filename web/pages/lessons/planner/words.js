import { CAUSES, LIMITS } from "furiko/challenge";
import { lessonWords } from "../words/index.js";

export const WORDS = {
  en: {
    title: "Beat the planner",
    first:
      "Write the controller yourself. Every 2\u00a0ms your function control(measurement, time) gets what the sensors say, and returns what the motor is to do.",
    second:
      "The optimal controller takes the same challenge, with the same pokes, delay and noise. It searches for a cheap swing-up, and balances by an LQR that was not tuned for this score. The lower cost wins.",
    try: "Change Q and R until you beat it at holding. Then add delay, encoders or noise, and see who falls first. Last, swing it up for less than it does.",

    code: "Your controller's code",
    starters: "Start from",
    run: "Run",
    stale: "Edited. Ctrl+Enter or ⌘↩ runs it.",
    open: "Open…",
    saveCode: "Save code",
    saveChallenge: "Save challenge",
    handOut: "Link without code",
    handedOut:
      "Link copied. It holds this challenge with these conditions, and none of your code. To mark it, use the file from Save challenge.",
    log: "What the code printed",
    lent: "This code came in a link. Edits to it leave your draft alone, and are not saved until you make this your draft.",
    myDraft: "Go to my draft",
    keep: "Make this my draft",
    replaced: "Your code has been replaced.",
    notSaved: "This browser will not keep your draft. Press Save code before you leave.",
    copiedCode: "Link copied. It holds this code and this challenge.",
    tooLarge: "This is too large for a link. Save the code and the challenge as files.",
    badFile: "“{name}” was not opened. {reason}",
    badLink: "This link's challenge cannot be opened, so these are the defaults. {reason}",
    driver: "Who drives",
    weights: "LQR: weights and gains",
    linked: "These are the lists Q and R in your code. A change here edits them, and runs it.",
    unlinked: "Your code has no plain lists Q and R, so a change here leaves it alone.",
    tilts: "Angles from upright",
    "tilts.about": "Each link's angle through the scored run, under your code and the planner.",
    inputs: "Motor input",
    "inputs.about": "What reached each motor in the scored run, under your code and the planner.",
    help: "What your code can use",
    backToAssigned: "Back to the given challenge",
    namesakes: "Drafts for other rig files named “{name}”",
    "namesakes.choose": "Start from one…",
    "namesakes.one": "Draft {number}, of {lines} lines",
    isModel:
      "“{name}” is a robot model, and this lesson needs a rig file. Convert it with the importer: run “npx furiko import” on it, or open it in the studio and take rig.json from the studio's zip.",
    tooManyFiles:
      "Nothing was opened. Choose at most one file of code, and one challenge or rig file.",
    scores: "Scores",

    "starter.pid": "PID",
    "starter.lqr": "LQR",
    "starter.pump": "Energy pumping",
    "starter.bothBalance": "PID and LQR balance this rig, from near the top.",
    "starter.lqrBalances": "LQR balances this rig, from near the top.",
    "starter.untried":
      "These are sized from your rig's model, but untried on it: expect to tune them.",
    "starter.friction":
      "This rig has dry friction, which the linear model leaves out, so an LQR alone may not hold it.",
    "starter.noPid": "There is no PID: one loop on one angle is too little here.",
    "starter.swings": "Pumping also swings it up.",
    "starter.bothRise":
      "PID and LQR balance this rig, and also get it up. It has no swing to pump.",
    "starter.noPump": "No starter swings it up: we have no simple pumping law for it.",

    "brief.name": "“{name}”.",
    "brief.upright": "It starts upright.",
    "brief.hanging": "It starts hanging.",
    "brief.lying": "It starts lying on the floor.",
    "brief.offsets": "Offset: {offsets}.",
    "brief.pokes": "It is poked at {times}\u00a0s.",
    "brief.goal":
      "Settle it within {tolerance}\u00a0rad of upright, and keep it so through the last second of the {duration}\u00a0s run.",
    "brief.centre": "Bring {name} within {centre} of its middle.",
    "brief.noFall": "It may not fall.",
    "brief.altered": "You have changed the conditions, so this is not the graded score.",

    "side.own": "Your code",
    "side.planner": "Planner",

    "score.who": "Controller",
    "score.result": "Result",
    "score.time": "Time (s)",
    "score.effort": "Effort",
    "score.cost": "Cost",
    "score.formula":
      "Cost = effort + {weight} × time to settle, and effort = ∫u²\u00a0dt with u in {unit}. Your own touches are not scored.",

    "result.running": "running…",
    "result.passed": "passed",
    "result.fell": "fell",
    "result.unsettled": "not settled",
    "result.stopped": "stopped",

    "verdict.won": "You beat the planner, by {percent}\u00a0%.",
    "verdict.lost": "Passed, at {percent}\u00a0% more cost than the planner.",
    "verdict.tie": "Passed, at the planner's own cost.",
    "verdict.passed": "Passed, at more cost than the planner.",
    "verdict.alone": "You passed, and the planner did not.",
    "verdict.fell": "It fell at {time}\u00a0s ({name}).",
    "verdict.unsettled": "It had not settled by the end ({name}).",
    "verdict.stopped": "Your code was stopped at {time}\u00a0s.",

    "failure.at": "At {time}\u00a0s: {cause}",
    "failure.atLine": "Line {line}, at {time}\u00a0s: {cause}",
    ...Object.fromEntries(Object.entries(CAUSES).map(([code, text]) => [`failure.${code}`, text])),

    "help.control": "control(measurement, time)",
    "help.control.text":
      "Yours to write, in JavaScript. It returns a number, or a list with one for each motor, in that motor's unit: a force, a torque, volts or an acceleration. Variables outside it keep their values between calls.",
    "help.measurement": "measurement",
    "help.measurement.text":
      "A list: the positions, then their rates. With encoders it has the positions alone. Angles are in radians, and are not wrapped.",
    "help.error": "rig.error(state)",
    "help.error.text": "The state less the goal, with angles wrapped to ±π.",
    "help.facts": "rig.goal, rig.holding, rig.limits, rig.names, rig.period, rig.A, rig.B",
    "help.facts.text":
      "The upright state, the inputs that hold it there, the motors' limits, the state's names, the seconds between calls, and the linear model x′ = A\u00a0x + B\u00a0u about the goal.",
    "help.lqr": "lqr(Q, R)",
    "help.lqr.text":
      "The gains K, as a row for each motor. Q and R are diagonals, or lists of rows.",
    "help.helpers": "wrap(angle), dot(a, b), clamp(value, limit), console.log(…)",
    "help.helpers.text": "The first 100 printed lines show under the editor.",
    "help.limits": "Math, JSON, Array, …",
    "help.limits.text":
      "The language itself is there, but no page, storage or network. Timers follow the simulated time, and Math.random is seeded. Each call may take about 20,000 simple steps, and may save up those that it does not use.",

    "name.file": "From the file",
    "name.hold": "Hold it",
    "name.centre": "Centre it",
    "name.pokes": "Survive the pokes",
    "name.swing-up": "Swing up",
    "name.swing-up-delay": "Swing up, with delay",
    "field.challenge": "Challenge",
    "field.encoderCounts": "Encoder counts",
    "field.noise": "Noise",
    "field.motorShare": "Motor limit",
    "axis.tilts": "angle (°)",
    "axis.inputs": "% of the limit",
    "series.link": "link {number}",
    "series.motor": "motor {number}",
    "tuner.of": "Entry",
    "tuner.weight": "Weight",
  },
  ja: {
    title: "プランナに挑む",
    first:
      "制御器を自分で書きます。関数 control(measurement, time) は 2\u00a0ms ごとに呼ばれ、センサの値を受け取って、モータへの指令を返します。",
    second:
      "最適制御器も、同じ外乱・遅れ・ノイズのもとで同じ課題に挑みます。振り上げは探索で求めますが、安定化の LQR はこの採点向けには調整していません。コストの小さいほうが勝ちです。",
    try: "まず Q と R を変えて、倒立の維持で勝ちましょう。次に遅れ・エンコーダ・ノイズを加え、どちらが先に倒れるか比べます。最後は振り上げで勝負です。",

    code: "制御器のコード",
    starters: "ひな形",
    run: "実行",
    stale: "未実行です。Ctrl+Enter か ⌘↩ で実行。",
    open: "開く…",
    saveCode: "コードを保存",
    saveChallenge: "課題を保存",
    handOut: "コードなしのリンク",
    handedOut:
      "リンクをコピーしました。課題といまの条件が入っていて、コードは入っていません。採点には「課題を保存」のファイルを使ってください。",
    log: "コードの出力",
    lent: "これはリンクに入っていたコードです。編集しても、あなたの下書きは変わりません。編集を残すには「これを下書きにする」を押してください。",
    myDraft: "自分の下書きに戻る",
    keep: "これを下書きにする",
    replaced: "コードを置き換えました。",
    notSaved: "このブラウザでは下書きを残せません。閉じる前に「コードを保存」を押してください。",
    copiedCode: "リンクをコピーしました。このコードと課題が入っています。",
    tooLarge: "大きすぎてリンクに入りません。コードと課題をファイルに保存してください。",
    badFile: "「{name}」を開けませんでした。{reason}",
    badLink: "このリンクの課題を開けないため、既定の設定で表示しています。{reason}",
    driver: "動かす制御器",
    weights: "LQR の重みとゲイン",
    linked: "コードの中の Q と R です。ここで変えると、コードを書き換えて実行します。",
    unlinked: "コードに数値だけの配列 Q と R がないため、ここで変えてもコードは変わりません。",
    tilts: "倒立からの角度",
    "tilts.about": "採点した実行での各リンクの角度。あなたのコードとプランナの比較です。",
    inputs: "モータへの入力",
    "inputs.about": "採点した実行で各モータに届いた入力。あなたのコードとプランナの比較です。",
    help: "コードで使えるもの",
    backToAssigned: "配布された課題に戻る",
    namesakes: "同じ名前「{name}」の別の装置ファイルの下書き",
    "namesakes.choose": "ひな形にする下書きを選ぶ…",
    "namesakes.one": "下書き {number}（{lines} 行）",
    isModel:
      "「{name}」はロボットのモデルです。このレッスンには装置ファイルが必要です。インポーターで変換してください。「npx furiko import」を使うか、スタジオで開いて zip の中の rig.json を使います。",
    tooManyFiles:
      "何も開いていません。コードは 1 つ、課題または装置のファイルも 1 つまでにしてください。",
    scores: "得点",

    "starter.pid": "PID",
    "starter.lqr": "LQR",
    "starter.pump": "エネルギー法",
    "starter.bothBalance": "PID と LQR は、倒立の近くからならこの装置を安定化できます。",
    "starter.lqrBalances": "LQR は、倒立の近くからならこの装置を安定化できます。",
    "starter.untried":
      "装置のモデルから数値を決めていますが、この装置では未検証です。調整が必要かもしれません。",
    "starter.friction":
      "この装置には線形モデルに含まれない乾性摩擦があるため、LQR だけでは倒立を保てないことがあります。",
    "starter.noPid": "角度ひとつのループでは足りないため、PID はありません。",
    "starter.swings": "エネルギー法は振り上げもできます。",
    "starter.bothRise":
      "PID と LQR で、安定化も起き上がりもできます。振れないため、エネルギー法はありません。",
    "starter.noPump":
      "振り上げのひな形はありません。この装置に効く簡単なエネルギー法を用意できていないためです。",

    "brief.name": "「{name}」",
    "brief.upright": "倒立から始めます。",
    "brief.hanging": "真下から始めます。",
    "brief.lying": "床に倒れた状態から始めます。",
    "brief.offsets": "初期のずれは {offsets} です。",
    "brief.pokes": "{times}\u00a0s につつかれます。",
    "brief.goal":
      "倒立から {tolerance}\u00a0rad 以内に整定させ、{duration} 秒間の最後の 1 秒はそのまま保ってください。",
    "brief.centre": "{name} は中央から {centre} 以内に戻します。",
    "brief.noFall": "倒れたら失格です。",
    "brief.altered": "条件を変えているため、正式な得点ではありません。",

    "side.own": "あなた",
    "side.planner": "プランナ",

    "score.who": "制御器",
    "score.result": "結果",
    "score.time": "時間 (s)",
    "score.effort": "制御努力",
    "score.cost": "コスト",
    "score.formula":
      "コスト = 制御努力 + {weight} × 整定時間、制御努力 = ∫u²\u00a0dt（u の単位は {unit}）。手で触れた分は採点に入りません。",

    "result.running": "計算中…",
    "result.passed": "合格",
    "result.fell": "転倒",
    "result.unsettled": "未整定",
    "result.stopped": "停止",

    "verdict.won": "プランナに {percent}\u00a0% の差で勝ちました。",
    "verdict.lost": "合格です。コストはプランナより {percent}\u00a0% 大きめです。",
    "verdict.tie": "合格です。コストはプランナと同じです。",
    "verdict.passed": "合格です。コストはプランナより大きめです。",
    "verdict.alone": "あなたは合格、プランナは不合格です。",
    "verdict.fell": "{time}\u00a0s で倒れました（{name}）。",
    "verdict.unsettled": "最後まで整定しませんでした（{name}）。",
    "verdict.stopped": "コードは {time}\u00a0s で停止しました。",

    "failure.at": "{time}\u00a0s: {cause}",
    "failure.atLine": "{line} 行目、{time}\u00a0s: {cause}",
    "failure.syntax": "構文エラーです: {detail}",
    "failure.character":
      "JavaScript では使えない文字 {detail} があります。半角で入力し直してください。",
    "failure.other-language": "{detail} のコードのようです。制御器は JavaScript で書いてください。",
    "failure.too-long": `コードが ${LIMITS.codeCharacters} 文字を超えています。`,
    "failure.no-control":
      "関数 control(measurement, time) がありません。この名前のまま、トップレベルに置くか export してください。",
    "failure.exception": "例外が発生しました: {detail}",
    "failure.work":
      "計算量が上限を超えました。無限ループや、control の中で毎回違う重みで呼ぶ lqr がありませんか。",
    "failure.memory": "メモリを使い切りました。増え続ける配列がありませんか。",
    "failure.recursion": "呼び出しが深すぎます。関数が自分自身を呼び続けていませんか。",
    "failure.not-finite":
      "control が {detail} を返しました。undefined の値や 0 での割り算を探してください。エンコーダを使うと、measurement に速度は入りません。",
    "failure.not-number":
      "control が {detail} を返しました。モータごとに数値をひとつ返してください。モータが複数なら配列にします。",
    "failure.blew-up": "シミュレーションが発散しました: {detail}",
    "failure.unavailable":
      "{detail} はここでは使えません。制御器は 1 つのファイルで、ページ、ネットワーク、ライブラリは使えません。",
    "failure.early":
      "タイマーを待っている間に、control の最初の呼び出しが失敗しました（{detail}）。その後でゲインを設定するなら、トップレベルで await してください。",
    "failure.waiting":
      "Promise が時間内に解決されません。control の中でタイマーを待つことはできません。",

    "help.control": "control(measurement, time)",
    "help.control.text":
      "JavaScript で書く関数です。数値ひとつ、またはモータごとの数値の配列を、そのモータの単位（力、トルク、電圧、加速度のいずれか）で返します。関数の外の変数は、呼び出しの間も値を保ちます。",
    "help.measurement": "measurement",
    "help.measurement.text":
      "位置、続いて速度の配列です。エンコーダを使うと位置だけになります。角度はラジアンで、一回転しても折り返しません。",
    "help.error": "rig.error(state)",
    "help.error.text": "目標からの偏差です。角度は ±π に折り返します。",
    "help.facts": "rig.goal, rig.holding, rig.limits, rig.names, rig.period, rig.A, rig.B",
    "help.facts.text":
      "順に、倒立の状態、それを保つ入力、モータの上限、状態の名前、呼び出しの間隔（秒）、目標まわりの線形モデル x′ = A\u00a0x + B\u00a0u です。",
    "help.lqr": "lqr(Q, R)",
    "help.lqr.text":
      "ゲイン K を、モータごとの行で返します。Q と R は対角成分か、行の配列で渡します。",
    "help.helpers": "wrap(angle), dot(a, b), clamp(value, limit), console.log(…)",
    "help.helpers.text": "出力の最初の 100 行がエディタの下に表示されます。",
    "help.limits": "Math, JSON, Array, …",
    "help.limits.text":
      "言語の機能は使えますが、ページ・ストレージ・ネットワークには触れられません。タイマーはシミュレーションの時間に従い、Math.random のシードは固定です。1 回の呼び出しで単純な演算を約 20,000 回でき、余った分は繰り越せます。",

    "name.file": "ファイルから",
    "name.hold": "倒立を保つ",
    "name.centre": "中央に戻す",
    "name.pokes": "外乱に耐える",
    "name.swing-up": "振り上げ",
    "name.swing-up-delay": "振り上げ（遅れあり）",
    "field.challenge": "課題",
    "field.encoderCounts": "エンコーダ",
    "field.noise": "ノイズ",
    "field.motorShare": "モータの上限",
    "axis.tilts": "角度 (°)",
    "axis.inputs": "上限に対する %",
    "series.link": "リンク {number}",
    "series.motor": "モータ {number}",
    "tuner.of": "対象",
    "tuner.weight": "重み",
  },
};

export const { translate, figureWords } = lessonWords(WORDS);
