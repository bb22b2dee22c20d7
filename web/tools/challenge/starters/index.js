// Controllers to start from, written out for one rig.
import { isTested } from "../roles.js";
import { isSimple, pumpOf } from "./gains.js";
import { lqrText, pidText, pumpText } from "./texts.js";

/** @import { Course } from "../course.js" */

/**
 * @typedef {object} Starter
 * @property {"pid" | "lqr" | "pump"} name
 * @property {string} [code] Absent where no such controller is offered for the rig.
 * @property {string[]} [passes] The graded challenges that the tests hold it to. Absent for a rig
 *   file, where nobody has tried it.
 */

const BALANCING = ["hold", "centre", "pokes"];
const SWINGING = ["swing-up", "swing-up-delay"];

/** @type {(course: Course, language?: string) => Starter[]} Their comments are in "en" or "ja". */
export function startersOf(course, language = "en") {
  /** @type {import("./texts.js").Say} */
  const say = (english, japanese) => (language === "ja" ? japanese : english).replace(/^/gm, "// ");
  const pump = pumpOf(course);
  const hasPid = isSimple(course) || course.hints.steering;
  const linear = course.hints.lying ? [...BALANCING, ...SWINGING] : BALANCING;
  /** @type {(name: Starter["name"], code: string | undefined, passes: string[]) => Starter} */
  const starter = (name, code, passes) => ({
    name,
    code,
    passes: code && isTested(course.rig) ? passes : undefined,
  });
  return [
    starter("pid", hasPid ? pidText(course, say) : undefined, linear),
    starter("lqr", lqrText(course, say), linear),
    starter("pump", pump && pumpText(course, say, pump), [...BALANCING, ...SWINGING]),
  ];
}
