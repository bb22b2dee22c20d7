// `furiko mark`: scores a class's controllers on one challenge, into one CSV.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { CHALLENGES, gradedChallenge, loadCourse, scoreCode, scorePlanner } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { markSheet } from "./mark-sheet.js";
import { MARK_SHEET, openOutput } from "./output-file.js";
import { loadNamedRig } from "./rig-source.js";
import { contentOf, listSubmissions } from "./submissions.js";
import { UsageError } from "./usage-error.js";

/** @import { Course } from "furiko/challenge" */
/** @import { Mark } from "./mark-sheet.js" */

const USUAL_RIG = "cart-pole";

/** @type {(challenge: string, rigName?: string) => Promise<Course>} */
async function courseOf(challenge, rigName) {
  const name = challenge.toLowerCase().replace("center", "centre");
  if (CHALLENGES.includes(name)) {
    const engine = await loadEngine();
    const rig = await loadNamedRig(engine, rigName ?? USUAL_RIG);
    const isNamed = engine.rigNames.includes((rigName ?? USUAL_RIG).toLowerCase());
    return loadCourse(await gradedChallenge(isNamed || !rig.file ? rig.name : rig.file, name));
  }
  const allowed = `one of ${CHALLENGES.join(", ")}, or a challenge file`;
  if (!fs.existsSync(challenge))
    throw new Error(`CHALLENGE must be ${allowed}, not "${challenge}".`);
  if (rigName !== undefined)
    throw new Error("A challenge file names its own rig: leave out --rig.");
  try {
    const json = fs.statSync(challenge).isDirectory() ? null : contentOf(challenge).json;
    if (!json) throw new Error(`This is not a challenge. First comes ${allowed}.`);
    return await loadCourse(json);
  } catch (cause) {
    throw new Error(`${challenge}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @type {(course: Course, file: string) => Promise<Mark>} */
async function markFile(course, file) {
  let code;
  try {
    ({ code } = contentOf(file));
  } catch (error) {
    return { file, unreadable: /** @type {Error} */ (error).message };
  }
  if (code === undefined) return { file, unreadable: "The file is JSON, and not a controller." };
  return { file, score: await scoreCode(course, code) };
}

/** @param {string[]} args What follows `furiko mark`. */
export async function mark(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { rig: { type: "string" }, output: { type: "string", short: "o" } },
  });
  const [challenge, ...names] = positionals;
  if (names.length === 0) {
    throw new UsageError("mark takes a challenge and files, as in: furiko mark swing-up class/");
  }
  const output = openOutput(values.output, MARK_SHEET);
  const course = await courseOf(challenge, values.rig).catch((cause) => {
    throw new UsageError(cause.message, { cause });
  });
  const given = [challenge, values.rig ?? challenge].map((file) => path.resolve(file));
  const files = listSubmissions(names).filter(
    (file) => !given.includes(path.resolve(file)) && !output.holds(file),
  );

  const planner = scorePlanner(course);
  const marks = [];
  for (const file of files) {
    if (process.stderr.isTTY) process.stderr.write(`${marks.length} of ${files.length}\r`);
    marks.push(await markFile(course, file));
  }
  await output.write(markSheet(marks, planner));
  const passes = marks.filter(({ score }) => score?.result === "passed").length;
  const rival = planner.result === "passed" ? "" : " The planner does not pass this challenge.";
  console.error(`${passes} of ${marks.length} passed on ${course.rig.name}.${rival}`);
}
