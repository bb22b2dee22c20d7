// The state of the page beside the project. It is neither saved nor undone.

/** @import { Edge, Pixel } from "furiko/camera" */
/** @import { Outcome } from "./trial.js" */

/**
 * @typedef {object} Message
 * @property {() => string} text In the page's present language.
 * @property {boolean} [isError]
 * @property {Record<string, () => unknown>} [actions] Buttons, by the key of their text.
 * @property {unknown} [past] The undo history when the buttons were offered. They lapse with it.
 */

/**
 * @typedef {object} Question
 * @property {string} key Of its words.
 * @property {Record<string, string>} [values]
 * @property {{ value: string, label: string, hint?: string }[]} choices
 * @property {Record<string, string>} [fields] Texts to edit, by name. They come back as JSON.
 * @property {(value: string | null) => void} answer Null cancels.
 */

/** @typedef {ReturnType<typeof import("furiko/fit").matchColumns>} Match */

/**
 * @template T
 * @typedef {{ key?: string, outcome?: T, earlier?: T, error?: unknown }} Followed A job that runs
 *   again when the project changes. `earlier` is the outcome before that change.
 */

/**
 * @typedef {object} Ui
 * @property {Message | null} message
 * @property {Question | null} question
 * @property {{ key: string, share?: number, cancel: () => void } | null} progress `key` is of its words.
 * @property {number} pending Slow changes under way.
 * @property {boolean} isDropping Files are held over the page.
 * @property {Edge["axis"] | null} axis Chosen for the next edge.
 * @property {number} edge The one last touched.
 * @property {boolean} hasPresetEdges Those from the button start anywhere, and are dragged far.
 * @property {Record<string, boolean>} folds Whether each is open, once the user has said.
 * @property {"around" | "add" | "remove" | "rig"} thingTool
 * @property {number} thing The chosen one.
 * @property {Pixel[]} stroke One under way, that adds to a thing or takes from it.
 * @property {Pixel | null} pen
 * @property {Followed<Outcome> | null} trial
 * @property {Followed<Match> | null} match Of the logs' columns.
 * @property {(import("./logs.js").Stretch & { fit: string }) | null} stretch That the plots of that fit show.
 * @property {number} plotWidth CSS pixels.
 * @property {"tag" | "iframe"} format
 * @property {{ code: string, worked: boolean } | null} copy The last try to copy the code.
 */

/** The part that belongs to one photo. @satisfies {Partial<Ui>} */
export const NEW_TOOLS = {
  axis: null,
  edge: Infinity,
  hasPresetEdges: false,
  thing: Infinity,
  stroke: [],
  pen: null,
};

/** @type {Ui} */
export const NEW_UI = {
  ...NEW_TOOLS,
  message: null,
  question: null,
  progress: null,
  pending: 0,
  isDropping: false,
  folds: {},
  thingTool: "around",
  trial: null,
  match: null,
  stretch: null,
  plotWidth: 640,
  format: "tag",
  copy: null,
};
