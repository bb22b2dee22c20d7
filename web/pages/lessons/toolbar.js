// The buttons, the clock and the messages that every lesson has.
import { byId, setText } from "../common/make.js";
import { MOST_GESTURES } from "./link-gestures.js";
import { say } from "./messages.js";
import { blowUpText } from "./words/failure.js";
import { translate } from "./words/index.js";

/** @import { Player } from "./player.js" */
/** @import { View } from "./types.js" */

/**
 * @param {Player} player
 * @param {Record<"share" | "defaults", () => void>} actions
 * @param {AbortSignal} signal
 */
export function connectToolbar(player, actions, signal) {
  // A press ends an edit, which starts a new run before the click: do what the button said.
  /** @type {boolean | undefined} */
  let wasPlaying;
  const notePress = () => (wasPlaying = player.isPlaying);
  byId("play").addEventListener("pointerdown", notePress, { signal });

  /** @type {Record<string, (event: MouseEvent) => void>} */
  const clicks = {
    play({ detail: isPointer }) {
      if ((isPointer ? wasPlaying : undefined) ?? player.isPlaying) player.pause();
      else player.play();
      wasPlaying = undefined;
    },
    step: () => player.step(),
    reset: () => player.reset(),
    replay: () => player.replay(),
    ...actions,
  };
  for (const [id, action] of Object.entries(clicks)) {
    byId(id).addEventListener("click", (event) => (say(), action(event)), { signal });
  }
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  const takeSpeed = () => (player.speed = Number(speed.value));
  speed.addEventListener("change", takeSpeed, { signal });
  takeSpeed();
}

/** @type {(player: Player, view: View) => string} */
function warningOf({ hasFailed, gestureCount }, view) {
  const simulation = view.scene?.simulation;
  if (hasFailed && simulation) return blowUpText(simulation);
  if (gestureCount > MOST_GESTURES) return translate("tooManyGestures", { limit: MOST_GESTURES });
  return view.warning?.() ?? "";
}

/** @type {(player: Player, view: View) => void} */
export function showToolbar(player, view) {
  const { run, isPlaying, isOver, gestureCount } = player;
  // Enough decimals for a single step to show.
  const decimals = isPlaying && player.speed >= 1 ? 1 : run.timeStep < 0.001 ? 4 : 3;
  setText(byId("clock"), `t = ${run.time.toFixed(decimals)} s`);
  setText(byId("play-label"), translate(isPlaying ? "pause" : "play"));
  byId("play").classList.toggle("playing", isPlaying);
  byId("step").toggleAttribute("disabled", isOver);
  byId("replay").hidden = !view.scene;
  byId("replay").toggleAttribute("disabled", gestureCount === 0);
  setText(byId("warning"), warningOf(player, view));
}
