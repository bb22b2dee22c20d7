import "furiko";
import { loadEngine } from "furiko/engine";
import { html } from "lit-html";
import { mountHeader } from "../common/header.js";
import { mount } from "../common/view.js";
import { restoreDraft, startAutosave } from "./files/autosave.js";
import { Pictures } from "./files/pictures.js";
import { matchColumns } from "./fitting.js";
import { takeHandOver } from "./hand-over.js";
import { acceptUndoKeys } from "./keys.js";
import { translate } from "./messages/index.js";
import { Store } from "./model/store.js";
import { acceptDropsAndPastes } from "./opening/drops.js";
import { open } from "./opening/open.js";
import { page } from "./page.js";
import { followHistory } from "./panels/steps.js";
import { runTrials } from "./panels/trial.js";
import { Studio } from "./studio.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

async function start() {
  const pictures = new Pictures();
  const [engine, restored] = await Promise.all([loadEngine(), restoreDraft(pictures)]);
  const studio = new Studio(new Store(restored.project, restored.past), pictures, engine);
  await studio.loadRig();

  startAutosave(studio, restored);
  followHistory(studio);
  runTrials(studio);
  matchColumns(studio);
  acceptUndoKeys(studio);
  acceptDropsAndPastes(studio);
  mount(main, () => page(studio), studio.store);

  const handed = await takeHandOver().catch(() => undefined);
  if (handed)
    await open(studio, [handed.file], { picture: "photo", demo: handed.attributes ?? {} });
}

mountHeader("studio", () => translate("title"));
start().catch((error) => {
  mount(main, () => html`<p class="notice error" role="alert">${translate("cannot-start")}</p>`);
  throw error;
});
