// The fold of the Rig step for things that stand in front of it.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { checkboxField, segmentsField, selectField } from "../../common/fields.js";
import { translate } from "../messages/index.js";
import { lowestOf } from "../model/things.js";
import { canClose, changeThing, chosenThing, closeOutline } from "../stage/things.js";
import { button, fold, hint, optionsFor, warning } from "./parts.js";

/** @import { View } from "./parts.js" */

/** @type {View} */
export function thingsFold(studio) {
  const { store } = studio;
  const { foreground, outline } = store.project;
  const { thingTool } = store.ui;
  const forget = () => store.update({ foreground: null });
  const body = html`
    ${hint("things.lead")}
    ${when(foreground && !foreground.things, () =>
      warning(translate("things.awaited"), button("things.forget", forget)),
    )}
    ${segmentsField({
      name: "thingTool",
      label: translate("things.tool"),
      value: thingTool,
      options: optionsFor("things", ["around", "add", "remove", "rig"]),
      onChange: (thingTool) => store.show({ thingTool }),
    })}
    ${hint(`things.${thingTool}.hint`)}
    ${when(outline.length > 0, () => html`<div class="row">${outlineButtons(studio)}</div>`)}
    ${thingFields(studio)}
  `;
  return fold(store, { name: "things" }, body);
}

/** @type {View} */
export const outlineButtons = (studio) => [
  button("things.close", () => closeOutline(studio), { disabled: !canClose(studio.store) }),
  button("things.drop", () => studio.store.update({ outline: [] })),
];

/** @type {View} */
function thingFields({ store }) {
  const { things, index, thing } = chosenThing(store);
  const { tableHeight } = store.project;
  if (!thing) return nothing;
  return html`
    <div class="row">
      ${selectField({
        name: "thing",
        label: translate("things.which"),
        hideLabel: true,
        value: String(index),
        options: things.map((_, i) => ({
          value: String(i),
          label: translate("things.one", { number: i + 1 }),
        })),
        onChange: (value) => store.show({ thing: Number(value) }),
      })}
      ${button("things.delete", () => changeThing(store, null))}
    </div>
    ${when(thing.foot, () => hint("things.foot.hint"))}
    ${checkboxField({
      name: "isNearest",
      label: translate("things.nearest"),
      value: thing.foot === null,
      onChange: (isNearest) =>
        changeThing(store, { foot: isNearest ? null : lowestOf(thing.outlines) }),
    })}
    ${when(thing.foot && tableHeight > 0, () =>
      checkboxField({
        name: "isOnFloor",
        label: translate("things.on-floor"),
        value: thing.footHeight < 0,
        onChange: (isOnFloor) => changeThing(store, { footHeight: isOnFloor ? -tableHeight : 0 }),
      }),
    )}
  `;
}
