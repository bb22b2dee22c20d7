// Control: the twin rotary rig, its signals and poles, and the ways to break it.
import { sceneSource } from "furiko/export";
import { make, setText } from "../../common/make.js";
import { listedPoles } from "../figures/poles.js";
import { addScene, startScene } from "../figures/scene.js";
import { readouts } from "../figures/table.js";
import { pageTheme } from "../figures/theme.js";
import { latestWork } from "../runs/latest-work.js";
import { translate, words } from "../words/index.js";
import { sweepLength, uprightEnergies } from "./balance.js";
import { explain, tiltCaught } from "./explanation.js";
import { createPlots } from "./plots.js";
import { ControlRun } from "./run.js";
import { optionsOf } from "./settings.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Lesson } from "../types.js" */
/** @import { Shown } from "./plots.js" */

export { FIELDS, optionsOf } from "./settings.js";

/** Simulated seconds between looks at the poles, which move as the controller learns the lengths. */
const POLES_INTERVAL = 1;

/** @param {Settings} settings */
const sweepKeyOf = (settings) =>
  JSON.stringify({ ...settings, length2: 0, start: 0, timeWeight: 0 });

/** @type {Lesson["mount"]} */
export async function mount(surroundings) {
  const { stage, engine, invalidate, signal } = surroundings;
  /** @type {Shown} */
  let now;
  let polesAt = 0;
  const inBackground = latestWork(signal);

  const plots = createPlots(surroundings, () => now);
  const frame = make("div", { class: "frame" });
  const figures = readouts(["readout.mode", "readout.tilt"]);
  const rig = make("figure", { class: "rig" }, words("figcaption", "control.rig"), frame);
  const poleValues = plots.poles.element.appendChild(make("p", { class: "note" }));
  const wrongModel = words("p", "wrongModel", { class: "note" });
  plots.balance.element.append(words("p", "control.balance.note", { class: "note" }), wrongModel);
  const signals = [plots.angles, plots.input, plots.energies];
  for (const { element } of signals) element.classList.add("signal");
  rig.append(figures.element);
  const bench = make("div", { class: "bench" }, rig);
  stage.append(bench, ...Object.values(plots).map(({ element }) => element));
  const scene = await addScene(frame, { look: "solid", overlay: "" });

  /** @param {Settings} settings */
  function* sweep(settings) {
    now.sweep = yield* sweepLength(engine, settings);
    invalidate();
  }

  /** @param {ControlRun} run */
  function readPoles({ simulation }) {
    polesAt = simulation.time;
    return /** @type {Poles} */ (simulation.poles());
  }

  function showFigures() {
    const { mode } = now.run.simulation;
    const { open, closed } = now.poles;
    figures.show([translate(`mode.${mode}`), tiltCaught(now.run, now.settings, now.poles)]);
    setText(
      poleValues,
      translate("poleValues", { open: listedPoles(open), closed: listedPoles(closed) }),
    );
  }

  return {
    scene,
    bench,
    start(settings, gestures) {
      const run = new ControlRun(startScene(scene, optionsOf(settings), gestures));
      const isSwept = now && sweepKeyOf(now.settings) === sweepKeyOf(settings);
      const upright = uprightEnergies(engine, settings);
      now = {
        settings,
        run,
        upright,
        poles: readPoles(run),
        sweep: isSwept ? now.sweep : [[], []],
      };
      if (!isSwept) inBackground(sweep(settings));
      wrongModel.hidden = settings.modelError === 0;
      return run;
    },
    draw() {
      const theme = pageTheme();
      if (now.run.simulation.time >= polesAt + POLES_INTERVAL) now.poles = readPoles(now.run);
      for (const plot of signals) plot.draw(theme);
      plots.poles.draw(theme, now.poles);
      plots.balance.draw(theme, `${now.sweep[1]} ${now.settings.length1} ${now.settings.length2}`);
      showFigures();
    },
    warning: () => explain(now.run, now.settings, now.poles),
    source(gestures) {
      const { background } = pageTheme();
      const source = sceneSource(scene, engine, {
        title: translate("control.rig"),
        background,
        gestures,
      });
      const pictures = Object.values(plots).map((plot) => plot.picture);
      // Without a photo the scene frames its rig in any shape, and the plots want a wide one.
      return { ...source, size: undefined, pictures: [...source.pictures, ...pictures] };
    },
  };
}
