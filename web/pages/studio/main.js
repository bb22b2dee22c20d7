import { byId } from "../common/make.js";
import "furiko";
import { loadEngine } from "furiko/engine";
import { mountHeader } from "../common/header.js";
import { onLanguageChange, translatePage } from "../common/i18n.js";
import { restoreDraft, startAutosave } from "./files/autosave.js";
import { Pictures } from "./files/pictures.js";
import { takeHandOver } from "./hand-over.js";
import { translate } from "./messages/index.js";
import { Store } from "./model/store.js";
import { acceptDropsAndPastes, openHandOver } from "./opening.js";
import { mountFloorPanel } from "./panels/floor.js";
import { mountFound } from "./panels/found.js";
import { mountMotors } from "./panels/motors.js";
import { mountPhotoPanel } from "./panels/photo.js";
import { mountPublishPanel } from "./panels/publish.js";
import { mountRigChoice } from "./panels/rig-choice.js";
import { mountRigPanel } from "./panels/rig.js";
import { mountSizes } from "./panels/sizes.js";
import { mountStanding } from "./panels/standing.js";
import { mountSteps } from "./panels/steps.js";
import { mountThings } from "./panels/things.js";
import { mountTrial } from "./panels/trial.js";
import { mountWarnings } from "./panels/warnings.js";
import { EdgeEditor } from "./stage/edge-editor.js";
import { mountStage } from "./stage/stage.js";
import { ThingEditor } from "./stage/thing-editor.js";
import { Studio } from "./studio.js";

async function start() {
  const pictures = new Pictures();
  const [engine, restored] = await Promise.all([loadEngine(), restoreDraft(pictures)]);
  const store = new Store(restored.project, restored.past);
  const studio = new Studio(store, pictures, engine);
  // The studio reports a rig that does not load.
  await studio.rigs.load(store.project).catch(() => {});
  const edgeEditor = new EdgeEditor(store);
  const thingEditor = new ThingEditor(studio);

  startAutosave(studio, restored);
  mountSteps(studio);
  mountStage(studio, edgeEditor, thingEditor);
  mountPhotoPanel(studio);
  mountFloorPanel(studio, edgeEditor);
  mountFound(studio);
  mountRigChoice(studio);
  mountRigPanel(studio);
  mountSizes(studio);
  mountMotors(studio);
  mountTrial(studio);
  mountStanding(studio);
  mountThings(studio, thingEditor);
  mountPublishPanel(studio);
  mountWarnings(studio);
  acceptDropsAndPastes(studio);
  onLanguageChange(() => store.refresh());
  byId("studio").hidden = false;

  const handed = await takeHandOver().catch(() => undefined);
  if (handed) await openHandOver(studio, handed);
}

mountHeader("studio");
translatePage(translate);
start().catch((error) => {
  byId("cannot-start").hidden = false;
  throw error;
});
