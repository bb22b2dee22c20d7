// Step 3: how the rig stands, and how it looks.
import { byId, setText } from "../../common/make.js";
import { showFor } from "../dom.js";
import { translate } from "../messages/index.js";
import { wrapDegrees } from "../model/placement.js";
import { openBatch } from "../opening.js";
import { bindChoice, bindFiles, bindLive, bindSlider } from "../../common/form.js";

/** @import { Store } from "../model/store.js" */
/** @import { Studio } from "../studio.js" */

/** The element's own colours, which the pickers show until the user picks another. */
const DEFAULT_COLOURS = {
  rod1: "#d9482b",
  rod2: "#1f78c8",
  accent: "#e08a00",
  body: "#d3d6da",
  line: "#000000",
  fill: "#ffffff",
};
const DEFAULT_SHADOW = 0.55;
const DEGREES = { format: (/** @type {number} */ angle) => `${Math.round(angle)}°` };
const PERCENT = { format: (/** @type {number} */ percent) => `${Math.round(percent)} %` };

/** @param {Studio} studio */
export function mountRigPanel(studio) {
  const { store } = studio;
  bindSlider(
    store,
    "rotation",
    { ...store.access("rotation"), get: () => store.solution?.rotation ?? 0 },
    DEGREES,
  );
  bindSlider(
    store,
    "size",
    {
      get: () => 100 * store.project.size,
      set: (percent, gesture) => store.update({ size: percent / 100 }, gesture),
    },
    PERCENT,
  );
  const direction = store.access("lightDirection");
  bindSlider(
    store,
    "light-direction",
    { ...direction, get: () => wrapDegrees(direction.get()) },
    DEGREES,
  );
  bindSlider(store, "light-elevation", store.access("lightElevation"), DEGREES);
  bindChoice(store, "look", store.access("look"));
  mountColours(store);
  bindFiles(["choose-logo"], "logo-file", ([logo]) => openBatch(studio, async () => ({ logo })));
  byId("remove-logo").addEventListener("click", () => store.update({ logo: null }));

  store.subscribe(() => {
    const { look, logo } = store.project;
    setText(byId("rig-prompt"), translate(studio.rigFacts.area ? "area.prompt" : "rig.prompt"));
    showFor(byId("appearance"), "look", look);
    byId("remove-logo").hidden = !logo;
    byId("logo-awaited").hidden = logo?.id !== null;
  });
}

/** @param {Store} store */
function mountColours(store) {
  /** @type {(name: string, value: string, gesture: unknown) => void} */
  const setStyle = (name, value, gesture) =>
    store.update({ styles: { ...store.project.styles, [`--furiko-${name}`]: value } }, gesture);
  const styleOf = (/** @type {string} */ name) => store.project.styles[`--furiko-${name}`];

  for (const [name, usual] of Object.entries(DEFAULT_COLOURS)) {
    bindLive(store, `colour-${name}`, {
      // A picker shows nothing but six hex digits; a pasted tag's other colours still apply.
      get: () => (/^#[\da-f]{6}$/i.test(styleOf(name)) ? styleOf(name).toLowerCase() : usual),
      set: (value, gesture) => setStyle(name, value, gesture),
    });
  }
  bindSlider(
    store,
    "shadow",
    {
      get: () =>
        100 * (Number(styleOf("shadow")) >= 0 ? Number(styleOf("shadow")) : DEFAULT_SHADOW),
      set: (percent, gesture) => setStyle("shadow", String(percent / 100), gesture),
    },
    PERCENT,
  );
  byId("reset-colours").addEventListener("click", () => {
    const colours = Object.keys(DEFAULT_COLOURS).map((name) => `--furiko-${name}`);
    const others = Object.entries(store.project.styles).filter(([name]) => !colours.includes(name));
    store.update({ styles: Object.fromEntries(others) });
  });
}
