// The units that a typed number may carry.

/** @type {[names: RegExp, base: string, size: number][]} */
const UNITS = [
  [/^(mm|millimet(er|re)s?|ミリ(メートル)?)$/, "m", 0.001],
  [/^(cm|centimet(er|re)s?|センチ(メートル)?)$/, "m", 0.01],
  [/^(m|met(er|re)s?|メートル)$/, "m", 1],
  [/^(in|inch(es)?|["”]|''|′′|インチ)$/, "m", 0.0254],
  [/^(ft|foot|feet|['’′]|フィート)$/, "m", 0.3048],
  [/^(ms(ec)?|ミリ秒)$/, "s", 0.001],
  [/^[μu]s$/, "s", 1e-6],
  [/^(s|sec(ond)?s?|秒)$/, "s", 1],
  [/^(min(ute)?s?|分)$/, "s", 60],
  [/^g$/, "kg", 0.001],
  [/^mnm$/, "nm", 0.001],
  [/^ohms?$/, "ω", 1],
  // "o" is what the ordinal sign º, often typed for a degree, normalises to.
  [/^(°|o|deg(rees?)?|度)$/, "rad", Math.PI / 180],
  [/^rad(ians?)?$/, "rad", 1],
  [/^%$/, "", 0.01],
  [/^[x×]$/, "", 1],
];

/**
 * Only what stands before a slash is converted. Any other unit is its own base, however its
 * products and powers are written: "N·m" and "Nm", "m/s²" and "m/s^2".
 * @param {string} unit
 */
function baseOf(unit) {
  const bare = unit.normalize("NFKC").replace(/[\s·⋅・*^]|^1(?=\/)/g, "");
  const [name, ...per] = bare.toLowerCase().split("/");
  const [, base = name, size = 1] = UNITS.find(([names]) => names.test(name)) ?? [];
  return { base: [base, ...per].join("/"), size };
}

/**
 * NaN where the units are of different kinds.
 * @param {number} value
 * @param {string} from Empty for a bare number, which stays as it is.
 * @param {string} [to]
 */
export function convert(value, from, to = "") {
  const [given, wanted] = [baseOf(from || to), baseOf(to)];
  if (given.base !== wanted.base) return NaN;
  if (given.size === wanted.size) return value;
  const converted = (value * given.size) / wanted.size;
  // 57 cm is then the very number 0.57, as 180° is the very π.
  return wanted.base.startsWith("rad") ? converted : Number(converted.toPrecision(14));
}
