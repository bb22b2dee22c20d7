/** @import { Engine, Simulation } from "./types.js" */

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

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
 * The same simulation started upright, if it has a controller to keep it so. Takes it over.
 * @param {Engine} engine
 * @param {Simulation} simulation
 */
export function startBalanced(engine, simulation) {
  const { options } = simulation;
  if (options.controller === "none") return simulation;
  const { links } = engine.rigs[options.rig];
  const state = simulation.state.map((_, index) => (index < links ? Math.PI : 0));
  simulation.dispose();
  return engine.createSimulation({ ...options, state });
}
