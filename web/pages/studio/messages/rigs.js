// The choice of rig, models, motors and the trial.

export const en = {
  "rig.own": "Your own rig",
  "rig.own-named": "Your own rig: {name}",
  "model.choose": "Open your own model",
  "model.folder": "Open its folder",
  "model.hint":
    "URDF, xacro, SDF or MJCF with its meshes, as files, a folder or a zip. Dropping works too.",
  "model.start": "Have a URDF, xacro, SDF or MJCF model of your own rig? Drop that too.",
  "model.kept": "Your rig file is kept: if the tag is for another rig, drop its zip.",
  "model.awaited": "The tag names a rig file. Drop or choose it; until then another rig stands in.",
  "model.choose-awaited": "Choose the rig file",
  cancel: "Cancel",

  sizes: "Lengths and masses",
  "sizes.hint": "No CAD? Choose the nearest rig above, and type your own numbers.",
  "sizes.reset": "Back to the catalogue's rig",
  "size.rod.length": "Rod {number}, length",
  "size.rod.mass": "Rod {number}, mass",
  "size.cart.travel": "Cart's travel",
  "size.cart.mass": "Cart's mass",
  "size.trolley.travel": "Trolley's travel",
  "size.trolley.mass": "Trolley's mass",
  "size.load.length": "Rope's length",
  "size.load.mass": "Load's mass",
  "size.arm.length": "Arm's length",
  "size.arm.mass": "Arm's mass",
  "size.wheel.radius": "Disc's radius",
  "size.wheel.mass": "Disc's mass",
  "size.armRadius": "Arm's radius",
  "size.centreHeight": "Centre above axle",
  "size.bodyMass": "Body's mass",
  "size.wheelRadius": "Wheels' radius",
  "size.track": "Between the wheels",
  "area.prompt":
    "Drag a box over the free floor where it may drive. Then move its corners, or all of it by the ring in the middle.",
  "area.outside": "It could drive out of the photo. Mark a smaller area, or shrink the rig.",
  "area.corner": "Corner {number} of the area",
  arguments: "The model's arguments",
  "arguments.hint": "The xacro is read again when you change one.",
  goal: "Where it balances",
  "goal.rod": "Rod {number}",
  "goal.up": "Up",
  "goal.down": "Down",

  motor: "Motor",
  "motor.of": "Motor: {limit}",
  "motor.lacks.joint":
    "The model names no motor. Which joint has it? Without one, the rig only swings.",
  "motor.lacks.strength": "Say how strong the motor is.",
  "motor.joint": "The joint with the motor",
  "motor.none": "None",
  "motor.hinge": "{name} (turns)",
  "motor.slide": "{name} (slides)",
  "motor.by": "The type of motor",
  "motor.by.limit": "Torque or force",
  "motor.by.dc": "DC motor",
  "motor.by.stepper": "Stepper or servo",
  "motor.limit": "Largest torque at the joint",
  "motor.force": "Largest force",
  "motor.volts": "Supply",
  "motor.resistance": "Resistance",
  "motor.torqueConstant": "Torque constant",
  "motor.gear": "Gear ratio",
  "motor.pulleyRadius": "Pulley's radius",
  "motor.acceleration": "Top acceleration",
  "motor.maxSpeed": "Top speed",
  "motor.dc-hint":
    "The controller sets its voltage. Fill in all of these from the data sheet; mNm/A is understood.",
  "motor.stepper-hint":
    "The controller sets the joint's acceleration, whatever the load. The top speed is optional.",
  "motor.effort-hint": "That is the joint's effort in the model. Check it: many are placeholders.",
  "motor.add": "Add another motor",
  "motor.half": "The motor lacks some of its numbers, so the rig does not have it yet.",

  trial: "Trial run",
  "trial.running.swing": "Trying a swing-up…",
  "trial.sizing": "The motor has no strength yet. Looking for one that is enough…",
  "trial.stands.swing":
    "It stands. In a trial it swung up in {seconds} s, and got up again after a knock.",
  "trial.falls.swing":
    "It does not stand: in a trial it was not up within {seconds} s, from rest or after a knock.",
  "trial.running.journey": "Trying a move to another spot…",
  "trial.stands.journey":
    "It settles. In a trial it came to rest at another spot in {seconds} s, and again after a push.",
  "trial.falls.journey":
    "It does not settle: in a trial it was not at rest on its spot within {seconds} s, after a move or a push.",
  "trial.passes.swing": "stands",
  "trial.passes.journey": "settles",
  "trial.seeking": "Looking for what would help…",
  "remedy.motor": "It {passes} with a motor of {limit}, the weakest that did in the trials.",
  "remedy.brisk":
    "It {passes} with a motor of {limit}, the weakest that did so within {seconds} s.",
  "remedy.speed": "It {passes} if the motor has no top speed, so it needs a faster one.",
  "remedy.joint": "It {passes} with the motor on “{joint}” instead, at {limit}.",
  "remedy.rail":
    "A stronger motor alone does not help. It {passes} if “{joint}” can travel {travel} m.",
  "remedy.stops":
    "A stronger motor alone does not help. It {passes} if “{joint}” has no end stops.",
  "remedy.and-motor": "That also takes a motor of {limit}.",
  "remedy.friction": "It {passes} without the friction in its joints, so check those numbers.",
  "remedy.spring":
    "It {passes} without the springs in its joints, so check their stiffness and rest.",
  "remedy.none.swing":
    "No change that was tried got it up. Check the masses and the joints' axes, make the links differ more in length, or choose an easier goal.",
  "remedy.none.journey": "No change that was tried helped. Check the masses and the joints' axes.",
  "remedy.use": "Use that",

  "notes.summary": "Notes on the import ({count})",
  "notes.missing-meshes": "Some shapes are missing. Drop their files here to add them.",
  "notes.not-drawn":
    "Some shapes cannot be drawn. Export them again as STL, OBJ or glTF, in metres.",
  "notes.units": "Some numbers do not seem to be in metres and kilograms. Check the rig's size.",
  "notes.up-axis": "The model does not seem to have z up. Check that the rig stands as yours does.",
  "notes.placeholders": "Some inertias look like placeholders, so it may swing unlike yours.",
  "notes.degrees": "Some angles look like degrees, where the file needs radians. Check them.",
  "notes.masses": "Some masses or inertias are absent or impossible, so it may swing unlike yours.",
  "notes.motors": "How the model's motors were read.",
  "notes.limits": "Check how far the joints move: some end stops may differ from the model's.",
  "notes.files": "Some files were not where the model says, and were found nearby.",
  "notes.scenery": "The model's floor and walls are left out: your photo has its own.",
  "notes.drawing": "Some parts are drawn more simply. That does not change the motion.",
  "notes.left-out": "Some effects are not simulated.",
  "notes.reading": "Other remarks on the model.",

  "error.cancelled": "Cancelled. Nothing was changed.",
  "error.no-model":
    "These files hold no model with joints. Shapes alone are not enough: export a URDF, SDF or MJCF from your CAD program and drop it with its meshes, or choose the nearest rig and type its lengths.",
  "error.model": "This model cannot be used. {cause}",
  "error.model.free-joint": "The rig must be fixed to the ground. {cause}",
  "error.model.compound-joint": "Each joint must turn or slide along one axis. {cause}",
  "error.model.closed-loop": "The links must not form a loop. {cause}",
  "error.model.xacro": "This xacro cannot be expanded. {cause}",
  "error.model.missing-file":
    "The model needs “{name}”, which is not among these files. Drop the whole folder or zip of its package, with any package that it uses.",
  "error.model.joint-count": "A rig has one to eight joints that move. {cause}",
  "error.model-too-many-files":
    "That is more than {limit} files. Drop only the folder that holds the model and its meshes.",
  "error.model-too-large":
    "{name} is larger than the limit of {limit} MB. Export coarser meshes, or drop only the model's own files.",
  "error.zip-unreadable":
    "The zip is damaged, has a password, or is packed in an unusual way. Unpack it, and drop the folder.",
  "error.rig-file": "This rig file cannot be used. {cause}",
  "error.zip-without-rig": "The zip needs the rig file. Drop it here, or choose another rig.",
};

export const ja = {
  "rig.own": "読み込んだ装置",
  "rig.own-named": "読み込んだ装置: {name}",
  "model.choose": "自分のモデルを開く",
  "model.folder": "フォルダーを開く",
  "model.hint":
    "URDF・xacro・SDF・MJCF をメッシュと一緒に。ファイル・フォルダー・zip のドロップもできます。",
  "model.start": "装置の URDF・xacro・SDF・MJCF があれば、それもドロップしてください。",
  "model.kept": "装置ファイルは残っています。別の装置のタグなら、その zip をドロップしてください。",
  "model.awaited":
    "タグは装置ファイルを使っています。ドロップするか選んでください。それまでは別の装置を表示します。",
  "model.choose-awaited": "装置ファイルを選ぶ",
  cancel: "キャンセル",

  sizes: "長さと質量",
  "sizes.hint": "CAD がなければ、上で近い装置を選び、実物の数値を入力します。",
  "sizes.reset": "標準の装置に戻す",
  "size.rod.length": "棒 {number} の長さ",
  "size.rod.mass": "棒 {number} の質量",
  "size.cart.travel": "台車の可動距離",
  "size.cart.mass": "台車の質量",
  "size.trolley.travel": "トロリーの可動距離",
  "size.trolley.mass": "トロリーの質量",
  "size.load.length": "ロープの長さ",
  "size.load.mass": "吊り荷の質量",
  "size.arm.length": "アームの長さ",
  "size.arm.mass": "アームの質量",
  "size.wheel.radius": "円板の半径",
  "size.wheel.mass": "円板の質量",
  "size.armRadius": "アームの半径",
  "size.centreHeight": "車軸から重心まで",
  "size.bodyMass": "車体の質量",
  "size.wheelRadius": "車輪の半径",
  "size.track": "車輪の間隔",
  "area.prompt":
    "空いている床をドラッグで囲み、走ってよい範囲を決めます。角は 1 つずつ、中央の丸で全体を動かせます。",
  "area.outside": "写真の外まで走ることがあります。範囲を狭めるか、装置を小さくしてください。",
  "area.corner": "範囲の角 {number}",
  arguments: "モデルの引数",
  "arguments.hint": "値を変えると、xacro を読み込み直します。",
  goal: "目標の姿勢",
  "goal.rod": "棒 {number}",
  "goal.up": "上向き",
  "goal.down": "下向き",

  motor: "モーター",
  "motor.of": "モーター: {limit}",
  "motor.lacks.joint":
    "モデルにモーターの指定がありません。どの関節にありますか。なければ装置は揺れるだけです。",
  "motor.lacks.strength": "モーターの強さを入力してください。",
  "motor.joint": "モーターのある関節",
  "motor.none": "なし",
  "motor.hinge": "{name}（回転）",
  "motor.slide": "{name}（直動）",
  "motor.by": "モーターの種類",
  "motor.by.limit": "トルク・力",
  "motor.by.dc": "DC モーター",
  "motor.by.stepper": "ステッピング・サーボ",
  "motor.limit": "関節での最大トルク",
  "motor.force": "最大の力",
  "motor.volts": "電源電圧",
  "motor.resistance": "端子間抵抗",
  "motor.torqueConstant": "トルク定数",
  "motor.gear": "減速比",
  "motor.pulleyRadius": "プーリーの半径",
  "motor.acceleration": "最大加速度",
  "motor.maxSpeed": "最高速度",
  "motor.dc-hint":
    "制御器は電圧を指令します。データシートを見てすべて入力してください。mNm/A も使えます。",
  "motor.stepper-hint": "制御器は、負荷によらず関節の加速度を指令します。最高速度は省略できます。",
  "motor.effort-hint": "モデルの関節の effort の値です。仮の値のことも多いので、確かめてください。",
  "motor.add": "モーターを追加",
  "motor.half": "モーターの数値がそろっていないため、まだ装置に反映されていません。",

  trial: "試行",
  "trial.running.swing": "振り上げを試しています…",
  "trial.sizing": "モーターの強さが未入力です。必要な強さを探しています…",
  "trial.stands.swing": "倒立します。試行では {seconds} 秒で振り上がり、倒しても起き上がりました。",
  "trial.falls.swing":
    "倒立しません。試行では、静止状態から、または倒した後に、{seconds} 秒以内に立ちませんでした。",
  "trial.running.journey": "別の位置への移動を試しています…",
  "trial.stands.journey":
    "静止します。試行では {seconds} 秒で別の位置に止まり、押しても元の位置に戻りました。",
  "trial.falls.journey":
    "静止しません。試行では、移動の後、または押した後に、{seconds} 秒以内に目標位置で止まりませんでした。",
  "trial.passes.swing": "立ちます",
  "trial.passes.journey": "静止します",
  "trial.seeking": "どうすればよいかを調べています…",
  "remedy.motor": "{limit} のモーターなら{passes}（試した中で最も弱いもの）。",
  "remedy.brisk": "{limit} のモーターなら{passes}（{seconds} 秒以内にできた中で最も弱いもの）。",
  "remedy.speed": "最高速度の制限がなければ{passes}。もっと速いモーターが必要です。",
  "remedy.joint": "モーターを「{joint}」に付け替え、{limit} にすると{passes}。",
  "remedy.rail":
    "モーターを強くするだけでは足りません。「{joint}」が {travel} m 動ければ{passes}。",
  "remedy.stops":
    "モーターを強くするだけでは足りません。「{joint}」の可動範囲の制限をなくせば{passes}。",
  "remedy.and-motor": "その場合も {limit} のモーターが必要です。",
  "remedy.friction": "関節の摩擦がなければ{passes}。摩擦の値を確かめてください。",
  "remedy.spring": "関節のばねがなければ{passes}。ばね定数と自然位置を確かめてください。",
  "remedy.none.swing":
    "試したどの変更でも立ちませんでした。質量と関節の軸を確かめるか、リンクの長さの差を大きくするか、易しい目標を選んでください。",
  "remedy.none.journey": "試したどの変更でも静止しませんでした。質量と関節の軸を確かめてください。",
  "remedy.use": "これを使う",

  "notes.summary": "読み込み時の注意（{count}）",
  "notes.missing-meshes": "形状のファイルが足りません。ここにドロップすると追加されます。",
  "notes.not-drawn":
    "表示できない形状があります。メートル単位の STL・OBJ・glTF で書き出し直してください。",
  "notes.units":
    "メートルやキログラム単位ではないと思われる値があります。装置の大きさを確かめてください。",
  "notes.up-axis":
    "モデルの上向きが z 軸ではないようです。装置の向きが実物と同じか確かめてください。",
  "notes.placeholders": "仮の値と思われる慣性があります。実物と揺れ方が違うかもしれません。",
  "notes.degrees": "ラジアンで書くべき角度に、度と思われる値があります。確かめてください。",
  "notes.masses":
    "質量や慣性に、欠けた値やありえない値があります。実物と揺れ方が違うかもしれません。",
  "notes.motors": "モデルのモーターの読み取り方です。",
  "notes.limits": "可動範囲がモデルと違う関節があるかもしれません。動く範囲を確かめてください。",
  "notes.files": "モデルに書かれた場所にないファイルを、近くで見つけました。",
  "notes.scenery": "モデルの床と壁は省きました。写真のものを使います。",
  "notes.drawing": "一部の部品を簡単な形で描きます。動きは変わりません。",
  "notes.left-out": "シミュレーションに含めない効果があります。",
  "notes.reading": "モデルについての、その他の注記です。",

  "error.cancelled": "キャンセルしました。作業内容はそのままです。",
  "error.no-model":
    "関節のあるモデルが見つかりません。形状だけでは使えません。CAD から URDF・SDF・MJCF を書き出してメッシュと一緒にドロップするか、近い装置を選んで長さを入力してください。",
  "error.model": "このモデルは使えません。{cause}",
  "error.model.free-joint": "自由関節は使えません。装置を地面に固定してください。{cause}",
  "error.model.compound-joint": "関節は 1 軸の回転か直動に分けて書いてください。{cause}",
  "error.model.closed-loop":
    "閉ループのある機構は使えません。ループを 1 か所切ってください。{cause}",
  "error.model.xacro": "この xacro は展開できません。{cause}",
  "error.model.missing-file":
    "モデルに必要な「{name}」が見つかりません。パッケージのフォルダーか zip を、参照先のパッケージと一緒にドロップしてください。",
  "error.model.joint-count": "動く関節の数は 1 から 8 までです。{cause}",
  "error.model-too-many-files":
    "ファイルが上限の {limit} 個を超えています。モデルとメッシュのフォルダーだけをドロップしてください。",
  "error.model-too-large":
    "{name} が上限の {limit} MB を超えています。メッシュを粗く書き出すか、モデルのファイルだけをドロップしてください。",
  "error.zip-unreadable":
    "zip が壊れているか、パスワード付きか、特殊な圧縮方式です。展開してフォルダーをドロップしてください。",
  "error.rig-file": "この装置ファイルは使えません。{cause}",
  "error.zip-without-rig":
    "zip には装置ファイルが必要です。ドロップするか、別の装置を選んでください。",
};
