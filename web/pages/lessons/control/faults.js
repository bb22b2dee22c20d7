// The faults that a student can give the rig. The controller is not told of them.
import { evenStops, sliderField } from "../fields.js";

/** @import { Settings } from "../fields.js" */

const DEGREE = Math.PI / 180;

/**
 * By their settings' names. `key` is the engine's name, in `faults` and in `estimates`, and `size`
 * is the slider's unit in SI.
 */
export const FAULTS = {
  friction: { key: "angle1.friction", unit: "mN·m", size: 1e-3, stops: evenStops(0, 10, 0.25) },
  damping: { key: "angle1.damping", unit: "mN·m·s", size: 1e-3, stops: evenStops(0, 20, 0.5) },
  zero: { key: "angle1.zero", unit: "°", size: DEGREE, stops: evenStops(-5, 5, 0.25) },
  tilt: { key: "tiltX", unit: "°", size: DEGREE, stops: evenStops(-5, 5, 0.25) },
  deadBand: { key: "armAngle.deadBand", unit: "rad/s²", size: 1, stops: evenStops(0, 5, 0.1) },
};

/** @typedef {keyof typeof FAULTS} Fault */

export const FAULT_NAMES = /** @type {Fault[]} */ (Object.keys(FAULTS));

export const FAULT_FIELDS = Object.entries(FAULTS).map(([name, { unit, stops }]) =>
  sliderField(name, 0, { unit, stops }),
);

export const NO_FAULTS = Object.fromEntries(FAULT_NAMES.map((name) => [name, 0]));

/** @param {Settings} settings */
export const faultsIn = (settings) => FAULT_NAMES.filter((name) => settings[name]);

/** The engine's option, where there is a fault. @param {Settings} settings */
export function faultsOption(settings) {
  const pairs = faultsIn(settings).map((name) => [
    FAULTS[name].key,
    settings[name] * FAULTS[name].size,
  ]);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/**
 * In the sliders' units. Null from a controller that learns nothing.
 * @param {Record<string, number>} estimates The engine's.
 */
export const estimatesOf = (estimates) =>
  Object.values(FAULTS).map(({ key, size }) => (key in estimates ? estimates[key] / size : null));
