import { loadEngine } from "furiko/engine";
import { sceneSource } from "../../export/scene-source.js";
import { openExportDialog } from "./dialog.js";
import { translate } from "./words.js";

/** Seconds: the swing-up, and a while of balance. */
const DURATION = 6;

/**
 * Offers a scene's run from its start, and its present picture. The scene rests meanwhile.
 * The page's style.css imports dialog.css.
 * @param {import("furiko").FurikoScene} scene
 */
export async function exportScene(scene) {
  const [engine] = await Promise.all([loadEngine(), scene.ready]);
  const background = getComputedStyle(document.body).backgroundColor;
  const source = sceneSource(scene, engine, { title: translate("scene"), background });
  const wasPaused = scene.paused;
  if (!wasPaused) scene.paused = true;
  await openExportDialog({ ...source, duration: DURATION });
  if (!wasPaused) scene.paused = false;
}
