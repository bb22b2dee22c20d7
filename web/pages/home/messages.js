import { translator } from "../common/i18n.js";

export const messages = {
  en: {
    title: "Furiko: a live control experiment for your lab's homepage",
    headline: "A live control experiment for your lab's homepage",
    photoAlt: "A lab room with a desk, a whiteboard and a workbench",
    rendered: "Rendered room, not a photo",
    "try.twin-rotary":
      "Tap a rod to nudge it, flick it to knock it over, or drag the arm. It finds its own way back up.",
    "try.pendubot":
      "One motor, at the shoulder. Tap a link to nudge it, or flick it to knock it over.",
    "try.acrobot":
      "One motor, at the elbow, like a gymnast on a bar. Tap a link, or flick it to knock it over.",
    "try.double-pendulum": "No motor, only chaos. Grab a link and throw it.",
    rig: "Rig",
    "rig.twin-rotary": "Twin rotary",
    "rig.pendubot": "Pendubot",
    "rig.acrobot": "Acrobot",
    "rig.double-pendulum": "Double pendulum",
    showPlan: "Show its plan",
    choosePhoto: "Drop or choose a photo",
    export: "Export…",
    dropPhoto: "Drop a photo of your lab",
    fitPhoto: "Fit it in the studio",
    restorePhoto: "Back to the rendered room",
    "photo.reading": "Reading {name}…",
    "photo.noReader": "The photo reader did not load. Check the connection, and reload the page.",
    "photo.withFov":
      "{name}: its EXIF data gives a {fov}° view. The floor's place is a guess. The photo stays on your device.",
    "photo.withoutFov":
      "{name} does not tell its field of view, so this takes {fov}°. The floor's place is a guess. The photo stays on your device.",
    "embed.title": "Two lines on your page",
    "embed.text":
      "Put Furiko's files in a folder on your site, and paste these. There is no server to run, and nothing is loaded from anyone else.",
    "embed.files":
      "The studio's zip holds the files. With the package installed, this writes them:",
    "embed.alt": "Our lab",
    copy: "Copy",
    copied: "Copied.",
    notCopied: "The browser refused. Select the lines and copy them.",
    "race.title": "Race the two controllers",
    "race.text": "Same rig, same motor, same start. Poke either one, and both take the hit.",
    "race.optimal": "Optimal",
    "race.optimalText": "Plans one motion for both rods, as it goes.",
    "race.optimalLabel": "The rig under the optimal controller",
    "race.switching": "Switching",
    "race.switchingText": "Pumps energy into one rod, then the other.",
    "race.switchingLabel": "The rig under the switching controller",
    "race.time": "Time (s)",
    "race.effort": "Effort, ∫u²dt (rad²/s³)",
    "race.hanging": "Start from hanging",
    "race.random": "Start at random",
    "race.knock": "Knock both over",
    pause: "Pause",
    play: "Play",
    "mode.swinging": "Swinging up",
    "mode.catching": "One rod up",
    "mode.balancing": "Balancing",
    "mode.held": "Held",
    "mode.resting": "Motor off",
    more: "More",
    "studio.title": "Studio",
    "studio.text":
      "Stand the rig on the floor of your own lab, and take away the tag. Nothing is uploaded.",
    "lessons.title": "Lessons",
    "lessons.text":
      "Chaos, step size, five integrators and control, each as an experiment that students can break.",
    "offline.title": "Offline copy",
    "offline.text": "This page and the lessons in one file, for a lecture room without a network.",
    credit:
      "The twin rotary rig has the dimensions of K. Kamo's (2014), as published with Ichiro Maruta's pendsim.",
    licences: "Licences",
  },
  ja: {
    title: "Furiko：研究室のホームページで動く制御実験",
    headline: "研究室のホームページで動く制御実験",
    photoAlt: "机、ホワイトボード、作業台のある実験室",
    rendered: "この部屋はCGです",
    "try.twin-rotary":
      "振り子をタップしてつつく、はじいて倒す、アームをドラッグする。どれも自力で立て直します。",
    "try.pendubot":
      "モーターは肩に1つだけ。リンクをタップしてつつくか、はじいて倒してみてください。",
    "try.acrobot":
      "モーターは肘に1つだけ。鉄棒の選手のように振り上げます。つつくか、はじいて倒してみてください。",
    "try.double-pendulum": "モーターはなく、カオスだけ。リンクをつかんで投げてみてください。",
    rig: "装置",
    "rig.twin-rotary": "回転型並列振り子",
    "rig.pendubot": "ペンデュボット",
    "rig.acrobot": "アクロボット",
    "rig.double-pendulum": "二重振り子",
    showPlan: "計画を表示",
    choosePhoto: "自分の写真で試す",
    export: "書き出し…",
    dropPhoto: "研究室の写真をドロップ",
    fitPhoto: "スタジオで合わせる",
    restorePhoto: "CGの部屋に戻す",
    "photo.reading": "{name} を読み込んでいます…",
    "photo.noReader":
      "写真の読み込み機能を取得できませんでした。接続を確かめて、ページを再読み込みしてください。",
    "photo.withFov":
      "{name}：EXIFによる画角は{fov}°です。床の位置は仮のものです。写真はこの端末の外に出ません。",
    "photo.withoutFov":
      "{name} からは画角がわからないため、{fov}°としました。床の位置は仮のものです。写真はこの端末の外に出ません。",
    "embed.title": "ページに貼るのは2行だけ",
    "embed.text":
      "Furikoのファイルをサイトのフォルダーに置き、この2行を貼り付けます。専用のサーバーは不要で、外部からは何も読み込みません。",
    "embed.files":
      "ファイルはスタジオのzipに入っています。パッケージをインストール済みなら、次のコマンドでも書き出せます。",
    "embed.alt": "研究室",
    copy: "コピー",
    copied: "コピーしました。",
    notCopied: "ブラウザーに拒否されました。選択してコピーしてください。",
    "race.title": "2つの制御器で競争",
    "race.text":
      "装置もモーターも初期状態も同じです。どちらかをつつくと、両方に同じ力が加わります。",
    "race.optimal": "最適制御",
    "race.optimalText": "2本を同時に上げる動きを、その場で計画します。",
    "race.optimalLabel": "最適制御で動く装置",
    "race.switching": "切替制御",
    "race.switchingText": "1本ずつ順にエネルギーを与えて上げます。",
    "race.switchingLabel": "切替制御で動く装置",
    "race.time": "時間 (s)",
    "race.effort": "入力 ∫u²dt (rad²/s³)",
    "race.hanging": "真下から開始",
    "race.random": "ランダムに開始",
    "race.knock": "両方を倒す",
    pause: "一時停止",
    play: "再生",
    "mode.swinging": "振り上げ中",
    "mode.catching": "1本が倒立",
    "mode.balancing": "倒立中",
    "mode.held": "手で保持中",
    "mode.resting": "モーター停止",
    more: "ほかのページ",
    "studio.title": "スタジオ",
    "studio.text": "自分の研究室の床に装置を立てて、タグを作ります。何もアップロードしません。",
    "lessons.title": "レッスン",
    "lessons.text": "カオス、刻み幅、5つの積分法、制御。どれも学生が自分で壊してみられる実験です。",
    "offline.title": "オフライン版",
    "offline.text":
      "このページとレッスンを1つのファイルにしました。ネットワークのない教室でも使えます。",
    credit:
      "回転型並列振り子の寸法は、Ichiro Maruta氏のpendsimとともに公開されたK. Kamo氏の装置（2014年）のものです。",
    licences: "ライセンス",
  },
};

export const translate = translator(messages);
