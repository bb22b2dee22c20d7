// Beat the planner. Its rigs and files load as they are chosen, so it keeps its own form and address.
import { LIMITS } from "furiko/challenge";
import { loadEngine } from "furiko/engine";
import { applyMessages, onLanguageChange } from "../../common/i18n.js";
import { byId } from "../../common/make.js";
import { connectExport } from "../../export/button.js";
import { copyLink, setAddress } from "../address.js";
import { usualSettings } from "../fields.js";
import { fillForm } from "../form.js";
import { LinkError, isBare, readLink, writeLink } from "../link.js";
import { say } from "../messages.js";
import { Player } from "../player.js";
import { connectToolbar, showToolbar } from "../toolbar.js";
import { translate } from "../words/index.js";
import { button } from "./desk.js";
import { connectFiles } from "./files.js";
import { FIELDS, FILE, LARGEST_SHARED_FILE, OWN_CONDITIONS } from "./settings.js";
import { edited, formFieldsOf, setUp, settingsOfFile } from "./settings.js";
import { mountView } from "./view.js";

/** @import { Settings } from "../fields.js" */
/** @import { Setup } from "./settings.js" */

/** Milliseconds from the last key until the address takes in lent code. */
const ADDRESS_DELAY = 400;

/** @type {Settings | undefined} Where the lesson's tab leads back to. */
let left;

/** @returns {Settings} What the address asks for, or a message and the defaults. */
function settingsAsked() {
  if (isBare(location.hash)) return left ?? usualSettings(FIELDS);
  try {
    return readLink(location.hash, FIELDS).settings;
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    say(error.key, error.values, true);
    return usualSettings(FIELDS);
  }
}

/** @type {(settings: Settings) => string | undefined} Undefined where no link could be read back. */
function linkOf(settings) {
  const file = [settings.rig, settings.challenge].includes(FILE) ? settings.file : undefined;
  if (new Blob([file ?? ""]).size > LARGEST_SHARED_FILE) return undefined;
  if (settings.code?.length > LIMITS.codeCharacters) return undefined;
  return writeLink("planner", FIELDS, { settings: { ...settings, file } });
}

/** @param {AbortSignal} signal Ends the visit. */
export async function visit(signal) {
  /** @type {Setup} */
  let setup;
  /** @type {Player | undefined} */
  let started = undefined;
  let loading = new AbortController();
  let pendingAddress = 0;
  const invalidate = () => started?.invalidate();
  const restart = () => started?.reset();
  const asked = settingsAsked();
  const surroundings = { stage: byId("stage"), engine: await loadEngine(), invalidate, signal };
  if (signal.aborted) return;

  const view = mountView(surroundings, {
    restart,
    run() {
      arena.driver = "own";
      restart();
      started?.play();
      view.reveal();
    },
    edit() {
      clearTimeout(pendingAddress);
      if (desk.isLent) pendingAddress = window.setTimeout(showAddress, ADDRESS_DELAY);
    },
    leaveLink: () => showAddress(true),
    address: () => linkOf(present()),
  });
  const { desk, arena } = view;
  /** The visitor's own draft stays out of the address, so that a reload finds it as their own. */
  const present = () => ({ ...setup.settings, code: desk.isLent ? desk.code : undefined });

  function showAddress(isNewEntry = false) {
    clearTimeout(pendingAddress);
    setAddress(linkOf(present()) ?? "#planner", isNewEntry);
  }

  function showForm() {
    const focused = byId("fields").querySelector(":focus")?.getAttribute("name");
    let shown = setup.settings;
    fillForm(byId("fields"), formFieldsOf(setup), shown, (settings) => {
      const changes = Object.entries(settings).filter(([name, value]) => value !== shown[name]);
      shown = settings;
      change(edited(setup.settings, Object.fromEntries(changes)));
    });
    /** @type {HTMLElement | null} */ (
      byId("fields").querySelector(`[name="${focused}"]`)
    )?.focus();
  }

  /**
   * What fails changes nothing, and a later call ends an earlier one.
   * @param {Settings} settings
   */
  async function load({ code, ...settings }) {
    loading.abort();
    const { signal: latest } = (loading = new AbortController());
    try {
      const next = await setUp(settings);
      latest.throwIfAborted();
      await arena.prepare(next.course, latest);
      latest.throwIfAborted();
      const wasLent = desk.isLent;
      view.show((setup = next), code);
      restart();
      showForm();
      // The browser's Back leads to a link's code again.
      if (started) showAddress(wasLent && !desk.isLent);
    } catch (error) {
      if (!latest.aborted) throw error;
    }
  }

  /** @param {Settings} settings */
  function change(settings) {
    say();
    load(settings).catch((error) => {
      say("cannotLoad", { reason: error.message }, true);
      showForm();
    });
  }

  /** @type {(code: string | undefined, message: string) => Promise<void>} */
  async function copy(code, message) {
    const hash = linkOf({ ...setup.settings, code });
    if (!hash) say("planner.tooLarge", {}, true);
    else if (!(await copyLink(hash, message))) setAddress(hash);
  }

  async function share() {
    if (view.isStale) restart();
    await copy(desk.code, "planner.copied");
  }

  signal.addEventListener("abort", () => loading.abort());
  view.form.prepend(byId("settings"));
  byId("settings").toggleAttribute("open", true);
  await load(asked).catch((error) => {
    say("planner.badLink", { reason: error.message }, true);
    return load(usualSettings(FIELDS));
  });
  if (signal.aborted) return;
  applyMessages(translate, byId("stage"));
  signal.addEventListener("abort", () => {
    clearTimeout(pendingAddress);
    left = present();
  });

  const audience = { draw: () => showToolbar(player, view), change() {}, tooLate() {} };
  const player = (started = new Player(view, { settings: {} }, audience, signal));
  player.watch(arena.frame);
  if (isBare(location.hash) && left) showAddress();
  const defaults = () => change({ ...setup.settings, ...OWN_CONDITIONS });
  connectToolbar(player, { share, defaults }, signal);
  const openJson = (/** @type {unknown} */ json) => load(settingsOfFile(json));
  connectFiles(desk, { course: () => setup.course, openJson }, signal);
  const handOut = () => copy(undefined, "planner.handedOut");
  desk.buttons.append(button("planner.handOut", "hand-out", handOut));
  connectExport(
    byId("export"),
    async () => {
      const { openExportDialog } = await import("../../export/dialog.js");
      const source = { ...view.source(), name: "furiko-planner" };
      if (!signal.aborted) await player.holdFor(() => openExportDialog(source, signal));
    },
    signal,
  );
  for (const show of [showForm, () => desk.showStarters(), invalidate]) {
    signal.addEventListener("abort", onLanguageChange(show));
  }
  byId("experiment").ariaBusy = "false";
}
