// By the code of an InputError. Each gives the cause and the way out.

export const en = {
  "error.not-a-picture": "This is not a picture. Choose a JPEG, PNG, WebP or AVIF file.",
  "error.empty": "The file is empty. Copy or download it again.",
  "error.unreadable":
    "The file could not be read. If it is a folder, or is only in the cloud, choose a photo on this device.",
  "error.cut-off": "The file is cut off before its end. Copy or download it again.",
  "error.damaged":
    "This {format} file is damaged, and the browser cannot show it. Export it again, or choose another.",
  "error.heic":
    "This browser cannot decode HEIC photos. Export it as a JPEG, or open the studio in Safari. On an iPhone, Settings > Camera > Formats > Most Compatible takes JPEGs.",
  "error.unsupported": "This browser cannot decode this {format} file. Export it as a JPEG.",
  "error.too-many-bytes":
    "The file has {size} MB, and the limit is {limit} MB. Export a smaller JPEG.",
  "error.too-many-pixels":
    "The picture has {width} × {height} pixels, and the limit is {limit} megapixels. Scale it down first.",
  "error.too-small":
    "At {width} × {height} pixels the picture is too small: each side needs {limit}. Choose the original photo.",
  "error.too-many-files": "That is too many files at once. Drop one photo.",
  "error.no-memory":
    "The browser ran out of memory for this picture. Close other tabs, or scale it down first.",
  "error.other-shape":
    "The camera belongs to a photo of {wanted}, and this photo has another shape ({actual}). Open the photo that it was made from, or choose Start over under Photo.",
  "error.other-photo":
    "This does not look like {name}, the photo that the camera belongs to. Open that one, or choose Start over under Photo.",

  "error.not-fspy":
    "This is neither an fSpy project nor a camera exported from fSpy. Drop the .fspy file itself.",
  "error.fspy-uncalibrated":
    "This fSpy project has no calibrated camera. In fSpy, move the lines until a camera shows, then save again. Or drop the photo itself and mark it here.",
  "error.fspy-newer":
    "This fSpy project has format version {version}, which is newer than the studio reads. In fSpy, export the camera as JSON, and drop that with the photo.",
  "error.fspy-cut-off": "This fSpy file is cut off before its end. Copy it or save it again.",
  "error.fspy-damaged":
    "This fSpy file is damaged: its {field} is missing or not valid. Save it again from fSpy.",

  "error.no-tag":
    "That holds no photo and no Furiko tag. Copy the whole tag, from <furiko-scene to </furiko-scene>, or the whole iframe.",
  "error.tag-newer":
    "This tag has version {version}, which is newer than this studio reads. Use the studio that made it, or update Furiko.",
  "error.tag-attribute":
    'The tag\'s {name} is "{value}", which the studio cannot use. Correct it and paste again.',
  "error.zip-newer":
    "This zip has version {version}, which is newer than this studio reads. Use the studio that made it, or update Furiko.",
  "error.zip-without-photo": "The zip needs the photo. Drop or choose it first.",
  "error.zip-without-logo": "The zip needs the logo. Under Rig, choose its file or remove it.",
  "error.no-scripts":
    "The studio's own files could not be fetched. Check the connection and reload the page; your work is kept.",

  "error.draft-newer":
    "The work saved in this browser has version {version}, which is newer than this studio reads. It is left as it is, and what you do here is not saved: keep your tag or zip.",
  "error.draft-damaged":
    "The work saved in this browser is damaged. Paste your tag or drop your zip to carry on, or start with a photo.",
  "error.not-saved":
    "This browser does not let the studio save, so a reload would lose your work. Keep your tag or zip.",

  "error.scene": "The rig cannot run like this: {cause}",
  "error.unexpected": "That did not work, and nothing was changed: {cause}",
};

export const ja = {
  "error.not-a-picture":
    "画像ファイルではありません。JPEG・PNG・WebP・AVIF のファイルを選んでください。",
  "error.empty": "ファイルが空です。コピーまたはダウンロードし直してください。",
  "error.unreadable":
    "ファイルを読めません。フォルダーやクラウド上だけのファイルではなく、端末内の写真を選んでください。",
  "error.cut-off": "ファイルが途中で切れています。コピーまたはダウンロードし直してください。",
  "error.damaged":
    "この {format} ファイルは壊れていて表示できません。書き出し直すか、別のファイルを選んでください。",
  "error.heic":
    "このブラウザは HEIC 形式を表示できません。JPEG で書き出すか、Safari でスタジオを開いてください。iPhone では「設定 > カメラ > フォーマット > 互換性優先」で JPEG になります。",
  "error.unsupported":
    "このブラウザはこの {format} ファイルを表示できません。JPEG で書き出してください。",
  "error.too-many-bytes":
    "ファイルが {size} MB あり、上限の {limit} MB を超えています。小さい JPEG で書き出してください。",
  "error.too-many-pixels":
    "画像が {width} × {height} 画素あり、上限の {limit} メガピクセルを超えています。縮小してから使ってください。",
  "error.too-small":
    "画像が {width} × {height} 画素と小さすぎます（各辺 {limit} 画素以上が必要です）。元の写真を選んでください。",
  "error.too-many-files": "ファイルが多すぎます。写真を1枚だけドロップしてください。",
  "error.no-memory": "メモリが足りません。ほかのタブを閉じるか、画像を縮小してください。",
  "error.other-shape":
    "このカメラは {wanted} の写真用で、写真（{actual}）と縦横比が違います。元の写真を開くか、「写真」で「最初からやり直す」を選んでください。",
  "error.other-photo":
    "このカメラ用の写真（{name}）とは別の写真のようです。元の写真を開くか、「写真」で「最初からやり直す」を選んでください。",

  "error.not-fspy":
    "fSpy のプロジェクトでも、書き出したカメラでもありません。.fspy ファイルをドロップしてください。",
  "error.fspy-uncalibrated":
    "この fSpy プロジェクトはカメラが求まっていません。fSpy で線を合わせてから保存し直すか、写真をドロップしてここで指定してください。",
  "error.fspy-newer":
    "この fSpy プロジェクトは新しい形式（バージョン {version}）のため読めません。fSpy でカメラを JSON に書き出し、写真と一緒にドロップしてください。",
  "error.fspy-cut-off": "fSpy のファイルが途中で切れています。コピーまたは保存し直してください。",
  "error.fspy-damaged":
    "fSpy のファイルが壊れています（{field} がないか、正しくありません）。fSpy で保存し直してください。",

  "error.no-tag":
    "写真も Furiko のタグも見つかりません。<furiko-scene から </furiko-scene> まで、または iframe 全体をコピーしてください。",
  "error.tag-newer":
    "このタグは新しい形式（バージョン {version}）のため読めません。作成したスタジオを使うか、Furiko を更新してください。",
  "error.tag-attribute":
    'タグの {name}（"{value}"）は使えない値です。直してから貼り付けてください。',
  "error.zip-newer":
    "この zip は新しい形式（バージョン {version}）のため読めません。作成したスタジオを使うか、Furiko を更新してください。",
  "error.zip-without-photo": "zip には写真が必要です。先に写真をドロップするか選んでください。",
  "error.zip-without-logo":
    "zip にはロゴが必要です。「装置」でロゴのファイルを選ぶか、ロゴを外してください。",
  "error.no-scripts":
    "スタジオのファイルを取得できませんでした。接続を確かめて、ページを再読み込みしてください。作業は残ります。",

  "error.draft-newer":
    "このブラウザに保存された作業は新しい形式（バージョン {version}）のため読めません。そのまま残し、ここでの作業は保存しません。タグか zip を控えてください。",
  "error.draft-damaged":
    "このブラウザに保存された作業が壊れています。タグを貼り付けるか、zip または写真をドロップしてください。",
  "error.not-saved":
    "このブラウザでは作業を保存できないため、再読み込みすると失われます。タグか zip を控えてください。",

  "error.scene": "この設定では装置を動かせません: {cause}",
  "error.unexpected": "処理に失敗しました。作業内容はそのままです: {cause}",
};
