import { loadEngine } from "furiko/engine";
import { sceneSource } from "furiko/export";
import { openExportDialog } from "./dialog.js";
import { translate } from "./words.js";

/**
 * Offers a scene's run from its start, and its present picture. The scene rests meanwhile.
 * @param {import("furiko").FurikoScene} scene
 */
export async function exportScene(scene) {
  const [engine] = await Promise.all([loadEngine(), scene.ready]);
  const background = getComputedStyle(document.body).backgroundColor;
  const source = sceneSource(scene, engine, { title: translate("scene"), background });
  const wasPaused = scene.paused;
  if (!wasPaused) scene.paused = true;
  await openExportDialog(source);
  if (!wasPaused) scene.paused = false;
}
