// Watches a run's true state, and scores it.
import { PERIOD, PROOF } from "./challenge-file.js";

/** @import { Course } from "./course.js" */
/** @import { Failure } from "./failure.js" */

/**
 * @typedef {object} Score
 * @property {"passed" | "fell" | "unsettled" | "stopped"} result
 * @property {number} at s: when it fell or was stopped, or else the run's end.
 * @property {number} [time] s that it took to settle, from the start and from each poke. This and
 *   the next two are given only where it passed.
 * @property {number} [effort] The integral of u², of what reached the motors.
 * @property {number} [cost] effort + timeWeight × time
 * @property {string} [culprit] The value of the state that fell, or was last not settled.
 * @property {Failure} [failure] Why it was stopped.
 */

/** rad from upright. */
const FALLEN = 1;
/** A settled link turns by fewer tolerances than this in a second. */
const LINK_RATE = 5;
/** A settled cart or arm is slower than 1 m/s or rad/s, or than this many centres in a second. */
const CENTRED_RATE = 5;
const TURN = 2 * Math.PI;

/** @type {(course: Course, state: number[]) => number[]} From the goal, by the nearest way round. */
export const errorOf = ({ roles, facts }, state) =>
  state.map((value, i) => {
    const error = value - facts.goal[i];
    return roles[i].turns ? error - TURN * Math.round(error / TURN) : error;
  });

export class Judge {
  #steps = 0;
  #effort = 0;
  /** Steps spent settling before the latest poke, and since. */
  #before = 0;
  #since = 0;
  #pokedAt = 0;
  #lastStray = { step: 0, culprit: "" };
  /** @type {Score | undefined} */
  #fall;
  #course;
  #bands;

  /** @param {Course} course */
  constructor(course) {
    const { tolerance, centre } = course.challenge;
    const positions = { link: tolerance, carrier: centre ?? Infinity, free: Infinity };
    this.#course = course;
    const carrier = centre ? CENTRED_RATE * centre : 1;
    const rates = { link: LINK_RATE * tolerance, carrier, free: Infinity };
    this.#bands = course.roles.map(({ part, isRate }) => (isRate ? rates : positions)[part]);
  }

  /** Undefined until the run has ended, or fallen where it may not. */
  get score() {
    const { lastStep, challenge } = this.#course;
    if (this.#fall || this.#steps < lastStep) return this.#fall;
    const { step, culprit } = this.#lastStray;
    const at = challenge.duration;
    if (step > lastStep - PROOF / PERIOD)
      return /** @type {Score} */ ({ result: "unsettled", at, culprit });
    const time = secondsIn(this.#before + this.#since);
    const effort = this.#effort;
    const cost = effort + challenge.timeWeight * time;
    return /** @type {Score} */ ({ result: "passed", at, time, effort, cost });
  }

  notePoke() {
    [this.#before, this.#since, this.#pokedAt] = [this.#before + this.#since, 0, this.#steps];
  }

  /** @type {(state: number[], inputs: number[]) => void} After a step. */
  noteStep(state, inputs) {
    const { roles, challenge } = this.#course;
    const step = (this.#steps += 1);
    for (const input of inputs) this.#effort += input * input * PERIOD;
    const errors = errorOf(this.#course, state).map(Math.abs);
    const stray = roles.find((_, i) => errors[i] > this.#bands[i]);
    if (!stray) return;
    this.#since = step - this.#pokedAt;
    this.#lastStray = { step, culprit: stray.name };
    if (challenge.mayFall || this.#fall) return;
    const fallen = roles.find(
      (role, i) => role.part === "link" && !role.isRate && errors[i] > FALLEN,
    );
    if (fallen) this.#fall = { result: "fell", at: secondsIn(step), culprit: fallen.name };
  }
}

/** Dividing gives the number nearest to 1.234, where multiplying by the period may not. */
export const secondsIn = (/** @type {number} */ steps) => steps / (1 / PERIOD);

/** @type {(score: Score) => string} Empty where it passed. */
export function whyNot({ result, at, culprit, failure }) {
  if (result === "fell")
    return `It fell: ${culprit} was over ${FALLEN} rad from upright at ${at} s.`;
  if (result === "unsettled")
    return `It had not settled: ${culprit} still strayed in the last ${PROOF} s.`;
  if (!failure) return "";
  return `${failure.line ? `Line ${failure.line}, at` : "At"} ${at} s: ${failure.message}`;
}
