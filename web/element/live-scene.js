// All that an element holds while it is in a page. It is made on attaching and disposed of on
// detaching, and every listener and observer ends with its one abort signal.
import { loadEngine } from "furiko/engine";
import { shrinkRenderer } from "../scene/gl/renderer.js";
import { attributesOf, isSet, readAttributes } from "./attributes.js";
import { Display } from "./display.js";
import { FrameLoop } from "./frame-loop.js";
import { Launcher } from "./launcher.js";
import { Reporter, messageOf } from "./reporter.js";
import { RigSource } from "./rig-source.js";
import { Sources } from "./sources.js";
import { watchSurroundings } from "./surroundings.js";
import { Visitor } from "./visitor.js";

/** @import { Settings } from "./attributes.js" */
/** @import { Spot } from "./hand.js" */
/** @import { Readiness } from "./readiness.js" */
/** @import { Absence, Kit } from "./rig-source.js" */
/** @import { FurikoScene } from "./scene-element.js" */
/** @import { Source } from "./run.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Engine, StampedGesture } from "./types.js" */

/** Milliseconds after `step` in which a page may still be playing a paused scene by its own clock. */
const STEPPING_GAP = 400;
/** Milliseconds in which the rig fades in after a jump. */
const FADE = 400;

const TOO_OLD = "This browser is too old. Furiko needs Chrome 98, Firefox 101 or Safari 16.4.";
const MISSED =
  "The camera does not see the rig, or only as a speck. Check camera-position, camera-target " +
  "and rig-position: they are in metres, with z up.";

export class LiveScene {
  /** @type {Engine | undefined} */
  #engine;
  /** Whether the visitor has asked for motion, which overrides their general preference. */
  #asked = false;
  #cannotRun = false;
  #stale = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} Runs while the page is stepping it. */
  #stepping;
  /** The frames that had been drawn when time last moved on, and the seconds waited since. */
  #last = { frames: 0, waited: 0 };
  /** Whether the attributes wait for a frame to show them. */
  #isUnshown = false;
  #lifetime = new AbortController();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #sources = new Sources();
  #rigSource = new RigSource();
  #launcher = new Launcher({
    gesture: (gesture, source, spot) => this.#gestured(gesture, source, spot),
    mode: (mode, previous) => this.#fire("modechange", { mode, previous }),
    problem: (message) => {
      this.refresh();
      this.#reporter.error(message);
    },
    changed: () => this.refresh(),
    jumped: () => this.#shell.canvas.animate({ opacity: [0, 1] }, FADE),
    restarted: (plays) => {
      // For a visitor who prefers stillness, the motion that they asked for is over.
      this.#asked &&= !plays;
      this.refresh();
      this.#fire("reset");
    },
  });
  #shell;
  #readiness;
  #reporter;
  #loop;
  #visitor;

  /**
   * @param {FurikoScene} host
   * @param {Shell} shell
   * @param {Readiness} readiness
   */
  constructor(host, shell, readiness) {
    const { signal } = this.#lifetime;
    this.host = host;
    // Read at the first update, which comes before any run.
    this.settings = /** @type {Settings} */ ({});
    this.display = new Display(shell, () => this.#drawAhead());
    this.#shell = shell;
    this.#readiness = readiness;
    this.#reporter = new Reporter(host);
    this.#loop = new FrameLoop(
      host,
      (elapsed) => this.#frame(elapsed),
      () => this.resize(),
      signal,
    );
    this.#visitor = new Visitor(this, shell, signal);
    watchSurroundings(this, shell, signal);
    this.#reducedMotion.addEventListener("change", () => this.markStale(), { signal });
    const retry = () => {
      this.#rigSource.retry();
      this.markStale();
    };
    window.addEventListener("online", retry, { signal });

    this.#cannotRun = !shell.layout.isStyled;
    this.markStale();
    (this.#cannotRun ? Promise.reject(new Error(TOO_OLD)) : loadEngine({ builtIn: false })).then(
      (engine) => {
        this.#engine = engine;
        this.markStale();
      },
      (error) => this.#giveUp(error),
    );
  }

  /** @param {unknown} error Why it cannot run. */
  #giveUp(error) {
    if (this.#lifetime.signal.aborted) return;
    this.#cannotRun = true;
    this.#clear();
    this.markStale();
    this.update();
    this.#readiness.settle(error);
    this.#reporter.error(`The simulation cannot start: ${messageOf(error)}`);
  }

  #clear() {
    this.#visitor.letGo();
    this.display.show(undefined);
    this.#shell.reveal(false);
    this.#launcher.dispose();
  }

  dispose() {
    this.#clear();
    this.#lifetime.abort();
    this.#sources.dispose();
    clearTimeout(this.#stepping);
    this.#shell.poster.hide();
    this.#shell.layout.detach();
    shrinkRenderer();
  }

  get run() {
    return this.#launcher.current?.run;
  }

  get model() {
    return this.#launcher.current?.model;
  }

  get prefersStillness() {
    return this.#reducedMotion.matches;
  }

  get paused() {
    return isSet(this.host.getAttribute("paused")) || (this.prefersStillness && !this.#asked);
  }

  /** Whether nothing will show a poke's effect for now. */
  get standsStill() {
    return this.paused && !this.#stepping;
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
    if (this.#cannotRun) return this.#shell.poster.show("cannotRun");
    try {
      const [engine, attribute] = [this.#engine, attributesOf(this.host)];
      const settings = readAttributes(attribute);
      const onLoaded = () => this.markStale();
      settings.recording = this.host.recordingFile ?? settings.recording;
      const sources = this.#sources.gather(settings, onLoaded);
      if (!engine) return;
      const wanted = this.host.rigFile ?? settings.rig;
      const { kit, absence, problems } = this.#rigSource.gather(engine, wanted, onLoaded);
      if (absence?.message) return this.#lackRig(absence);
      if (absence && !this.run) this.#shell.poster.show(absence.status);
      // Until then, a rig that already runs goes on as it was.
      if (!kit) return this.#readiness.renew();
      this.settings = readAttributes(attribute, { [settings.rig ?? ""]: kit.rig });
      this.settings.problems.unshift(...problems);
      this.#show(engine, kit, sources);
    } catch (error) {
      this.#giveUp(error);
    }
  }

  /**
   * Unlike giving up, this lasts only until the rig changes or the connection comes back.
   * @param {Absence} absence
   */
  #lackRig({ status, message = "", reason }) {
    this.#clear();
    this.#shell.poster.show(status, reason);
    this.#readiness.renew();
    this.#readiness.settle(new Error(message));
    this.#reporter.update([message], []);
  }

  /**
   * @param {Engine} engine
   * @param {Kit} kit
   * @param {ReturnType<Sources["gather"]>} sources
   */
  #show(engine, kit, sources) {
    const { settings, display } = this;
    const waits = sources.pending && !sources.overdue;
    if (waits || !this.run) this.#readiness.renew();
    // A child that shows the picture is better than a rig that does not yet know its photo.
    const hasStandIn = sources.lacksPhoto && this.#shell.layout.showsPicture;
    if (waits && !this.run && (!sources.slow || hasStandIn)) return;

    const old = this.run;
    const { control } = this.host;
    const isManual = Boolean(control || settings.drive);
    if (isManual) settings.engine.push(["controller", "manual"]);
    const calm = this.prefersStillness && !this.#asked && !isManual;
    const { run, model, problems } = this.#launcher.launch(
      engine,
      { ...kit, player: sources.player },
      settings,
      calm,
      () => this.#visitor.letGo(),
    );
    run.control = run.simulation.options.controller === "manual" ? control : null;
    run.simulation.letsGo = settings.repeats && !this.prefersStillness;
    display.show({ run, model, ...sources.setting });
    display.quality.pin(settings.quality ?? document.documentElement.dataset.furikoQuality);
    display.measure();
    // Until then the host's children stay, or the last picture does.
    const canDraw = display.prepare();
    this.#isUnshown = !canDraw;
    if (!canDraw && display.isBehind) this.#readiness.renew();
    const loaded = this.#readiness.pending && !waits && canDraw;
    if (loaded) {
      display.draw();
      this.#readiness.settle();
    }
    if (canDraw) {
      this.#shell.poster.hide();
      this.#shell.reveal(true, !sources.lacksPhoto);
    }
    this.refresh();

    // Last, since listeners may change anything.
    const misses = !sources.pending && display.missesRig ? [MISSED] : [];
    this.#reporter.update(
      [...settings.problems, ...problems, ...sources.problems, ...misses],
      [...run.simulation.warnings, ...settings.warnings, ...sources.warnings],
    );
    if (old && old !== run) this.#fire("reset");
    if (loaded) this.#fire("load");
  }

  /** Shows whatever has changed, apart from the rig's motion. */
  refresh() {
    this.display.countsPokes = this.standsStill;
    this.display.invalidate();
    this.#visitor.showStatus();
    this.#loop.wake();
  }

  /** Also on being shown, since no change of colour is heard of while it is hidden. */
  resize() {
    this.display.measure();
    this.refresh();
    // At once, so that the photo and the rig never show out of step.
    if (this.#loop.visible) this.display.draw(!this.paused);
  }

  /** Shows the frame that the display has waited for. */
  #drawAhead() {
    const { frames } = this.display.info;
    this.#stale ||= this.#isUnshown;
    this.update();
    if (this.display.info.frames === frames) this.display.draw();
    this.#loop.wake();
  }

  /** @param {number} elapsed */
  #frame(elapsed) {
    const { run, display } = this;
    if (!run) return false;
    if (display.waits) {
      // Time stops for a first frame, so that the visitor misses nothing.
      this.#last.waited = display.isBehind ? 0 : this.#last.waited + elapsed;
      return !display.isBehind;
    }
    const { frames } = display.info;
    if (elapsed) elapsed += this.#last.waited;
    if (elapsed && frames > this.#last.frames) display.quality.noteFrame(elapsed, display.cost);
    this.#last = { frames, waited: 0 };
    // A paused scene shows its state exactly, not one between two steps.
    if (this.paused) run.step(0);
    else if (run.elapse(elapsed, this.settings.speed)) this.#advanced();
    display.draw(!this.paused);
    return !this.paused && !this.run?.failure;
  }

  #advanced() {
    this.#visitor.showProgress();
    this.#reporter.warn(this.run?.simulation.warnings ?? []);
    this.#fire("frame");
  }

  /** @param {number} steps */
  step(steps) {
    clearTimeout(this.#stepping);
    this.display.countsPokes = false;
    this.#stepping = setTimeout(() => {
      this.#stepping = undefined;
      if (this.run?.freshPokes.length) this.refresh();
    }, STEPPING_GAP);
    this.run?.step(steps);
    this.#loop.wake();
    this.#advanced();
  }

  /** @param {StampedGesture[]} [script] */
  reset(script) {
    this.#visitor.letGo();
    const first = script?.[0];
    // The simulation's own gestures bear no mark, but belong to the start that it has.
    const isOwn = first && this.run?.simulation.gestures.includes(first);
    if (this.#launcher.startFrom(isOwn ? this.#launcher.posed : first?.from === "upright")) {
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
      ...(this.#launcher.posed && { from: "upright" }),
      ...structuredClone(gesture),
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
