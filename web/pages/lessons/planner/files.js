// What comes and goes: code, challenges and rigs come in as files, and go out as files and links.
import { LARGEST_FILE, readFile } from "furiko/challenge";
import { decodeText } from "furiko/text";
import { html } from "lit-html";
import { download } from "../../common/download.js";
import { fileButton } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { copyLink, setAddress } from "../address.js";
import { complain, say, unlessRefused } from "../state.js";
import { FILE, linkOf, settingsOfFile } from "./settings.js";
import { translate } from "./words.js";

/** @import { Session } from "./session.js" */

const MODEL_NAME = /\.(urdf|xacro|sdf|mjcf|world)$/i;
const MODEL_TEXT = /^\s*<[^]*?(?<=<)(robot|mujoco|sdf)[\s>]/;

/** @type {(file: File, length: number) => Promise<Uint8Array>} */
const startOf = async (file, length) => new Uint8Array(await file.slice(0, length).arrayBuffer());

/** @param {File} file */
const isModel = async (file) =>
  MODEL_NAME.test(file.name) || MODEL_TEXT.test(decodeText(await startOf(file, 8192)));

/**
 * A challenge or a rig is opened first, and then code for it.
 * @type {(session: Session, files: File[]) => Promise<void>}
 */
async function openFiles(session, files) {
  let name = "";
  try {
    for (const file of files) {
      name = shortened(file.name);
      if (await isModel(file)) return complain(() => translate("isModel", { name }));
    }
    const contents = [];
    for (const file of files) {
      name = shortened(file.name);
      contents.push({ name, ...readFile(await startOf(file, LARGEST_FILE + 1)) });
    }
    const codes = contents.flatMap(({ code }) => code ?? []);
    const [setting, another] = contents.filter(({ code }) => code === undefined);
    if (another || codes.length > 1) return complain(() => translate("tooManyFiles"));
    say();
    if (setting) {
      ({ name } = setting);
      const settings = settingsOfFile(setting.json);
      await session.load({
        settings,
        assigned: settings.challenge === FILE ? settings : undefined,
      });
    }
    if (codes.length > 0 && !session.player?.signal.aborted) session.take(codes[0]);
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    complain(() => translate("badFile", { name, reason }));
  }
}

/** @type {(session: Session, signal: AbortSignal) => void} */
export function acceptDrops(session, signal) {
  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // Or the editor would insert the file's text too.
    if (event.type === "drop") openFiles(session, [...event.dataTransfer.files]);
  }
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, drag, { capture: true, signal });
  }
}

/**
 * @param {Session} session
 * @param {string | undefined} code
 * @param {string} key Of the message that tells what the link holds.
 */
export async function shareLink(session, code, key) {
  const hash = linkOf({ ...session.state.setup.settings, code });
  if (!hash) complain(() => translate("tooLarge"));
  else if (!(await copyLink(hash, () => translate(key))))
    setAddress(hash, { state: session.memory });
}

/** @type {(text: string, name: string) => void} */
const save = (text, name) => download(new Blob([text], { type: "application/octet-stream" }), name);

/** @param {Session} session */
export function fileButtons(session) {
  const saveCode = unlessRefused(() => save(session.state.code, "control.js"));
  const saveChallenge = () =>
    save(`${JSON.stringify(session.state.setup.course.challenge, null, 2)}\n`, "challenge.json");
  const onFiles = (/** @type {File[]} */ files) => openFiles(session, files);
  return html`${fileButton({ label: translate("open"), multiple: true, onFiles })}
    <button @click=${saveCode}>${translate("saveCode")}</button>
    <button @click=${saveChallenge}>${translate("saveChallenge")}</button>
    <button @click=${() => shareLink(session, undefined, "handedOut")}>
      ${translate("handOut")}
    </button>`;
}
