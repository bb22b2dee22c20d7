// What the studio says and asks as it opens files, and why it refuses a folder's address.

export const en = {
  reading: "Reading the files…",
  opened: "Opened. None of your work is lost.",
  replaced: "That has replaced {parts}.",
  "replaced.by-tab": "Another tab of the studio has replaced {parts}.",
  "part.photo": "the earlier photo",
  "part.marks": "the marks on the floor",
  "part.camera": "the camera",
  "part.rig": "the rig",
  "part.place": "the rig's place",
  "part.things": "the things in front",
  "part.logo": "the logo",
  "part.light": "the light",
  "part.look": "the look",
  "part.words": "the caption or alt text",
  "part.folder": "the folder's address",
  unused: "Not used: {names}. If you meant to open one, drop it by itself.",

  "question.file": "Which model?",
  "question.file.hint": "These files hold more than one.",
  "question.model": "Which of the world's models?",
  "question.model.hint": "More than one of them has a joint that moves.",
  "question.scene": "Which scene?",
  "question.scene.hint": "This folder holds more than one.",
  "question.scene.of": "The scene with {name}",
  "question.argument": "What is “{name}”?",
  "question.argument.hint": "The xacro needs this argument, and has no default for it.",
  "question.arguments": "Try other arguments?",
  "question.arguments.hint": "With these, the xacro gives no rig. {cause}",
  "question.use": "Open the model",

  "folder.first": "Mend the folder's address, and the code will show here.",
  "folder.on-disk":
    "That is a place on your computer. Give the folder's address on your site, such as /uploads/rig/.",
  "folder.no-scheme":
    "If that starts with a site's name, put https:// before it. If it is a folder beside your page, put ./ before it.",
  "folder.bad-scheme": "A whole address starts with https:// and the site's name.",
  "folder.not-a-folder": "Give the folder itself, without a file's name, “?” or “#”.",
  "folder.characters": "An address holds no quotation marks, “<”, “>”, “|” or full-width signs.",

  "error.bad-draft": "This file of the studio is damaged. Drop the whole zip that it came in.",
};

/** @type {typeof en} */
export const ja = {
  reading: "ファイルを読み込み中…",
  opened: "開きました。これまでの作業は失われていません。",
  replaced: "{parts}を置き換えました。",
  "replaced.by-tab": "スタジオの別のタブで、{parts}が置き換えられました。",
  "part.photo": "前の写真",
  "part.marks": "床の指定",
  "part.camera": "カメラ",
  "part.rig": "装置",
  "part.place": "装置の位置",
  "part.things": "手前にある物",
  "part.logo": "ロゴ",
  "part.light": "光",
  "part.look": "見た目",
  "part.words": "キャプションや代替テキスト",
  "part.folder": "フォルダーのアドレス",
  unused: "使わなかったファイル: {names}。開きたいものは、単独でドロップしてください。",

  "question.file": "どのモデルを開きますか",
  "question.file.hint": "モデルが複数見つかりました。",
  "question.model": "ワールド内のどのモデルを開きますか",
  "question.model.hint": "動く関節のあるモデルが複数あります。",
  "question.scene": "どのシーンを開きますか",
  "question.scene.hint": "このフォルダーにはシーンが複数あります。",
  "question.scene.of": "{name} のシーン",
  "question.argument": "「{name}」の値は何ですか",
  "question.argument.hint": "この xacro には、既定値のないこの引数が必要です。",
  "question.arguments": "引数を変えて試しますか",
  "question.arguments.hint": "この引数では、xacro から装置を作れません。{cause}",
  "question.use": "モデルを開く",

  "folder.first": "フォルダーのアドレスを直すと、ここにコードが表示されます。",
  "folder.on-disk":
    "これはパソコンの中の場所です。/uploads/rig/ のように、サイト上のアドレスを入力してください。",
  "folder.no-scheme":
    "サイト名で始まるなら先頭に https:// を、ページの隣のフォルダーなら先頭に ./ を付けてください。",
  "folder.bad-scheme": "完全なアドレスは、https:// とサイト名で始まります。",
  "folder.not-a-folder": "ファイル名や「?」「#」を付けず、フォルダーだけを入力してください。",
  "folder.characters": "アドレスには、引用符、「<」「>」「|」、全角の記号を使えません。",

  "error.bad-draft":
    "このスタジオのファイルは壊れています。元の zip をそのままドロップしてください。",
};
