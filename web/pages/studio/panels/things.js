// The fold of the Rig step for things that stand in front of it.
import { bindChoice, bindSwitch } from "../../common/form.js";
import { byId, setText } from "../../common/make.js";
import { translate } from "../messages/index.js";
import { lowestOf } from "../model/things.js";

/**
 * @param {import("../studio.js").Studio} studio
 * @param {import("../stage/thing-editor.js").ThingEditor} editor
 */
export function mountThings({ store }, editor) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("things"));
  const list = /** @type {HTMLSelectElement} */ (byId("thing"));
  const thing = () => editor.things.at(editor.selected);
  fold.addEventListener("toggle", () => editor.choose({ isOpen: fold.open }));

  store.subscribe(() => {
    const { things, tool, line } = editor;
    const { foreground, tableHeight } = store.project;
    list.length = things.length + 1;
    [...list.options].forEach((option, index) => {
      option.value = String(index);
      setText(
        option,
        translate(things[index] ? "things.one" : "things.new", { number: index + 1 }),
      );
    });
    setText(byId("thing-hint"), translate(`things.${tool}.hint`));
    byId("things-awaited").hidden = !foreground || Boolean(foreground.things);
    byId("thing-list").hidden = things.length === 0;
    byId("delete-thing").hidden = byId("thing-depth").hidden = !thing();
    byId("thing-foot-hint").hidden = !thing()?.foot;
    byId("thing-floor-row").hidden = !thing()?.foot || tableHeight === 0;
    byId("thing-line").hidden = tool !== "around" || line.length === 0;
    byId("close-outline").toggleAttribute("disabled", !editor.canClose);
  });
  bindChoice(store, list, {
    get: () => String(editor.selected),
    set: (index) =>
      editor.choose({
        selected: Number(index),
        tool: editor.things[Number(index)] ? editor.tool : "around",
      }),
  });
  bindChoice(store, "thing-tool", {
    get: () => editor.tool,
    set: (tool) => editor.choose({ tool }),
  });
  bindSwitch(store, "thing-nearest", {
    get: () => thing()?.foot === null,
    set: (isNearest) =>
      editor.change({ foot: isNearest ? null : lowestOf(thing()?.outlines ?? []) }),
  });
  bindSwitch(store, "thing-on-floor", {
    get: () => (thing()?.footHeight ?? 0) < 0,
    set: (isOnFloor) => editor.change({ footHeight: isOnFloor ? -store.project.tableHeight : 0 }),
  });
  byId("close-outline").addEventListener("click", () => editor.finish());
  byId("drop-outline").addEventListener("click", () => editor.choose({}));
  byId("delete-thing").addEventListener("click", () => editor.change(null));
  byId("forget-things").addEventListener("click", () => store.update({ foreground: null }));
}
