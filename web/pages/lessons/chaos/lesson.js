// Chaos: a double pendulum, its path, and a fan of others that start a hair away.
import { loadAnalysis } from "furiko/analysis";
import { csvLines } from "furiko/export";
import { experiment } from "../experiment.js";
import { drawPanels } from "../figures/drawing.js";
import { panel } from "../figures/panel.js";
import { plot, plotPicture } from "../figures/plot.js";
import { createScene, setAttributes, startScene } from "../figures/scene.js";
import { legend, readouts } from "../figures/text.js";
import { ask } from "../runs/ask.js";
import { fixed, signedPercent } from "../words/numbers.js";
import { PathPanel, drawFanPanel, drawTrailPanel, extentOf } from "./panels.js";
import { ChaosRun } from "./run.js";
import { FIELDS, lastStepOf, optionsOf } from "./settings.js";
import { figureWords, translate } from "./words.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Painter } from "../figures/panel.js" */
/** @import { Chart } from "../figures/plot.js" */

export { default as STYLE } from "./style.css" with { type: "text" };
export { translate };
export const open = experiment({ FIELDS, optionsOf, lastStepOf, translate, prepare });

/** Seconds. Before this the exponent says more about its companion's start than about the motion. */
const FIRST_EXPONENT = 3;

/**
 * Looks at the swing's plane squarely and from afar, so that it lies exactly on the panel's axes.
 * @param {ChaosRun} run
 */
function cameraFor(run) {
  const DISTANCE = 12; // In extents.
  const { axleHeight } = run.simulation.geometry;
  return {
    fov: (2 * Math.atan(1 / DISTANCE) * 180) / Math.PI,
    cameraPosition: [0, -DISTANCE * extentOf(run), axleHeight],
    cameraTarget: [0, 0, axleHeight],
  };
}

/** @type {(run: ChaosRun, trustedGap: number) => Chart} */
function separationOf({ gaps, fan, settings, simulation }, trustedGap) {
  const LARGEST = Math.PI * Math.SQRT2;
  const { spread, duration } = settings;
  const { lyapunovExponent, trustedUntil } = fan;
  const growth = gaps.columns[0].map((time) => {
    const value = spread * Math.exp(lyapunovExponent * Number(time));
    return simulation.time >= FIRST_EXPONENT && value < LARGEST ? value : null;
  });
  const trust = translate("trustedNote", { time: trustedUntil?.toFixed(1) ?? "" });
  return {
    ...figureWords("separation"),
    axes: [
      { label: translate("axis.time"), headroom: true },
      { label: translate("axis.separation"), log: true },
    ],
    series: [
      { name: translate("series.separation"), colour: 3 },
      { name: translate("series.stepGap"), colour: 2 },
      { name: translate("series.growth"), colour: "text", look: "dashed" },
    ],
    columns: [...gaps.columns, growth],
    x: [0, duration],
    y: [Math.min(1e-10, spread / 10), 10],
    marks: [
      ...(trustedUntil === null ? [] : [{ x: trustedUntil, text: trust, shade: true }]),
      { y: trustedGap, name: translate("mark.trust"), colour: "muted" },
    ],
  };
}

/** @param {ChaosRun} run */
function exponentText({ time, fan, settings }) {
  if (time >= FIRST_EXPONENT) return `${fixed(fan.lyapunovExponent, 2)} s⁻¹`;
  const key = settings.duration < FIRST_EXPONENT ? "exponentNever" : "exponentSoon";
  return translate(key, { time: FIRST_EXPONENT });
}

/** @type {(run: ChaosRun, startEnergy: number) => unknown} */
function figuresOf(run, startEnergy) {
  const { simulation, fan, steps, lastStep } = run;
  const whole = translate(steps < lastStep ? "trustedSoFar" : "trustedThroughout");
  const trusted = fan.trustedUntil === null ? whole : `${fixed(fan.trustedUntil, 1)} s`;
  const change = startEnergy > 0 ? signedPercent(simulation.energy / startEnergy - 1) : "–";
  return readouts([
    [translate("readout.exponent"), exponentText(run)],
    [translate("readout.trusted"), trusted],
    [translate("readout.energy"), change],
  ]);
}

/**
 * The two panels under their clock, as a picture or the frames of a film.
 * @type {(run: ChaosRun, scene: FurikoScene) => (context: CanvasRenderingContext2D) => void}
 */
function painterOf(run, scene) {
  const path = new PathPanel(run);
  /** @type {Painter} */
  function drawPendulum(pen, box) {
    const { left, top, side } = drawTrailPanel(pen, box, run);
    const { simulation } = run;
    pen.context.drawImage(scene.snapshot({ width: side, height: side, simulation }), left, top);
  }
  return (context) => drawPanels(context, run.simulation.time, [drawPendulum, path.draw]);
}

/** @type {import("../experiment.js").Prepare} */
async function prepare(engine, signal) {
  const [analysis, scene] = await Promise.all([
    loadAnalysis(),
    createScene({ rig: "double-pendulum" }, signal),
  ]);
  /** @type {{ run: ChaosRun, path: PathPanel, energy: number }} */
  let now;
  const separation = () => separationOf(now.run, analysis.trustedGap);

  /** @type {Painter} Also lays the scene over the plane that it draws. */
  function drawTrail(pen, box) {
    const { left, top, side } = drawTrailPanel(pen, box, now.run);
    for (const [name, pixels] of Object.entries({ left, top, width: side, height: side })) {
      scene.style.setProperty(name, `${pixels}px`);
    }
  }

  /** @type {Painter} */
  const drawFan = (pen, box) => drawFanPanel(pen, box, now.run);
  const fanLegend = () =>
    legend([
      { name: translate("series.thisRun"), colour: "text" },
      { name: translate("series.finerRun"), colour: 2, look: "dashed" },
    ]);

  return {
    scene,
    start(settings, gestures) {
      const run = new ChaosRun(
        analysis,
        settings,
        startScene(scene, optionsOf(settings), gestures),
      );
      setAttributes(scene, cameraFor(run));
      // Without any gesture at step 0.
      const energy = ask(engine, optionsOf(settings), ({ energy }) => energy);
      now = { run, path: new PathPanel(run), energy };
      return run;
    },
    render: () => [
      panel(figureWords("pendulum"), drawTrail, { over: scene }),
      panel(figureWords("path"), now.path.draw),
      figuresOf(now.run, now.energy),
      panel(figureWords("fan"), drawFan, { below: fanLegend() }),
      plot(separation()),
    ],
    source(gestures) {
      const { run } = now;
      const { settings } = run;
      const options = optionsOf(settings);
      return {
        duration: settings.duration,
        longest: settings.duration,
        shoot() {
          // The film shows no fan, but it does show how long the run can be trusted.
          const simulation = engine.createSimulation(options);
          simulation.replay(gestures);
          const run = new ChaosRun(analysis, { ...settings, count: 2 }, { simulation });
          return { run, paint: painterOf(run, scene) };
        },
        pictures: [
          { title: translate("panels"), paint: painterOf(run, scene) },
          { title: translate("fan"), paint: (context) => drawPanels(context, run.time, [drawFan]) },
          plotPicture(separation),
        ],
        lines: (table) => csvLines(engine, options, { ...table, gestures }),
      };
    },
  };
}
