// A challenge as a lecturer writes it. docs/lessons.md has the format.
import { checkChoice, checkNumber, checkRecord, refusal } from "../../engine/checks.js";

/** @import { Rig, RigFile } from "furiko/engine" */

/** The newest format that this release reads, and the one that it writes. */
export const VERSION = 1;
/** s between calls of a controller, and the step of the simulation. */
export const PERIOD = 0.002;
/** s at the end of a run, throughout which the rig must be settled. */
export const PROOF = 1;
const MOST_POKES = 100;
const LONGEST_NAME = 200;

/**
 * @typedef {object} Challenge With every default filled in.
 * @property {number} version
 * @property {string} name
 * @property {string | RigFile} rig
 * @property {Record<string, number>} parameters
 * @property {number} duration s
 * @property {string} start "upright" or "hanging"
 * @property {Record<string, number>} offsets From that start, by the state's names.
 * @property {{ time: number, link: number, impulse: number }[]} pokes In order of time.
 * @property {number} delay s
 * @property {number} encoderCounts 0 for the exact state.
 * @property {number} noise rad
 * @property {number} motorShare Of each motor's limit.
 * @property {number} tolerance rad
 * @property {number | null} centre m or rad
 * @property {boolean} mayFall
 * @property {number} timeWeight
 * @property {number} seed
 */

/** @typedef {Pick<Challenge, "version" | "rig"> & Partial<Challenge>} ChallengeFile */

/** What a student may also set on the page. */
export const CONDITIONS = Object.freeze({
  delay: { usual: 0, min: 0, max: 0.5, unit: "s" },
  encoderCounts: { usual: 0, min: 0, max: 2 ** 30, whole: true },
  noise: { usual: 0, min: 0, max: 1, unit: "rad" },
  motorShare: { usual: 1, min: 0.01, max: 10 },
});

const NUMBERS = {
  duration: { usual: 10, min: 2 * PROOF, max: 120, unit: "s" },
  ...CONDITIONS,
  tolerance: { usual: 0.1, min: 0.0001, max: 1, unit: "rad" },
  seed: { usual: 1, min: 0, max: 2 ** 32 - 1, whole: true },
};
const OTHERS = ["parameters", "start", "offsets", "pokes", "centre", "mayFall", "timeWeight"];
const FIELDS = ["version", "name", "rig", ...Object.keys(NUMBERS), ...OTHERS];
const ANY = { min: -1e9, max: 1e9 };

/**
 * What can be checked before its rig is known.
 * @param {unknown} file
 */
export function checkOutline(file) {
  const { version, rig, bodies } = Object(file);
  if (bodies && !rig) throw new Error('This is a rig file. A challenge holds one as its "rig".');
  if (Number.isInteger(version) && version > VERSION) {
    throw new Error(
      `This challenge is of version ${version}, from a newer Furiko; this one reads up to ${VERSION}.`,
    );
  }
  const fields = checkRecord("a challenge", file, FIELDS);
  if (version !== VERSION) throw refusal("version", version, String(VERSION));
  if (!rig) throw refusal("rig", rig, "a rig's name, or the content of a rig file");
  const empty = FIELDS.find((name) => fields[name] === null && name !== "centre");
  if (empty) throw new Error(`${empty} is null. Give it a value, or leave it out for its default.`);
  return fields;
}

/** @type {(pokes: unknown, rig: Rig, duration: number) => Challenge["pokes"]} */
function checkPokes(pokes, rig, duration) {
  if (!Array.isArray(pokes) || pokes.length > MOST_POKES) {
    throw refusal("pokes", pokes, `a list of up to ${MOST_POKES}`);
  }
  const checked = pokes.map((poke, i) => {
    const name = `pokes[${i}]`;
    const { time, link = 1, impulse } = checkRecord(name, poke, ["time", "link", "impulse"]);
    return {
      time: checkNumber(`${name}.time`, time, { min: 0, max: duration - PROOF, unit: "s" }),
      link: checkNumber(`${name}.link`, link, { min: 1, max: rig.links.length, whole: true }),
      impulse: checkNumber(`${name}.impulse`, impulse, { ...ANY, unit: "N·s" }),
    };
  });
  return checked.sort((a, b) => a.time - b.time);
}

/** @type {(name: string, given: unknown, names: string[]) => Record<string, number>} */
const checkNumbers = (name, given = {}, names) =>
  Object.fromEntries(
    Object.entries(checkRecord(name, given, names)).map(([key, value]) => [
      key,
      checkNumber(`${name}.${key}`, value, ANY),
    ]),
  );

/**
 * The engine checks the rest, when the challenge's first simulation is made.
 * @param {Record<string, any>} file What `checkOutline` gave.
 * @param {Rig} rig
 * @returns {Challenge}
 */
export function completeChallenge(file, rig) {
  if (rig.motors.length === 0 || rig.links.length === 0) {
    throw new Error(`${rig.name} needs a motor and a link to balance, or there is no challenge.`);
  }
  if (rig.file?.goal?.includes("down")) {
    throw new Error(`A challenge stands every link up, but the goal of ${rig.name} has one down.`);
  }
  const numbers = /** @type {Record<keyof typeof NUMBERS, number>} */ (
    Object.fromEntries(
      Object.entries(NUMBERS).map(([name, range]) => [
        name,
        checkNumber(name, file[name] ?? range.usual, range),
      ]),
    )
  );
  const start = checkChoice("start", file.start ?? "upright", ["upright", "hanging"]);
  const { name = "", centre = null, mayFall = start === "hanging" } = file;
  if (typeof name !== "string" || name.length > LONGEST_NAME) {
    throw refusal("name", name, `a text of up to ${LONGEST_NAME} characters`);
  }
  if (typeof mayFall !== "boolean") throw refusal("mayFall", mayFall, "true or false");
  if (start === "hanging" && !mayFall) throw new Error("A rig that starts hanging needs mayFall.");
  const stateNames = [...rig.positions, ...rig.rates].map((quantity) => quantity.name);
  return {
    version: VERSION,
    name,
    rig: file.rig,
    parameters: checkNumbers("parameters", file.parameters, Object.keys(rig.parameters)),
    start,
    offsets: checkNumbers("offsets", file.offsets, stateNames),
    pokes: checkPokes(file.pokes ?? [], rig, numbers.duration),
    ...numbers,
    centre: centre === null ? null : checkNumber("centre", centre, { min: 0.0001, max: 100 }),
    mayFall,
    timeWeight: checkNumber("timeWeight", file.timeWeight ?? rig.timeWeight, {
      min: 1e-15,
      max: 1e15,
    }),
  };
}
