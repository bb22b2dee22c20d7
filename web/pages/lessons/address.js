// The address, which always repeats the run on the page, and what was left in each lesson.
import { copyText } from "../common/clipboard.js";
import { usualSettings } from "./fields.js";
import { LinkError, isBare, readLink } from "./link.js";
import { say } from "./messages.js";

/** @import { Engine } from "furiko/engine" */
/** @import { Experiment } from "./link.js" */
/** @import { Lesson } from "./types.js" */

/** @type {Map<string, { experiment: Experiment, hash: string }>} */
const left = new Map();
/** The hash that the page shows. */
let shown = "";

/** @type {(hash: string, isNewEntry?: boolean) => void} */
export function setAddress(hash, isNewEntry) {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](history.state, "", hash);
    shown = location.hash;
  } catch {
    // Safari allows only so many changes a minute. The next one makes up for it.
  }
}

/**
 * A file's address means nothing on another computer, and names the visitor's folders. So the
 * offline copy gives the hash alone, which any lessons page takes.
 * @param {string} hash
 * @param {string} key Of the message that tells what the link does.
 */
export async function copyLink(hash, key) {
  const isServed = location.protocol.startsWith("http");
  const copied = await copyText(isServed ? new URL(hash, location.href).href : hash);
  say(copied ? (isServed ? key : "copiedOffline") : "notCopied");
  return copied;
}

/** @param {() => void} follow Called now, and whenever the visitor goes to another hash. */
export function watchAddress(follow) {
  function go() {
    follow();
    shown = location.hash;
  }
  // Where the language in the query differs too, Back fires only `popstate`.
  for (const type of ["popstate", "hashchange"]) {
    addEventListener(type, () => location.hash === shown || go());
  }
  go();
}

/** @type {(name: string, experiment: Experiment) => void} */
export const leaveLesson = (name, experiment) => void left.set(name, { experiment, hash: shown });

/**
 * What the address asks for, or a message and the defaults. A tab, Back and Forward all lead to
 * the run that was left.
 * @type {(name: string, lesson: Lesson, engine: Engine) => Experiment}
 */
export function experimentAsked(name, { FIELDS, optionsOf, lastStepOf }, engine) {
  const { hash } = location;
  const old = left.get(name);
  if (old && (isBare(hash) || hash === old.hash)) return old.experiment;
  if (isBare(hash)) return { settings: usualSettings(FIELDS) };
  let trial;
  try {
    const { settings, gestures = [], pauseAt } = readLink(hash, FIELDS);
    if (gestures.length > 0) {
      if (!optionsOf) throw new LinkError("linkGestures");
      (trial = engine.createSimulation(optionsOf(settings))).replay(gestures);
    }
    const end = lastStepOf?.(settings) ?? Infinity;
    return {
      settings,
      gestures: gestures.filter(({ step }) => step < end),
      pauseAt,
      isShared: true,
    };
  } catch (error) {
    const { key, values } = error instanceof LinkError ? error : new LinkError("linkGestures");
    say(key, values, true);
    return { settings: usualSettings(FIELDS) };
  } finally {
    trial?.dispose();
  }
}
