// The dialog that saves a run as GIF, PNG or CSV, with progress and cancel.
import { DEFAULT_INTERVAL, csvFile, gifFile, pngFile } from "furiko/export";
import { download } from "../common/download.js";
import { bindChoice, bindNumber, formModel } from "../common/form.js";
import { make } from "../common/make.js";
import { describeFailure, showDialog } from "./button.js";
import { translate } from "./words.js";

/** @import { Job, Source } from "furiko/export" */
/** @import { Range } from "../common/form.js" */
/** @typedef {Record<string, any>} Request The format, and the answers to what it asks for. */

/** @type {Record<string, string[]>} What each format asks for. */
const FORMATS = {
  gif: ["width", "height", "start", "duration", "frameRate"],
  png: ["picture", "width", "height"],
  csv: ["duration", "interval"],
};

const SIDE = { min: 100, max: 4096, unit: "px", whole: true };
const [MOST_FRAMES, MOST_ROWS] = [30_000, 1_000_000];
/** Seconds: a day. */
const LONGEST = 86_400;

/** @param {number} bytes */
const sizeText = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/**
 * The form's questions. `take` reads what is typed, or puts the cursor where that is refused.
 * @param {Source} source
 */
function makeQuestions({ pictures, duration, longest = LONGEST, size }) {
  /** @type {Request} */
  const usual = {
    ...{ format: "gif", picture: pictures[0].title, width: 1000, height: 500, ...size },
    ...{ start: 0, duration, frameRate: 20, interval: DEFAULT_INTERVAL },
  };
  const model = formModel(usual);
  /** @type {Record<string, Range>} */
  const ranges = {
    width: SIDE,
    height: SIDE,
    start: { min: 0, max: longest, unit: "s" },
    duration: { min: 0, max: longest, unit: "s" },
    // Browsers play anything faster than 50 frames a second at 10.
    frameRate: { min: 1, max: 50 },
    interval: { min: 0.0001, max: 1000, unit: "s" },
  };
  const fields = ["picture", ...Object.keys(ranges)].map((name) => {
    const input = ranges[name]
      ? make("input", { name, inputmode: "decimal", autocomplete: "off" })
      : make("select", { name }, ...pictures.map(({ title }) => make("option", {}, title)));
    const label = make("label", { class: "field" }, make("span", {}, translate(name)), input);
    const element = make("div", {}, label);
    model.subscribe(() => (element.hidden = !FORMATS[model.values.format].includes(name)));
    if (!ranges[name]) bindChoice(model, input, model.access(name));
    const take = ranges[name]
      ? bindNumber(model, input, model.access(name), ranges[name])
      : () => (model.access(name).set(input.value), true);
    return { element, input, take };
  });

  const choices = Object.keys(FORMATS).map((value) => {
    const radio = make("input", { type: "radio", name: "format", value });
    return make("label", {}, radio, make("span", {}, value.toUpperCase()));
  });
  const formats = make(
    "fieldset",
    { class: "segments", "aria-label": translate("format") },
    ...choices,
  );
  bindChoice(model, formats, model.access("format"));
  const about = make("p", { class: "muted" });
  model.subscribe(() => (about.textContent = translate(`${model.values.format}About`)));
  const grid = make("div", { class: "fields" }, ...fields.map(({ element }) => element));

  return {
    element: make("fieldset", {}, formats, about, grid),
    take() {
      const [refused] = fields.filter(({ element, take }) => !element.hidden && !take());
      refused?.input.focus();
      return refused ? undefined : model.values;
    },
  };
}

/** @type {(key: string, count: number, limit: number) => void} */
function checkCount(key, count, limit) {
  if (count > limit) throw new Error(translate(key, { count: Math.ceil(count), limit }));
}

/** @type {(source: Source, request: Request, job: Job) => Promise<Blob>} */
async function makeFile(source, request, job) {
  const { format, picture, width, height, start, duration, frameRate, interval } = request;
  if (format === "png") {
    const [chosen] = source.pictures.filter(({ title }) => title === picture);
    return pngFile(chosen, { width, height });
  }
  if (format === "csv") {
    checkCount("tooManyRows", duration / interval, MOST_ROWS);
    return csvFile(source, { duration, interval }, job);
  }
  if (start > duration) throw new Error(translate("backwards"));
  checkCount("tooManyFrames", (duration - start) * frameRate, MOST_FRAMES);
  return gifFile(source, { width, height, frameRate, start, duration }, job);
}

/**
 * @param {Source} source
 * @param {AbortSignal} [signal] Closes the dialog, for when the source goes away.
 * @returns {Promise<void>} Resolves when the dialog has closed.
 */
export async function openExportDialog(source, signal) {
  /** @type {AbortController | undefined} */
  let job;
  const questions = makeQuestions(source);
  const progress = make("progress", { "aria-label": translate("progress"), hidden: true });
  const status = make("p", { class: "notice", role: "status" });
  const save = make("button", { class: "primary" }, translate("save"));
  const dismiss = make("button", { type: "button", name: "dismiss" }, translate("close"));
  const buttons = make("div", { class: "row" }, dismiss, save);
  const form = make("form", {}, questions.element, progress, status, buttons);
  const { close, closed } = showDialog(translate("title"), form);

  /** @param {boolean} busy */
  function showBusy(busy) {
    questions.element.disabled = save.disabled = busy;
    progress.hidden = !busy;
    progress.value = 0;
    dismiss.textContent = translate(busy ? "cancel" : "close");
    dismiss.focus();
  }

  /** @param {Request} request */
  async function exportFile(request) {
    const { signal } = (job = new AbortController());
    const onProgress = (/** @type {number} */ share) => {
      if (share - progress.value >= 0.002) progress.value = share;
    };
    showBusy(true);
    status.textContent = translate("working");
    try {
      const blob = await makeFile(source, request, { signal, onProgress });
      signal.throwIfAborted();
      const name = `${source.name}.${request.format}`;
      download(blob, name);
      status.textContent = translate("saved", { name, size: sizeText(blob.size) });
    } catch (error) {
      status.classList.toggle("error", !signal.aborted);
      status.textContent = describeFailure(error);
    }
    job = undefined;
    showBusy(false);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    status.classList.remove("error");
    status.textContent = "";
    const request = questions.take();
    if (request) exportFile(request);
  });
  dismiss.addEventListener("click", () => (job ? job.abort() : close()));
  // At once: the dialog's own event comes after the source has gone.
  const abandon = () => (job?.abort(), close());
  signal?.addEventListener("abort", abandon);
  await closed;
  job?.abort();
  signal?.removeEventListener("abort", abandon);
}
