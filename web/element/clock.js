/** Seconds of one frame that count. After a longer stall the run slows down; it never jumps. */
const LONGEST_FRAME = 0.1;
/** Keeps a frame short at the tiniest time steps. */
const MOST_STEPS = 5000;

/** Turns the time between frames into whole steps, and keeps the remainder for the next frame. */
export class Clock {
  /** How far the present lies between two steps, from 0 to 1. */
  fraction = 0;

  /**
   * @param {number} elapsed Seconds since the last frame.
   * @param {number} speed Simulated seconds in a real one.
   * @param {number} timeStep
   */
  stepsFor(elapsed, speed, timeStep) {
    const due = this.fraction + (Math.min(elapsed, LONGEST_FRAME) * speed) / timeStep;
    this.fraction = due % 1;
    return Math.min(Math.floor(due), MOST_STEPS);
  }
}
