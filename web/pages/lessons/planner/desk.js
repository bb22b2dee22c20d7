// The code: its editor, its starters, and whose it is. Code that came in a link is only lent, so
// edits to it go to the address, and never over the visitor's own draft.
import { startersOf, tidyCode } from "furiko/challenge";
import { language } from "../../common/i18n.js";
import { make, setText } from "../../common/make.js";
import { offerWayBack, say } from "../messages.js";
import { words } from "../words/index.js";
import { draftKeyOf, readDraft, writeDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { starterNote } from "./sentences.js";

/** @import { Course } from "furiko/challenge" */

/**
 * @typedef {object} DeskListener
 * @property {() => void} edit
 * @property {() => void} run
 * @property {() => void} leaveLink
 * @property {() => string | undefined} address The hash that leads back to what is shown now.
 */

/** @type {(key: string, id: string, action: () => void) => HTMLButtonElement} */
export function button(key, id, action) {
  const element = words("button", key, { type: "button", id });
  element.addEventListener("click", action);
  return element;
}

export class Desk {
  isLent = false;
  /** @type {Course | undefined} */
  #course;
  #key = "";
  #hasWarned = false;
  #starters = make("div", {
    class: "row",
    role: "group",
    "data-i18n-aria-label": "planner.starters",
  });
  #starterNote = make("p", { class: "note" });
  #lent;
  #listener;

  /**
   * @param {DeskListener} listener
   * @param {AbortSignal} signal
   */
  constructor(listener, signal) {
    this.#listener = listener;
    this.editor = new Editor({ run: listener.run, edit: () => this.#noteEdit() }, signal);
    this.#lent = make(
      "div",
      { class: "notice lent", hidden: true },
      words("p", "planner.lent"),
      button("planner.myDraft", "my-draft", () => this.#stopBorrowing()),
      button("planner.keep", "keep", () => this.#stopBorrowing(this.code)),
    );
    this.runButton = button("planner.run", "run", listener.run);
    this.runButton.className = "primary";
    this.buttons = make("div", { class: "row" }, this.runButton);
    this.element = make(
      "section",
      { class: "desk", "data-i18n-aria-label": "planner.code" },
      ...[this.#lent, this.#starters, this.#starterNote, this.editor.element, this.buttons],
    );
    /** @type {(event: StorageEvent) => void} Another tab has edited the same draft. */
    const follow = ({ key, newValue }) => {
      if (key !== this.#key || this.isLent || newValue === null) return;
      this.editor.open(newValue);
      listener.edit();
    };
    addEventListener("storage", follow, { signal });
  }

  get code() {
    return this.editor.code;
  }

  /**
   * Another rig brings its own draft. Otherwise the code stays.
   * @param {Course} course
   * @param {string} [lent] From a link.
   */
  show(course, lent) {
    this.#course = course;
    this.showStarters();
    const key = draftKeyOf(course);
    if (key === this.#key) return;
    this.#key = key;
    const code = lent === undefined ? this.#ownCode() : tidyCode(lent);
    this.#setLent(lent !== undefined && code !== readDraft(key));
    this.editor.open(code);
  }

  showStarters() {
    const course = /** @type {Course} */ (this.#course);
    const starters = startersOf(course, language());
    const buttons = starters.map(({ name, code }) => {
      const element = button(`starter.${name}`, `starter-${name}`, () => this.take(code ?? ""));
      return Object.assign(element, { disabled: !code });
    });
    this.#starters.replaceChildren(words("b", "planner.starters"), ...buttons);
    setText(this.#starterNote, starterNote(starters, course));
  }

  /** @param {string} code Replaces what is there, and runs. */
  take(code) {
    const [old, key, wasLent] = [this.code, this.#key, this.isLent];
    const starters = startersOf(/** @type {Course} */ (this.#course), language());
    const address = this.#listener.address();
    this.editor.replace(tidyCode(code));
    this.#listener.run();
    if (old === this.code || starters.some((starter) => starter.code === old)) return;
    const goBack = () => {
      if (key === this.#key && wasLent === this.isLent) return this.take(old);
      if (!wasLent) writeDraft(key, old);
      if (address) location.hash = address;
    };
    offerWayBack({ key: "planner.replaced", goBack });
  }

  #ownCode() {
    const starters = startersOf(/** @type {Course} */ (this.#course), language());
    return readDraft(this.#key) ?? starters.find(({ name }) => name === "lqr")?.code ?? "";
  }

  /** @param {boolean} isLent */
  #setLent(isLent) {
    this.isLent = isLent;
    this.#lent.hidden = !isLent;
  }

  /** @param {string} [kept] Becomes the draft, by an edit that can be undone. */
  #stopBorrowing(kept) {
    this.#setLent(false);
    this.#listener.leaveLink();
    this.editor.open(this.#ownCode());
    if (kept === undefined) this.#listener.run();
    else this.take(kept);
    this.runButton.focus({ preventScroll: true });
  }

  #noteEdit() {
    if (!this.isLent && !writeDraft(this.#key, this.code) && !this.#hasWarned) {
      this.#hasWarned = true;
      say("planner.notSaved", {}, true);
    }
    this.#listener.edit();
  }
}
