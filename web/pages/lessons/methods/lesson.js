// Five methods: side by side on one rig, with their errors, orders and costs measured.
import { loadAnalysis } from "furiko/analysis";
import { comparisonLines, lengthSoFar } from "furiko/export";
import { make } from "../../common/make.js";
import {
  drawDot,
  drawLabel,
  drawLine,
  drawPanels,
  drawTrail,
  drawUnitCircle,
  planeIn,
  within,
} from "../figures/drawing.js";
import { Panel } from "../figures/figure.js";
import { Plot, inColumns } from "../figures/plot.js";
import { Table } from "../figures/table.js";
import { fontOf, pageTheme } from "../figures/theme.js";
import { latestWork } from "../runs/latest-work.js";
import { endOf } from "../runs/sampled-run.js";
import { raceWarning } from "../words/failure.js";
import { translate, words } from "../words/index.js";
import { signedPercent } from "../words/numbers.js";
import { cellsOf, measure } from "./measurements.js";
import { MethodsRun } from "./run.js";
import { runsOf } from "./settings.js";

/** @import { Box, Pen } from "../figures/drawing.js" */
/** @import { Content } from "../figures/plot.js" */
/** @import { Runner } from "../runs/race.js" */
/** @import { Lesson } from "../types.js" */
/** @import { Measurement } from "./measurements.js" */

export { FIELDS } from "./settings.js";

/** @type {(runner: Runner, index: number) => (pen: Pen, box: Box) => void} */
const drawerOf = (runner, index) => (pen, box) => {
  const { theme } = pen;
  const { simulation, links, tip } = runner;
  const colour = theme.series[index];
  const [middle, room] = [box.left + box.width / 2, box.width - 4];
  const name = translate(`name.${runner.integrator}`);
  const error = runner.hasFailed ? translate("blownUp") : `ΔE ${signedPercent(runner.energyError)}`;
  const bold = fontOf(theme, 1, 600);
  drawLabel(pen, name, [middle, box.top + 0.8 * theme.size], { colour, font: bold, room });
  drawLabel(pen, error, [middle, box.top + 2.1 * theme.size], { room });

  const below = { ...box, top: box.top + 2.8 * theme.size, height: box.height - 3.1 * theme.size };
  const plane = planeIn(pen, below, simulation.geometry.reach * (links === 1 ? 1.7 : 1.06));
  within(plane, () => {
    drawTrail(plane, runner.path, runner.pathLength, tip, colour);
    if (links === 1) drawUnitCircle(plane);
    const elbow = endOf(simulation, 1);
    drawLine(plane, [0, 0, ...elbow, ...tip], theme.text, links === 1 ? 0 : 0.13);
    drawDot(plane, [0, 0], theme.muted, 0.18);
    drawDot(plane, elbow, theme.text, 0.26);
    drawDot(plane, tip, colour, 0.34);
  });
};

/** @type {(pen: Pen, box: Box, run: MethodsRun) => void} */
function drawSideBySide(pen, box, { runners }) {
  const columns = box.width > 2.5 * box.height ? runners.length : 3;
  const [width, height] = [box.width / columns, box.height / Math.ceil(runners.length / columns)];
  runners.map(drawerOf).forEach((draw, i) => {
    draw(pen, {
      left: (i % columns) * width,
      top: Math.floor(i / columns) * height,
      width,
      height,
    });
  });
}

/** @type {(run: MethodsRun, look?: "dots") => Content["series"]} */
const seriesOf = ({ runners }, look) =>
  runners.map(({ integrator }, colour) => ({ name: `name.${integrator}`, colour, look }));

/** @type {(run: MethodsRun) => Content} */
const energyErrorsOf = (run) => ({
  series: seriesOf(run),
  columns: run.errors.columns,
  x: [0, 10 * 2 ** Math.max(0, Math.ceil(Math.log2(run.time / 10)))],
  y: [1e-12, 1e3],
});

/** @type {(run: MethodsRun, results: Measurement[], by: "timeStep" | "evaluations") => Content} */
const errorsOf = (run, results, by) => ({
  series: seriesOf(run, "dots"),
  columns: inColumns(
    run.runners.map((_, i) => results[i]?.trials.map((one) => [one[by], one.error || 1e-17]) ?? []),
  ),
  x: by === "timeStep" ? [1e-4, 0.15] : [6, 1e5],
  y: [1e-14, 10],
});

/** @type {(run: MethodsRun) => (context: CanvasRenderingContext2D) => void} */
const painterOf = (run) => (context) => drawPanels(context, run.time, run.runners.map(drawerOf));

/** @type {Lesson["mount"]} */
export async function mount(surroundings) {
  const { stage, engine, invalidate, signal } = surroundings;
  /** @type {MethodsRun} */
  let run;
  /** @type {Measurement[]} */
  let results = [];
  const inBackground = latestWork(signal);

  const error = { label: "axis.error", log: true };
  const five = new Panel(surroundings, "methods.five", "five");
  const energy = new Plot(
    surroundings,
    "methods.energy",
    [{ label: "axis.time" }, { label: "axis.energyError", log: true }],
    () => energyErrorsOf(run),
  );
  const [bySteps, byCost] = /** @type {const} */ (["timeStep", "evaluations"]).map(
    (by) =>
      new Plot(surroundings, `methods.${by}`, [{ label: `axis.${by}`, log: true }, error], () =>
        errorsOf(run, results, by),
      ),
  );
  const headings = ["method", "order", "energy", "evaluations", "microseconds"];
  const table = new Table(
    "methods.table",
    headings.map((name) => `column.${name}`),
  );
  const caption = words("figcaption", "methods.table");
  const note = words("p", "methods.table.note", { class: "note" });
  const measured = make("figure", { class: "measured" }, caption, table.element, note);
  stage.append(five.element, energy.element, bySteps.element, byCost.element, measured);
  const analysis = await loadAnalysis();

  function measureAnew() {
    results = [];
    const work = measure(engine, analysis, runsOf(run.settings), (known) => {
      results = known;
      invalidate();
    });
    inBackground(work);
  }

  return {
    start(settings) {
      const isNew = settings !== run?.settings;
      run = new MethodsRun(engine, settings);
      if (isNew) measureAnew();
      return run;
    },
    draw() {
      const theme = pageTheme();
      five.draw(theme, (pen, box) => drawSideBySide(pen, box, run));
      energy.draw(theme);
      bySteps.draw(theme, results);
      byCost.draw(theme, results);
      const names = run.runners.map(({ integrator }) => translate(`name.${integrator}`));
      table.show(names.map((name, i) => [name, ...cellsOf(results[i])]));
    },
    warning: () => raceWarning(run),
    source: () => ({
      duration: lengthSoFar(run),
      shoot() {
        const again = new MethodsRun(engine, run.settings);
        return { run: again, paint: painterOf(again) };
      },
      pictures: [
        { title: translate("methods.five"), paint: painterOf(run) },
        ...[energy, bySteps, byCost].map((plot) => plot.picture),
      ],
      lines: (table) => comparisonLines(engine, runsOf(run.settings), table),
    }),
  };
}
