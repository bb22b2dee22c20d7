// The words for things that stand in front of the rig.

export const en = {
  things: "Things in front",
  "things.lead": "Pick out a chair or a table, and the rig can stand behind it.",
  "things.which": "Thing",
  "things.one": "Thing {number}",
  "things.delete": "Delete",
  "things.tool": "Tool",
  "things.around": "Outline",
  "things.add": "Add",
  "things.remove": "Remove",
  "things.rig": "Move rig",
  "things.around.hint":
    "Draw around a thing, or click its corners. Each outline makes a new thing. For a table that runs off the photo, draw along its edge. The line snaps to the photo's edges.",
  "things.add.hint": "Draw a line on a part that is missing.",
  "things.remove.hint": "Draw a line on what does not belong to it, such as a gap.",
  "things.rig.hint": "Drag the rig. A thing hides it once the rig stands beyond that thing's foot.",
  "things.close": "Close the outline",
  "things.drop": "Start again",
  "things.unclosed": "An outline of a thing in front is not closed, so it hides nothing yet.",
  "things.foot": "Foot",
  "things.foot.hint":
    "Drag its foot to where it meets the floor. It hides a rig that stands beyond.",
  "things.foot-handle": "The thing's foot",
  "things.nearest": "Its foot is out of view: it is nearest of all",
  "things.on-floor": "It stands on the floor, not on the rig's table",
  "things.pen": "Pen. Enter sets a point, and twice closes the outline",
  "things.awaited": "The tag names a file of things in front. Drop it here to see and keep them.",
  "things.forget": "Go without",
  "error.nothing-picked": "That picked out nothing. Draw around a thing, or on it.",
  "error.too-many-things": "The limits are {things} things and {points} points. Delete one first.",
  "error.things-need-photo": "Things are picked out of the photo. Add the photo first.",
  "error.things-misfit":
    "These things were drawn on a photo of {width} × {height}, and this photo has another shape.",
  "error.bad-foreground": "This file of things in front cannot be used. {cause}",
  "error.zip-without-foreground":
    "The zip needs the file of things in front. Drop it here, or go without it under Rig.",
};

/** @type {typeof en} */
export const ja = {
  things: "手前にある物",
  "things.lead": "椅子や机を切り抜くと、装置をその後ろに置けます。",
  "things.which": "対象",
  "things.one": "物 {number}",
  "things.delete": "削除",
  "things.tool": "道具",
  "things.around": "囲む",
  "things.add": "足す",
  "things.remove": "除く",
  "things.rig": "装置を動かす",
  "things.around.hint":
    "周りをなぞるか、角を順にクリックしてください。囲むたびに別の物になります。写真からはみ出す机は、縁に沿って線を引きます。線は写真の輪郭に吸着します。",
  "things.add.hint": "欠けている部分の上に線を引いてください。",
  "things.remove.hint": "隙間など、余計な部分の上に線を引いてください。",
  "things.rig.hint": "装置をドラッグしてください。物の足もとより奥に置くと、その物に隠れます。",
  "things.close": "輪郭を閉じる",
  "things.drop": "やり直す",
  "things.unclosed": "手前にある物の輪郭が閉じていないため、まだ何も隠しません。",
  "things.foot": "足もと",
  "things.foot.hint": "足もとの印を、床に接する所へ動かしてください。それより奥の装置が隠れます。",
  "things.foot-handle": "物の足もと",
  "things.nearest": "足もとは写っていない（いちばん手前）",
  "things.on-floor": "装置のある机ではなく、床に立っている",
  "things.pen": "ペン。Enter で点を置き、2 回押すと輪郭を閉じます",
  "things.awaited": "タグは手前の物のファイルを指定しています。ここにドロップすると表示できます。",
  "things.forget": "使わない",
  "error.nothing-picked": "何も切り抜けませんでした。物の周りか上に線を引いてください。",
  "error.too-many-things":
    "上限は物 {things} 個、点 {points} 個です。先にどれかを削除してください。",
  "error.things-need-photo": "物は写真から切り抜きます。先に写真を追加してください。",
  "error.things-misfit":
    "{width} × {height} の写真で切り抜いた物です。この写真とは縦横比が違います。",
  "error.bad-foreground": "この手前の物のファイルは使えません。{cause}",
  "error.zip-without-foreground":
    "zip には手前の物のファイルが必要です。ここにドロップするか、「装置」で「使わない」を選んでください。",
};
