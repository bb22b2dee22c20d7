// One visit to a lesson: its figures, its form, its buttons and its link.
import { loadEngine } from "furiko/engine";
import { applyMessages, onLanguageChange } from "../common/i18n.js";
import { byId } from "../common/make.js";
import { connectExport } from "../export/button.js";
import { copyLink, experimentAsked, leaveLesson, setAddress } from "./address.js";
import { usualSettings } from "./fields.js";
import { fillForm } from "./form.js";
import { LESSONS } from "./lessons.js";
import { isBare, writeLink } from "./link.js";
import { offerWayBack, say } from "./messages.js";
import { Player } from "./player.js";
import { connectToolbar, showToolbar } from "./toolbar.js";
import { translate } from "./words/index.js";

/** @import { Experiment } from "./link.js" */

/** Milliseconds from a hand's last move until the address takes it in. */
const ADDRESS_DELAY = 400;

/**
 * @param {string} name
 * @param {AbortSignal} signal Ends the visit.
 */
export async function openLesson(name, signal) {
  const [lesson, engine] = await Promise.all([LESSONS[name](), loadEngine()]);
  if (signal.aborted) return;
  if ("visit" in lesson) return lesson.visit(signal);
  const { FIELDS, mount } = lesson;
  /** @type {Player | undefined} */
  let started = undefined;
  const invalidate = () => started?.invalidate();
  const view = await mount({ stage: byId("stage"), engine, invalidate, signal });
  if (signal.aborted) return;
  applyMessages(translate, byId("stage"));

  let pendingAddress = 0;
  /** @type {(experiment?: Experiment, isNewEntry?: boolean) => string} */
  function showAddress(experiment = player.experiment, isNewEntry = false) {
    clearTimeout(pendingAddress);
    pendingAddress = 0;
    const hash = writeLink(name, FIELDS, experiment);
    setAddress(hash, isNewEntry);
    return hash;
  }

  /** @type {import("./player.js").Audience["change"]} */
  function noteChange(lost, isTouch) {
    say();
    clearTimeout(pendingAddress);
    // The browser's Back leads to a link's run too.
    if (lost?.isShared || !isTouch) showAddress(undefined, lost?.isShared);
    else pendingAddress = window.setTimeout(showAddress, ADDRESS_DELAY);
    if (!lost) return;
    offerWayBack({ key: lost.isShared ? "leftShared" : "leftReplay", goBack: () => load(lost) });
  }

  // First, while the player still has its run.
  signal.addEventListener("abort", () => {
    clearTimeout(pendingAddress);
    leaveLesson(name, player.experiment);
  });
  const asked = experimentAsked(name, lesson, engine);
  const audience = {
    draw: () => showToolbar(player, view),
    change: noteChange,
    tooLate: () => say("tooLate"),
  };
  const player = (started = new Player(view, asked, audience, signal));
  player.watch(byId("stage"));
  const isUsual = JSON.stringify(asked) === JSON.stringify({ settings: usualSettings(FIELDS) });
  if (isBare(location.hash) && !isUsual) showAddress();

  const showForm = () =>
    fillForm(byId("fields"), FIELDS, player.settings, (settings) => player.start({ settings }));
  /** @param {Experiment} experiment */
  function load(experiment) {
    player.start(experiment);
    showForm();
  }

  function share() {
    const { run, isPlaying, isOver } = player;
    const pauseAt = isPlaying || isOver || run.steps === 0 ? undefined : run.steps;
    const hash = showAddress({ ...player.experiment, pauseAt });
    copyLink(hash, pauseAt === undefined ? "copied" : "copiedPaused");
  }

  async function offerExport() {
    const { openExportDialog } = await import("../export/dialog.js");
    if (signal.aborted) return;
    const source = { ...view.source(player.experiment.gestures ?? []), name: `furiko-${name}` };
    if (player.hasFailed) source.duration = Number(player.run.time.toPrecision(12));
    await player.holdFor(() => openExportDialog(source, signal));
  }

  showForm();
  view.bench?.append(byId("warning"), byId("settings"));
  if (view.bench) byId("settings").toggleAttribute("open", true);
  const restoreDefaults = () => load({ settings: usualSettings(FIELDS) });
  connectToolbar(player, { share, defaults: restoreDefaults }, signal);
  connectExport(byId("export"), offerExport, signal);
  // Before a tab makes a new entry in the history.
  byId("lessons").addEventListener("click", () => pendingAddress && showAddress(), { signal });
  signal.addEventListener("abort", onLanguageChange(showForm));
  signal.addEventListener("abort", onLanguageChange(invalidate));
  byId("experiment").ariaBusy = "false";
}
