// Chaos: a double pendulum, its path, and a fan of others that start a hair away.
import { loadAnalysis } from "furiko/analysis";
import { csvLines } from "furiko/export";
import { make } from "../../common/make.js";
import { drawPanels } from "../figures/drawing.js";
import { Panel, swatch } from "../figures/figure.js";
import { Plot } from "../figures/plot.js";
import { addScene, setAttributes, startScene } from "../figures/scene.js";
import { readouts } from "../figures/table.js";
import { pageTheme } from "../figures/theme.js";
import { translate, words } from "../words/index.js";
import { fixed, signedPercent } from "../words/numbers.js";
import { PathPanel, drawFanPanel, drawTrailPanel, extentOf } from "./panels.js";
import { ChaosRun } from "./run.js";
import { optionsOf } from "./settings.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Box, Pen } from "../figures/drawing.js" */
/** @import { Content } from "../figures/plot.js" */
/** @import { Lesson } from "../types.js" */

export { FIELDS, lastStepOf, optionsOf } from "./settings.js";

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

/** @type {(run: ChaosRun, trustedGap: number) => Content} */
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
    series: [
      { name: "series.separation", colour: 3 },
      { name: "series.stepGap", colour: 2 },
      { name: "series.growth", colour: "text", look: "dashed" },
    ],
    columns: [...gaps.columns, growth],
    x: [0, duration],
    y: [Math.min(1e-10, spread / 10), 10],
    marks: [
      ...(trustedUntil === null ? [] : [{ x: trustedUntil, text: trust, shade: true }]),
      { y: trustedGap, name: "mark.trust", colour: "muted" },
    ],
  };
}

/**
 * The two panels under their clock, as a picture or the frames of a film.
 * @type {(run: ChaosRun, scene: FurikoScene) => (context: CanvasRenderingContext2D) => void}
 */
function painterOf(run, scene) {
  const path = new PathPanel(run);
  /** @type {(pen: Pen, box: Box) => void} */
  function drawPendulum(pen, box) {
    const { left, top, side } = drawTrailPanel(pen, box, run);
    const { simulation } = run;
    pen.context.drawImage(scene.snapshot({ width: side, height: side, simulation }), left, top);
  }
  return (context) => drawPanels(context, run.simulation.time, [drawPendulum, path.draw]);
}

/** @type {Lesson["mount"]} */
export async function mount(surroundings) {
  const { stage, engine } = surroundings;
  /** @type {{ run: ChaosRun, path: PathPanel, energy: number }} */
  let now;

  const [pendulum, path, fan] = ["pendulum", "path", "fan"].map(
    (name) => new Panel(surroundings, `chaos.${name}`, "plane"),
  );
  const separation = new Plot(
    surroundings,
    "chaos.separation",
    [
      { label: "axis.time", headroom: true },
      { label: "axis.separation", log: true },
    ],
    () => separationOf(now.run, analysis.trustedGap),
  );
  const figures = readouts(["readout.exponent", "readout.trusted", "readout.energy"]);
  const keys = [
    make("li", {}, swatch("text"), words("span", "series.thisRun")),
    make("li", {}, swatch(2, "dashed"), words("span", "series.finerRun")),
  ];
  fan.element.append(make("ul", { class: "legend" }, ...keys));
  stage.append(pendulum.element, path.element, figures.element, fan.element, separation.element);
  const [analysis, scene] = await Promise.all([
    loadAnalysis(),
    addScene(pendulum.frame, { rig: "double-pendulum" }),
  ]);

  /** @param {import("../fields.js").Settings} settings Without any gesture at step 0. */
  function startEnergyOf(settings) {
    const simulation = engine.createSimulation(optionsOf(settings));
    const { energy } = simulation;
    simulation.dispose();
    return energy;
  }

  function showFigures() {
    const { simulation, fan, steps, lastStep } = now.run;
    const whole = translate(steps < lastStep ? "trustedSoFar" : "trustedThroughout");
    const { trustedUntil } = fan;
    figures.show([
      simulation.time < FIRST_EXPONENT ? "…" : `${fixed(fan.lyapunovExponent, 2)} s⁻¹`,
      trustedUntil === null ? whole : `${fixed(trustedUntil, 1)} s`,
      now.energy > 0 ? signedPercent(simulation.energy / now.energy - 1) : "–",
    ]);
  }

  return {
    scene,
    start(settings, gestures) {
      const run = new ChaosRun(
        analysis,
        settings,
        startScene(scene, optionsOf(settings), gestures),
      );
      setAttributes(scene, cameraFor(run));
      now = { run, path: new PathPanel(run), energy: startEnergyOf(settings) };
      return run;
    },
    draw() {
      const theme = pageTheme();
      pendulum.draw(theme, (pen, box) => {
        const { left, top, side } = drawTrailPanel(pen, box, now.run);
        const place = { left, top, width: side, height: side };
        for (const [name, pixels] of Object.entries(place)) {
          scene.style.setProperty(name, `${pixels}px`);
        }
      });
      path.draw(theme, now.path.draw);
      fan.draw(theme, (pen, box) => drawFanPanel(pen, box, now.run));
      separation.draw(theme);
      showFigures();
    },
    source(gestures) {
      const { run } = now;
      const { settings } = run;
      const options = optionsOf(settings);
      /** @param {CanvasRenderingContext2D} context */
      const paintFan = (context) =>
        drawPanels(context, run.simulation.time, [(pen, box) => drawFanPanel(pen, box, run)]);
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
          { title: translate("chaos.panels"), paint: painterOf(run, scene) },
          { title: translate("chaos.fan"), paint: paintFan },
          separation.picture,
        ],
        lines: (table) => csvLines(engine, options, { ...table, gestures }),
      };
    },
  };
}
