// The dialog that saves a run as GIF, PNG or CSV, with progress and cancel.
import { DEFAULT_INTERVAL, csvFile, gifFile, pngFile } from "furiko/export";
import { html, nothing } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { download } from "../common/download.js";
import { numberField, refusals, segmentsField, selectField } from "../common/fields.js";
import { Store } from "../common/store.js";
import { describeFailure, showDialog } from "./modal.js";
import { translate } from "./words.js";

/** @import { Job, Source } from "furiko/export" */
/** @import { Range } from "../common/checked-fields.js" */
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

/** @type {(source: Source, request: Store<Request>) => unknown} */
function questions({ pictures, longest = LONGEST }, request) {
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
  const { format } = request.state;
  const formats = Object.keys(FORMATS).map((value) => ({ value, label: value.toUpperCase() }));
  const titles = pictures.map(({ title }) => ({ value: title, label: title }));
  /** @param {string} name */
  function question(name) {
    const field = { ...request.field(name), label: translate(name) };
    return name === "picture"
      ? selectField({ ...field, options: titles })
      : numberField({ ...field, range: ranges[name], inputMode: "decimal" });
  }
  return html`${segmentsField({ ...request.field("format"), label: translate("format"), options: formats })}
    <p class="muted">${translate(`${format}About`)}</p>
    <div class="fields">${repeat(FORMATS[format], String, question)}</div>`;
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
  const { pictures, duration, size } = source;
  const request = new Store(
    /** @type {Request} */ ({
      ...{ format: "gif", picture: pictures[0].title, width: 1000, height: 500, ...size },
      ...{ start: 0, duration, frameRate: 20, interval: DEFAULT_INTERVAL },
    }),
  );
  const work = new Store({
    job: /** @type {AbortController | undefined} */ (undefined),
    progress: 0,
    status: "",
    hasFailed: false,
  });
  /** @type {import("lit-html/directives/ref.js").Ref<HTMLElement>} */
  const dismissButton = createRef();

  async function exportFile() {
    const job = new AbortController();
    const onProgress = (/** @type {number} */ progress) => {
      if (progress - work.state.progress >= 0.002) work.update({ progress });
    };
    work.update({ job, progress: 0, status: translate("working") });
    dismissButton.value?.focus();
    try {
      const blob = await makeFile(source, request.state, { signal: job.signal, onProgress });
      job.signal.throwIfAborted();
      const name = `${source.name}.${request.state.format}`;
      download(blob, name);
      work.update({ status: translate("saved", { name, size: sizeText(blob.size) }) });
    } catch (error) {
      work.update({ status: describeFailure(error), hasFailed: !job.signal.aborted });
    }
    work.update({ job: undefined });
  }

  /** @param {HTMLDialogElement} dialog */
  function form(dialog) {
    const { job, progress, status, hasFailed } = work.state;
    /** @param {Event} event */
    function submit(event) {
      event.preventDefault();
      work.update({ status: "", hasFailed: false });
      const [refusal] = refusals(dialog);
      if (refusal) refusal.input.focus();
      else exportFile();
    }
    const dismiss = () => (job ? job.abort() : dialog.close());
    return html`<form @submit=${submit}>
      <fieldset ?disabled=${job}>${questions(source, request)}</fieldset>
      <progress aria-label=${translate("progress")} value=${progress} ?hidden=${!job}></progress>
      <p class="notice ${hasFailed ? "error" : ""}" role="status">${status || nothing}</p>
      <div class="row">
        <button type="button" ${ref(dismissButton)} @click=${dismiss}>
          ${translate(job ? "cancel" : "close")}
        </button>
        <button class="primary" ?disabled=${job}>${translate("save")}</button>
      </div>
    </form>`;
  }

  const { close, closed } = showDialog(form, request, work);
  // At once: the dialog's own event comes after the source has gone.
  const abandon = () => (work.state.job?.abort(), close());
  signal?.addEventListener("abort", abandon);
  await closed;
  work.state.job?.abort();
  signal?.removeEventListener("abort", abandon);
}
