// The words for what the studio finds in the photo by itself.

export const en = {
  "found.sure":
    "Floor found from the photo's own edges. If the grid seems to lie flat on the floor, go on.",
  "found.unsure": "The photo's edges leave the floor in doubt, so please mark it.",
  "found.no-room": "The photo has too few straight edges to show the floor, so please mark it.",
  "found.no-floor": "By its edges, the photo shows no floor. If some does show, please mark it.",
  "found.failed":
    "The floor finder could not run. Check the connection and reload, or mark the floor yourself.",
  "found.guessed":
    "This is only a guess. Remove or mend each mark that is off its edge or has the wrong direction.",
  "found.lens-open":
    "The view is too straight on to measure the lens, so a phone's is assumed. If you know the lens, give it under Photo.",
  "found.cropped": "The photo seems to be cropped to one side, and the camera allows for that.",
  "found.prompt": "Drag an end to mend a found edge, or drag along another edge to add it.",
  "found.change": "Change the marks",
  "found.find": "Find the floor for me",
  "found.guess": "Show the best guess",
  "found.clear": "Remove all",
  "found.replaced": "The found edges have replaced your marks.",
  "found.shrunk":
    "At its true size the rig would not fit this photo, so it is shown at {percent} %.",
  "found.light":
    "A rough suggestion from the photo's shading: direction {direction}°, height {elevation}°, shadow {shadow} %.",
  "found.use-light": "Use the suggestion",
  "lens.found": "Field of view {fov}°, measured from the photo's edges. {reason}",
  "lens.found-near":
    "Field of view {fov}°, read from the photo's EXIF data ({source}) and refined by its edges.",
  "lens.found-far":
    "Field of view {fov}°, measured from the photo's edges. Its EXIF data says {stated}°, which does not fit them.",
  "fit.from-below":
    "This camera looks up, and no floor shows. The rig stands level with the project's origin, seen from below.",
};

export const ja = {
  "found.sure":
    "写真の中の直線から床の向きが求まりました。格子が床に沿って見えれば、次へ進んでください。",
  "found.unsure": "写真の中の直線だけでは床の向きに確信が持てません。床を指定してください。",
  "found.no-room": "写真の中に直線が少なく、床の向きがわかりません。床を指定してください。",
  "found.no-floor":
    "直線から判断すると、この写真には床が写っていません。写っている場合は床を指定してください。",
  "found.failed":
    "床の自動検出を実行できませんでした。接続を確かめて再読み込みするか、床を指定してください。",
  "found.guessed": "これは推測です。縁からずれている線や向きの違う線は、直すか削除してください。",
  "found.lens-open":
    "ほぼ正面から撮られていて画角を測れないため、スマートフォンの画角を仮定しました。レンズがわかる場合は「写真」で指定してください。",
  "found.cropped": "写真は片側が切り取られているようです。カメラはそれを考慮しています。",
  "found.prompt": "見つけた線は、端をドラッグして直せます。別の縁をなぞって足すこともできます。",
  "found.change": "印を変更する",
  "found.find": "床を自動で探す",
  "found.guess": "推測した結果を見る",
  "found.clear": "すべて削除",
  "found.replaced": "引いた線を、自動で見つけた線に置き換えました。",
  "found.shrunk": "実寸では装置が写真に収まらないため、{percent} % の大きさにしました。",
  "found.light":
    "写真の陰影からのおおよその提案：方向 {direction}°、高さ {elevation}°、影の濃さ {shadow} %。",
  "found.use-light": "提案を使う",
  "lens.found": "画角は {fov}°。写真の中の直線から求めました。{reason}",
  "lens.found-near":
    "画角は {fov}°。写真の EXIF 情報（{source}）を、写真の中の直線で補正しました。",
  "lens.found-far":
    "画角は {fov}°。写真の中の直線から求めました。EXIF 情報の {stated}° は直線と合いません。",
  "fit.from-below":
    "このカメラは上を向いていて、床が写っていません。装置はプロジェクトの原点の高さに立ち、下から見上げた姿になります。",
};
