// What the lesson's link holds, and the challenge that follows from it.
import { CHALLENGES, CHALLENGE_RIGS, CONDITIONS, LIMITS, challengesOf } from "furiko/challenge";
import { gradedChallenge, loadCourse } from "furiko/challenge";
import { CATALOGUE, loadEngine } from "furiko/engine";
import { language } from "../../common/i18n.js";
import { choiceField, evenStops, sliderField } from "../fields.js";
import { packText, unpackText } from "../link-text.js";
import { writeLink } from "../link.js";

/** @import { ChallengeFile, Course } from "furiko/challenge" */
/** @import { Field, Settings } from "../fields.js" */

/**
 * @typedef {object} Setup
 * @property {Settings} settings With every condition filled in.
 * @property {Course} course
 * @property {string[]} rigs The choices of rig.
 * @property {string[]} challenges
 * @property {boolean} isAssigned Whether it is the challenge that was handed out.
 * @property {boolean} isAltered Whether the conditions are other than the challenge's own.
 */

/** The choice of rig or challenge that means the one in the setting `file`. */
export const FILE = "file";
/** Bytes of that file's JSON that a link carries. */
const LARGEST_SHARED_FILE = 500_000;

const RIGS = [...CHALLENGE_RIGS];
/** Links that name no rig mean this one, for good. */
const USUAL_RIG = "cart-pole";

/** @type {(name: keyof typeof CONDITIONS, stops: number[], zero?: string) => Field} */
const condition = (name, stops, zero) => ({
  ...sliderField(name, 0, { ...CONDITIONS[name], stops, zero }),
  usual: undefined, // The challenge's own
});

const CONDITION_FIELDS = [
  condition("delay", evenStops(0, 0.2, 0.002)),
  condition("encoderCounts", [...evenStops(6, 16, 1).map((bits) => 2 ** bits), 0], "exactState"),
  condition("noise", [0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05]),
  { ...condition("motorShare", evenStops(0.1, 2, 0.05)), unit: "×" },
];

/** @type {(name: string, mostBytes: number) => Field} */
const textField = (name, mostBytes) => ({
  ...choiceField(name, "", []),
  usual: undefined,
  read: (text) => unpackText(text, mostBytes),
  write: packText,
});

/** `file` is a challenge file or a rig file, as JSON. Without `code`, the visitor's draft runs. */
export const FIELDS = [
  choiceField("rig", USUAL_RIG, [...RIGS, FILE]),
  choiceField("challenge", CHALLENGES[0], [...CHALLENGES, FILE]),
  ...CONDITION_FIELDS,
  textField("file", LARGEST_SHARED_FILE),
  textField("code", 3 * LIMITS.codeCharacters),
];

export const OWN_CONDITIONS = Object.fromEntries(
  CONDITION_FIELDS.map(({ name }) => [name, undefined]),
);

/** @param {any} json Of a file. */
const isChallenge = (json) => !Object(json).bodies;

/** @type {(json: any) => Settings} The settings that open a challenge file or a rig file. */
export function settingsOfFile(json) {
  const file = JSON.stringify(json);
  if (!isChallenge(json)) return { ...OWN_CONDITIONS, file, rig: FILE, challenge: CHALLENGES[0] };
  return {
    ...OWN_CONDITIONS,
    file,
    rig: RIGS.includes(json.rig) ? json.rig : FILE,
    challenge: FILE,
  };
}

/** @param {Settings} settings The file, if the rig or the challenge comes from it. */
const fileInUse = ({ rig, challenge, file }) =>
  [rig, challenge].includes(FILE) ? file : undefined;

/** @type {(settings: Settings) => string | undefined} Undefined where no link could be read back. */
export function linkOf(settings) {
  const file = fileInUse(settings);
  if (new Blob([file ?? ""]).size > LARGEST_SHARED_FILE) return undefined;
  if (settings.code?.length > LIMITS.codeCharacters) return undefined;
  return writeLink("planner", FIELDS, { settings: { ...settings, file } });
}

/**
 * After an edit of the form. The rig that a challenge was handed out for brings that back.
 * @type {(settings: Settings, changes: Settings, assigned?: Settings) => Settings}
 */
export function edited(settings, changes, assigned) {
  const { rig, challenge } = changes;
  if (challenge === FILE) return settingsOfFile(JSON.parse(settings.file));
  if (!rig && !challenge) return { ...settings, ...changes };
  if (assigned && rig === assigned.rig && (rig !== FILE || settings.file === assigned.file)) {
    return { ...assigned, file: assigned.file ?? settings.file };
  }
  const kept = settings.challenge === FILE ? CHALLENGES[0] : settings.challenge;
  return { ...settings, challenge: kept, ...changes, ...OWN_CONDITIONS };
}

/** @type {(one: Settings, other: Settings) => boolean} Whatever their conditions. */
const isSameChallenge = (one, other) =>
  one.challenge === other.challenge &&
  fileInUse(one) === fileInUse(other) &&
  (one.challenge === FILE || one.rig === other.rig);

/**
 * @param {Settings} asked
 * @param {Settings} [assigned] What a link handed out. Its conditions are that challenge's own.
 * @returns {Promise<Setup>} Rejects with what is wrong with a file.
 */
export async function setUp(asked, assigned) {
  const json = asked.file && JSON.parse(asked.file);
  if (!json && [asked.rig, asked.challenge].includes(FILE)) throw new Error("Its file is missing.");
  let { rig, challenge } = asked;
  /** @type {ChallengeFile} */
  let own = json;
  if (challenge === FILE) rig = settingsOfFile(json).rig;
  else {
    const source = rig !== FILE ? rig : isChallenge(json) ? json.rig : json;
    const loaded = await (await loadEngine()).loadRig(source);
    if (!challengesOf(loaded).includes(challenge)) challenge = CHALLENGES[0];
    own = await gradedChallenge(source, challenge);
  }
  const settings = { ...asked, rig, challenge };
  const isAssigned = Boolean(
    assigned && (assigned === asked || isSameChallenge(settings, assigned)),
  );
  const names = /** @type {(keyof typeof CONDITIONS)[]} */ (Object.keys(CONDITIONS));
  // A null stays, to be refused.
  const ownValue = (/** @type {keyof typeof CONDITIONS} */ name) =>
    (isAssigned ? assigned?.[name] : undefined) ??
    (name in own ? own[name] : CONDITIONS[name].usual);
  const conditions = Object.fromEntries(names.map((name) => [name, asked[name] ?? ownValue(name)]));
  const course = await loadCourse({ ...own, ...conditions });
  return {
    settings: { ...settings, ...conditions },
    course,
    rigs: json && !RIGS.includes(json.rig) ? [...RIGS, FILE] : RIGS,
    challenges: [...challengesOf(course.rig), ...(json && isChallenge(json) ? [FILE] : [])],
    isAssigned,
    isAltered: names.some((name) => conditions[name] !== ownValue(name)),
  };
}

/** @param {string} rig */
const titleOf = (rig) => CATALOGUE.find(({ name }) => name === rig)?.title[language()];

/** @type {(setup: Setup) => Field[]} Those that the form offers now. */
export const formFieldsOf = ({ rigs, challenges, course }) => [
  { ...choiceField("rig", "", rigs), nameOf: titleOf },
  choiceField("challenge", "", challenges),
  ...CONDITION_FIELDS.filter(({ name }) => name !== "encoderCounts" || course.takesEncoders),
];
