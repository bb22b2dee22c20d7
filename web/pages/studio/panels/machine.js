// The rig's own numbers: its sizes or its model's arguments, its goal, and the notes on its import.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { checkedField, numberField, selectField } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { translate } from "../messages/index.js";
import { typableSizes, withSize, withoutDesign } from "../model/design.js";
import { LOUD_KINDS, sortNotes } from "../model/import-notes.js";
import { OWN_RIG } from "../model/rigs.js";
import { withArgument } from "../opening/model.js";
import { motorFold } from "./motors.js";
import { button, fold, hint, optionsFor } from "./parts.js";
import { trialBox } from "./trial.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Studio } from "../studio.js" */
/** @typedef {(studio: Studio, rig: Rig) => unknown} RigView */

/** @param {Studio} studio */
export const ownRigTitle = ({ rig, store }) =>
  rig && store.project.rig === OWN_RIG
    ? translate("rig.own-named", { name: shortened(rig.name) })
    : translate("rig.own");

/** @type {import("./parts.js").View} */
export function machine(studio) {
  const { rig } = studio;
  if (!rig) return nothing;
  const parts = [sizesFold, argumentsFold, motorFold, goalFold, trialBox, notesFold];
  return html`<div>${parts.map((part) => part(studio, rig))}</div>`;
}

/** @type {import("./parts.js").View} */
export function firstGuessFolds(studio) {
  const { rig } = studio;
  return html`<div>${rig && [sizesFold, motorFold].map((part) => part(studio, rig))}</div>`;
}

/** @param {string} name Such as "length1", "rod1.length" or "cart.mass". */
function labelOfSize(name) {
  const [number] = /\d/.exec(name) ?? [];
  const [kind] = /length|mass/.exec(name) ?? [];
  return number ? translate(`size.rod.${kind}`, { number }) : translate(`size.${name}`);
}

/** @type {RigView} */
function sizesFold(studio) {
  const { project } = studio.store;
  const fields = typableSizes(project, studio.rigs.baseOf(project)).map((size) =>
    numberField({
      ...size,
      label: labelOfSize(size.name),
      onChange: (value) => studio.attempt((project) => withSize(project, size.name, value, studio)),
    }),
  );
  if (fields.length === 0) return nothing;
  const isTyped =
    project.designs[project.rig] || Object.keys(project.parameters[project.rig] ?? {}).length;
  const reset = () => studio.attempt(async (project) => withoutDesign(project));
  const body = html`${hint("sizes.hint")}
    <div class="fields">${fields}</div>
    ${when(isTyped, () => button("sizes.reset", reset))}`;
  return fold(studio.store, { name: "sizes" }, body);
}

/** A xacro's. @type {RigView} */
function argumentsFold(studio) {
  const { rig, source } = studio.store.project;
  const fields = Object.entries(source?.argsInForce ?? {}).map(([name, value]) =>
    checkedField({
      name: `argument-${name}`,
      label: shortened(name),
      value,
      check: () => undefined,
      onChange: (text) => studio.attempt((project) => withArgument(project, name, text, studio)),
    }),
  );
  if (rig !== OWN_RIG || fields.length === 0) return nothing;
  const body = html`${hint("arguments.hint")}
    <div class="fields">${fields}</div>`;
  return fold(studio.store, { name: "arguments" }, body);
}

/** @type {RigView} */
function goalFold({ store }, { links, motors, file }) {
  const { rig, goal: stated } = store.project;
  // With one link, the only other goal is to hang still.
  if (motors.length === 0 || (links.length < 2 && !stated)) return nothing;
  const usual = file?.goal ?? links.map(() => "up");
  const goal = stated ?? usual;
  const fields = links.map((link, i) =>
    selectField({
      name: `goal${i + 1}`,
      label: rig === OWN_RIG ? shortened(link) : translate("goal.rod", { number: i + 1 }),
      value: goal[i],
      options: optionsFor("goal", ["up", "down"]),
      onChange(way) {
        const next = goal.with(i, way);
        store.update({ goal: `${next}` === `${usual}` ? null : next });
      },
    }),
  );
  return fold(store, { name: "goal" }, html`<div class="fields goal">${fields}</div>`);
}

/** @type {RigView} */
function notesFold({ store }, { file }) {
  const all = (store.project.rig === OWN_RIG && file?.notes) || [];
  const kinds = sortNotes(all);
  if (kinds.length === 0) return nothing;
  const items = kinds.map(
    ({ kind, notes }) =>
      html`<div class=${LOUD_KINDS.includes(kind) ? "notice warning" : nothing}>
        <p>${translate(`notes.${kind}`)}</p>
        <p class="hint" lang="en">${notes.join(" ")}</p>
      </div>`,
  );
  const summary = translate("notes.summary", { count: kinds.length });
  const startsOpen = kinds.some(({ kind }) => LOUD_KINDS.includes(kind));
  // Other notes are another fold, which may open by itself again.
  return fold(store, { name: `notes ${all}`, summary, startsOpen }, items);
}
