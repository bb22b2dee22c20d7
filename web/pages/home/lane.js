import { setText } from "../common/make.js";
import { find } from "./dom.js";
import { translate } from "./messages.js";

const DECIMALS = { seconds: 1, effort: 0 };

/**
 * Writes one side of the race: its stopwatch, its effort and what it is doing.
 * @param {HTMLElement} root
 * @param {number} lane
 * @param {import("./scoreboard.js").Scoreboard} scoreboard
 */
export function showLane(root, lane, scoreboard) {
  const { figures } = scoreboard.scores[lane];
  for (const figure of /** @type {const} */ (["seconds", "effort"])) {
    const cell = find(`[data-figure="${figure}"]`, root);
    setText(cell, figures?.[figure].toFixed(DECIMALS[figure]) ?? "–");
    cell.classList.toggle("best", scoreboard.wins(lane, figure));
  }

  const { simulation, paused } = /** @type {import("./dom.js").Scene} */ (
    find("furiko-scene", root)
  );
  const stayedUp = !figures && scoreboard.scores[1 - lane].figures;
  const mode = paused ? "paused" : (simulation?.mode ?? "paused");
  const label = find(".mode", root);
  if (label.dataset.mode !== mode) label.dataset.mode = mode;
  setText(label, translate(stayedUp && mode === "balancing" ? "race.stayedUp" : `mode.${mode}`));
}
