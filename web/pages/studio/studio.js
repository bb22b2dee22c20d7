import { InputError } from "furiko/camera";
import { byId, make, setText } from "../common/make.js";
import { onLanguageChange } from "../common/i18n.js";
import { describeError, translate } from "./messages/index.js";
import { LoadedRigs } from "./model/loaded-rigs.js";
import { NEW_PROJECT } from "./model/project.js";
import { awaitsRig, rigBounds } from "./model/rigs.js";

/** @import { Pictures } from "./files/pictures.js" */
/** @import { Project } from "./model/project.js" */
/** @import { Engine } from "./model/rigs.js" */
/** @import { Store } from "./model/store.js" */

/** @typedef {Record<string, () => unknown>} Actions Buttons, by the key of their text. */

/** What every part of the page shares: the work, the engine's view of it, and the message bar. */
export class Studio {
  #queue = Promise.resolve();
  /** Worded anew when the language changes. */
  #message = () => "";
  /** The undo history at the time of an offer, which lapses with the next change. @type {unknown} */
  #offeredAt;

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
    onLanguageChange(() => setText(byId("message-text"), this.#message()));
    byId("dismiss").addEventListener("click", () => this.dismiss());
    store.subscribe(() => {
      if (this.#offeredAt && this.#offeredAt !== store.past) this.dismiss();
      if (!this.rigs.get(store.project)) this.#catchUp();
    });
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

  /** A reload, Undo or another tab has brought a rig that this page has yet to load. */
  #catchUp() {
    this.rigs.load(this.store.project).then(
      () => this.store.refresh(),
      (error) => this.report(error),
    );
  }

  get rigBounds() {
    const { solution } = this.store;
    return solution && rigBounds(solution, this.rigFacts);
  }

  /** @param {import("./model/framing.js").Sizer} size */
  resizeRig(size) {
    const changes = size(this.store.project, this.rigFacts);
    if (changes) this.store.update(changes);
    else this.inform("rig.cannot-fit");
  }

  /**
   * Runs slow changes one after another. One that fails is reported, and changes nothing.
   * @param {(project: Project) => Promise<Project>} change
   * @returns {Promise<{ before: Project, after: Project } | { error: unknown }>}
   */
  attempt(change) {
    this.dismiss();
    const attempt = this.#queue.then(async () => {
      byId("studio").ariaBusy = "true";
      try {
        const before = this.store.project;
        const after = await change(before);
        await this.#checkRig(after);
        // Only what the change touched, so that edits made meanwhile stay.
        const changes = Object.entries(after).filter(
          ([name, value]) => value !== Reflect.get(before, name),
        );
        if (changes.length > 0) this.store.update(Object.fromEntries(changes));
        return { before, after };
      } catch (error) {
        this.report(error);
        return { error };
      } finally {
        byId("studio").ariaBusy = "false";
      }
    });
    this.#queue = attempt.then(() => {});
    return attempt;
  }

  /**
   * @param {unknown} error Its `aboutFile`, if it has one, is the name of the file at fault.
   * @param {Actions} [actions]
   */
  report(error, actions) {
    if (!(error instanceof InputError)) console.error(error);
    const fileName = Object(error).aboutFile;
    this.#show("error", () => (fileName ? `${fileName}: ` : "") + describeError(error), actions);
  }

  /**
   * @param {string} key Of a message.
   * @param {Record<string, string>} [values]
   */
  inform(key, values) {
    this.#show("", () => translate(key, values));
  }

  /**
   * Says what the last change did, with a button that takes it back.
   * @param {string} key
   * @param {Actions} [actions] More buttons.
   * @param {Record<string, string>} [values]
   */
  offerUndo(key, actions, values) {
    // That the change could not be saved matters more.
    if (byId("message").matches(".error")) return;
    this.#show("", () => translate(key, values), { undo: () => this.store.undo(), ...actions });
  }

  dismiss() {
    this.#show("", () => "");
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

  /**
   * @param {"error" | ""} kind
   * @param {() => string} message
   * @param {Actions} [actions]
   */
  #show(kind, message, actions) {
    this.#message = message;
    this.#offeredAt = actions && this.store.past;
    byId("message").className = `message notice ${kind}`;
    byId("message").hidden = message() === "";
    setText(byId("message-text"), message());
    const buttons = Object.entries(actions ?? {}).map(([key, act]) => {
      const button = make("button", { type: "button", "data-i18n": key }, translate(key));
      button.addEventListener("click", act);
      return button;
    });
    byId("message-actions").replaceChildren(...buttons);
  }
}
