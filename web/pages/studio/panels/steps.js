// The four steps, the way between them, and Undo.
import { byId, setText } from "../../common/make.js";
import { isTyping, showFor } from "../dom.js";
import { translate } from "../messages/index.js";
import { STEPS } from "../model/project.js";

/** @import { Studio } from "../studio.js" */

/** @param {Studio} studio */
export function mountSteps(studio) {
  const { store } = studio;
  const root = byId("studio");
  const following = () => STEPS[STEPS.indexOf(store.project.step) + 1];
  /** @param {(typeof STEPS)[number]} step */
  const goTo = (step) => {
    studio.dismiss();
    store.goTo(step);
  };
  for (const step of STEPS) byId(`step-${step}`).addEventListener("click", () => goTo(step));
  byId("next").addEventListener("click", () => {
    goTo(following());
    byId(`step-${store.project.step}`).focus();
  });

  const undo = () => {
    studio.dismiss();
    store.undo();
  };
  byId("undo").addEventListener("click", undo);
  addEventListener("keydown", (event) => {
    if (
      event.key === "z" &&
      (event.ctrlKey || event.metaKey) &&
      !event.shiftKey &&
      !isTyping(event)
    )
      undo();
  });

  store.subscribe(() => {
    const { photo, step } = store.project;
    root.dataset.step = photo ? step : "start";
    showFor(root, "step", root.dataset.step);
    for (const name of STEPS) {
      byId(`step-${name}`).ariaCurrent = name === step ? "step" : null;
      byId(`step-${name}`).toggleAttribute("disabled", !photo && name !== "photo");
    }
    byId("undo").toggleAttribute("disabled", !store.canUndo);
    if (following()) setText(byId("next"), translate(`next.${following()}`));
    byId("awaited").hidden = photo?.id !== null;
    if (photo?.id === null) {
      const isNamed = store.project.imported?.source !== "fspy";
      setText(
        byId("awaited-text"),
        translate(isNamed ? "photo.awaited" : "photo.awaited-by-fspy", { name: photo.name }),
      );
    }
  });
}
