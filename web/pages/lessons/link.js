// A lesson's link: its settings and gestures in the address's hash. docs/lessons.md has the format.
import { usualSettings } from "./fields.js";
import { packGestures, unpackGestures } from "./link-gestures.js";

/** @import { StampedGesture } from "../../export/replay.js" */
/** @import { Field, Settings } from "./fields.js" */

/** The newest format that this release reads, and the one that it writes. */
export const VERSION = 1;
export const LESSON_NAMES = ["chaos", "steps", "methods", "control"];

/**
 * @typedef {object} Experiment
 * @property {Settings} settings
 * @property {readonly StampedGesture[]} [gestures]
 * @property {number} [pauseAt] The step at which a replay pauses.
 */

/** Why a link cannot be used: a key of the page's words, and the values that they name. */
export class LinkError extends Error {
  /**
   * @param {"linkNewer" | "linkCut" | "linkLesson" | "linkSetting" | "linkGestures"} key
   * @param {Record<string, string | number>} [values]
   */
  constructor(key, values = {}) {
    super(`${key} ${JSON.stringify(values)}`);
    this.key = key;
    this.values = values;
  }
}

/** @param {string} text */
const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/**
 * A bare name, as in "#chaos", only chooses the lesson.
 * @param {string} hash
 */
export const isBare = (hash) => ["", ...LESSON_NAMES].includes(hash.replace(/^#/, ""));

/**
 * The lesson that a hash names, or else the first.
 * @param {string} hash
 */
export function lessonNameOf(hash) {
  const text = hash.replace(/^#/, "");
  const name = new URLSearchParams(text).get("lesson") ?? text;
  return LESSON_NAMES.includes(name) ? name : LESSON_NAMES[0];
}

/**
 * Every setting is written, so that a change of defaults changes no link. The version comes last,
 * so that a link that was cut short anywhere is known for one.
 * @param {string} name
 * @param {Field[]} fields
 * @param {Experiment} experiment
 */
export function writeLink(name, fields, { settings, gestures = [], pauseAt }) {
  const pairs = fields.map(({ name, write = String }) => `${name}=${write(settings[name])}`);
  if (gestures.length > 0) pairs.push(`gestures=${packGestures(gestures)}`);
  if (pauseAt !== undefined) pairs.push(`pause=${pauseAt}`);
  return `#${[`lesson=${name}`, ...pairs, `v=${VERSION}`].join("&")}`;
}

/**
 * @param {string} hash Not a bare one.
 * @param {Field[]} fields Of the lesson that `lessonNameOf` gives.
 * @returns {Experiment}
 * @throws {LinkError}
 */
export function readLink(hash, fields) {
  const pairs = new Map(new URLSearchParams(hash.replace(/^#/, "")));
  /** @param {string} name */
  const take = (name) => {
    const text = pairs.get(name);
    pairs.delete(name);
    return text;
  };
  /** @type {(name: string, text: string) => LinkError} */
  const refusal = (name, text) =>
    new LinkError("linkSetting", { setting: shortened(`${name}=${text}`) });

  const [version = "", lesson = "", packed, pause] = ["v", "lesson", "gestures", "pause"].map(take);
  if (!/^[1-9]\d{0,8}$/.test(version)) throw new LinkError("linkCut");
  if (Number(version) > VERSION) throw new LinkError("linkNewer", { version, known: VERSION });
  if (!LESSON_NAMES.includes(lesson))
    throw new LinkError("linkLesson", { name: shortened(lesson) });
  if (pause !== undefined && !/^\d{1,15}$/.test(pause)) throw refusal("pause", pause);

  const settings = usualSettings(fields);
  for (const [name, text] of pairs) {
    const value = fields.find((field) => field.name === name)?.read(text);
    if (value === undefined) throw refusal(name, text);
    settings[name] = value;
  }
  const gestures = packed === undefined ? [] : unpackGestures(packed);
  if (!gestures) throw new LinkError("linkGestures");
  return { settings, gestures, pauseAt: pause === undefined ? undefined : Number(pause) };
}
