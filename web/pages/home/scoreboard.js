// The race's figures. The engine times each swing-up; this decides which of them make one round.

/** @import { Simulation } from "furiko/engine" */
/** @typedef {{ seconds: number, effort: number }} Figures */
/** @typedef {Pick<Simulation, "swingUp" | "lastSwingUp">} Runner */

const ZERO = { seconds: 0, effort: 0 };

/** @type {(a: Figures, b: Figures, sign?: number) => Figures} */
const sum = (a, b, sign = 1) => ({
  seconds: a.seconds + sign * b.seconds,
  effort: a.effort + sign * b.effort,
});

class Score {
  /** @type {Figures | null} Null for a rig that has stayed up in this round. */
  figures = null;
  isRunning = false;
  /** Whether it has been touched since it arrived. */
  isFresh = true;
  /** What this round took before the last touch, from which the engine counts. */
  carried = ZERO;
  /** The engine's last result that has been taken, as JSON. */
  taken = "null";

  /** @param {Runner} runner */
  news({ swingUp, lastSwingUp }) {
    return swingUp ?? (JSON.stringify(lastSwingUp) === this.taken ? null : lastSwingUp);
  }
}

/**
 * A round begins when a rig that was standing has to swing up. Until then the last round's results
 * stay, and a touch during a round stops no clock. Make a new one for each start.
 */
export class Scoreboard {
  scores = [new Score(), new Score()];

  /** @param {Runner[]} runners */
  update(runners) {
    const news = this.scores.map((score, i) => score.news(runners[i]));
    const begins = this.scores.some((score, i) => news[i] && score.isFresh);
    this.scores.forEach((score, i) => {
      if (begins) Object.assign(score, { figures: null, carried: ZERO });
      if (news[i]) Object.assign(score, { figures: sum(score.carried, news[i]), isFresh: false });
      score.isRunning = runners[i].swingUp !== null;
      if (!score.isRunning) score.taken = JSON.stringify(runners[i].lastSwingUp);
    });
  }

  /** @param {Runner[]} runners Just after both have felt a gesture. */
  touched(runners) {
    this.scores.forEach((score, i) => {
      if (!score.isRunning) score.isFresh = true;
      else score.carried = sum(score.figures ?? ZERO, runners[i].swingUp ?? ZERO, -1);
    });
  }

  /**
   * Whether a lane has arrived with less of a figure than the other has used already.
   * @param {number} lane
   * @param {keyof Figures} figure
   */
  wins(lane, figure) {
    const { figures, isRunning } = this.scores[lane];
    const rival = this.scores[1 - lane].figures;
    return Boolean(!isRunning && figures && rival && figures[figure] < rival[figure]);
  }
}
