// The rig on the page, driven in real time by the student's code or by the planner.
import "furiko";
import { Trial, plannerOf } from "furiko/challenge";
import { bindChoice, formModel } from "../../common/form.js";
import { make } from "../../common/make.js";
import { setAttributes, startScene } from "../figures/scene.js";
import { words } from "../words/index.js";
import { startSandbox } from "./scoring.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Course } from "furiko/challenge" */
/** @import { Run } from "../types.js" */

/** @param {Course} course As the scene's attributes. A rig file is its property instead. */
const attributesOf = ({ options, challenge: { rig } }) => ({
  ...options,
  rig: typeof rig === "string" ? rig : undefined,
});

export class Arena {
  frame = make("div", { class: "frame" });
  /** @type {FurikoScene | undefined} */
  scene;
  /** @type {unknown} */
  #rig;
  #model;

  /** @param {() => void} onChoice Of who drives. */
  constructor(onChoice) {
    const choices = ["own", "planner"].map((value) =>
      make(
        "label",
        {},
        make("input", { type: "radio", name: "driver", value }),
        words("span", `side.${value}`),
      ),
    );
    const group = make(
      "fieldset",
      { class: "segments", "data-i18n-aria-label": "planner.driver" },
      ...choices,
    );
    this.#model = formModel({ driver: "own" }, onChoice);
    bindChoice(this.#model, group, this.#model.access("driver"));
    this.element = make(
      "figure",
      { class: "arena" },
      make("figcaption", {}, words("span", "planner.driver"), group),
      this.frame,
    );
  }

  get driver() {
    return /** @type {"own" | "planner"} */ (this.#model.values.driver);
  }

  set driver(driver) {
    if (driver !== this.driver) this.#model.access("driver").set(driver);
  }

  /**
   * Another rig gets a scene of its own, which takes the place of the old when it is ready.
   * @type {(course: Course, signal: AbortSignal) => Promise<void>}
   */
  async prepare(course, signal) {
    const { rig } = course.challenge;
    if (JSON.stringify(rig) === this.#rig) return;
    const scene = /** @type {FurikoScene} */ (document.createElement("furiko-scene"));
    setAttributes(scene, {
      paused: "",
      controls: "none",
      idle: "hold",
      look: "solid",
      ...attributesOf(course),
    });
    if (typeof rig !== "string") scene.rigFile = course.rig;
    this.frame.append(scene);
    try {
      await scene.ready;
      signal.throwIfAborted();
    } catch (error) {
      scene.remove();
      throw error;
    }
    this.scene?.remove();
    [this.scene, this.#rig] = [scene, JSON.stringify(rig)];
  }

  /** @type {(course: Course, code: string, onReady: () => void) => Run} */
  start(course, code, onReady) {
    const scene = /** @type {FurikoScene} */ (this.scene);
    const { simulation, advance = () => {} } = startScene(scene, attributesOf(course), []);
    /** @type {Trial | undefined} */
    let trial;
    let [steps, isEnded] = [0, false];
    const starting = this.driver === "own" ? startSandbox(course, code) : plannerOf(course);
    Promise.resolve(starting).then((driver) => {
      if (!driver) return;
      trial = new Trial(course, driver, { simulation, advance });
      if (isEnded) trial.dispose();
      else onReady();
    });
    return {
      timeStep: course.facts.period,
      get steps() {
        return steps;
      },
      get time() {
        return steps * this.timeStep;
      },
      get lastStep() {
        return trial?.isOver ? steps : course.lastStep;
      },
      advance(count) {
        trial?.advance(count);
        steps = simulation.steps;
      },
      dispose() {
        isEnded = true;
        trial?.dispose();
      },
    };
  }
}
