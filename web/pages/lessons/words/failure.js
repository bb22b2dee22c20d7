import { translate } from "./index.js";

/**
 * Names the integrator and the step of a simulation that has blown up.
 * @param {import("furiko/engine").Simulation} simulation
 */
export const blowUpText = ({ options, timeStep, time }) =>
  translate("blewUp", {
    method: translate(`name.${options.integrator}`),
    step: timeStep,
    time: time.toFixed(2),
  });

/** @param {import("../runs/race.js").Race} race */
export const raceWarning = ({ runners }) =>
  runners
    .filter(({ hasFailed }) => hasFailed)
    .map(({ simulation }) => blowUpText(simulation))
    .join(" ");
