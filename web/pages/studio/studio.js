import { byId, setText } from "../common/make.js";
import { InputError } from "../../camera/checks.js";
import { onLanguageChange } from "../common/i18n.js";
import { describeError, translate } from "./messages/index.js";
import { shrinkToFit } from "./model/framing.js";
import { NEW_PROJECT } from "./model/project.js";
import { rigBounds, rigInspector } from "./model/rigs.js";

/** @import { Pictures } from "./files/pictures.js" */
/** @import { Project } from "./model/project.js" */
/** @import { Engine } from "./model/rigs.js" */
/** @import { Store } from "./model/store.js" */

/** What every part of the page shares: the work, the engine's view of it, and the message bar. */
export class Studio {
  #inspect;
  #queue = Promise.resolve();
  /** Worded anew when the language changes. */
  #message = () => "";

  /**
   * @param {Store} store
   * @param {Pictures} pictures
   * @param {Engine} engine
   */
  constructor(store, pictures, engine) {
    this.store = store;
    this.pictures = pictures;
    this.engine = engine;
    this.#inspect = rigInspector(engine);
    onLanguageChange(() => setText(byId("message-text"), this.#message()));
    byId("dismiss").addEventListener("click", () => this.dismiss());
  }

  get rigFacts() {
    try {
      return this.#inspect(this.store.project);
    } catch {
      return this.#inspect(NEW_PROJECT); // The scene reports the cause, and shows this rig too.
    }
  }

  get rigBounds() {
    const { solution } = this.store;
    return solution && rigBounds(solution, this.rigFacts);
  }

  /** @param {import("./model/framing.js").Fits} fits */
  shrinkRig(fits) {
    const changes = shrinkToFit(this.store.project, this.rigFacts, fits);
    if (changes) this.store.update(changes);
    else this.inform("rig.cannot-fit");
  }

  /**
   * Runs slow changes one after another. One that fails is reported, and changes nothing.
   * @param {(project: Project) => Promise<Project>} change
   * @param {string} [fileName] For the report.
   * @returns {Promise<boolean>} Whether it worked.
   */
  attempt(change, fileName) {
    const attempt = this.#queue.then(async () => {
      byId("studio").ariaBusy = "true";
      try {
        const before = this.store.project;
        const after = await change(before);
        this.#checkRig(after);
        // Only what the change touched, so that edits made meanwhile stay.
        const changes = Object.entries(after).filter(
          ([name, value]) => value !== Reflect.get(before, name),
        );
        if (changes.length > 0) this.store.update(Object.fromEntries(changes));
        return true;
      } catch (error) {
        this.report(error, fileName);
        return false;
      } finally {
        byId("studio").ariaBusy = "false";
      }
    });
    this.#queue = attempt.then(() => {});
    return attempt;
  }

  /**
   * @param {unknown} error
   * @param {string} [fileName]
   */
  report(error, fileName) {
    if (!(error instanceof InputError)) console.error(error);
    this.#show("error", () => (fileName ? `${fileName}: ` : "") + describeError(error));
  }

  /** @param {string} key Of a message. */
  inform(key) {
    this.#show("", () => translate(key));
  }

  dismiss() {
    this.#show("", () => "");
  }

  /** @param {Project} project */
  #checkRig(project) {
    try {
      this.#inspect(project);
    } catch (error) {
      throw new InputError("scene", undefined, { cause: /** @type {Error} */ (error).message });
    }
  }

  /**
   * @param {"error" | ""} kind
   * @param {() => string} message
   */
  #show(kind, message) {
    this.#message = message;
    byId("message").className = `message notice ${kind}`;
    byId("message").hidden = message() === "";
    setText(byId("message-text"), message());
  }
}
