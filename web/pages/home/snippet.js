// The two lines that embed what the stage shows.
import { copyText } from "../common/clipboard.js";
import { onLanguageChange } from "../common/i18n.js";
import { find } from "./dom.js";
import { translate } from "./messages.js";

const COPIED = ["rig", "parameters", "fov", "camera-position", "camera-target", "light", "overlay"];

/** @param {HTMLElement} stage */
function linesFor(stage) {
  const { ownPhoto } = stage.dataset;
  const photo = ownPhoto ? encodeURIComponent(ownPhoto) : "furiko/assets/lab.webp";
  const attributes = COPIED.flatMap((name) => {
    const value = stage.getAttribute(name);
    return value === null ? [] : value ? ` ${name}="${value}"` : ` ${name}`;
  });
  const image = find("img", stage);
  const size = `width="${image.getAttribute("width")}" height="${image.getAttribute("height")}"`;
  const child = `<img src="${photo}" ${size} alt="${translate("embed.alt")}" style="max-width: 100%; height: auto">`;
  return [
    '<script type="module" src="furiko/furiko.js"></script>',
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
  }
  update();
  new MutationObserver(update).observe(stage, { attributes: true });
  onLanguageChange(update);

  find("#copy").addEventListener("click", async () => {
    const copied = await copyText(linesFor(stage).join("\n"));
    result.textContent = translate(copied ? "copied" : "notCopied");
  });
}
