import { messageOf } from "./reporter.js";
import { Run } from "./run.js";

/** @import { Settings } from "./attributes.js" */
/** @import { Kit } from "./rig-source.js" */
/** @import { RunListener } from "./run.js" */
/** @import { Engine, Model, Player, Simulation } from "./types.js" */

/** Keeps the run that the attributes ask for, and starts a new one only when they differ. */
export class Launcher {
  /** @type {{ run: Run, model: Model, player: Player | null, problems: string[] } | undefined} */
  current;
  /** Whether the run starts upright, and not where its options say. */
  posed = false;
  #key = "";
  /** @type {boolean | undefined} Whether the next run is posed, once that has been asked. */
  #wish;
  #listener;

  /** @param {RunListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {Engine} engine
   * @param {Kit & { player: Player | null }} kit
   * @param {Settings} settings
   * @param {boolean} calm Start balanced, unless the options give a state.
   * @param {() => void} beforeReplacing
   */
  launch(engine, { rig, modelOf, player }, settings, calm, beforeReplacing) {
    const options = settings.engine.filter(([option]) => option !== "rig");
    const key = JSON.stringify(options);
    const { current } = this;
    const old =
      current?.run.simulation.rig === rig && current.player === player ? current : undefined;
    if (old && key === this.#key) return old;
    this.#key = key;
    this.posed = (this.#wish ?? calm) && !options.some(([option]) => option === "state");
    this.#wish &&= false;

    const { problems, ...created } = createLeniently(engine, [["rig", rig], ...options]);
    const simulation = this.posed ? startBalanced(engine, created.simulation) : created.simulation;
    if (old && JSON.stringify(old.run.simulation.options) === JSON.stringify(simulation.options)) {
      simulation.dispose();
      return (this.current = { ...old, problems });
    }
    beforeReplacing();
    this.dispose();
    const model = modelOf(simulation);
    const run =
      player?.(engine, simulation, this.#listener, problems) ?? new Run(simulation, this.#listener);
    return (this.current = { run, model, player, problems });
  }

  /**
   * Chooses the start from now on, since a replay needs the one that its gestures were made from.
   * @param {boolean} posed
   * @returns {boolean} Whether the run has to be launched again for that.
   */
  startFrom(posed) {
    const differs = posed !== this.posed;
    this.#wish = differs && posed;
    if (differs) this.#key = "";
    return differs;
  }

  dispose() {
    this.current?.run.dispose();
    this.current = undefined;
  }
}

/**
 * A simulation with as many of the options as the engine accepts, and why it refused the others.
 * @param {Engine} engine
 * @param {[string, unknown][]} entries Options that others depend on come first.
 * @returns {{ simulation: Simulation, problems: string[] }}
 */
export function createLeniently(engine, entries) {
  /** @type {string[]} */
  const problems = [];
  try {
    return { simulation: engine.createSimulation(Object.fromEntries(entries)), problems };
  } catch {
    // The search below finds out which options are at fault.
  }
  let accepted = {};
  for (const [option, value] of entries) {
    try {
      const options = { ...accepted, [option]: value };
      engine.createSimulation(options).dispose();
      accepted = options;
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  return { simulation: engine.createSimulation(accepted), problems };
}

/**
 * The same simulation started at its goal, if it has a controller to keep it so. Takes it over.
 * @param {Engine} engine
 * @param {Simulation} simulation
 */
function startBalanced(engine, simulation) {
  const { options } = simulation;
  if (options.controller === "none") return simulation;
  const { state } = simulation.linearise();
  const isPastStop = simulation.rig.joints.some(
    ({ range }, i) => range && (state[i] < range[0] || state[i] > range[1]),
  );
  if (isPastStop) return simulation;
  simulation.dispose();
  return engine.createSimulation({ ...options, state });
}
