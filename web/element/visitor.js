// The visitor's side of a scene: their pointer and keys, the buttons, and what they are shown and
// told in return.
import { ARM, REACH, distance } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { Narrator, captionFor } from "./narrator.js";
import { listenToPointer } from "./pointer.js";
import { wordsFor } from "./words.js";

/** @import { Pixel } from "../scene/projection.js" */
/** @import { Spot } from "./hand.js" */
/** @import { LiveScene } from "./live-scene.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Gesture, Target } from "./types.js" */

/** @implements {Target} */
export class Visitor {
  #narrator = new Narrator();
  #used = false;
  #scene;
  #shell;
  /** @type {import("./words.js").Words & import("./types.js").OwnWords} */
  #words;
  /** @type {string | undefined} What to say once it has got to where the visitor last sent it. */
  #arrival;
  #endings;

  /**
   * @param {LiveScene} scene
   * @param {Shell} shell
   * @param {AbortSignal} signal
   */
  constructor(scene, shell, signal) {
    this.#scene = scene;
    this.#shell = shell;
    this.#words = wordsFor(scene.host);
    this.#endings = [listenToPointer, listenToKeyboard].map((listen) =>
      listen(shell.stage, this, signal),
    );
    shell.pauseButton.addEventListener("click", () => this.togglePause(), { signal });
    shell.resetButton.addEventListener(
      "click",
      () => {
        scene.reset();
        shell.stage.focus({ preventScroll: true });
      },
      { signal },
    );

    const languages = new MutationObserver(() => this.showStatus());
    languages.observe(document, { subtree: true, attributeFilter: ["lang"] });
    signal.addEventListener("abort", () => languages.disconnect());
  }

  /** The page asks for that with `touch-action: pan-y`. */
  yieldsToScrolling() {
    return getComputedStyle(this.#scene.host).touchAction.includes("pan-y");
  }

  drives() {
    const { settings, run } = this.#scene;
    return settings.drive && !run?.control && run?.simulation.options.controller === "manual";
  }

  hand() {
    return this.#scene.run?.failure ? undefined : this.#scene.display.hand();
  }

  /**
   * @param {Gesture} gesture
   * @param {Spot} [spot] Where on the rig it lands.
   * @param {Pixel} [pointer] Where a tap was.
   */
  act(gesture, spot, pointer) {
    const { run, display, prefersStillness } = this.#scene;
    const hand = this.hand();
    if (!run || !hand) return;
    if (spot?.link === ARM) display.armGrip = spot.at;
    if (pointer && spot && distance(pointer, hand.pixelOf(spot)) > REACH) {
      this.#shell.ripple(pointer, 0.5, prefersStillness);
    }
    const { type } = gesture;
    if (type === "poke" || type === "goTo" || (type === "release" && !this.drives()))
      this.#narrator.follow(run.simulation);
    if (type !== "release") this.#arrival = undefined;
    this.#used = true;
    run.apply(gesture, "user", spot);
    if (this.#scene.run !== run) return;
    const { waiting, sent, arrived } = this.#words;
    if (type === "poke" && this.#scene.standsStill)
      this.#shell.announce(waiting(run.freshPokes.length));
    if (type === "goTo" && sent) {
      const [position = 0] = run.simulation.spot ?? [];
      this.#shell.announce(sent(position));
      this.#arrival = arrived?.(position);
    }
  }

  /**
   * Marks a poke where it lands, whoever made it.
   * @param {Gesture} gesture
   * @param {Spot} [spot]
   */
  showGesture(gesture, spot) {
    const hand = this.hand();
    if (!hand || gesture.type !== "poke") return;
    const { joint, impulse, at = 1 } = gesture;
    const link =
      gesture.link ?? -1 - hand.simulation.rig.joints.findIndex(({ name }) => name === joint);
    const hard = Math.abs(impulse) > hand.simulation.impulses(joint ?? link).nudge;
    const pixel = hand.pixelOf(spot ?? { link, at });
    this.#shell.ripple(pixel, hard ? 1.7 : 1, this.#scene.prefersStillness);
  }

  /** @param {number | undefined} part */
  choose(part) {
    const { display } = this.#scene;
    if (display.chosen === part) return;
    if (part !== undefined && display.chosen !== undefined) {
      this.#shell.announce(this.#words.part(part));
    }
    display.chosen = part;
    this.#scene.refresh();
  }

  togglePause() {
    const scene = this.#scene;
    if (scene.settings.hasControls) scene.setPaused(!scene.paused);
    return scene.settings.hasControls;
  }

  /** Lets go of the rig, and stops waiting for a result. */
  letGo() {
    for (const end of this.#endings) end();
    this.#narrator.forget();
  }

  showStatus() {
    const { host, run, model, settings, paused, display } = this.#scene;
    if (!run) return;
    const usual = wordsFor(host);
    const own = model?.words?.[usual.language];
    const about = run.simulation.rig.about?.[usual.language];
    this.#words = {
      ...usual,
      ...own,
      modes: { ...usual.modes, ...own?.modes },
      ...(about && { about }),
      ...(display.chosen === ARM && own?.armKeyHint && { keyHint: own.armKeyHint }),
      ...(this.drives() && usual.driving),
    };
    this.showProgress();
    const { integrator, timeStep } = run.simulation.options;
    this.#shell.show(this.#words, {
      label: settings.label,
      recording: run.describe(usual.language),
      hasControls: settings.hasControls,
      paused,
      used: this.#used,
      chosen: display.chosen,
      base: display.base,
      bounds: display.bounds,
      failure: !run.blewUp ? run.failure : this.#words.blewUp(run.failure, integrator, timeStep),
    });
  }

  /** The part of the status that changes as the run goes on. */
  showProgress() {
    const { run, settings, standsStill, display } = this.#scene;
    if (!run) return;
    const waiting = standsStill && run.freshPokes.length;
    const progress = settings.overlay ? captionFor(run.simulation, this.#words) : "";
    const own = run.status(this.#words.language, display.view.camera.width, progress);
    this.#shell.caption(waiting ? this.#words.waiting(waiting) : (own?.caption ?? progress));
    if (own?.news) this.#shell.announce(own.news);
    const news = this.#narrator.check(run.simulation, this.#words);
    if (news) this.#shell.announce(this.#arrival ?? news);
  }
}
