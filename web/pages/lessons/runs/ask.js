/** @import { Engine, Simulation, SimulationOptions } from "furiko/engine" */

/**
 * Asks a simulation that never runs.
 * @type {<T>(engine: Engine, options: SimulationOptions, question: (simulation: Simulation) => T) => T}
 */
export function ask(engine, options, question) {
  const simulation = engine.createSimulation(options);
  try {
    return question(simulation);
  } finally {
    simulation.dispose();
  }
}
