// The starters' code. Lines are kept short, for a narrow editor.
import { rounded } from "../rounded.js";
import { usualWeights } from "./gains.js";

/** @import { Course } from "../course.js" */
/** @import { Pump } from "./gains.js" */
/** @typedef {(english: string, japanese: string) => string} Say Gives a comment. */

/** @type {(values: number[]) => string} */
const list = (values) => `[${values.join(", ")}]`;

/** @type {(course: Course, say: Say) => string} */
function header({ roles, rig }, say) {
  const values = roles.map(({ name, unit }, i) => `${i} ${name} (${unit})`);
  const rows = values.flatMap((_, i) => (i % 2 ? [] : `//   ${values.slice(i, i + 2).join(", ")}`));
  const inputs = rig.inputs.map(({ name, unit }) => `${name} (${unit})`).join(", ");
  return [say("The state:", "状態:"), ...rows, say(`Return: ${inputs}`, `戻り値: ${inputs}`)].join(
    "\n",
  );
}

/** @type {(say: Say) => string} */
const estimator = (say) => `${say(
  "Encoders give positions alone. Rates are then\ndifferences, through a low-pass filter.",
  "エンコーダでは位置しか測れない。そのときは\n差分をローパスフィルタに通して速度とする。",
)}
let last;
function estimate(measurement) {
  const n = measurement.length;
  if (n === rig.goal.length) return measurement;
  const rates = measurement.map((position, i) => {
    if (!last) return 0;
    const rate = (position - last[i]) / rig.period;
    return 0.6 * last[n + i] + 0.4 * rate;
  });
  return (last = [...measurement, ...rates]);
}`;

/** @type {(course: Course, say: Say) => string} */
function regulator(course, say) {
  const { q, r } = usualWeights(course);
  return `${say("The prices of each error, and of each input.", "各偏差と各入力の重み。")}
const Q = ${list(q)};
const R = ${list(r)};
const K = lqr(Q, R);`;
}

const FEEDBACK = "K.map((row, i) => rig.holding[i] - dot(row, e))";

/** @type {(course: Course, say: Say, body: string) => string} */
const whole = (course, say, body) =>
  `${[header(course, say), body, ...(course.takesEncoders ? [estimator(say)] : [])].join("\n\n")}\n`;

/** @type {(course: Course, say: Say) => string} */
const opening = ({ takesEncoders }, say) => `function control(measurement, time) {
  ${say("The state, less the goal.", "目標からの偏差。")}
  const e = rig.error(${takesEncoders ? "estimate(measurement)" : "measurement"});`;

/** @type {(course: Course, say: Say) => string} */
export const lqrText = (course, say) =>
  whole(
    course,
    say,
    `${regulator(course, say)}\n\n${opening(course, say)}\n  return ${FEEDBACK};\n}`,
  );

/** @type {(course: Course, say: Say) => string} Its gains are the LQR's, as two loops. */
export function pidText(course, say) {
  const { hints, roles, facts } = course;
  const { q, r } = usualWeights(course);
  const { k } = course.regulator(q, r);
  /** @type {(isLink: boolean) => number[]} The places of the first such position and rate. */
  const placesOf = (isLink) =>
    [false, true].map((isRate) =>
      roles.findIndex((role) => role.isRate === isRate && (role.part === "link") === isLink),
    );
  const [[link, linkRate], [carrier, carrierRate]] = [placesOf(true), placesOf(false)];
  const row = k[0];
  /** @param {number} value */
  const shown = (value) => (Math.abs(value) < 1e-12 ? 0 : rounded(value));
  const turn = hints.steering
    ?.map((name) => facts.names.indexOf(name))
    .map((i) => `${shown(-row[i])} * e[${i}]`);
  const steering = `  ${say("Keep the heading.", "向きを保つ。")}
  const turn = ${turn?.join(" + ")};
  return [u + turn, u - turn];`;
  const holding = Math.abs(facts.holding[0]) < 1e-9 ? "" : "rig.holding[0] + ";
  const [name, other] = [facts.names[link], facts.names[carrier]];
  const body = `${say(`The inner loop: PID on ${name}.`, `内側のループ: ${name} の PID。`)}
const KP = ${shown(row[link])};
const KI = ${shown(row[link] / 10)};
const KD = ${shown(row[linkRate])};
${say(`The outer loop leans it, to bring ${other} to rest.`, `外側のループは傾きで ${other} を止める。`)}
const LEAN_P = ${shown(-row[carrier] / row[link])};
const LEAN_D = ${shown(-row[carrierRate] / row[link])};

let integral = 0;

${opening(course, say)}
  const lean = LEAN_P * e[${carrier}] + LEAN_D * e[${carrierRate}];
  const error = lean - e[${link}];
  integral = clamp(integral + error * rig.period, 0.1);
  const u = ${holding}KP * error + KI * integral - KD * e[${linkRate}];
${turn ? steering : "  return u;"}
}`;
  return whole(course, say, body);
}

/** @type {(course: Course, say: Say, pump: Pump) => string} */
export function pumpText(course, say, { swings, carrier, drive, ...gains }) {
  const joints = course.rig.positions.length;
  const rows = swings.map(
    ({ link, frequency, push }) =>
      `  { i: ${link}, omega: ${rounded(frequency, 3)}, push: ${rounded(push)} },`,
  );
  const name = course.facts.names[carrier];
  const ways = {
    wheel: "const way = rate < 0 ? -1 : 1",
    arm: "const way = rate * Math.cos(tilt) < 0 ? -1 : 1",
    cart: `${say("After a kick, the cart's speed follows sin(tilt).", "ひと押しの後、台車の速度を sin に比例させる。")}
    const way = time < 0.1 ? 1 : Math.sin(tilt)`,
  };
  const stands = course.roles[carrier].part === "link";
  const body = `${regulator(course, say)}

${say("Each link that is pumped: its place in the state,\nits natural frequency, and how hard to push.", "エネルギーを注ぐリンク: 状態の中の番号、\n固有角振動数、押す強さ。")}
const LINKS = [
${rows.join("\n")}
];
const GAIN = ${gains.gain};
${say(`These keep ${name} from running away.`, `${name} が逃げないようにする。`)}
const SPRING = ${rounded(gains.spring)};
const DAMPER = ${rounded(gains.damper)};
${say("Within these, the LQR catches it.", "この範囲に入ったら LQR で捕まえる。")}
const CATCH_TILT = ${gains.catchTilt};
const CATCH_ENERGY = ${gains.catchEnergy};

${opening(course, say)}
  let u = -SPRING * e[${carrier}] - DAMPER * e[${joints + carrier}];
  let isNear = ${stands ? `Math.abs(e[${carrier}]) < CATCH_TILT` : "true"};
  for (const { i, omega, push } of LINKS) {
    const tilt = e[i];
    const rate = e[${joints} + i];
    ${say("0 at rest upright, and -2 at rest hanging.", "倒立で静止なら 0、真下で静止なら -2。")}
    const energy =
      (rate / omega) ** 2 / 2 + Math.cos(tilt) - 1;
    ${ways[drive]};
    u -= push * way * clamp(GAIN * energy, 1);
    if (Math.abs(tilt) > CATCH_TILT) isNear = false;
    if (Math.abs(energy) > CATCH_ENERGY) isNear = false;
  }
  if (!isNear) return u;
  return ${FEEDBACK};
}`;
  return whole(course, say, body);
}
