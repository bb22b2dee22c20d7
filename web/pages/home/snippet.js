// The two lines that embed what the stage shows. They name the files as the studio's zip has them.
import { copyText } from "../common/clipboard.js";
import { onLanguageChange } from "../common/i18n.js";
import { SCRIPT_FOLDER, SITE_NAME, photoName } from "../studio/model/names.js";
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

const COPIED = [
  "rig",
  "parameters",
  "area",
  "fov",
  "camera-position",
  "camera-target",
  "camera-roll",
  "rig-rotation",
  "light",
  "overlay",
];
const FOLDER = `${SITE_NAME}/${SCRIPT_FOLDER}`;

/** @param {HTMLElement} stage */
function linesFor(stage) {
  const { ownPhoto, goal } = stage.dataset;
  const photo =
    ownPhoto === undefined ? `${FOLDER}assets/lab.webp` : `${SITE_NAME}/${photoName(ownPhoto)}`;
  const alt = translate(ownPhoto === undefined ? "photoAlt" : "embed.alt");
  const attributes = COPIED.flatMap((name) => {
    const value = stage.getAttribute(name);
    return value === null ? [] : value ? ` ${name}="${value}"` : ` ${name}`;
  });
  if (goal) attributes.push(` goal="${goal}"`);
  const image = find("img", stage);
  const size = `width="${image.getAttribute("width")}" height="${image.getAttribute("height")}"`;
  const child = `<img src="${photo}" ${size} alt="${alt}">`;
  return [
    `<link rel="stylesheet" href="${FOLDER}furiko.css"><script type="module" src="${FOLDER}furiko.js"></script>`,
    `<furiko-scene photo="${photo}"${attributes.join("")}>${child}</furiko-scene>`,
  ];
}

/** @param {HTMLElement} stage */
export function showSnippet(stage) {
  const result = find("#copy-result");
  function update() {
    const spans = linesFor(stage).map((line) =>
      Object.assign(document.createElement("span"), { textContent: `${line}\n` }),
    );
    find("#snippet").replaceChildren(...spans);
    result.textContent = "";
    // The upright copy that the stage shows: browsers differ in how they turn the original.
    const { ownPhoto } = stage.dataset;
    setAttributes(find("#save-photo"), {
      href: stage.getAttribute("photo"),
      download: photoName(ownPhoto ?? ""),
      hidden: ownPhoto === undefined ? "" : null,
    });
  }
  update();
  new MutationObserver(update).observe(stage, { attributes: true });
  onLanguageChange(update);

  find("#copy").addEventListener("click", async () => {
    const copied = await copyText(linesFor(stage).join("\n"));
    result.textContent = translate(copied ? "copied" : "notCopied");
  });
}
