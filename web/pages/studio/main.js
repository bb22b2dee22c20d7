import { byId } from "../common/make.js";
import "furiko";
import { loadEngine } from "furiko/engine";
import { mountHeader } from "../common/header.js";
import { onLanguageChange, translatePage } from "../common/i18n.js";
import { restoreDraft, startAutosave } from "./files/autosave.js";
import { Pictures } from "./files/pictures.js";
import { takeHandedPhoto } from "./hand-over.js";
import { translate } from "./messages/index.js";
import { Store } from "./model/store.js";
import { acceptDropsAndPastes, openFiles } from "./opening.js";
import { mountFloorPanel } from "./panels/floor.js";
import { mountPhotoPanel } from "./panels/photo.js";
import { mountPublishPanel } from "./panels/publish.js";
import { mountRigPanel } from "./panels/rig.js";
import { mountSteps } from "./panels/steps.js";
import { EdgeEditor } from "./stage/edge-editor.js";
import { mountStage } from "./stage/stage.js";
import { Studio } from "./studio.js";

async function start() {
  const pictures = new Pictures();
  const [engine, { project, problem }] = await Promise.all([loadEngine(), restoreDraft(pictures)]);
  const store = new Store(project);
  const studio = new Studio(store, pictures, engine);
  const edgeEditor = new EdgeEditor(store);

  // A newer release's draft is not ours to overwrite.
  if (problem?.code !== "draft-newer")
    startAutosave(store, pictures, (error) => studio.report(error));
  if (problem) studio.report(problem);

  mountSteps(studio);
  mountStage(studio, edgeEditor);
  mountPhotoPanel(studio);
  mountFloorPanel(studio, edgeEditor);
  mountRigPanel(studio);
  mountPublishPanel(studio);
  acceptDropsAndPastes(studio);
  onLanguageChange(() => store.refresh());
  byId("studio").hidden = false;

  const handed = await takeHandedPhoto().catch(() => undefined);
  if (handed) await openFiles(studio, [handed]);
}

mountHeader("studio");
translatePage(translate);
start().catch((error) => {
  byId("cannot-start").hidden = false;
  throw error;
});
