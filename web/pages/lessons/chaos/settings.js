import { stepsIn } from "furiko/export";
import { FIVE_METHODS, choiceField, numberField } from "../fields.js";

/** @import { Settings } from "../fields.js" */

const LENGTH = { min: 0.05, max: 5, unit: "m" };
const MASS = { min: 0.01, max: 100, unit: "kg" };
const ANGLE = { min: -360, max: 360, unit: "°" };
const RATE = { min: -50, max: 50, unit: "rad/s" };

export const FIELDS = [
  numberField("length1", 1, LENGTH),
  numberField("length2", 0.5, LENGTH),
  numberField("mass1", 0.5, MASS),
  numberField("mass2", 0.2, MASS),
  numberField("angle1", 135, ANGLE),
  numberField("angle2", 135, ANGLE),
  numberField("rate1", 0, RATE),
  numberField("rate2", 0, RATE),
  numberField("gravity", 9.8, { min: 0, max: 100, unit: "m/s²" }),
  numberField("duration", 60, { min: 1, max: 600, unit: "s" }),
  choiceField("integrator", "rk4", FIVE_METHODS),
  numberField("timeStep", 0.002, { min: 0.0001, max: 0.1, unit: "s" }),
  numberField("count", 100, { min: 2, max: 100, whole: true }),
  numberField("spread", 1e-6, { min: 1e-12, max: 0.1, unit: "rad" }),
];

/** @param {Settings} settings */
export const lastStepOf = ({ duration, timeStep }) => stepsIn(duration, timeStep);

/** @param {number} degrees */
const radians = (degrees) => (degrees / 180) * Math.PI;

/** @param {Settings} settings */
export function optionsOf(settings) {
  const { length1, length2, mass1, mass2, gravity, integrator, timeStep } = settings;
  return {
    rig: "double-pendulum",
    integrator,
    timeStep,
    parameters: { length1, length2, mass1, mass2, gravity },
    state: [radians(settings.angle1), radians(settings.angle2), settings.rate1, settings.rate2],
  };
}
