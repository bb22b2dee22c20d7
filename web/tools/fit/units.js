// The units that a log's headers state.

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {"time" | "hinge" | "slide" | "rate" | "force" | "torque" | "voltage" | "acceleration"
 *   | "counts" | "drive"} kind "drive" is an input of unknown size, such as a current or a duty cycle.
 * @property {number} size In SI, or 0 where that is unknown.
 */

const DEGREE = Math.PI / 180;

/** @type {[name: string, kind: Unit["kind"], size: number, spellings: RegExp][]} */
const UNITS = [
  ["s", "time", 1, /^(s|secs?|seconds?|秒)$/],
  ["ms", "time", 1e-3, /^(ms(ec)?|millis(econds?)?|ミリ秒)$/],
  ["µs", "time", 1e-6, /^([μu]s(ec)?|micros(econds?)?)$/],
  ["ns", "time", 1e-9, /^(ns(ec)?|nanos(econds?)?)$/],
  ["min", "time", 60, /^(minutes?|min|分)$/],
  ["rad", "hinge", 1, /^rad(ians?)?$/],
  ["deg", "hinge", DEGREE, /^(°|o|deg(rees?)?|grad|度)$/],
  ["turns", "hinge", 2 * Math.PI, /^(rev(olution)?s?|turns?|回転)$/],
  ["mrad", "hinge", 1e-3, /^mrad$/],
  ["m", "slide", 1, /^(m|met(er|re)s?)$/],
  ["mm", "slide", 1e-3, /^(mm|millimet(er|re)s?)$/],
  ["cm", "slide", 1e-2, /^(cm|centimet(er|re)s?)$/],
  ["in", "slide", 0.0254, /^(in|inch(es)?)$/],
  ["N", "force", 1, /^(n|newtons?)$/],
  ["mN", "force", 1e-3, /^mn$/],
  ["N·m", "torque", 1, /^nm$/],
  ["mN·m", "torque", 1e-3, /^(mnm|nmm)$/],
  ["N·cm", "torque", 1e-2, /^ncm$/],
  ["V", "voltage", 1, /^(v|volts?)$/],
  ["mV", "voltage", 1e-3, /^mv$/],
  ["m/s²", "acceleration", 1, /^m\/s(2|\/s)$/],
  ["mm/s²", "acceleration", 1e-3, /^mm\/s(2|\/s)$/],
  ["cm/s²", "acceleration", 1e-2, /^cm\/s(2|\/s)$/],
  ["rad/s²", "acceleration", 1, /^rad\/s(2|\/s)$/],
  ["deg/s²", "acceleration", DEGREE, /^(°|deg)\/s(2|\/s)$/],
  ["rad/s", "rate", 1, /^rad\/s(ec)?$/],
  ["deg/s", "rate", DEGREE, /^(°|deg)\/s(ec)?$/],
  ["rpm", "rate", Math.PI / 30, /^(rpm|r\/min|1\/min)$/],
  ["a unit of speed", "rate", 0, /^.+\/s(ec)?$/],
  ["counts", "counts", 0, /^(counts?|cnts?|ticks?|pulses?|steps?|px|pixels?|lsb|パルス|カウント)$/],
  ["a unit of drive", "drive", 0, /^(%|m?a|amps?|pwm|duty)$/],
];

/**
 * @param {string} text
 * @returns {Unit | undefined}
 */
export function unitNamed(text) {
  const bare = text
    .normalize("NFKC")
    .replace(/[\s·⋅・*^.-]/g, "")
    .toLowerCase();
  const [name, kind, size] = UNITS.find((unit) => unit[3].test(bare)) ?? [];
  return kind && { name: `${name}`, kind, size: Number(size) };
}

/**
 * From "Angle (deg)", "Angle [deg]", "Angle / deg", "angle_deg" or "millis".
 * @param {string} header
 */
export function unitIn(header) {
  const text = header.normalize("NFKC");
  const marked = /[([]([^()[\]]+)[)\]]\s*$/.exec(text) ?? /^[^/]+\/\s*(\S+)$/.exec(text);
  if (marked && unitNamed(marked[1])) return unitNamed(marked[1]);
  const last =
    text
      .replace(/_(per_)?s(2?)$/, (all, _, power, at) =>
        /[_ ](rad|deg|mm?)$/.test(text.slice(0, at)) ? `/s${power}` : all,
      )
      .split(/[_\s]/)
      .at(-1) ?? "";
  // Alone, "theta_m", "link_a" and "u_in" are names.
  return /^([amno]|in|min)$/i.test(last) || (last === text && last.length < 3)
    ? undefined
    : unitNamed(last);
}

/**
 * The unit of that kind and size, if it has a name.
 * @type {(kind: Unit["kind"], size: number) => string | undefined}
 */
export const nameOfUnit = (kind, size) =>
  UNITS.find((unit) => unit[1] === kind && Math.abs(unit[2] / size - 1) < 1e-9)?.[0];
