// Lets another page of the site pass a photo on to the studio, with the rig that stood in it.
import { getFile, putFile, transact } from "./files/database.js";

const CARRIED = ["rig", "parameters", "overlay"];

/**
 * The studio opens both when it next loads.
 * @param {File} file
 * @param {Element} scene
 */
export async function handOver(file, scene) {
  const names = CARRIED.filter((name) => scene.hasAttribute(name));
  const attributes = Object.fromEntries(names.map((name) => [name, scene.getAttribute(name)]));
  await putFile("hand-over", "photo", file);
  await transact("hand-over", (store) => store.put(attributes, "attributes"));
}

/** @returns {Promise<{ file: File, attributes?: Record<string, string> } | undefined>} */
export async function takeHandOver() {
  const file = await getFile("hand-over", "photo");
  if (!file) return undefined;
  const attributes = await transact("hand-over", (store) => store.get("attributes"));
  await transact("hand-over", (store) => store.clear());
  return { file, attributes };
}
