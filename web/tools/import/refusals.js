// What a rig cannot hold, in the same words for every format. Each says what to do.
import { IMPORT_LIMITS } from "./limits.js";
import { listed, quote } from "./notes.js";

/** With a `code` that a program can act on. @type {(code: string, message: string) => Error} */
const refused = (code, message) => Object.assign(new Error(message), { code });

/** @type {(element: string, remedy: string) => Error} */
export const freeJoint = (element, remedy) =>
  refused("free-joint", `${element} is a free joint, and a rig is fixed to the world. ${remedy}.`);

/** @type {(element: string, parts: string) => Error} */
export const compoundJoint = (element, parts) =>
  refused(
    "compound-joint",
    `${element}, and a rig has only hinges and slides. Write it as ${parts}.`,
  );

/** @type {(cause: string) => Error} */
export const closedLoop = (cause) =>
  refused(
    "closed-loop",
    `${cause}, which makes a closed loop. A rig is a tree of independent joints: ` +
      "delete one connection of the loop, or make the dependent joint fixed.",
  );

/** @type {(element: string, cause: string, error?: unknown) => Error} */
export const badXacro = (element, cause, error) =>
  Object.assign(refused("xacro", `${element} cannot be expanded: ${cause}.`), { cause: error });

/** `choices` are values that the model tests it for. @type {(argument: string, user: string, choices: string[]) => Error} */
export const missingArgument = (argument, user, choices) =>
  Object.assign(
    refused(
      "missing-argument",
      `${user} needs the argument ${quote(argument)}, which has no default` +
        `${choices.length ? ` and may be ${listed(choices.map(quote))}` : ""}. ` +
        "Give it with --arg NAME=VALUE or the option args.",
    ),
    { argument, choices },
  );

/** @type {(reference: string, user: string) => Error} */
export const missingFile = (reference, user) =>
  Object.assign(
    refused(
      "missing-file",
      `${user} needs ${quote(reference)}, which is not among the model's files. Bring its ` +
        "package or folder too. The command takes one that lies elsewhere as --path FOLDER.",
    ),
    { reference },
  );

/** @type {(cause: string, models: string[]) => Error} */
export const severalModels = (cause, models) =>
  Object.assign(
    refused(
      "several-models",
      `${cause}. Choose one with --model NAME or the option model: ${listed(models.map(quote)) || "none has a joint"}.`,
    ),
    { models },
  );

/** @param {string[]} names Of the joints that move. */
export function checkJointCount(names) {
  if (names.length === 0) {
    throw refused(
      "joint-count",
      "The model has no joint that moves. A rig needs a hinge or a slide.",
    );
  }
  if (names.length <= IMPORT_LIMITS.joints) return;
  throw refused(
    "joint-count",
    `The model has too many joints: ${names.length}, where the limit is ${IMPORT_LIMITS.joints}. ` +
      `Make the ones that need not move fixed. They are ${listed(names.map(quote))}.`,
  );
}

export const NAME_THE_MOTORS =
  "Give each motor's joint and limit, in N or N·m, with --motor JOINT=LIMIT or the option motors";

/** `joints` are those known to have a motor. @type {(cause: string, joints?: string[]) => Error} */
export const unclearMotor = (cause, joints = []) =>
  Object.assign(refused("unclear-motor", `${cause}. ${NAME_THE_MOTORS}.`), { joints });

/** @type {(reference: string, user: string) => Error} */
export const missingMesh = (reference, user) =>
  new Error(
    `The mesh ${quote(reference)} of ${user} is missing. Put it beside the model, or go without ` +
      "it with --skip-missing-meshes or the option skipMissingMeshes.",
  );
