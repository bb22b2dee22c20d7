// What the lesson's link holds, and the challenge that follows from it.
import { CHALLENGES, CONDITIONS, LIMITS, challengesOf } from "furiko/challenge";
import { gradedChallenge, loadCourse } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { choiceField, evenStops, sliderField } from "../fields.js";
import { packText, unpackText } from "../link-text.js";

/** @import { ChallengeFile, Course } from "furiko/challenge" */
/** @import { Field, Settings } from "../fields.js" */

/**
 * @typedef {object} Setup
 * @property {Settings} settings With every condition filled in.
 * @property {Course} course
 * @property {boolean} isAltered Whether the conditions are other than the challenge's own.
 */

/** The choice of rig or challenge that means the one in the setting `file`. */
export const FILE = "file";
/** Bytes of that file's JSON that a link carries. */
export const LARGEST_SHARED_FILE = 500_000;

const RIGS = [
  ...["cart-pole", "furuta", "reaction-wheel", "twin-rotary", "pendubot", "acrobot"],
  ...["double-cart-pole", "triple-cart-pole", "two-wheeler"],
];

/** @type {(name: keyof typeof CONDITIONS, stops: number[], zero?: string) => Field} */
const condition = (name, stops, zero) => ({
  ...sliderField(name, 0, { ...CONDITIONS[name], stops, zero }),
  usual: undefined, // The challenge's own
});

const CONDITION_FIELDS = [
  condition("delay", evenStops(0, 0.2, 0.002)),
  {
    ...condition(
      "encoderCounts",
      [...evenStops(6, 16, 1).map((bits) => 2 ** bits), 0],
      "exactState",
    ),
    label: "encoders",
  },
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
  choiceField("rig", RIGS[0], [...RIGS, FILE]),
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

/** @type {(settings: Settings, changes: Settings) => Settings} After an edit of the form. */
export function edited(settings, changes) {
  if (changes.challenge === FILE)
    return { ...settings, ...settingsOfFile(JSON.parse(settings.file)) };
  if (!changes.rig && !changes.challenge) return { ...settings, ...changes };
  const challenge = settings.challenge === FILE ? CHALLENGES[0] : settings.challenge;
  return { ...settings, challenge, ...changes, ...OWN_CONDITIONS };
}

/**
 * @param {Settings} asked
 * @returns {Promise<Setup>} Rejects with what is wrong with a file.
 */
export async function setUp(asked) {
  const json = asked.file && JSON.parse(asked.file);
  if (!json && [asked.rig, asked.challenge].includes(FILE)) throw new Error("Its file is missing.");
  let { challenge } = asked;
  /** @type {ChallengeFile} */
  let own = json;
  if (challenge !== FILE) {
    const source = asked.rig !== FILE ? asked.rig : isChallenge(json) ? json.rig : json;
    const rig = await (await loadEngine()).loadRig(source);
    if (!challengesOf(rig).includes(challenge)) challenge = CHALLENGES[0];
    own = await gradedChallenge(source, challenge);
  }
  const names = /** @type {(keyof typeof CONDITIONS)[]} */ (Object.keys(CONDITIONS));
  const ownValue = (/** @type {keyof typeof CONDITIONS} */ name) =>
    own[name] ?? CONDITIONS[name].usual;
  const conditions = Object.fromEntries(names.map((name) => [name, asked[name] ?? ownValue(name)]));
  return {
    settings: { ...asked, challenge, ...conditions },
    course: await loadCourse({ ...own, ...conditions }),
    isAltered: names.some((name) => conditions[name] !== ownValue(name)),
  };
}

/** @type {(setup: Setup) => Field[]} Those that the form offers now. */
export function formFieldsOf({ settings, course }) {
  const json = settings.file && JSON.parse(settings.file);
  const hasRig = json && !RIGS.includes(json.rig);
  const hasChallenge = json && isChallenge(json);
  return [
    choiceField("rig", "", hasRig ? [...RIGS, FILE] : RIGS),
    choiceField("challenge", "", [...challengesOf(course.rig), ...(hasChallenge ? [FILE] : [])]),
    ...CONDITION_FIELDS.filter(({ name }) => name !== "encoderCounts" || !course.rig.roams),
  ];
}
