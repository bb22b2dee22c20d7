// The lesson's state, and all that changes it. Code that came in a link is only lent, so edits to
// it go to the address, and never over the visitor's own draft.
import { plannerOf, startersOf, tidyCode } from "furiko/challenge";
import { createRef } from "lit-html/directives/ref.js";
import { language } from "../../common/i18n.js";
import { Store } from "../../common/store.js";
import { redraw } from "../../common/view.js";
import { setAddress, setAddressSoon, settleAddress } from "../address.js";
import { Player } from "../player.js";
import { latestWork } from "../runs/latest-work.js";
import { complain, complainOfLoading, page, say } from "../state.js";
import { draftPlaceOf, namesakeDrafts, readDraft, writeDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { sceneFor, startLiveRun } from "./live-run.js";
import { recordRun, startSandbox } from "./scoring.js";
import { linkOf, setUp } from "./settings.js";
import { tuningOf } from "./weights.js";
import { translate } from "./words.js";

/** @import { Ref } from "lit-html/directives/ref.js" */
/** @import { Settings } from "../fields.js" */
/** @import { ScoredRun } from "./scoring.js" */

/**
 * @typedef {object} Memory What outlasts a look at another rig, another lesson, and a reload.
 * @property {Settings} settings
 * @property {Settings} [assigned] The challenge that a link or a file handed out.
 * @property {{ key?: string, code: string }} [lent] A link's code, as edited, and its rig's draft's key.
 */

/**
 * @typedef {object} State
 * @property {import("./settings.js").Setup} setup
 * @property {Memory["assigned"]} assigned
 * @property {Memory["lent"]} lent
 * @property {import("furiko").FurikoScene} scene
 * @property {"own" | "planner"} driver
 * @property {import("./drafts.js").DraftPlace} draft
 * @property {import("furiko/challenge").Starter[]} starters
 * @property {string[]} namesakes
 * @property {string} code As the editor has it.
 * @property {import("./weights.js").Tuning} tuning
 * @property {{ code: string, log: string[], run?: ScoredRun }} entry What was last run.
 * @property {ScoredRun} [planner]
 */

/** @extends {Store<State>} It is whole once `load` has succeeded. */
export class Session extends Store {
  /** @type {Player | undefined} */
  player;
  /** @type {Ref<Element>} */
  rigFrame = createRef();
  /** @type {Ref<Element>} */
  faultLine = createRef();
  #signal;
  #loading = new AbortController();
  #scoreEntry;
  #scorePlanner;
  #hasWarned = false;
  #seeksFault = false;

  /** @param {AbortSignal} signal Ends it. */
  constructor(signal) {
    super(/** @type {State} */ ({ driver: "own" }));
    this.subscribe(redraw);
    this.#signal = signal;
    this.#scoreEntry = latestWork(signal);
    this.#scorePlanner = latestWork(signal);
    this.editor = new Editor({ run: () => this.run(), edit: () => this.#noteEdit() }, signal);
    signal.addEventListener("abort", () => this.#loading.abort());
    /** @type {(event: StorageEvent) => void} Another tab has edited the same draft. */
    const follow = ({ key, newValue }) => {
      if (key === this.state.draft?.key && !this.isLent && newValue !== null) this.#open(newValue);
    };
    addEventListener("storage", follow, { signal });
  }

  get isLent() {
    return this.state.lent?.key === this.state.draft.key;
  }

  /** Whether the code has been edited since it was scored. */
  get isStale() {
    return this.state.entry.code !== this.state.code;
  }

  /** @returns {Memory} */
  get memory() {
    const { setup, assigned, lent } = this.state;
    return { settings: setup.settings, assigned, lent };
  }

  /** The visitor's own draft stays out of the address, so that a reload finds it as their own. */
  showAddress = (isNewEntry = false) => {
    const { setup, code } = this.state;
    const hash = linkOf({ ...setup.settings, code: this.isLent ? code : undefined });
    setAddress(hash ?? "#planner", { isNewEntry, state: this.memory });
  };

  /**
   * What fails changes nothing, and a later call ends an earlier one.
   * @param {Memory} memory What it leaves out stays. Lent code without a key is for this rig.
   */
  async load(memory) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const old = this.state;
    const isAssigning = memory.assigned === memory.settings;
    let setup, draft, scene;
    try {
      setup = await setUp(memory.settings, memory.assigned ?? old.assigned);
      draft = draftPlaceOf(setup.course.challenge.rig);
      scene = draft.key === old.draft?.key ? old.scene : await sceneFor(setup.course, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    if (signal.aborted || !setup || !draft) return;

    const assigned = isAssigning ? setup.settings : (memory.assigned ?? old.assigned);
    let lent = "lent" in memory ? memory.lent : this.state.lent;
    if (lent && !lent.key)
      lent = lent.code === readDraft(draft) ? undefined : { ...lent, key: draft.key };
    const [starters, namesakes] = [startersOf(setup.course), namesakeDrafts(draft)];
    this.update({ setup, assigned, lent, scene, draft, starters, namesakes, planner: undefined });
    if (scene !== old.scene || "lent" in memory) this.#open(this.#codeDue());
    else this.#takeCode();
    this.#score();
    this.#scorePlanner(this.#plan());
    if (!this.player) this.player = new Player(this, { settings: {} }, this.#signal);
    else {
      this.player.reset();
      this.showAddress();
    }
  }

  /** @param {Settings} settings */
  change(settings) {
    say();
    this.load({ settings }).catch(complainOfLoading);
  }

  /** For the player: a run of the code as it stands, which is scored anew if it has changed. */
  start() {
    if (this.isStale) this.#score();
    const { scene, setup, driver, entry } = this.state;
    const code = driver === "own" ? entry.code : undefined;
    return startLiveRun(scene, setup.course, code, () => this.player?.invalidate());
  }

  /** Plays the code. It brings the rig into view, and then the fault if the score has one. */
  run() {
    this.update({ driver: "own" });
    this.player?.reset();
    this.player?.play();
    this.rigFrame.value?.scrollIntoView({ block: "nearest" });
    this.#seeksFault = true;
    this.#showFault();
  }

  /** @param {string} code Replaces what is there, and runs. */
  take(code) {
    const { code: old, draft, setup } = this.state;
    const [memory, wasLent] = [this.memory, this.isLent];
    this.editor.replace(tidyCode(code));
    this.run();
    const isStarter = startersOf(setup.course, language()).some(({ code }) => code === old);
    if (old === this.state.code || isStarter) return;
    const goBack = () => {
      if (draft.key === this.state.draft.key && wasLent === this.isLent) return this.take(old);
      if (!wasLent) writeDraft(draft, old);
      this.load(memory).catch(complainOfLoading);
    };
    page.update({ offer: { text: () => translate("replaced"), goBack } });
  }

  /** @param {string} name */
  starterCode(name) {
    const starters = startersOf(this.state.setup.course, language());
    return starters.find((starter) => starter.name === name)?.code ?? "";
  }

  /** @param {string} [kept] Becomes the draft, by an edit that can be undone. */
  stopBorrowing(kept) {
    // The browser's Back leads to the link's code again.
    settleAddress();
    this.update({ lent: undefined });
    this.showAddress(true);
    this.#open(this.#codeDue());
    if (kept === undefined) this.run();
    else this.take(kept);
  }

  #codeDue() {
    const { lent, draft } = this.state;
    return (this.isLent ? lent?.code : readDraft(draft)) ?? this.starterCode("lqr");
  }

  /** @param {string} code */
  #open(code) {
    this.editor.open(code);
    this.#takeCode();
  }

  #takeCode() {
    const { code } = this.editor;
    this.update({ code, tuning: tuningOf(this.state.setup.course, code, this.state.tuning) });
  }

  #noteEdit() {
    this.#takeCode();
    const { code, draft } = this.state;
    if (this.isLent) {
      this.update({ lent: { key: draft.key, code } });
      setAddressSoon(this.showAddress);
    } else if (!writeDraft(draft, code) && !this.#hasWarned) {
      this.#hasWarned = true;
      complain(() => translate("notSaved"));
    }
  }

  async #score() {
    const { setup, code } = this.state;
    const entry = { code, log: [] };
    this.update({ entry });
    const sandbox = await startSandbox(setup.course, code);
    if (!sandbox || entry !== this.state.entry || this.#signal.aborted) return;
    this.#scoreEntry(this.#record(entry, sandbox));
  }

  /** @type {(entry: State["entry"], sandbox: import("furiko/challenge").Sandbox) => Generator<void, void>} */
  *#record(entry, sandbox) {
    const run = yield* recordRun(this.state.setup.course, () => sandbox);
    if (entry !== this.state.entry) return;
    this.update({ entry: { ...entry, log: sandbox.log, run } });
    if (!this.isStale) this.editor.blame(run.score.failure?.line);
    this.#showFault();
  }

  *#plan() {
    const { course } = this.state.setup;
    this.update({ planner: yield* recordRun(course, () => plannerOf(course)) });
  }

  async #showFault() {
    const { run } = this.state.entry;
    if (!run || !this.#seeksFault) return;
    this.#seeksFault = false;
    await redraw();
    if (run.score.failure) this.faultLine.value?.scrollIntoView({ block: "nearest" });
  }
}
