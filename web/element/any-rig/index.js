// dist/any-rig.js: all that the element needs only for a rig from a file.
import { modelFromFile } from "../../scene/models/from-file/index.js";
import { wordsAbout } from "./words.js";

export { fetchRigFile } from "./fetch.js";

/** @type {import("../rig-source.js").ModelMaker} */
export const modelOf = (simulation) => ({
  ...modelFromFile(simulation),
  words: wordsAbout(simulation),
});
