// The lesson's files: code, challenges and rigs come in, and code and challenges go out.
import { LARGEST_FILE, readFile } from "furiko/challenge";
import { download } from "../../common/download.js";
import { bindFiles } from "../../common/form.js";
import { make, shortened } from "../../common/make.js";
import { say } from "../messages.js";
import { button } from "./desk.js";

/** @import { Course } from "furiko/challenge" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {{ course: () => Course, openJson: (json: unknown) => Promise<void> }} lesson
 * @param {AbortSignal} signal
 */
export function connectFiles(desk, { course, openJson }, signal) {
  /** @param {File[]} files A challenge or a rig is opened first, and then code for it. */
  async function open(files) {
    let name = "";
    try {
      const contents = [];
      for (const file of files) {
        ({ name } = file);
        const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
        contents.push({ name, ...readFile(bytes) });
      }
      say();
      const setting = contents.find(({ code }) => code === undefined);
      name = setting?.name ?? "";
      if (setting) await openJson(setting.json);
      const { code } = contents.find((content) => content.code !== undefined) ?? {};
      if (code !== undefined && !signal.aborted) desk.take(code);
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      if (!signal.aborted) say("planner.badFile", { name: shortened(name), reason }, true);
    }
  }

  /** @type {(text: string, name: string) => void} */
  const save = (text, name) =>
    download(new Blob([text], { type: "application/octet-stream" }), name);
  const chooser = make("input", { type: "file", id: "chooser", multiple: true, hidden: true });
  const opener = button("planner.open", "open", () => {});
  bindFiles([opener], chooser, open);
  desk.buttons.append(
    opener,
    button("planner.saveCode", "save-code", () => save(desk.code, "control.js")),
    button("planner.saveChallenge", "save-challenge", () =>
      save(`${JSON.stringify(course().challenge, null, 2)}\n`, "challenge.json"),
    ),
    chooser,
  );

  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // Or the editor would insert the file's text too.
    if (event.type === "drop") open([...event.dataTransfer.files]);
  }
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, drag, { capture: true, signal });
  }
}
