// `furiko/challenge`: students' controllers, run in a sandbox and scored. See docs/lessons.md.
export { CONDITIONS } from "./challenge-file.js";
export { loadCourse } from "./course.js";
export { CAUSES } from "./failure.js";
export { LARGEST_FILE, readFile } from "./files.js";
export { CHALLENGES, challengesOf, gradedChallenge } from "./graded.js";
export { LIMITS } from "./interpreter.js";
export { errorOf, whyNot } from "./judge.js";
export { CHALLENGE_RIGS } from "./roles.js";
export { Sandbox } from "./sandbox.js";
export { tidyCode } from "./source.js";
export { usualWeights } from "./starters/gains.js";
export { startersOf } from "./starters/index.js";
export { Trial, plannerOf, scoreCode, scorePlanner } from "./trial.js";

/** @typedef {import("./challenge-file.js").Challenge} Challenge */
/** @typedef {import("./challenge-file.js").ChallengeFile} ChallengeFile */
/** @typedef {import("./course.js").Course} Course */
/** @typedef {import("./starters/index.js").Starter} Starter */
/** @typedef {import("./judge.js").Score} Score */
