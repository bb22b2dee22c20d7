import { NEW_PROJECT } from "../model/project.js";

export const newScene = () =>
  /** @type {import("furiko").FurikoScene} */ (document.createElement("furiko-scene"));

/** @type {WeakMap<Element, string[]>} */
const styled = new WeakMap();

/**
 * Gives a `<furiko-scene>` these attributes and colours and no others, touching only what differs.
 * @param {import("furiko").FurikoScene} scene
 * @param {Record<string, string>} given
 * @param {Record<string, string>} styles
 * @param {import("furiko/engine").Rig} [rig] Takes the place of a `blob:` address, which a strict policy
 *   would not let the scene fetch.
 */
export function dressScene(scene, given, styles, rig) {
  const isStored = given.rig?.startsWith("blob:");
  if (isStored && !rig) return;
  const attributes = { ...given };
  if (isStored) delete attributes.rig;
  const rigFile = (isStored && rig) || null;
  if (scene.rigFile !== rigFile) scene.rigFile = rigFile;
  // The host page's business, not the scene's.
  const isOwn = (/** @type {string} */ name) => !["id", "class", "style", "inert"].includes(name);
  for (const name of scene.getAttributeNames().filter(isOwn)) {
    if (!(name in attributes)) scene.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (isOwn(name) && scene.getAttribute(name) !== value) scene.setAttribute(name, value);
  }
  for (const name of styled.get(scene) ?? []) {
    if (!(name in styles)) scene.style.removeProperty(name);
  }
  for (const [name, value] of Object.entries(styles)) scene.style.setProperty(name, value);
  styled.set(scene, Object.keys(styles));
}

/**
 * A model keeps the heading that CAD gave it. Only its drawing can tell which side is the front.
 * @param {import("../studio.js").Studio} studio
 * @param {import("furiko").FurikoScene} scene One that shows the project's rig.
 */
export async function learnFront(studio, scene) {
  const { rig, store } = studio;
  const isShown = await scene.ready.then(
    () => true,
    () => false,
  );
  if (!isShown || !rig || rig !== studio.rig || scene.simulation?.rig !== rig) return;
  // The scene likes a view a little from the side, but here the rig stands square to the room.
  const front = rig.file ? 90 * Math.round((scene.front ?? 0) / 90) + 0 : NEW_PROJECT.front;
  if (front !== store.project.front) store.amend({ front });
}
