// A challenge made ready to run: its rig, its simulation's options, and what a controller is told.
import { loadAnalysis } from "furiko/analysis";
import { loadEngine } from "furiko/engine";
import { completeParameters } from "../../engine/options.js";
import { PERIOD, checkOutline, completeChallenge } from "./challenge-file.js";
import { hintsOf, rolesOf } from "./roles.js";

/** @import { Engine, SimulationOptions } from "furiko/engine" */
/** @import { ChallengeFile } from "./challenge-file.js" */

/** @typedef {Awaited<ReturnType<typeof loadCourse>>} Course */

/**
 * Looks at a simulation that is never run.
 * @template T
 * @param {Engine} engine
 * @param {SimulationOptions} options
 * @param {(simulation: import("furiko/engine").Simulation) => T} look
 */
export function inspect(engine, options, look) {
  const simulation = engine.createSimulation(options);
  try {
    return look(simulation);
  } finally {
    simulation.dispose();
  }
}

/** @param {ChallengeFile} file Anything wrong with it is thrown, by its field's name. */
export async function loadCourse(file) {
  const outline = checkOutline(file);
  const [engine, analysis] = await Promise.all([loadEngine(), loadAnalysis()]);
  const rig = await engine.loadRig(file.rig);
  const challenge = completeChallenge(outline, rig);
  const roles = rolesOf(rig);
  if (challenge.centre && !roles.some(({ part, isRate }) => part === "carrier" && !isRate)) {
    throw new Error(`${rig.name} has no cart or arm with a middle, so it takes no centre.`);
  }

  const parameters = { ...challenge.parameters };
  const limits = rig.motors.map(({ limitParameter }) => limitParameter);
  for (const name of new Set(limits)) {
    parameters[name] = (parameters[name] ?? rig.parameters[name].default) * challenge.motorShare;
  }
  const plant = { rig, parameters, timeStep: PERIOD, controller: "manual" };
  const [model, hanging] = inspect(
    engine,
    plant,
    (one) => /** @type {const} */ ([one.linearise(), one.state]),
  );
  const hints = hintsOf(rig);
  const lying = hints.lying?.(completeParameters(rig, parameters));
  const down = hanging.map((value, i) => lying?.[roles[i].name] ?? value);
  const start = challenge.start === "hanging" ? down : model.state;
  const options = {
    ...plant,
    state: start.map((value, i) => value + (challenge.offsets[roles[i].name] ?? 0)),
    delay: challenge.delay,
    encoderCounts: challenge.encoderCounts || undefined,
    seed: challenge.seed,
  };
  const pokes = challenge.pokes.map(({ time, ...poke }) => ({
    ...poke,
    step: Math.round(time / PERIOD),
  }));
  inspect(engine, { ...options, timeWeight: challenge.timeWeight }, (trial) =>
    trial.replay(pokes.map((poke) => ({ type: "poke", ...poke }))),
  );

  return {
    engine,
    challenge,
    rig,
    hints,
    roles,
    /** Encoders serve where each rate is that of a position. */
    takesEncoders: rig.rates.length === rig.positions.length,
    options,
    pokes,
    lastStep: Math.round(challenge.duration / PERIOD),
    /** The global `rig` of a student's code, and what else guest/helpers.js needs. */
    facts: {
      name: rig.name,
      names: roles.map(({ name }) => name),
      period: PERIOD,
      limits: limits.map((name) => parameters[name]),
      goal: model.state,
      holding: model.inputs,
      A: model.a,
      B: model.b,
      turns: roles.map(({ turns }) => turns),
    },
    /** @type {(q: unknown, r: unknown) => import("furiko/analysis").Regulator} */
    regulator: (q, r) => analysis.regulator(model, { q, r, period: PERIOD }),
  };
}
