// The two lines that embed what the stage shows. They name the files as the studio's zip has them.
import { html, nothing } from "lit-html";
import { copyText } from "../common/clipboard.js";
import { SCRIPT_FOLDER, SITE_NAME } from "../studio/model/names.js";
import { translate } from "./messages.js";
import { ROOM, stageAttributes } from "./stage-attributes.js";
import { EXHIBITS, page } from "./state.js";

const FOLDER = `${SITE_NAME}/${SCRIPT_FOLDER}`;

function twoLines() {
  const { photo, chosenGoal } = page.state;
  const file = photo ? `${SITE_NAME}/${photo.name}` : `${FOLDER}${ROOM.file}`;
  const goal = chosenGoal?.includes("down") ? chosenGoal.join(" ") : undefined;
  const attributes = Object.entries({ ...stageAttributes(page.state, EXHIBITS[0]), goal }).map(
    ([name, value]) => (value === undefined ? "" : value ? ` ${name}="${value}"` : ` ${name}`),
  );
  const { width, height } = photo ?? ROOM;
  const alt = translate(photo ? "embed.alt" : "photoAlt");
  const child = `<img src="${file}" width="${width}" height="${height}" alt="${alt}">`;
  return [
    `<link rel="stylesheet" href="${FOLDER}furiko.css"><script type="module" src="${FOLDER}furiko.js"></script>`,
    `<furiko-scene photo="${file}"${attributes.join("")}>${child}</furiko-scene>`,
  ];
}

/**
 * The upright copy that the stage shows: browsers differ in how they turn the original.
 * @param {import("./state.js").Photo} photo
 */
const photoLink = ({ url, name }) =>
  html`<a class="button" href=${url} download=${name}>${translate("embed.savePhoto")}</a>`;

export function snippet() {
  const { photo, copy } = page.state;
  const lines = twoLines();
  const text = lines.join("\n");
  const copyLines = async () => page.update({ copy: { text, isDone: await copyText(text) } });
  const result = copy?.text === text ? translate(copy.isDone ? "copied" : "notCopied") : nothing;
  const spans = lines.map((line) => html`<span>${`${line}\n`}</span>`);
  return html`<section class="split" aria-labelledby="embed-title">
    <div>
      <h2 id="embed-title">${translate("embed.title")}</h2>
      <p class="muted">${translate("embed.text")}</p>
      <p class="muted">
        ${translate("embed.files")} <code>npx furiko copy furiko-site/furiko</code>
      </p>
    </div>
    <div class="snippet">
      <pre><code id="snippet">${spans}</code></pre>
      <div class="row">
        <button @click=${copyLines}>${translate("copy")}</button>
        ${photo && photoLink(photo)}
        <span class="muted" role="status">${result}</span>
      </div>
    </div>
  </section>`;
}
