// Which rig it is: one of the catalogue, or the lab's own model with the notes on its import.
import { bindChoice, bindFiles } from "../../common/form.js";
import { language } from "../../common/i18n.js";
import { byId, make, setText, shortened } from "../../common/make.js";
import { translate } from "../messages/index.js";
import { withRig } from "../model/design.js";
import { LOUD_KINDS, sortNotes } from "../model/import-notes.js";
import { OWN_RIG, RIGS, awaitsRig } from "../model/rigs.js";
import { openFiles } from "../opening.js";
import { dressScene, newScene } from "../stage/scene.js";
import { labelled, rebuilding } from "./fields.js";

/** @import { Studio } from "../studio.js" */

/** @param {Studio} studio */
export function mountRigChoice(studio) {
  const { store, engine } = studio;
  const names = Object.keys(RIGS).filter((name) => engine.rigNames.includes(name));
  const options = names.map((name) => new Option("", name));
  const own = new Option("", OWN_RIG);
  byId("rig").append(...options);
  store.subscribe(() => {
    const { rig, ownRig } = store.project;
    for (const option of options) setText(option, translate(`rig.${option.value}`));
    const name = rig === OWN_RIG && studio.rig?.name;
    const title = name
      ? translate("rig.own-named", { name: shortened(name) })
      : translate("rig.own");
    for (const element of [own, byId("own-name")]) setText(element, title);
    if (rig !== OWN_RIG && !ownRig) own.remove();
    else if (!own.isConnected) byId("rig").append(own);
    byId("rig-awaited").hidden = !awaitsRig(store.project);
    byId("machine").hidden = !studio.rig || (!store.project.photo && rig !== OWN_RIG);
  });
  bindChoice(store, "rig", {
    get: () => store.project.rig,
    set: (rig) => studio.attempt((project) => withRig(project, rig, studio)),
  });
  const open = (/** @type {File[]} */ files) => openFiles(studio, files);
  bindFiles(["choose-model", "start-model", "choose-rig-file"], "model-files", open);
  bindFiles(["choose-folder"], "model-folder", open);
  mountGoal(studio);
  mountNotes(studio);
  mountBareRig(studio);
}

/** @param {Studio} studio */
function mountGoal(studio) {
  const { store } = studio;
  /** With one link, the only other goal is to hang still. */
  const links = () => {
    const { links = [], motors = [] } = studio.rig ?? {};
    return motors.length > 0 && (links.length > 1 || store.project.goal) ? links : [];
  };
  const goal = () => store.project.goal ?? links().map(() => "up");
  const keyOf = () => JSON.stringify([store.project.rig, links(), language()]);
  rebuilding(store, byId("goal"), keyOf, (model) => {
    byId("goal-choice").hidden = links().length === 0;
    return links().map((link, i) => {
      const ways = ["up", "down"].map((way) => new Option(translate(`goal.${way}`), way));
      const select = make("select", { id: `goal-${i + 1}` }, ...ways);
      bindChoice(model, select, {
        get: () => goal()[i],
        set(way) {
          const next = goal().with(i, way);
          store.update({ goal: next.includes("down") ? next : null });
        },
      });
      const isOwn = store.project.rig === OWN_RIG;
      const label = isOwn ? shortened(link) : translate("goal.rod", { number: i + 1 });
      return labelled(model, () => label, select);
    });
  });
}

/** @param {Studio} studio */
function mountNotes(studio) {
  const { store } = studio;
  const fold = /** @type {HTMLDetailsElement} */ (byId("import-notes"));
  const notes = () => (store.project.rig === OWN_RIG && studio.rig?.file?.notes) || [];
  rebuilding(
    store,
    byId("notes"),
    () => JSON.stringify([notes(), language()]),
    () => {
      const kinds = sortNotes(notes());
      fold.hidden = kinds.length === 0;
      fold.open = kinds.some(({ kind }) => LOUD_KINDS.includes(kind));
      setText(byId("notes-summary"), translate("notes.summary", { count: kinds.length }));
      return kinds.map(({ kind, notes }) =>
        make(
          "li",
          { class: LOUD_KINDS.includes(kind) && "notice warning" },
          make("p", {}, translate(`notes.${kind}`)),
          make("p", { class: "hint", lang: "en" }, notes.join(" ")),
        ),
      );
    },
  );
}

/** A model that comes before its photo shows on its own. @param {Studio} studio */
function mountBareRig(studio) {
  const { store } = studio;
  const scene = newScene();
  store.subscribe(() => {
    const { photo, rig, goal } = store.project;
    const address = !photo && rig === OWN_RIG && studio.pictures.urlsOf(store.project).rig;
    byId("bare-rig").hidden = !address;
    if (!address) return scene.remove();
    const attributes = { rig: address, look: "solid", ...(goal && { goal: goal.join(" ") }) };
    dressScene(scene, attributes, {}, studio.rig);
    if (!scene.isConnected) byId("bare-rig").append(scene);
  });
}
