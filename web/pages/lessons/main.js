// The lessons page: opens the lesson that the address names, and keeps the address up to date.
import { byId } from "../common/make.js";
import { loadEngine } from "furiko/engine";
import { copyText } from "../common/clipboard.js";
import { mountHeader } from "../common/header.js";
import { applyMessages, onLanguageChange, translatePage } from "../common/i18n.js";
import { usualSettings } from "./fields.js";
import { fillForm } from "./form.js";
import { LESSONS } from "./lessons.js";
import { LinkError, isBare, lessonNameOf, readLink, writeLink } from "./link.js";
import { Player } from "./player.js";
import { connectToolbar, showToolbar } from "./toolbar.js";
import { translate, words } from "./words/index.js";

/** @import { Engine } from "furiko/engine" */
/** @import { Settings } from "./fields.js" */
/** @import { Experiment } from "./link.js" */
/** @import { Lesson } from "./types.js" */

/** @type {Map<string, Settings>} What the visitor left in each lesson. */
const remembered = new Map();
let visit = new AbortController();
let showMessage = () => {};

/**
 * @param {string} [key] Without one, the message is cleared.
 * @param {Record<string, string | number>} [values]
 */
function say(key, values, isError = false) {
  byId("message").classList.toggle("error", isError);
  showMessage = () => void (byId("message").textContent = key ? translate(key, values) : "");
  showMessage();
}

/** @param {string} hash */
function setAddress(hash) {
  try {
    history.replaceState(history.state, "", hash);
  } catch {
    // Safari allows only so many changes a minute. The next one makes up for it.
  }
}

/**
 * What the address asks for, or a message and the defaults.
 * @type {(name: string, lesson: Lesson, engine: Engine) => Experiment}
 */
function experimentAsked(name, { FIELDS, optionsOf }, engine) {
  if (isBare(location.hash)) return { settings: remembered.get(name) ?? usualSettings(FIELDS) };
  let trial;
  try {
    const experiment = readLink(location.hash, FIELDS);
    for (const gesture of experiment.gestures ?? []) {
      if (!optionsOf) throw new LinkError("linkGestures");
      (trial ??= engine.createSimulation(optionsOf(experiment.settings))).apply(gesture);
    }
    return experiment;
  } catch (error) {
    const { key, values } = error instanceof LinkError ? error : new LinkError("linkGestures");
    say(key, values, true);
    return { settings: usualSettings(FIELDS) };
  } finally {
    trial?.dispose();
  }
}

/** @param {string} name */
function showIntroduction(name) {
  for (const link of byId("lessons").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  byId("introduction").replaceChildren(
    words("h1", `${name}.title`),
    words("p", `${name}.first`),
    words("p", `${name}.second`),
    words("p", `${name}.try`, { class: "try" }),
  );
}

/** @type {(name: string, signal: AbortSignal) => Promise<void>} */
async function openLesson(name, signal) {
  const [lesson, engine] = await Promise.all([LESSONS[name](), loadEngine()]);
  if (signal.aborted) return;
  const { FIELDS } = lesson;
  /** @type {Player | undefined} */
  let started = undefined;
  const invalidate = () => started?.invalidate();
  const view = await lesson.mount({ stage: byId("stage"), engine, invalidate, signal });
  if (signal.aborted) return;
  applyMessages(translate, byId("stage"));

  const experiment = experimentAsked(name, lesson, engine);
  const player = (started = new Player(view, experiment, () => showToolbar(player, view), signal));
  player.watch(byId("stage"));
  remembered.set(name, player.settings);

  /** @param {Settings} settings */
  function change(settings) {
    say();
    player.start({ settings });
    remembered.set(name, settings);
    setAddress(writeLink(name, FIELDS, { settings }));
  }
  const showForm = () => fillForm(byId("fields"), FIELDS, player.settings, change);
  function restoreDefaults() {
    change(usualSettings(FIELDS));
    showForm();
  }

  async function share() {
    const { settings, gestures, run, isPlaying, isOver } = player;
    const pauseAt = isPlaying || isOver || run.steps === 0 ? undefined : run.steps;
    const hash = writeLink(name, FIELDS, { settings, gestures, pauseAt });
    setAddress(hash);
    const copied = await copyText(new URL(hash, location.href).href);
    say(copied ? (pauseAt ? "copiedPaused" : "copied") : "notCopied");
  }

  async function offerExport() {
    const { openExportDialog } = await import("../export/dialog.js");
    if (signal.aborted || document.querySelector("dialog")) return;
    const source = { ...view.source(), name: `furiko-${name}`, gestures: player.gestures };
    const { run, hasFailed } = player;
    if (hasFailed) source.duration = Number((run.steps * run.timeStep).toPrecision(12));
    await player.holdFor(() => openExportDialog(source, signal));
  }

  showForm();
  byId("defaults").addEventListener("click", restoreDefaults, { signal });
  connectToolbar(player, { share, export: () => offerExport().catch(showFailure) }, signal);
  signal.addEventListener("abort", onLanguageChange(showForm));
  signal.addEventListener("abort", onLanguageChange(invalidate));
  byId("experiment").ariaBusy = "false";
}

/** @param {Error} error */
const showFailure = (error) => say("cannotLoad", { reason: error.message }, true);

function followAddress() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const name = lessonNameOf(location.hash);
  say();
  showIntroduction(name);
  for (const id of ["stage", "fields", "warning"]) byId(id).replaceChildren();
  byId("stage").className = name;
  byId("experiment").ariaBusy = "true";
  openLesson(name, signal).catch((error) => signal.aborted || showFailure(error));
}

byId("lessons").append(
  ...Object.keys(LESSONS).map((name) => words("a", `${name}.tab`, { href: `#${name}` })),
);
mountHeader("lessons");
translatePage(translate);
onLanguageChange(() => showMessage());
// Beside the figures there is room for the settings; above them there is not.
byId("settings").toggleAttribute("open", matchMedia("(min-width: 62rem)").matches);
addEventListener("hashchange", followAddress);
followAddress();
