// `furiko fit`: a rig file fitted to logs of the real machine, with a report and a recording.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { loadEngine, parseNumber } from "furiko/engine";
import {
  LOG_LIMITS,
  RECORDING_LIMITS,
  describeReading,
  fitRig,
  makeRecording,
  reportHtml,
} from "furiko/fit";
import { RIG_FILE, openOutput, rigText } from "./output-file.js";
import { loadNamedRig } from "./rig-source.js";
import { UsageError } from "./usage-error.js";

/** @import { FitReport, Question } from "furiko/fit" */

const KINDS = {
  output: { ...RIG_FILE, command: "fit" },
  report: { command: "fit", noun: "a report of a fit", sign: /content="furiko fit"/ },
  recording: { command: "fit", noun: "a recording", sign: /"format"\s*:\s*"furiko-recording"/ },
};

const OPTIONS = /** @type {const} */ ({
  rig: { type: "string" },
  output: { type: "string", short: "o" },
  time: { type: "string" },
  joint: { type: "string", multiple: true },
  input: { type: "string", multiple: true },
  "free-swing": { type: "boolean" },
  report: { type: "string" },
  recording: { type: "string" },
  from: { type: "string" },
  to: { type: "string" },
  simulated: { type: "boolean" },
  "keep-poor": { type: "boolean" },
});

/** @param {string} message */
const say = (message) => console.error(`furiko fit: ${message}`);

/** @type {(flag: string, texts?: string[]) => Record<string, string> | undefined} */
function readPairs(flag, texts) {
  const pairs = new Map();
  for (const text of texts ?? []) {
    const [, joint, column] = /^\s*(.+?)\s*=\s*(.+?)\s*$/s.exec(text) ?? [];
    if (!joint) throw new UsageError(`--${flag} is "${text}"; write it as --${flag} JOINT=COLUMN.`);
    if (pairs.has(joint)) throw new UsageError(`--${flag} names "${joint}" twice.`);
    pairs.set(joint, column);
  }
  return texts && Object.fromEntries(pairs);
}

/** @type {(flag: string, text: string | undefined, min: number, max?: number) => number | undefined} */
function readSeconds(flag, text, min, max = 1e6) {
  if (text === undefined) return undefined;
  try {
    return Number(parseNumber(text, { name: `--${flag}`, min, max, unit: "s" }));
  } catch (cause) {
    throw new UsageError(/** @type {Error} */ (cause).message, { cause });
  }
}

/** @type {(flags: { from?: string, to?: string, simulated?: boolean }) => { from?: number, to?: number, simulated?: boolean }} */
function readStretch({ simulated, ...flags }) {
  const from = readSeconds("from", flags.from, 0);
  const latest = from === undefined ? undefined : from + RECORDING_LIMITS.longest;
  return {
    from,
    to: readSeconds("to", flags.to, (from ?? 0) + RECORDING_LIMITS.shortest, latest),
    simulated,
  };
}

/** @param {string[]} files */
function readLogs(files) {
  const missing = files.find((file) => !fs.existsSync(file) || fs.statSync(file).isDirectory());
  if (missing) throw new Error(`There is no file ${missing}.`);
  if (files.reduce((sum, file) => sum + fs.statSync(file).size, 0) > LOG_LIMITS.bytes) {
    throw new Error(`The logs are too large. Together they may have ${LOG_LIMITS.bytes / 1e6} MB.`);
  }
  return files.map((file) => ({ name: path.basename(file), bytes: fs.readFileSync(file) }));
}

/** @type {(error: Error & { questions?: Question[] }) => never} */
function withFlags(error) {
  if (!error.questions) throw error;
  const lines = error.questions.map(({ role, joint, text }) => {
    const answer = `--${role} ${joint === null ? "COLUMN" : `"${joint}=COLUMN"`}`;
    return `${text}\n  Answer with ${answer}${role === "input" ? ", or with --free-swing" : ""}`;
  });
  throw new UsageError(lines.join("\n"), { cause: error });
}

/** @param {FitReport} report */
function summarise({ readings, errors, window, lag, numbers, verdict, reasons }) {
  for (const reading of readings) {
    const { column, role, joint } = reading;
    const what =
      role === "time" ? "the time" : `${role === "input" ? "the input at " : ""}${joint}`;
    say(`"${column}" is ${what}: ${describeReading(reading)}`);
  }
  if (lag !== 0) say(`the motors lag by ${Number((1000 * lag).toFixed(1))} ms`);
  for (const { joint, unit, before, after } of errors) {
    const [now, then] = [after, before].map((value) => `${value}${unit === "°" ? "" : " "}${unit}`);
    say(`${joint} is predicted within ${now} RMS over ${window} s; the guess was within ${then}`);
  }
  const unseen = numbers.filter(({ quantity, shown }) => quantity === "mass" && shown === "no");
  if (unseen.length > 0)
    say(`the logs do not show the mass of ${unseen.map(({ part }) => part).join(", ")}`);
  say([`the fit is ${verdict}`, ...reasons.map(({ text }) => text)].join("\n  "));
}

/** @param {string[]} args What follows `furiko fit`. */
export async function fit(args) {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS });
  if (positionals.length === 0 || !values.rig) {
    throw new UsageError(
      "fit takes logs and a rig, as in: furiko fit log.csv --rig guess.json -o fitted.json",
    );
  }
  if (values.input && values["free-swing"])
    throw new UsageError("Give --input or --free-swing, not both.");
  if (!values.recording && (values.from ?? values.to ?? values.simulated)) {
    throw new UsageError("--from, --to and --simulated are for a recording; add --recording FILE.");
  }
  const names = [values.output ?? "-", values.report, values.recording].flatMap(
    (name) => name ?? [],
  );
  if (new Set(names.map((name) => path.resolve(name))).size < names.length) {
    throw new UsageError("The rig, the report and the recording each need a file of their own.");
  }
  const stretch = readStretch(values);
  const columns = {
    time: values.time,
    joints: readPairs("joint", values.joint),
    inputs: values["free-swing"] ? {} : readPairs("input", values.input),
  };
  const output = openOutput(values.output, KINDS.output);
  const [page, recording] = /** @type {const} */ (["report", "recording"]).map((flag) =>
    values[flag] === undefined ? undefined : openOutput(values[flag], KINDS[flag]),
  );
  const guess = await loadNamedRig(await loadEngine({ builtIn: false }), values.rig);
  if (!guess.file) throw new UsageError(`${guess.name} is built in; --rig takes a rig file.`);
  const logs = readLogs(positionals);

  const { rig, report } = await fitRig(guess.file, logs, columns).catch(withFlags);
  summarise(report);
  /** @type {(to: typeof page, name: string | undefined, text: string) => Promise<void>} */
  async function write(to, name, text) {
    await to?.write(text);
    if (name !== undefined && name !== "-") say(`wrote ${name}`);
  }
  await write(
    page,
    values.report,
    reportHtml(report, { title: `The fit of ${rig.name} to its logs` }),
  );
  if (report.verdict === "poor" && !values["keep-poor"]) {
    throw new Error("A poor fit is not written. To have it all the same, add --keep-poor.");
  }
  await write(output, values.output, rigText(rig));
  if (!recording) return;
  const file = await makeRecording({ rig, report }, logs, stretch);
  await write(recording, values.recording, `${JSON.stringify(file)}\n`);
}
