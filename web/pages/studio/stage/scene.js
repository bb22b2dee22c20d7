/** @type {WeakMap<Element, string[]>} */
const styled = new WeakMap();

/**
 * Gives a `<furiko-scene>` these attributes and colours and no others, touching only what differs.
 * @param {HTMLElement} scene
 * @param {Record<string, string>} attributes
 * @param {Record<string, string>} styles
 */
export function dressScene(scene, attributes, styles) {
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
