// The choice of rig, and the switch for its plan.
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

/** The default double pendulum reaches 1.5 m, and would not fit the room. */
const ROOM_SIZED = "length1: 0.34, length2: 0.2";

/** @param {import("./dom.js").Scene} stage */
export function offerRigs(stage) {
  /** @type {HTMLInputElement} */
  const overlay = find("#overlay");

  function update() {
    const rig = /** @type {HTMLInputElement} */ (find("#rigs :checked")).value;
    const isFree = rig === "double-pendulum";
    setAttributes(stage, {
      rig: rig === "twin-rotary" ? null : rig,
      parameters: isFree ? ROOM_SIZED : null,
      overlay: overlay.checked && !isFree ? "" : null,
    });
    overlay.disabled = isFree;
    const line = find("#what-to-try");
    line.dataset.i18n = `try.${rig}`;
    line.textContent = translate(line.dataset.i18n);
  }

  find("#rigs").addEventListener("change", update);
  overlay.addEventListener("change", update);
  // Browsers restore a form's choices after a reload or a step back.
  addEventListener("pageshow", update);
  update();
}
