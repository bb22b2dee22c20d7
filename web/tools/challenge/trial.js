// One controller's run of a challenge. A student's and the planner's take the very same path.
import { PERIOD } from "./challenge-file.js";
import { Failure } from "./failure.js";
import { Judge, secondsIn } from "./judge.js";
import { normalFrom } from "./random.js";
import { Sandbox } from "./sandbox.js";

/** @import { Simulation } from "furiko/engine" */
/** @import { Course } from "./course.js" */
/** @import { Score } from "./judge.js" */

/**
 * @typedef {object} Driver
 * @property {(measurement: number[], time: number) => ArrayLike<number>} act
 * @property {() => void} [dispose]
 */

/** The noise on a value, for 1 rad on an angle. As with encoders, a slide is measured more finely. */
const NOISE_BY_UNIT = /** @type {Record<string, number>} */ ({
  rad: 1,
  m: 0.1,
  "rad/s": 10,
  "m/s": 1,
});

export class Trial {
  /** @type {Score | undefined} */
  #stop;
  #course;
  #driver;
  #judge;
  #normal;
  #step;

  /**
   * @param {Course} course
   * @param {Driver} driver
   * @param {{ simulation: Simulation, advance: (steps: number) => void }} [shown] A simulation of
   *   `course.options` at step 0, where something else owns and steps it.
   */
  constructor(course, driver, shown) {
    this.#course = course;
    this.#driver = driver;
    this.#judge = new Judge(course);
    this.#normal = normalFrom(course.challenge.seed ^ 0x5bd1e995);
    this.#step = shown?.advance;
    this.simulation = shown?.simulation ?? course.engine.createSimulation(course.options);
  }

  /** Undefined while the run can still go either way. */
  get score() {
    return this.#judge.score ?? this.#stop;
  }

  /** Whether it can take no more steps. A rig that has fallen still can. */
  get isOver() {
    return this.#stop !== undefined || this.simulation.steps >= this.#course.lastStep;
  }

  /** @param {number} steps Fewer are taken if it ends. */
  advance(steps) {
    const { simulation } = this;
    for (let i = 0; i < steps && !this.isOver; i++) {
      for (const { step, ...poke } of this.#course.pokes) {
        if (step !== simulation.steps) continue;
        simulation.poke(poke);
        this.#judge.notePoke();
      }
      const at = secondsIn(simulation.steps);
      try {
        simulation.setInputs(this.#driver.act(this.#measurement(), at));
        if (this.#step) this.#step(1);
        else simulation.advance(1);
        this.#judge.noteStep(simulation.state, simulation.inputs);
      } catch (error) {
        const detail = /** @type {Error} */ (error).message;
        const failure = error instanceof Failure ? error : new Failure("blew-up", { detail });
        this.#stop = { result: "stopped", at, failure };
      }
    }
  }

  dispose() {
    this.#driver.dispose?.();
    if (!this.#step) this.simulation.dispose();
  }

  #measurement() {
    const { challenge, roles } = this.#course;
    const { measurement } = this.simulation;
    if (challenge.noise === 0) return measurement;
    return measurement.map(
      (value, i) => value + challenge.noise * NOISE_BY_UNIT[roles[i].unit] * this.#normal(),
    );
  }
}

/**
 * The optimal controller. Like a student's, it is told of neither delay nor noise.
 * @type {(course: Course) => Driver}
 */
export function plannerOf({ engine, options, challenge, facts }) {
  const { rig, parameters, encoderCounts, seed } = options;
  const { timeWeight } = challenge;
  const controller = engine.createController({
    rig,
    parameters,
    encoderCounts,
    seed,
    timeWeight,
    timeStep: PERIOD,
  });
  // Left alone, it would keep to the spot where it starts.
  if (rig.roams) controller.goTo(["x", "y"].map((name) => facts.goal[facts.names.indexOf(name)]));
  return controller;
}

/** @type {(course: Course, driver: Driver) => Score} */
function scoreOf(course, driver) {
  const trial = new Trial(course, driver);
  try {
    while (!trial.score) trial.advance(1);
    return trial.score;
  } finally {
    trial.dispose();
  }
}

/** @type {(course: Course, code: string) => Promise<Score>} */
export const scoreCode = async (course, code) => scoreOf(course, await Sandbox.start(course, code));

/** @param {Course} course */
export const scorePlanner = (course) => scoreOf(course, plannerOf(course));
