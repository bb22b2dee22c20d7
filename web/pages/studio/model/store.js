import { solve } from "./solve.js";

/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */

const UNDO_DEPTH = 100;

/** Holds the project, what follows from it, and the way back. */
export class Store {
  /** @type {Project[]} */
  #past = [];
  /** @type {unknown} */
  #gesture;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
    /** Null without a photo. @type {Solution | null} */
    this.solution = solve(project);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {() => void} listener Called now, and after each change. */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * @param {Partial<Project>} changes
   * @param {unknown} [gesture] Changes in a row with the same one are undone together.
   */
  update(changes, gesture) {
    const before = this.project;
    const next = { ...before, ...changes };
    const solution = solve(next);
    if (gesture === undefined || gesture !== this.#gesture) {
      this.#past = [...this.#past, before].slice(-UNDO_DEPTH);
    }
    this.#gesture = gesture;
    this.#set({ ...next, lastView: solution?.calibration?.camera ?? next.lastView }, solution);
  }

  /** @param {Project["step"]} step */
  goTo(step) {
    this.#set({ ...this.project, step }, this.solution);
  }

  undo() {
    const project = this.#past.pop();
    this.#gesture = undefined;
    if (project) this.#set(project, solve(project));
  }

  /** Tells the listeners of a change outside the project, such as the language. */
  refresh() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {Project} project
   * @param {Solution | null} solution
   */
  #set(project, solution) {
    this.project = project;
    this.solution = solution;
    this.refresh();
  }
}
