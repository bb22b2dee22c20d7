// Step size: integrators on two orbits whose exact path is the unit circle.
import { comparisonLines } from "furiko/export";
import { experiment } from "../experiment.js";
import {
  drawAxes,
  drawDot,
  drawHeading,
  drawLine,
  drawPanels,
  drawUnitCircle,
  within,
} from "../figures/drawing.js";
import { panel } from "../figures/panel.js";
import { seriesRow, table } from "../figures/text.js";
import { Race, Runner } from "../runs/race.js";
import { raceWarning } from "../words/failure.js";
import { signedPercent, significant } from "../words/numbers.js";
import { FIELDS, SIDES, optionsOfSide } from "./settings.js";
import { figureWords, translate } from "./words.js";

/** @import { Engine } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Box, Pen } from "../figures/drawing.js" */

export { default as STYLE } from "./style.css" with { type: "text" };
export { translate };
export const open = experiment({ FIELDS, translate, prepare });

/** Metres. The view widens between these to keep every body in it. */
const [LEAST_EXTENT, MOST_EXTENT] = [1.4, 4];

/** @type {(engine: Engine, settings: Settings) => { race: Race, sides: Runner[][] }} */
function startRace(engine, settings) {
  const sides = SIDES.map((side) =>
    optionsOfSide(settings, side).map((options) => new Runner(engine, options, settings.duration)),
  );
  return { race: new Race(sides.flat(), settings.duration), sides };
}

/** @param {Runner} runner */
const nameOf = ({ integrator, timeStep }) =>
  `${translate(`name.${integrator}`)}, ${timeStep}\u00a0s`;

/**
 * The radius of the circle with a runner's energy. Unlike its distance, this never oscillates much.
 * @param {Runner} runner
 */
const sizeOf = ({ energyError }) => Math.sqrt(1 + energyError);

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Runner[]} runners
 * @param {number} time s
 * @param {number} [names] Lines for the methods' names. On the page, the table is the legend.
 */
function drawOrbit(pen, box, runners, time, names = 0) {
  const { theme } = pen;
  const farthest = Math.max(...runners.map((one) => Math.max(sizeOf(one), Math.hypot(...one.tip))));
  const extent = Math.min(MOST_EXTENT, Math.max(LEAST_EXTENT, 1.25 * farthest));
  const plane = drawAxes(pen, box, { extent, labels: ["x (m)", "y (m)"], lines: names + 1 });
  const { angularRate } = runners[0].simulation.parameters;
  within(plane, () => {
    runners.forEach(({ path, tip, timeStep }, index) => {
      const colour = theme.series[index];
      drawLine(plane, path.slice(), colour, 0.11);
      // Where the steps are long enough to tell apart, the latest ones get a dot each.
      const spacing = plane.x(timeStep * angularRate) - plane.x(0);
      const dots = path.slice(
        spacing > 0.25 * theme.size ? Math.max(0, path.length - 40) : Infinity,
      );
      for (let i = 0; i < dots.length; i += 2) drawDot(plane, dots.subarray(i), colour, 0.14);
      drawDot(plane, tip, colour, 0.42);
    });
    drawUnitCircle(plane);
    drawDot(plane, [Math.cos(angularRate * time), Math.sin(angularRate * time)], theme.text, 0.22);
  });
  drawHeading(plane, `ω = ${angularRate} rad/s`, { line: names });
  runners.slice(0, names).forEach((runner, i) => {
    drawHeading(plane, nameOf(runner), { line: names - 1 - i, colour: theme.series[i] });
  });
}

/** @param {Runner} runner */
function rowOf(runner) {
  const { steps, tip, energyError } = runner;
  const gain = steps ? signedPercent(Math.expm1(Math.log1p(energyError) / steps), 3) : "–";
  return [nameOf(runner), String(steps), significant(Math.hypot(...tip), 4), gain];
}

/** @type {(started: ReturnType<typeof startRace>) => (context: CanvasRenderingContext2D) => void} */
const painterOf =
  ({ race, sides }) =>
  (context) =>
    drawPanels(
      context,
      race.time,
      sides.map(
        (runners) => (pen, box) =>
          drawOrbit(pen, box, runners, race.time, Math.max(...sides.map(({ length }) => length))),
      ),
    );

/** @type {(side: string, runners: Runner[], race: Race) => unknown} */
function orbitFigure(side, runners, race) {
  const words = figureWords(`orbit${side}`);
  const headings = ["method", "steps", "radius", "gain"].map((name) => translate(`column.${name}`));
  const below = table(words.title, headings, runners.map(rowOf).map(seriesRow));
  return panel(words, (pen, box) => drawOrbit(pen, box, runners, race.time), { below });
}

/** @type {import("../experiment.js").Prepare} */
async function prepare(engine) {
  /** @type {ReturnType<typeof startRace> & { settings: Settings }} */
  let now;

  return {
    start(settings) {
      now = { ...startRace(engine, settings), settings };
      return now.race;
    },
    render: () => SIDES.map((side, i) => orbitFigure(side, now.sides[i], now.race)),
    warning: () => raceWarning(now.race),
    source() {
      const { settings } = now;
      const runs = SIDES.flatMap((side) => optionsOfSide(settings, side));
      return {
        duration: settings.duration,
        longest: settings.duration,
        shoot() {
          const started = startRace(engine, settings);
          return { run: started.race, paint: painterOf(started) };
        },
        pictures: [{ title: translate("orbits"), paint: painterOf(now) }],
        lines: (table) => comparisonLines(engine, runs, table),
      };
    },
  };
}
