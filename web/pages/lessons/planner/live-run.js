// The rig on the page, driven in real time by the student's code or by the planner.
import { Trial, plannerOf } from "furiko/challenge";
import { createScene, startScene } from "../figures/scene.js";
import { startSandbox } from "./scoring.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Course } from "furiko/challenge" */
/** @import { Run } from "../types.js" */

/** @param {Course} course As the scene's attributes. A rig file is its property instead. */
const attributesOf = ({ options, challenge: { rig } }) => ({
  ...options,
  rig: typeof rig === "string" ? rig : undefined,
});

/** @type {(course: Course, signal: AbortSignal) => Promise<FurikoScene>} */
export function sceneFor(course, signal) {
  const rigFile = typeof course.challenge.rig === "string" ? null : course.rig;
  return createScene({ look: "solid", ...attributesOf(course) }, signal, rigFile);
}

/**
 * @param {FurikoScene} scene
 * @param {Course} course
 * @param {string | undefined} code Without any, the planner drives.
 * @param {() => void} onReady Until then the run takes no steps.
 * @returns {Run}
 */
export function startLiveRun(scene, course, code, onReady) {
  const { simulation, advance = () => {} } = startScene(scene, attributesOf(course), []);
  /** @type {Trial | undefined} */
  let trial;
  let [steps, isEnded] = [0, false];
  const starting = code === undefined ? plannerOf(course) : startSandbox(course, code);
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
