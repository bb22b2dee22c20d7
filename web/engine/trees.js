// dist/trees.js: all that only rigs from files need. `engine.loadRig` fetches it.
import createModule, { bytes } from "#wasm/trees";
import { instantiate } from "./instantiate.js";
import { checkRigFile } from "./rig-file.js";
import { mechanicsOfFile } from "./tree-rig.js";

/** @returns {Promise<import("./description.js").Dynamics>} */
export async function start() {
  const native = await instantiate(createModule, bytes);
  return {
    native,
    mechanicsOf(written) {
      // A copy of what `loadRig` gave serves too.
      const file = "version" in written ? written : (written.file ?? written);
      return mechanicsOfFile(native, checkRigFile(file));
    },
  };
}
