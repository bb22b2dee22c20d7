// dist/player.js: plays a recording file. Only a tag that has one loads it.
import { fetchRigFile } from "#rig-fetch";
import { readRecording } from "../../engine/recording-file.js";
import { RecordedRun } from "./recorded-run.js";
import { Tape } from "./tape.js";

/** @import { Player } from "../types.js" */

/**
 * @param {string | object} source An address, or a recording file itself.
 * @param {string} name What messages call it.
 * @returns {Promise<Player>}
 */
export async function loadPlayer(source, name) {
  if (typeof source === "string" && /\.[ct]sv([?#]|$)/i.test(source)) {
    throw new Error("it is a log. The studio or `furiko fit` makes a recording file from it.");
  }
  const file = typeof source === "string" ? await fetchRigFile(source) : source;
  readRecording(file);

  return (engine, simulation, listener, problems) => {
    const faultOf = (/** @type {any} */ error) => `${name} is not played: ${error.message}`;
    try {
      const tape = new Tape(readRecording(file, simulation.rig), engine, simulation);
      return new RecordedRun(simulation, listener, tape, faultOf);
    } catch (error) {
      problems.push(faultOf(error));
      return undefined;
    }
  };
}
