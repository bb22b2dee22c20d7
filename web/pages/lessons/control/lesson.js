// Control: the twin rotary rig, its signals and poles, and the ways to break it.
import { sceneSource } from "furiko/export";
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { segmentsField } from "../../common/fields.js";
import { language } from "../../common/i18n.js";
import { experiment } from "../experiment.js";
import { plot, plotPicture } from "../figures/plot.js";
import { polesChart, polesPlot } from "../figures/poles.js";
import { createScene, startScene } from "../figures/scene.js";
import { readouts } from "../figures/text.js";
import { pageTheme } from "../figures/theme.js";
import { latestAnswer } from "../runs/latest-work.js";
import { idealPoles, sweepLength, uprightEnergies } from "./balance.js";
import { causesOf } from "./causes.js";
import { explain, tiltCaught } from "./explanation.js";
import { FAULT_FIELDS, NO_FAULTS, faultsIn, faultsOption } from "./faults.js";
import { SIGNALS, balanceOf, estimatesIn } from "./plots.js";
import { ControlRun } from "./run.js";
import { FIELDS, optionsOf } from "./settings.js";
import { translate } from "./words.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Field, Settings } from "../fields.js" */

export { default as STYLE } from "./style.css" with { type: "text" };
export { translate };
export const open = experiment({ FIELDS, optionsOf, translate, prepare });

/** Simulated seconds between looks at the poles, which move as the controller learns the lengths. */
const POLES_INTERVAL = 1;

/** @type {(settings: Settings, sweep?: [number[], number[]]) => unknown} */
function balancePlot(settings, sweep) {
  const notes = [!sweep && "balance.working", "balance.note", settings.modelError && "wrongModel"];
  const text = notes.flatMap((key) => (key ? translate(key) : [])).join(" ");
  return plot(balanceOf(settings, sweep), { below: html`<p class="note">${text}</p>` });
}

/** @type {import("../experiment.js").Prepare} */
async function prepare(engine, signal) {
  const scene = await createScene({ look: "solid", overlay: "" }, signal);
  /** @type {import("./plots.js").Shown & { ideal: Poles, polesAt: number }} */
  let now;
  const [sweeps, trials] = [latestAnswer(signal), latestAnswer(signal)];
  /** Which sliders show, since a phone has no room for all of them beside the rig. */
  let tab = "rig";

  /** @param {Field} field */
  const isOnTab = (field) =>
    field.kind !== "slider" || FAULT_FIELDS.includes(field) === (tab === "faults");

  function tabs() {
    const count = faultsIn(now.settings).length;
    return segmentsField({
      name: "tab",
      label: translate("tabs"),
      value: tab,
      options: [
        { value: "rig", label: translate("tab.rig") },
        { value: "faults", label: `${translate("tab.faults")}${count ? ` (${count})` : ""}` },
      ],
      onChange: (value) => (tab = value),
    });
  }

  /** Beside the faults' sliders, their estimates take the first places. The layout takes 3 or 5. */
  function signals() {
    const estimates = tab === "faults" ? estimatesIn(now.settings) : [];
    return [...estimates, ...SIGNALS].slice(0, estimates.length > 3 ? 5 : 3);
  }

  function sweep() {
    const { settings } = now;
    const question = JSON.stringify({
      ...settings,
      ...NO_FAULTS,
      length2: 0,
      start: 0,
      timeWeight: 0,
    });
    return sweeps(question, () => sweepLength(engine, settings));
  }

  function causes() {
    const { settings, run } = now;
    const { failure } = run;
    return (failure && trials(failure, () => causesOf(engine, settings, failure))) ?? [];
  }

  function poles() {
    const { time, simulation } = now.run;
    if (time >= now.polesAt + POLES_INTERVAL) {
      now = { ...now, poles: /** @type {Poles} */ (simulation.poles()), polesAt: time };
    }
    return now.poles;
  }

  const figures = () =>
    readouts([
      [translate("readout.mode"), translate(`mode.${now.run.simulation.mode}`)],
      [translate("readout.tilt"), tiltCaught(now.run, causes(), poles())],
    ]);

  return {
    scene,
    hasBench: true,
    start(settings, gestures) {
      const run = new ControlRun(startScene(scene, optionsOf(settings), gestures));
      const [upright, ideal] = [uprightEnergies(engine, settings), idealPoles(engine, settings)];
      // A link with faults opens on them.
      const [faults, before] = [settings, now?.settings ?? {}].map((one) =>
        JSON.stringify(faultsOption(one)),
      );
      if (faults && faults !== before) tab = "faults";
      now = { settings, run, upright, ideal, poles: ideal, polesAt: -Infinity };
      return run;
    },
    render: ({ settings, warning }) => [
      html`<div class="bench">
        <figure class="rig">
          <figcaption>${translate("rig")}</figcaption>
          <div class="frame">${scene}</div>
          ${figures()}
        </figure>
        ${warning}
        <div class="settings compact" role="group" aria-label=${translate("settings")}>
          ${tabs()} ${settings(isOnTab)}
          ${tab === "faults" ? html`<p class="note">${translate("faults.note")}</p>` : ""}
        </div>
      </div>`,
      signals().map((chartOf) => plot(chartOf(now), { look: "signal" })),
      guard([poles(), language()], () => polesPlot(poles())),
      guard([now.settings, sweep(), language()], () => balancePlot(now.settings, sweep())),
    ],
    warning: () => explain(now.run, causes(), now.settings, now.ideal),
    source(gestures) {
      const { background } = pageTheme();
      const source = sceneSource(scene, engine, { title: translate("rig"), background, gestures });
      const pictures = [
        ...[...SIGNALS, ...estimatesIn(now.settings)].map((chartOf) => () => chartOf(now)),
        () => polesChart(poles()),
        () => balanceOf(now.settings, sweep()),
      ].map(plotPicture);
      // Without a photo the scene frames its rig in any shape, and the plots want a wide one.
      return { ...source, size: undefined, pictures: [...source.pictures, ...pictures] };
    },
  };
}
