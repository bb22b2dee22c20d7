// Five methods: side by side on one rig, with their errors, orders and costs measured.
import { loadAnalysis } from "furiko/analysis";
import { comparisonLines, lengthSoFar } from "furiko/export";
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { language } from "../../common/i18n.js";
import { redraw } from "../../common/view.js";
import { experiment } from "../experiment.js";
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
import { panel } from "../figures/panel.js";
import { inColumns, plot, plotPicture } from "../figures/plot.js";
import { seriesRow, table } from "../figures/text.js";
import { fontOf } from "../figures/theme.js";
import { latestWork } from "../runs/latest-work.js";
import { endOf } from "../runs/sampled-run.js";
import { raceWarning } from "../words/failure.js";
import { signedPercent } from "../words/numbers.js";
import { cellsOf, measure } from "./measurements.js";
import { MethodsRun } from "./run.js";
import { FIELDS, runsOf } from "./settings.js";
import { figureWords, translate } from "./words.js";

/** @import { Box, Pen } from "../figures/drawing.js" */
/** @import { Chart } from "../figures/plot.js" */
/** @import { Runner } from "../runs/race.js" */
/** @import { Measurement } from "./measurements.js" */

export { default as STYLE } from "./style.css" with { type: "text" };
export { translate };
export const open = experiment({ FIELDS, translate, prepare });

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

/** @type {(run: MethodsRun, look?: "dots") => Chart["series"]} */
const seriesOf = ({ runners }, look) =>
  runners.map(({ integrator }, colour) => ({
    name: translate(`name.${integrator}`),
    colour,
    look,
  }));

/** @type {(run: MethodsRun) => Chart} */
const energyErrorsOf = (run) => ({
  ...figureWords("energy"),
  axes: [{ label: translate("axis.time") }, { label: translate("axis.energyError"), log: true }],
  series: seriesOf(run),
  columns: run.errors.columns,
  x: [0, 10 * 2 ** Math.max(0, Math.ceil(Math.log2(run.time / 10)))],
  y: [1e-12, 1e3],
});

/** @type {(run: MethodsRun, results: Measurement[], by: "timeStep" | "evaluations") => Chart} */
const errorsOf = (run, results, by) => ({
  ...figureWords(by),
  axes: [
    { label: translate(`axis.${by}`), log: true },
    { label: translate("axis.error"), log: true },
  ],
  series: seriesOf(run, "dots"),
  columns: inColumns(
    run.runners.map((_, i) => results[i]?.trials.map((one) => [one[by], one.error || 1e-17]) ?? []),
  ),
  x: by === "timeStep" ? [1e-4, 0.15] : [6, 1e5],
  y: [1e-14, 10],
});

/** @type {(run: MethodsRun) => (context: CanvasRenderingContext2D) => void} */
const painterOf = (run) => (context) => drawPanels(context, run.time, run.runners.map(drawerOf));

/** @type {(run: MethodsRun, results: Measurement[]) => unknown} */
function measuredFigure({ runners }, results) {
  const columns = ["method", "order", "energy", "evaluations", "microseconds"];
  const headings = columns.map((name) => translate(`column.${name}`));
  const rows = runners.map(({ integrator }, i) =>
    seriesRow([translate(`name.${integrator}`), ...cellsOf(results[i])], i),
  );
  return html`<figure class="measured">
    <figcaption>${translate("table")}</figcaption>
    ${table(translate("table"), headings, rows)}
    <p class="note">${translate("table.note")}</p>
  </figure>`;
}

/** @type {import("../experiment.js").Prepare} */
async function prepare(engine, signal) {
  const analysis = await loadAnalysis();
  /** @type {MethodsRun} */
  let run;
  /** @type {Measurement[]} */
  let results = [];
  const inBackground = latestWork(signal);
  const energy = () => energyErrorsOf(run);
  const bySteps = () => errorsOf(run, results, "timeStep");
  const byCost = () => errorsOf(run, results, "evaluations");

  function measureAnew() {
    results = [];
    const work = measure(engine, analysis, runsOf(run.settings), (known) => {
      results = known;
      redraw();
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
    render: () => [
      panel(figureWords("five"), (pen, box) => drawSideBySide(pen, box, run), { look: "five" }),
      plot(energy()),
      guard([results, language()], () => [
        plot(bySteps()),
        plot(byCost()),
        measuredFigure(run, results),
      ]),
    ],
    warning: () => raceWarning(run),
    source: () => ({
      duration: lengthSoFar(run),
      shoot() {
        const again = new MethodsRun(engine, run.settings);
        return { run: again, paint: painterOf(again) };
      },
      pictures: [
        { title: translate("five"), paint: painterOf(run) },
        ...[energy, bySteps, byCost].map(plotPicture),
      ],
      lines: (table) => comparisonLines(engine, runsOf(run.settings), table),
    }),
  };
}
