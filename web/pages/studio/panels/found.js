// The controls for what the photo itself showed: its edges, and the light that it suggests.
import { byId, setText } from "../../common/make.js";
import { findAgain } from "../finding.js";
import { translate } from "../messages/index.js";
import { isAsFound } from "../model/found.js";

/** @param {import("../studio.js").Studio} studio */
export function mountFound(studio) {
  const { store } = studio;
  byId("find-floor").addEventListener("click", async () => {
    await findAgain(studio);
    if (byId("finding").hidden) byId("clear-edges").focus();
  });
  byId("clear-edges").addEventListener("click", () => {
    const { found } = store.project;
    // Edges that the user rejects no longer vouch for the lens.
    store.update({ edges: [], found: found && { ...found, equivalentFocalLength: null } });
    byId("add-edge").focus();
  });
  byId("use-light").addEventListener("click", () => {
    const { found, styles } = store.project;
    if (!found?.light) return;
    const { shadow, ...lighting } = found.light;
    store.update({ ...lighting, styles: { ...styles, "--furiko-shadow": String(shadow) } });
  });

  store.subscribe(() => {
    const { project } = store;
    const { found, photo, edges } = project;
    byId("finding").hidden = !photo?.id || isAsFound(project);
    setText(
      byId("find-floor"),
      translate(found?.outcome === "unsure" ? "found.guess" : "found.find"),
    );
    byId("clear-edges").toggleAttribute("disabled", edges.length === 0);
    byId("suggested-light").hidden = !found?.light;
    if (!found?.light) return;
    const { lightDirection: direction, lightElevation: elevation, shadow } = found.light;
    setText(
      byId("light-suggestion"),
      translate("found.light", { direction, elevation, shadow: Math.round(100 * shadow) }),
    );
  });
}
