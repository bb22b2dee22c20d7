// `furiko mark`: scores a class's controllers on one challenge, into one CSV.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { CHALLENGES, LARGEST_FILE, gradedChallenge, loadCourse, readFile } from "furiko/challenge";
import { scoreCode, scorePlanner } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { HEADER, markSheet } from "./mark-sheet.js";
import { loadNamedRig } from "./rig-source.js";
import { UsageError } from "./usage-error.js";
import { writeWhole } from "./write-whole.js";

/** @import { Course } from "furiko/challenge" */
/** @import { Mark } from "./mark-sheet.js" */

const USUAL_RIG = "cart-pole";
const MOST_FILES = 10_000;
/** What systems and tools leave in a folder. */
const CLUTTER = /^(\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/i;
/** @type {Record<string, string>} */
const UNREADABLE = { ENOENT: "There is no such file.", EACCES: "The file may not be read." };

/** @param {string} file */
function contentOf(file) {
  try {
    const stats = fs.statSync(file);
    if (stats.isDirectory()) throw new Error("The folder holds no file.");
    if (!stats.isFile()) throw new Error("It is not an ordinary file.");
    if (stats.size > LARGEST_FILE) throw new Error(`The file is over ${LARGEST_FILE / 1e6} MB.`);
    return readFile(fs.readFileSync(file));
  } catch (cause) {
    const { code = "", message } = /** @type {NodeJS.ErrnoException} */ (cause);
    throw new Error(UNREADABLE[code] ?? message, { cause });
  }
}

/** @type {(name: string) => string[]} A folder's files in order of name, or else the name itself. */
function filesAt(name) {
  let entries;
  try {
    entries = fs.readdirSync(name, { withFileTypes: true });
  } catch {
    return [name];
  }
  const files = entries
    .filter((entry) => !CLUTTER.test(entry.name))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .flatMap((entry) => {
      const inside = path.join(name, entry.name);
      return entry.isDirectory() ? filesAt(inside) : inside;
    });
  return files.length > 0 ? files : [name];
}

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

/** Only an earlier sheet is replaced: `-o *.js` must not cost a student's work. */
function checkOutput(/** @type {string} */ output) {
  if (!output) throw new UsageError("--output is empty; it must be a file's name.");
  if (!fs.statSync(output, { throwIfNoEntry: false })?.size) return;
  const isSheet =
    fs.statSync(output).isFile() &&
    fs.readFileSync(output, "utf8").trimStart().startsWith(`${HEADER}\n`);
  if (!isSheet)
    throw new UsageError(`${output} exists, and is not a sheet as furiko mark writes it.`);
}

/** @param {string[]} args What follows `furiko mark`. */
export async function mark(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { rig: { type: "string" }, output: { type: "string", short: "o" } },
  });
  const [challenge, ...names] = positionals;
  const { rig, output } = values;
  if (names.length === 0) {
    throw new UsageError("mark takes a challenge and files, as in: furiko mark swing-up class/");
  }
  if (output !== undefined) checkOutput(output);
  const course = await courseOf(challenge, rig).catch((cause) => {
    throw new UsageError(cause.message, { cause });
  });
  const own = [challenge, output ?? challenge].map((file) => path.resolve(file));
  const files = names.flatMap(filesAt).filter((file) => !own.includes(path.resolve(file)));
  if (files.length > MOST_FILES) {
    throw new UsageError(`These are ${files.length} files; mark takes up to ${MOST_FILES}.`);
  }

  const planner = scorePlanner(course);
  const marks = [];
  for (const file of files) {
    if (process.stderr.isTTY) process.stderr.write(`${marks.length} of ${files.length}\r`);
    marks.push(await markFile(course, file));
  }
  const sheet = markSheet(marks, planner);
  if (output !== undefined) writeWhole([{ destination: output, bytes: sheet }]);
  else await print(sheet);
  const passes = marks.filter(({ score }) => score?.result === "passed").length;
  const rival = planner.result === "passed" ? "" : " The planner does not pass this challenge.";
  console.error(`${passes} of ${marks.length} passed on ${course.rig.name}.${rival}`);
}

/** A reader such as `head` may leave early. */
const print = (/** @type {string} */ text) =>
  new Promise((resolve, reject) => {
    process.stdout.on("error", () => {});
    process.stdout.write(text, (/** @type {any} */ error) =>
      error && error.code !== "EPIPE" ? reject(error) : resolve(undefined),
    );
  });
