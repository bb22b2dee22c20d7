// Measured against predicted, over a stretch of one log that can become the tag's recording.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { when } from "lit-html/directives/when.js";
import { checkboxField, selectField, sliderField } from "../../common/fields.js";
import { language } from "../../common/i18n.js";
import { shortened } from "../../common/text.js";
import { record } from "../fitting.js";
import { translate } from "../messages/index.js";
import { formatNumber } from "../model/format.js";
import { isNear } from "../model/likeness.js";
import { isFitted } from "../model/logs.js";
import { button, hint } from "../panels/parts.js";
import { playableRecording, recordingWarning, removeRecordingButton } from "../panels/recording.js";

/** @import { Fit, Stretch } from "../model/logs.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Studio } from "../studio.js" */

/** Seconds that the plots may span, besides the whole log. */
const SPANS = [1, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 90, 120];
/** A start is a whole number of these, in seconds. */
const TICK = 0.1;
/** CSS pixels. In less room a plot is only shrunk. */
const NARROWEST = 200;
const SERIES = ["measured", "before", "after", "held"];

/** @param {number} value */
const seconds = (value) => `${formatNumber(value, 1)}\u00a0s`;

/** @type {(fit: Fit, log: number) => Omit<Stretch, "simulated">} */
function liveliest({ report }, log) {
  const [from, to] = report.logs[log].liveliest;
  return { log, from, to };
}

/** @type {(studio: Studio, fit: Fit) => Stretch} */
function shownStretch({ store: { project, ui }, documents }, fit) {
  const { fit: id, ...browsed } = { ...ui.stretch };
  if (id === project.fit?.id) return /** @type {Stretch} */ (browsed);
  const simulated = Boolean(documents.get(project.recording)?.simulated);
  return project.stretch ?? { ...liveliest(fit, 0), simulated };
}

/** @type {(studio: Studio, fit: Fit) => unknown} */
export function fitPlots(studio, fit) {
  const { store, documents } = studio;
  const stretch = shownStretch(studio, fit);
  const { log, from, to } = stretch;
  const plots = fit.report.plots.filter((plot) => plot.log === log);
  const isPlotted = plots[0]?.windows.some(
    ({ time }) => time[0] < to && Number(time.at(-1)) > from,
  );
  const width = store.ui.plotWidth;
  /** @param {Partial<Stretch>} changes */
  const browse = (changes) =>
    store.show({ stretch: { ...stretch, ...changes, fit: String(store.project.fit?.id) } });
  /** @param {Fit["report"]["plots"][number]} plot */
  const figure = (plot) =>
    html`<figure>
      <figcaption translate="no">${shortened(plot.joint)}</figcaption>
      ${guard([plot, from, to, width, language()], () =>
        // It escapes its text.
        unsafeHTML(documents.library.plotSvg(plot, { from, to, width, words: plotWords() })),
      )}
    </figure>`;
  return html`<h3 class="ruled">${translate("plots")}</h3>
    ${stretchFields(fit, stretch, browse)}
    <ul class="legend">
      ${SERIES.map((name) => html`<li class=${name}>${translate(`plots.${name}`)}</li>`)}
    </ul>
    ${when(!isPlotted, () => hint("plots.unplotted"))}
    <div class="plots" ${ref(widthWatcher(store))}>${plots.map(figure)}</div>
    <h3 class="ruled">${translate("recording")}</h3>
    ${recordingSection(studio, fit, stretch, browse)}`;
}

const plotWords = () =>
  Object.fromEntries(
    ["time", "position", "error", "summary"].map((name) => [name, translate(`plots.${name}`)]),
  );

/** @type {((element?: Element) => void) | undefined} */
let watcher;

/** The plots are drawn to the pixel, so that their text keeps its size. @param {Store} store */
function widthWatcher(store) {
  if (watcher) return watcher;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const plotWidth = Math.floor(contentRect.width);
    if (plotWidth >= NARROWEST) requestAnimationFrame(() => store.show({ plotWidth }));
  });
  return (watcher = (element) => (element ? observer.observe(element) : observer.disconnect()));
}

/** @type {(fit: Fit, stretch: Stretch, browse: (changes: Partial<Stretch>) => void) => unknown} */
function stretchFields(fit, { log, from, to }, browse) {
  const { logs } = fit.report;
  const { duration } = logs[log];
  /** @type {(start: number, span: number) => void} */
  function move(start, span) {
    const from = Math.max(0, Math.min(start, duration - span));
    browse({ from: Number(from.toFixed(3)), to: Number((from + span).toFixed(3)) });
  }
  return html`<div class="stretch">
    ${when(logs.length > 1, () =>
      selectField({
        name: "plotted-log",
        label: translate("step.log"),
        hideLabel: true,
        value: String(log),
        options: logs.map(({ name }, i) => ({ value: String(i), label: shortened(name) })),
        onChange: (value) => browse(liveliest(fit, Number(value))),
      }),
    )}
    ${sliderField({
      name: "stretch-start",
      label: translate("plots.start"),
      value: from / TICK,
      max: Math.max(0, Math.ceil((duration - (to - from)) / TICK - 0.01)),
      disabled: to - from > duration - TICK,
      format: (ticks) => seconds(ticks * TICK),
      onChange: (ticks) => move(ticks * TICK, to - from),
    })}
    ${sliderField({
      name: "stretch-length",
      label: translate("plots.length"),
      value: to - from,
      stops: [...SPANS.filter((span) => span < duration - TICK), duration],
      format: seconds,
      onChange: (span) => move(from, span),
    })}
  </div>`;
}

/** @type {(studio: Studio, fit: Fit, stretch: Stretch, browse: (changes: Partial<Stretch>) => void) => unknown} */
function recordingSection(studio, fit, stretch, browse) {
  const { project } = studio.store;
  const playing = playableRecording(studio);
  const recorded = playing && project.stretch;
  const present = recorded
    ? translate("recording.stretch", {
        name: shortened(fit.report.logs[recorded.log].name),
        from: formatNumber(recorded.from, 1),
        to: formatNumber(recorded.to, 1),
      })
    : playing && translate("recording.present", { seconds: formatNumber(playing.duration, 1) });
  const isReady = studio.rig && isFitted(studio.rig, fit);
  const { shortest, longest } = studio.documents.library.RECORDING_LIMITS;
  const span = stretch.to - stretch.from;
  const isAllowed = span >= shortest && span <= longest;
  const isRecorded = isNear(recorded, stretch, () => 0);
  return html`${hint(isReady ? "recording.lead" : "recording.first")}
    ${checkboxField({
      name: "simulated",
      label: translate("recording.simulated"),
      value: stretch.simulated,
      onChange(simulated) {
        browse({ simulated });
        // What the tag says of its recording must not lag behind this box.
        if (recorded) record(studio, fit, { ...recorded, simulated });
      },
    })}
    <div class="row">
      ${button("recording.use", () => record(studio, fit, stretch), {
        look: isReady && !playing ? "primary" : undefined,
        disabled: !isReady || !isAllowed || isRecorded,
      })}
      ${when(!isAllowed, () => hint("recording.length", { shortest, longest }))}
      ${playing ? removeRecordingButton(studio) : nothing}
    </div>
    <p role="status">${present || nothing}</p>
    ${recordingWarning(studio)}`;
}
