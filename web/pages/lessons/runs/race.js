// Several integrators on one rig, under one clock.
import { stepsIn, stepsWithin } from "furiko/export";
import { SampledRun, endOf } from "./sampled-run.js";
import { Trace } from "./trace.js";

/** @import { Engine, SimulationOptions } from "furiko/engine" */

/** Seconds between the points of a path. */
const INTERVAL = 0.01;

/** One of them, with its path. If it blows up it stops, and the others go on. */
export class Runner extends SampledRun {
  hasFailed = false;

  /**
   * @param {Engine} engine
   * @param {SimulationOptions} options
   * @param {number} memory s of path to keep.
   */
  constructor(engine, options, memory) {
    super({ simulation: engine.createSimulation(options) }, INTERVAL);
    this.links = this.simulation.rig.links.length;
    this.integrator = this.simulation.options.integrator;
    this.startEnergy = this.simulation.energy;
    /** How many points `memory` holds. */
    this.pathLength = Math.ceil(memory / (this.stride * this.timeStep));
    this.path = new Trace(this.pathLength + 1);
    this.sample();
  }

  get tip() {
    return endOf(this.simulation, this.links);
  }

  /** As a share of the starting energy. */
  get energyError() {
    return this.simulation.energy / this.startEnergy - 1;
  }

  sample() {
    this.path.add(this.tip);
  }

  /**
   * Takes the whole steps of its own that fit into the clock's time.
   * @param {number} time s
   */
  catchUp(time) {
    try {
      if (!this.hasFailed) this.advance(stepsWithin(time, this.timeStep) - this.steps);
    } catch {
      this.hasFailed = true;
    }
  }
}

/** The clock ticks at the finest of their steps, and its last tick lands on the duration. */
export class Race {
  steps = 0;

  /**
   * @param {Runner[]} runners
   * @param {number} [duration] s
   */
  constructor(runners, duration = Infinity) {
    this.runners = runners;
    this.timeStep = Math.min(...runners.map(({ timeStep }) => timeStep));
    this.lastStep = stepsIn(duration, this.timeStep);
    this.duration = duration;
  }

  get time() {
    return this.steps >= this.lastStep ? this.duration : this.steps * this.timeStep;
  }

  /** @param {number} steps */
  advance(steps) {
    this.steps += steps;
    for (const runner of this.runners) runner.catchUp(this.time);
  }

  dispose() {
    for (const runner of this.runners) runner.dispose();
  }
}
