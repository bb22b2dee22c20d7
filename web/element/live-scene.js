// All that an element holds while it is in a page. It is made on attaching and disposed of on
// detaching, and every listener and observer ends with its one abort signal.
import { loadEngine } from "furiko/engine";
import { lossListeners, shrinkRenderer } from "../scene/gl/renderer.js";
import { attributesOf, isSet, readAttributes } from "./attributes.js";
import { Display } from "./display.js";
import { FrameLoop } from "./frame-loop.js";
import { Launcher } from "./launcher.js";
import { Reporter, messageOf } from "./reporter.js";
import { Sources } from "./sources.js";
import { Visitor } from "./visitor.js";

/** @import { Spot } from "./hand.js" */
/** @import { Readiness } from "./readiness.js" */
/** @import { Source } from "./run.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Engine, StampedGesture } from "./types.js" */

/** Milliseconds after which the scene starts without a photo that has still not come. */
const PHOTO_PATIENCE = 10_000;

export class LiveScene {
  /** @type {Engine | undefined} */
  #engine;
  /** Whether the visitor has asked for motion, which overrides their general preference. */
  #asked = false;
  #waitsForPhoto = true;
  #stale = false;
  #drewLastFrame = false;
  #lifetime = new AbortController();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #sources = new Sources();
  #launcher = new Launcher({
    gesture: (gesture, source, spot) => this.#gestured(gesture, source, spot),
    mode: (mode, previous) => this.#fire("modechange", { mode, previous }),
    problem: (message) => {
      this.refresh();
      this.#reporter.error(message);
    },
  });
  #shell;
  #readiness;
  #reporter;
  #loop;
  #visitor;

  /**
   * @param {HTMLElement} host
   * @param {Shell} shell
   * @param {Readiness} readiness
   */
  constructor(host, shell, readiness) {
    const { signal } = this.#lifetime;
    this.host = host;
    this.settings = readAttributes(() => null);
    this.display = new Display(shell);
    this.#shell = shell;
    this.#readiness = readiness;
    this.#reporter = new Reporter(host);
    this.#loop = new FrameLoop(host, (elapsed) => this.#frame(elapsed), signal);
    this.#visitor = new Visitor(this, shell, signal);
    this.#watchSurroundings(signal);

    this.markStale();
    loadEngine().then(
      (engine) => {
        this.#engine = engine;
        this.markStale();
      },
      (error) => {
        if (signal.aborted) return;
        this.#reporter.error(`The simulation cannot start: ${messageOf(error)}`);
        readiness.settle(error);
      },
    );
  }

  /** @param {AbortSignal} signal */
  #watchSurroundings(signal) {
    const refresh = () => this.refresh();
    const sizes = new ResizeObserver(() => {
      this.display.measure();
      // At once, so that the photo and the rig never show out of step.
      if (this.#loop.visible) this.display.draw();
    });
    sizes.observe(this.#shell.stage);
    this.#shell.probes.addEventListener("transitionend", refresh, { signal });
    this.#shell.canvas.addEventListener("contextrestored", refresh, { signal });
    this.#reducedMotion.addEventListener("change", () => this.markStale(), { signal });
    // Zooming changes the pixel ratio, and not always the size.
    window.addEventListener("resize", refresh, { signal });
    lossListeners.add(refresh);
    const patience = setTimeout(() => {
      this.#waitsForPhoto = false;
      if (!this.run) this.markStale();
    }, PHOTO_PATIENCE);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      clearTimeout(patience);
      lossListeners.delete(refresh);
    });
  }

  dispose() {
    this.#visitor.letGo();
    this.#lifetime.abort();
    this.display.show(undefined);
    this.#shell.reveal(false);
    this.#launcher.dispose();
    shrinkRenderer();
  }

  get run() {
    return this.#launcher.current?.run;
  }

  get prefersStillness() {
    return this.#reducedMotion.matches;
  }

  get paused() {
    return isSet(this.host.getAttribute("paused")) || (this.prefersStillness && !this.#asked);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#asked ||= !paused;
    if (paused) this.host.setAttribute("paused", "");
    else this.host.removeAttribute("paused");
    this.markStale();
  }

  /** Attributes that change together are read together. */
  markStale() {
    if (!this.#stale) queueMicrotask(() => this.update());
    this.#stale = true;
  }

  /** Brings the scene in line with its attributes, if they have changed. */
  update() {
    if (!this.#stale || this.#lifetime.signal.aborted) return;
    this.#stale = false;
    const settings = (this.settings = readAttributes(attributesOf(this.host), this.#engine?.rigs));
    const sources = this.#sources.gather(settings, () => this.markStale());
    if (!this.#engine) return;
    if (sources.pending) this.#readiness.renew();
    if (sources.pending && !this.run && this.#waitsForPhoto) return;

    const old = this.run;
    const calm = this.prefersStillness && !this.#asked;
    const { run, model, problems } = this.#launcher.launch(
      this.#engine,
      settings.engine,
      calm,
      () => this.#visitor.letGo(),
    );
    run.simulation.letsGo = settings.repeats && !this.prefersStillness;
    this.display.show({ run, model, ...sources.setting });
    this.display.measure();
    const loaded = this.#readiness.pending && !(sources.pending && old);
    if (loaded) {
      this.display.draw();
      this.#readiness.settle();
    }
    this.#shell.reveal(true);
    this.refresh();

    // Last, since listeners may change anything.
    this.#reporter.update(
      [...settings.problems, ...problems, ...sources.problems],
      [...run.simulation.warnings, ...settings.warnings, ...sources.warnings],
    );
    if (old && old !== run) this.#fire("reset");
    if (loaded) this.#fire("load");
  }

  /** Shows whatever has changed, apart from the rig's motion. */
  refresh() {
    this.display.paused = this.paused;
    this.display.invalidate();
    this.#visitor.showStatus();
    this.#loop.wake();
  }

  /** @param {number} elapsed */
  #frame(elapsed) {
    const { run, display } = this;
    if (!run) return false;
    if (this.#drewLastFrame && elapsed) display.pixelRatio.noteFrame(elapsed);
    // A paused scene shows its state exactly, not one between two steps.
    if (this.paused) run.step(0);
    else if (run.elapse(elapsed, this.settings.speed)) this.#advanced();
    this.#drewLastFrame = display.draw();
    return !this.paused && !this.run?.failure;
  }

  #advanced() {
    this.#visitor.showProgress();
    this.#fire("frame");
  }

  /** @param {number} steps */
  step(steps) {
    this.run?.step(steps);
    this.#loop.wake();
    this.#advanced();
  }

  /** @param {StampedGesture[]} [script] */
  reset(script) {
    this.#visitor.letGo();
    if (this.#launcher.startFrom(script?.[0]?.from === "upright")) {
      this.markStale();
      this.update();
    }
    this.run?.reset(script);
    this.refresh();
    this.#fire("reset");
  }

  /**
   * @param {StampedGesture} gesture
   * @param {Source} source
   * @param {Spot} [spot]
   */
  #gestured(gesture, source, spot) {
    this.#asked ||= source === "user" || source === "script";
    this.#visitor.showGesture(gesture, spot);
    this.refresh();
    // A copy, since listeners may change it.
    const detail = {
      ...structuredClone(gesture),
      ...(this.#launcher.posed && { from: "upright" }),
    };
    if (source === "user" || source === "idle") this.#fire("gesture", detail);
    if (gesture.type === "poke" && source !== "caller") this.#fire("poke", detail);
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #fire(type, detail) {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
