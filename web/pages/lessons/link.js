// A lesson's link: its settings and gestures in the address's hash. docs/lessons.md has the format.
import { shortened } from "../common/text.js";
import { usualSettings } from "./fields.js";
import { MOST_GESTURES, packGestures, unpackGestures } from "./link-gestures.js";

/** @import { StampedGesture } from "furiko/engine" */
/** @import { Field, Settings } from "./fields.js" */

/** The newest format that this release reads, and the one that it writes. */
export const VERSION = 1;
/** The names whose values are base64url, where letter case counts. */
const PACKED = ["gestures", "code", "file"];

/**
 * @typedef {object} Experiment
 * @property {Settings} settings
 * @property {readonly StampedGesture[]} [gestures]
 * @property {number} [pauseAt] The step at which a replay pauses.
 * @property {boolean} [isShared] Whether it came in a link.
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

/** @param {string} text In lower case, up to its last ASCII letter or digit before any space. */
const word = (text) => text.toLowerCase().match(/^\s*([!-~]*[a-z\d])/)?.[1] ?? "";

/**
 * A hash's names and values, without what mail, chat and slides do to a link: the sentence's
 * punctuation or Japanese after it, another letter case, "&amp;", and escapes of "=" and "&".
 * @param {string} hash
 */
function pairsOf(hash) {
  const text = hash
    .replace(/%(3D|26|23)/gi, (escape) => decodeURIComponent(escape))
    .replace(/&(amp;)+/gi, "&")
    .replace(/^#+/, "");
  const pairs = [...new URLSearchParams(text)].map(([name, value]) => {
    const key = name.toLowerCase();
    if (PACKED.includes(key)) return [key, value.replace(/[^\w-]/g, "")];
    if (!value) return [word(key), ""];
    if (key === "v" || key === "lesson") return [key, word(value)];
    return [key, value.toLowerCase().replace(/[.,;:!?)\]>]{1,9}$/, "")];
  });
  return new Map(/** @type {[string, string][]} */ (pairs).filter(([name]) => name));
}

/**
 * The lesson that a hash names, or else the first.
 * @type {(hash: string, names: string[]) => string}
 */
export function lessonNameOf(hash, names) {
  const pairs = pairsOf(hash);
  return names.find((name) => name === (pairs.get("lesson") ?? [...pairs.keys()][0])) ?? names[0];
}

/**
 * Whether a hash only chooses that lesson, as "#chaos" and "#lesson=chaos" do, or is empty.
 * @type {(hash: string, name: string) => boolean}
 */
export const isBare = (hash, name) =>
  ["", `${name}=`, `lesson=${name}`].includes(`${new URLSearchParams([...pairsOf(hash)])}`);

/**
 * Every setting is written, so that a change of defaults changes no link. The version comes last,
 * so that a link that was cut short anywhere is known for one.
 * @param {string} name
 * @param {Field[]} fields
 * @param {Experiment} experiment
 */
export function writeLink(name, fields, { settings, gestures = [], pauseAt }) {
  const pairs = fields
    .filter(({ name }) => settings[name] !== undefined)
    .map(({ name, write = String }) => `${name}=${write(settings[name])}`);
  if (gestures.length > 0) pairs.push(`gestures=${packGestures(gestures.slice(0, MOST_GESTURES))}`);
  if (pauseAt !== undefined) pairs.push(`pause=${pauseAt}`);
  return `#${[`lesson=${name}`, ...pairs, `v=${VERSION}`].join("&")}`;
}

/**
 * @param {string} hash Not a bare one.
 * @param {string} lessonName As `lessonNameOf` gives it.
 * @param {Field[]} fields
 * @returns {Experiment}
 * @throws {LinkError}
 */
export function readLink(hash, lessonName, fields) {
  const pairs = pairsOf(hash);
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
  if (lesson !== lessonName) throw new LinkError("linkLesson", { name: shortened(lesson) });
  if (pause !== undefined && !/^\d{1,15}$/.test(pause)) throw refusal("pause", pause);

  const settings = usualSettings(fields);
  for (const [name, text] of pairs) {
    const field = fields.find((one) => one.name.toLowerCase() === name);
    const value = field?.read(text);
    if (!field || value === undefined) throw refusal(field?.name ?? name, text);
    settings[field.name] = value;
  }
  const gestures = packed === undefined ? [] : unpackGestures(packed);
  if (!gestures) throw new LinkError("linkGestures");
  return { settings, gestures, pauseAt: pause === undefined ? undefined : Number(pause) };
}
