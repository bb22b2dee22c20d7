// dist/any-rig.js: draws and describes a rig from a file.
import { modelFromFile } from "../../scene/models/from-file/index.js";
import { railHooks } from "./rail.js";
import { wordsAbout } from "./words.js";

/** @type {import("../rig-source.js").ModelMaker} */
export function modelOf(simulation) {
  const model = modelFromFile(simulation);
  return { ...model, ...railHooks(simulation, model), words: wordsAbout(simulation) };
}
