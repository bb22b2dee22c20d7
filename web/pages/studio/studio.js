import { InputError } from "furiko/camera";
import { Documents } from "./files/documents.js";
import { describeError, translate } from "./messages/index.js";
import { LoadedRigs } from "./model/loaded-rigs.js";
import { NEW_PROJECT } from "./model/project.js";
import { awaitsRig, rigBounds } from "./model/rigs.js";

/** @import { Pictures } from "./files/pictures.js" */
/** @import { Project } from "./model/project.js" */
/** @import { Engine } from "./model/rigs.js" */
/** @import { Store } from "./model/store.js" */
/** @import { Message, Question } from "./model/ui.js" */

/** What every view gets: the store, the engine's view of the rig, and the ways to change and to tell. */
export class Studio {
  #queue = Promise.resolve();
  /** The project whose rig was last found wanting. @type {Project | undefined} */
  #loading;

  /**
   * @param {Store} store
   * @param {Pictures} pictures
   * @param {Engine} engine
   */
  constructor(store, pictures, engine) {
    this.store = store;
    this.pictures = pictures;
    this.engine = engine;
    this.rigs = new LoadedRigs(engine, pictures);
    this.documents = new Documents(this);
    store.subscribe(() => this.loadRig());
  }

  /** Undefined while it loads, or its file is awaited. */
  get rig() {
    const { project } = this.store;
    return awaitsRig(project) ? undefined : this.rigs.get(project);
  }

  get rigFacts() {
    try {
      return this.rigs.factsOf(this.store.project);
    } catch {
      return this.rigs.factsOf(NEW_PROJECT); // It is still loading, or the scene reports the cause.
    }
  }

  get rigBounds() {
    const { solution } = this.store;
    return solution && rigBounds(solution, this.rigFacts);
  }

  /** A reload, Undo or another tab may bring a rig that this page has yet to load. */
  async loadRig() {
    const { project } = this.store;
    if (this.rigs.get(project) || this.#loading === project) return;
    this.#loading = project;
    await this.rigs.load(project).then(
      () => this.store.show({}),
      (error) => this.report(error),
    );
  }

  /** @param {import("./model/framing.js").Sizer} size */
  resizeRig(size) {
    const changes = size(this.store.project, this.rigFacts);
    if (changes) this.store.update(changes);
    else this.inform("rig.cannot-fit");
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.dismiss();
    this.store[way]();
  }

  /**
   * Runs slow changes one after another. One that fails is reported, and changes nothing.
   * @param {(project: Project) => Promise<Project>} change
   * @param {unknown} [gesture] The drag that it ends, with which it is undone.
   * @returns {Promise<{ before: Project, after: Project } | { error: unknown }>}
   */
  attempt(change, gesture) {
    const { store } = this;
    store.show({ message: null, pending: store.ui.pending + 1 });
    const attempt = this.#queue.then(async () => {
      try {
        const before = store.project;
        const after = await change(before);
        await this.#checkRig(after);
        // Only what the change touched, so that edits made meanwhile stay.
        const changes = Object.entries(after).filter(
          ([name, value]) => value !== Reflect.get(before, name),
        );
        if (changes.length > 0) store.update(Object.fromEntries(changes), gesture);
        return { before, after };
      } catch (error) {
        if (Object(error).code === "cancelled") this.inform("error.cancelled");
        else this.report(error);
        return { error };
      } finally {
        store.show({ pending: store.ui.pending - 1 });
      }
    });
    this.#queue = attempt.then(() => {});
    return attempt;
  }

  /**
   * Shows a bar and a Cancel button for as long as `work` takes.
   * @template T
   * @param {(signal: AbortSignal, show: (share?: number) => void) => Promise<T>} work
   * @param {string} [key] Of the bar's words.
   */
  async withProgress(work, key = "reading") {
    const stopper = new AbortController();
    const cancel = () => stopper.abort();
    const show = (/** @type {number | undefined} */ share = undefined) =>
      this.store.show({ progress: { key, share, cancel } });
    show();
    return work(stopper.signal, show).finally(() => this.store.show({ progress: null }));
  }

  /**
   * @param {Omit<Question, "answer">} question
   * @returns {Promise<string>} Rejects with "cancelled".
   */
  ask(question) {
    return new Promise((resolve, reject) => {
      /** @type {Question["answer"]} */
      const answer = (value) => {
        this.store.show({ question: null });
        if (value === null) reject(new InputError("cancelled"));
        else resolve(value);
      };
      this.store.show({ question: { ...question, answer } });
    });
  }

  /**
   * @param {unknown} error Its `aboutFile`, if it has one, is the name of the file at fault.
   * @param {Message["actions"]} [actions]
   */
  report(error, actions) {
    if (!(error instanceof InputError)) console.error(error);
    const { aboutFile } = Object(error);
    const text = () => (aboutFile ? `${aboutFile}: ` : "") + describeError(error);
    this.store.show({ message: { text, isError: true, actions, past: this.store.past } });
  }

  /** @param {string} key Of a message. */
  inform(key) {
    this.store.show({ message: { text: () => translate(key) } });
  }

  /**
   * Says what the last change did, with a button that takes it back.
   * @param {Message["text"]} text
   * @param {Message["actions"]} [more]
   */
  offerUndo(text, more) {
    const { store } = this;
    // That the change could not be saved matters more.
    if (store.ui.message?.isError && store.ui.message.past === store.past) return;
    const actions = { undo: () => this.travel("undo"), ...more };
    store.show({ message: { text, actions, past: store.past } });
  }

  dismiss() {
    this.store.show({ message: null });
  }

  /** @param {Project} project */
  async #checkRig(project) {
    await this.rigs.load(project);
    try {
      this.rigs.factsOf(project);
    } catch (error) {
      throw new InputError("scene", undefined, { cause: /** @type {Error} */ (error).message });
    }
  }
}
