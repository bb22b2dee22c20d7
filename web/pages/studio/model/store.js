import { NEW_TOOLS, NEW_UI } from "./ui.js";
import { solve } from "./solve.js";

/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */

const UNDO_DEPTH = 100;

/** Holds the project, what follows from it, the ways back and forth, and the state of the page. */
export class Store {
  /** What was undone, the latest last. @type {Project[]} */
  future = [];
  ui = NEW_UI;
  /** @type {unknown} */
  #gesture;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {Project} project
   * @param {Project[]} [past]
   */
  constructor(project, past = []) {
    this.project = project;
    /** The latest last. Replaced, never changed in place. */
    this.past = past;
    /** Null without a photo. @type {Solution | null} */
    this.solution = solve(project);
  }

  /** @param {() => void} listener Called after each change. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {Partial<Project>} changes
   * @param {unknown} [gesture] Changes in a row with the same one are undone together.
   */
  update(changes, gesture) {
    const goesOn = gesture !== undefined && gesture === this.#gesture;
    const past = goesOn ? this.past : [...this.past, this.project].slice(-UNDO_DEPTH);
    // The views that a drag passes through are nobody's choice: the one before it stands in.
    const { lastView, isLastViewClean } = past[past.length - 1];
    const next = { ...this.project, lastView, isLastViewClean, ...changes };
    const solution = solve(next);
    [this.past, this.future, this.#gesture] = [past, [], gesture];
    this.#set({ ...next, ...viewToKeep(next, solution) }, solution);
  }

  /**
   * One field of the project, to spread into a form field's options.
   * @template {keyof Project} Name
   * @param {Name} name
   */
  field(name) {
    /** @type {(value: Project[Name], gesture?: unknown) => void} */
    const onChange = (value, gesture) => this.update({ [name]: value }, gesture);
    return { name, value: this.project[name], onChange };
  }

  /** @param {Partial<import("./ui.js").Ui>} changes */
  show(changes) {
    this.ui = { ...this.ui, ...changes };
    this.#notify();
  }

  /** A change that is not the user's, and so no step for Undo. @param {Partial<Project>} changes */
  amend(changes) {
    const project = { ...this.project, ...changes };
    this.#set(project, solve(project));
  }

  /** @param {Project["step"]} step */
  goTo(step) {
    this.#set({ ...this.project, step }, this.solution);
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {"past" | "future"} into
   * @param {"past" | "future"} from
   */
  #travel(into, from) {
    const project = this[into].at(-1);
    if (!project) return;
    const solution = solve(project);
    this[into] = this[into].slice(0, -1);
    this[from] = [...this[from], this.project];
    this.#gesture = undefined;
    this.#set(project, solution);
  }

  /**
   * @param {Project} project
   * @param {Solution | null} solution
   */
  #set(project, solution) {
    if (project.photo?.id !== this.project.photo?.id) this.ui = { ...this.ui, ...NEW_TOOLS };
    this.project = project;
    this.solution = solution;
    this.#notify();
  }
}

/**
 * The marks' camera, if it is worth falling back on. A doubtful one never displaces a clean one.
 * @param {Project} project
 * @param {Solution | null} solution
 */
function viewToKeep({ method, unmovedCorners, isLastViewClean }, solution) {
  const { camera, warnings = [] } = solution?.calibration ?? {};
  if (!camera || (method === "rectangle" && unmovedCorners.length > 0)) return null;
  const isClean = !warnings.some(({ code }) => code === "poor-fit" || code === "tilted");
  return isClean || !isLastViewClean ? { lastView: camera, isLastViewClean: isClean } : null;
}
