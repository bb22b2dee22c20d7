// The four steps, the way between them, and Undo. Each step is an entry of the browser's history.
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
    // Going on would hide why what was typed has not been taken.
    const refused = [...root.querySelectorAll("input[aria-invalid=true]")].find(
      (input) => !input.closest("[hidden]"),
    );
    if (refused instanceof HTMLElement) {
      refused.closest("details")?.setAttribute("open", "");
      refused.scrollIntoView({ block: "center" });
      return refused.focus();
    }
    goTo(following());
    byId(`step-${store.project.step}`).focus();
  });

  history.replaceState({ step: store.project.step }, "");
  addEventListener("popstate", ({ state }) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const step = store.project.photo && STEPS.includes(state?.step) ? state.step : "photo";
    history.replaceState({ step }, "");
    goTo(step);
  });

  /** @param {"undo" | "redo"} way */
  const travel = (way) => {
    studio.dismiss();
    store[way]();
  };
  byId("undo").addEventListener("click", () => travel("undo"));
  byId("redo").addEventListener("click", () => travel("redo"));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event)) return;
    if (key === "z") travel(event.shiftKey ? "redo" : "undo");
    else if (key === "y" && event.ctrlKey) travel("redo");
  });

  store.subscribe(() => {
    const { photo, step } = store.project;
    if (history.state?.step !== step) history.pushState({ step }, "");
    root.dataset.step = photo ? step : "start";
    showFor(root, "step", root.dataset.step);
    for (const name of STEPS) {
      byId(`step-${name}`).ariaCurrent = name === step ? "step" : null;
      byId(`step-${name}`).toggleAttribute("disabled", !photo && name !== "photo");
    }
    byId("undo").toggleAttribute("disabled", store.past.length === 0);
    byId("redo").toggleAttribute("disabled", store.future.length === 0);
    if (following()) setText(byId("next"), translate(`next.${following()}`));
    byId("awaited").hidden = photo?.id !== null;
    if (photo?.id === null) {
      setText(
        byId("awaited-text"),
        translate(photo.isUnnamed ? "photo.awaited-unnamed" : "photo.awaited", {
          name: photo.name,
        }),
      );
    }
  });
}
