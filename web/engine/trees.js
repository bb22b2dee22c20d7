// dist/trees.js: all that only rigs from files need. `engine.loadRig` fetches it.
import createModule, { bytes } from "#wasm/trees";
import { instantiate } from "./instantiate.js";
import { checkRigFile } from "./rig-file.js";
import { mechanicsOfFile } from "./tree-rig.js";

/**
 * @param {string[]} names Of the catalogue's rig files. The build puts them all in this script.
 * @returns {Promise<import("./description.js").Dynamics>}
 */
export async function start(names) {
  const native = await instantiate(createModule, bytes);
  const files = new Map();
  for (const name of names) {
    const json = await import(`../../rigs/${name}/${name}.json`, { with: { type: "json" } });
    files.set(name, json.default);
  }
  return {
    native,
    mechanicsOf(source) {
      const written = files.get(source) ?? source;
      // A copy of what `loadRig` gave serves too.
      const file = "version" in written ? written : (written.file ?? written);
      return mechanicsOfFile(native, checkRigFile(file));
    },
  };
}
