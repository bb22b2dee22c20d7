export default {
  "planner.tab": "挑戦",
  "planner.title": "プランナに挑む",
  "planner.first":
    "制御器を自分で書きます。関数 control(measurement, time) は 2\u00a0ms ごとに呼ばれ、センサの値を受け取って、モータへの指令を返します。",
  "planner.second":
    "最適制御器も、同じ外乱・遅れ・ノイズのもとで同じ課題に挑みます。振り上げは探索で求めますが、安定化の LQR はこの採点向けには調整していません。コストの小さいほうが勝ちです。",
  "planner.try":
    "まず Q と R を変えて、倒立の維持で勝ちましょう。次に遅れ・エンコーダ・ノイズを加え、どちらが先に倒れるか比べます。最後は振り上げで勝負です。",

  "planner.code": "制御器のコード",
  "planner.starters": "ひな形",
  "planner.run": "実行",
  "planner.stale": "未実行です。Ctrl+Enter か ⌘↩ で実行。",
  "planner.open": "開く…",
  "planner.saveCode": "コードを保存",
  "planner.saveChallenge": "課題を保存",
  "planner.handOut": "コードなしのリンク",
  "planner.handedOut": "リンクをコピーしました。課題だけが入っていて、コードは入っていません。",
  "planner.log": "コードの出力",
  "planner.lent":
    "これはリンクに入っていたコードです。編集しても、あなたの下書きは変わりません。編集を残すには「これを下書きにする」を押してください。",
  "planner.myDraft": "自分の下書きに戻る",
  "planner.keep": "これを下書きにする",
  "planner.replaced": "コードを置き換えました。",
  "planner.notSaved":
    "このブラウザでは下書きを残せません。閉じる前に「コードを保存」を押してください。",
  "planner.copied": "リンクをコピーしました。このコードと課題が入っています。",
  "planner.tooLarge": "大きすぎてリンクに入りません。コードと課題をファイルに保存してください。",
  "planner.badFile": "「{name}」を開けませんでした。{reason}",
  "planner.badLink": "このリンクの課題を開けないため、既定の設定で表示しています。{reason}",
  "planner.driver": "動かす制御器",
  "planner.weights": "LQR の重みとゲイン",
  "planner.linked": "コードの中の Q と R です。ここで変えると、コードを書き換えて実行します。",
  "planner.unlinked":
    "コードに数値だけの配列 Q と R がないため、ここで変えてもコードは変わりません。",
  "planner.tilts": "倒立からの角度",
  "planner.tilts.about": "採点した実行での各リンクの角度。あなたのコードとプランナの比較です。",
  "planner.inputs": "モータへの入力",
  "planner.inputs.about":
    "採点した実行で各モータに届いた入力。あなたのコードとプランナの比較です。",
  "planner.help": "コードで使えるもの",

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
    "コスト = 制御努力 + {weight} × 整定時間、制御努力 = ∫u²\u00a0dt。手で触れた分は採点に入りません。",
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
  "failure.too-long": "コードが {limit} 文字を超えています。",
  "failure.no-control":
    "関数 control(measurement, time) がありません。この名前のまま、トップレベルに置くか export してください。",
  "failure.unavailable":
    "{detail} はここでは使えません。制御器は 1 つのファイルで、ページ、ネットワーク、ライブラリは使えません。",
  "failure.waiting":
    "Promise が時間内に解決されません。control の中でタイマーを待つことはできません。",
  "failure.exception": "例外が発生しました: {detail}",
  "failure.work":
    "計算量が上限を超えました。無限ループや、control の中で毎回違う重みで呼ぶ lqr がありませんか。",
  "failure.memory": "メモリを使い切りました。増え続ける配列がありませんか。",
  "failure.recursion": "呼び出しが深すぎます。関数が自分自身を呼び続けていませんか。",
  "failure.not-finite":
    "control が {detail} を返しました。undefined の値や 0 での割り算を探してください。エンコーダを使うと、measurement に速度は入りません。",
  "failure.not-number":
    "control が {detail} を返しました。モータごとに数値をひとつ返してください。モータがふたつなら配列にします。",
  "failure.blew-up": "シミュレーションが発散しました: {detail}",

  "help.control": "control(measurement, time)",
  "help.control.text":
    "JavaScript で書く関数です。数値ひとつ、またはモータごとの数値の配列を SI 単位で返します。関数の外の変数は、呼び出しの間も値を保ちます。",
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
    "言語の機能は使えますが、ページ・ストレージ・ネットワーク・時計には触れられません。Math.random のシードは固定です。1 回の呼び出しで単純な演算を約 20,000 回でき、余った分は繰り越せます。",

  "name.file": "ファイルから",
  "name.cart-pole": "台車型振り子",
  "name.double-cart-pole": "台車型二重振り子",
  "name.triple-cart-pole": "台車型三重振り子",
  "name.furuta": "古田の振り子",
  "name.reaction-wheel": "リアクションホイール",
  "name.twin-rotary": "回転型並列振り子",
  "name.pendubot": "ペンデュボット",
  "name.acrobot": "アクロボット",
  "name.two-wheeler": "倒立二輪車",
  "name.hold": "倒立を保つ",
  "name.centre": "中央に戻す",
  "name.pokes": "外乱に耐える",
  "name.swing-up": "振り上げ",
  "name.swing-up-delay": "振り上げ（遅れあり）",
  "field.challenge": "課題",
  "field.encoders": "エンコーダ",
  "field.noise": "ノイズ",
  "field.motorShare": "モータの上限",
  "axis.tilts": "角度 (°)",
  "axis.inputs": "上限に対する %",
  "series.link1": "リンク 1",
  "series.link2": "リンク 2",
  "series.link3": "リンク 3",
  "series.motor1": "モータ 1",
  "series.motor2": "モータ 2",
  "series.motor3": "モータ 3",
  "tuner.of": "対象",
  "tuner.weight": "重み",
};
