// Why a controller's run stopped, as a short name and as a sentence.
import { LIMITS } from "./interpreter.js";

/** `{detail}` is the program's own text, or the interpreter's. */
export const CAUSES = Object.freeze({
  syntax: "The code cannot be read: {detail}",
  character:
    "The code holds {detail}, which is not JavaScript. Word processors and Japanese input put these in; type it again in ASCII.",
  "other-language": "This looks like {detail}. The controller must be written in JavaScript.",
  "too-long": `The code is longer than ${LIMITS.codeCharacters} characters.`,
  "no-control":
    "The code has no function control(measurement, time). It must have that very name, and stand at the top level or be exported.",
  unavailable:
    "The code uses {detail}, which is not here. A controller is one file, with no page, network or libraries.",
  waiting:
    "The code waits for a promise that is not settled in time. A call of control cannot wait for a timer.",
  early:
    "The first call of control failed ({detail}) while a timer was still to fire. If the gains are set after it, await it at the top level.",
  exception: "The code threw {detail}",
  work: "The code did too much work, as an endless loop does, or lqr with new weights at every call of control.",
  memory: "The code filled its memory, as a list that only grows does.",
  recursion: "Calls are nested too deeply, as when a function calls itself without end.",
  "not-finite":
    "control returned {detail}. Look for a value that is undefined, or a division by 0. With encoders, measurement has no rates.",
  "not-number":
    "control returned {detail}, but must return one number for each motor, in a list if there are several.",
  "blew-up": "The simulation blew up: {detail}",
});

const LONGEST_DETAIL = 200;

export class Failure extends Error {
  /**
   * @param {keyof typeof CAUSES} code
   * @param {{ line?: number, detail?: string }} [where]
   */
  constructor(code, { line, detail = "" } = {}) {
    const oneLine = detail.slice(0, LONGEST_DETAIL).replace(/[\p{Cc}\s]+/gu, " ");
    const brief = detail.length > LONGEST_DETAIL ? `${oneLine}…` : oneLine;
    super(CAUSES[code].replace("{detail}", () => brief));
    this.code = code;
    /** Of the student's code, from 1. */
    this.line = line;
    this.detail = brief;
  }
}
