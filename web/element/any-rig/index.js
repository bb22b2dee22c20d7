// dist/any-rig.js: draws and describes a rig from a file.
import { modelFromFile } from "../../scene/models/from-file/index.js";
import { wordsAbout } from "./words.js";

/** @type {import("../rig-source.js").ModelMaker} */
export const modelOf = (simulation) => ({
  ...modelFromFile(simulation),
  words: wordsAbout(simulation),
});
