// The dialog that saves a run as GIF, PNG or CSV, with progress and cancel.
import { DEFAULT_INTERVAL } from "../../export/csv.js";
import { csvFile, gifFile, pngFile } from "../../export/files.js";
import { download } from "../common/download.js";
import { make } from "../common/make.js";
import { translate } from "./words.js";

/** @import { Job, Source } from "../../export/files.js" */

/** What each format asks for. */
const FORMATS = {
  gif: ["width", "height", "frameRate", "duration"],
  png: ["picture", "width", "height"],
  csv: ["duration", "interval"],
};
/** @typedef {keyof typeof FORMATS} Format */

const SIDE = { min: 200, max: 4096, step: 1 };
const [MOST_FRAMES, MOST_ROWS] = [30_000, 1_000_000];

/** @param {number} bytes */
const sizeText = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** @param {Source} source */
function makeInputs(source) {
  /** @param {Record<string, string | number | undefined>} range */
  const number = (range) => make("input", { type: "number", required: true, ...range });
  const titles = source.pictures.map(({ title }) => make("option", {}, title));
  return {
    picture: make("select", {}, ...titles),
    width: number({ ...SIDE, value: 1000 }),
    height: number({ ...SIDE, value: 500 }),
    // Browsers play anything faster than 50 frames a second at 10.
    frameRate: number({ min: 1, max: 50, step: "any", value: 20 }),
    duration: number({ min: 0, max: source.longest, step: "any", value: source.duration }),
    interval: number({ min: 0.0001, max: 1000, step: "any", value: DEFAULT_INTERVAL }),
  };
}

/** @type {(key: string, count: number, limit: number) => void} */
function checkCount(key, count, limit) {
  if (count > limit) throw new Error(translate(key, { count: Math.ceil(count), limit }));
}

/**
 * @param {Source} source
 * @param {Format} format
 * @param {ReturnType<typeof makeInputs>} inputs
 * @param {Job} job
 */
async function makeFile(source, format, inputs, job) {
  const size = { width: inputs.width.valueAsNumber, height: inputs.height.valueAsNumber };
  if (format === "png") return pngFile(source.pictures[inputs.picture.selectedIndex], size);

  const duration = inputs.duration.valueAsNumber;
  if (format === "csv") {
    const interval = inputs.interval.valueAsNumber;
    checkCount("tooManyRows", duration / interval, MOST_ROWS);
    return csvFile(source, { duration, interval }, job);
  }
  const frameRate = inputs.frameRate.valueAsNumber;
  checkCount("tooManyFrames", duration * frameRate, MOST_FRAMES);
  return gifFile(source, { ...size, frameRate, duration }, job);
}

/** @param {unknown} error */
function describeFailure(error) {
  const { name, message } = /** @type {Error} */ (error);
  if (name === "AbortError") return translate("cancelled");
  return translate("failed", { reason: name === "SecurityError" ? translate("tainted") : message });
}

/**
 * @param {Source} source
 * @param {AbortSignal} [signal] Closes the dialog, for when the source goes away.
 * @returns {Promise<void>} Resolves when the dialog has closed.
 */
export function openExportDialog(source, signal) {
  /** @type {Format} */
  let format = "gif";
  /** @type {AbortController | undefined} */
  let job;

  const inputs = makeInputs(source);
  const fields = Object.entries(inputs).map(([name, input]) => {
    input.name = name;
    return make("label", { class: "field" }, make("span", {}, translate(name)), input);
  });
  const choices = Object.keys(FORMATS).map((value) => {
    const checked = value === format;
    const radio = make("input", { type: "radio", name: "format", value, checked });
    radio.addEventListener("change", () => choose(/** @type {Format} */ (value)));
    return make("label", {}, radio, make("span", {}, value.toUpperCase()));
  });
  const about = make("p", { class: "muted" });
  const questions = make(
    "fieldset",
    {},
    make("fieldset", { class: "segments", "aria-label": translate("format") }, ...choices),
    about,
    make("div", { class: "fields" }, ...fields),
  );
  const progress = make("progress", { "aria-label": translate("progress"), hidden: true });
  const status = make("p", { class: "notice", role: "status" });
  const save = make("button", { class: "primary" }, translate("save"));
  const dismiss = make("button", { type: "button", name: "dismiss" }, translate("close"));
  const buttons = make("div", { class: "row" }, dismiss, save);
  const heading = make("h2", { id: "export-title" }, translate("title"));
  const form = make("form", {}, heading, questions, progress, status, buttons);
  const dialog = make("dialog", { class: "export", "aria-labelledby": heading.id }, form);

  /** @param {Format} chosen */
  function choose(chosen) {
    format = chosen;
    about.textContent = translate(`${format}About`);
    Object.values(inputs).forEach((input, index) => {
      input.disabled = fields[index].hidden = !FORMATS[format].includes(input.name);
    });
  }

  /** @param {boolean} busy */
  function showBusy(busy) {
    questions.disabled = save.disabled = busy;
    progress.hidden = !busy;
    progress.value = 0;
    dismiss.textContent = translate(busy ? "cancel" : "close");
    dismiss.focus();
  }

  async function exportFile() {
    const { signal } = (job = new AbortController());
    const onProgress = (/** @type {number} */ share) => {
      if (share - progress.value >= 0.002) progress.value = share;
    };
    showBusy(true);
    status.classList.remove("error");
    status.textContent = translate("working");
    try {
      const blob = await makeFile(source, format, inputs, { signal, onProgress });
      signal.throwIfAborted();
      const name = `${source.name}.${format}`;
      download(blob, name);
      status.textContent = translate("saved", { name, size: sizeText(blob.size) });
    } catch (error) {
      status.classList.toggle("error", !signal.aborted);
      status.textContent = describeFailure(error);
    }
    job = undefined;
    showBusy(false);
  }

  function close() {
    job?.abort();
    dialog.close();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    exportFile();
  });
  dismiss.addEventListener("click", () => (job ? job.abort() : close()));
  signal?.addEventListener("abort", close);
  choose(format);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      job?.abort();
      signal?.removeEventListener("abort", close);
      dialog.remove();
      resolve();
    });
  });
}
