// The buttons and the clock that every lesson has.
import { html, nothing } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { selectField } from "../common/fields.js";
import { offerExport } from "../export/offer.js";
import { page, say, unlessRefused } from "./state.js";
import { translate } from "./words/index.js";

/** @import { Visit } from "./types.js" */

const SPEEDS = ["0.05", "0.25", "1", "4"].map((value) => ({ value, label: `${value}×` }));

/** @type {import("lit-html/directives/ref.js").Ref<HTMLElement>} */
const playButton = createRef();
export const focusPlay = () => playButton.value?.focus({ preventScroll: true });

/**
 * A press ends an edit, which starts a new run before the click. The button must do what it said.
 * @type {boolean | undefined}
 */
let wasPlayingAtPress;

/** @param {Visit} visit */
function exportRun({ player, source }) {
  const name = `furiko-${page.state.name}`;
  offerExport(async () => {
    const { openExportDialog } = await import("../export/dialog.js");
    if (player.signal.aborted) return;
    await player.holdFor(() => openExportDialog({ ...source(), name }, player.signal));
  });
}

/** @param {Visit} visit */
export function toolbar(visit) {
  const { player } = visit;
  const { run, isPlaying } = player;
  // Enough decimals for a single step to show.
  const decimals = isPlaying && Number(page.state.speed) >= 1 ? 1 : run.timeStep < 0.001 ? 4 : 3;

  /** @param {MouseEvent} event */
  function togglePlay({ detail: isPointer }) {
    say();
    if ((isPointer ? wasPlayingAtPress : undefined) ?? player.isPlaying) player.pause();
    else player.play();
    wasPlayingAtPress = undefined;
  }
  /** @type {(key: string, action: () => void, isDisabled?: boolean) => unknown} */
  const button = (key, action, isDisabled = false) =>
    html`<button class=${key} ?disabled=${isDisabled} @click=${() => (say(), action())}>
      <span>${translate(key)}</span>
    </button>`;
  const speed = { ...page.field("speed"), label: translate("speed"), options: SPEEDS };

  return html`<div class="toolbar">
      <button
        class="primary ${isPlaying ? "pause" : "play"}"
        ${ref(playButton)}
        @pointerdown=${() => (wasPlayingAtPress = player.isPlaying)}
        @click=${togglePlay}
      >
        <span>${translate(isPlaying ? "pause" : "play")}</span>
      </button>
      ${button("step", () => player.step(), player.isOver)} ${button("reset", () => player.reset())}
      ${selectField({ ...speed, hideLabel: true })}
      <span class="clock" role="timer">t = ${run.time.toFixed(decimals)} s</span>
    </div>
    <div class="actions">
      ${player.takesGestures ? button("replay", () => player.replay(), !player.gestureCount) : nothing}
      ${button("share", unlessRefused(visit.share))}
      ${button(
        "export",
        unlessRefused(() => exportRun(visit)),
      )}
    </div>`;
}
