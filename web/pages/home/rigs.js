// The choice of rig, and the switch for its plan.
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

/** The default double pendulum reaches 1.5 m, and would not fit the room. */
const ROOM_SIZED = "length1: 0.34, length2: 0.2";
const BY_HAND = "cart-pole";

/**
 * @typedef {object} Choice
 * @property {(isOn: boolean) => void} driveByHand Chooses the cart-pole too. Another rig ends it.
 */

/**
 * @param {import("./dom.js").Scene} stage
 * @returns {Choice}
 */
export function offerRigs(stage) {
  /** @type {HTMLInputElement} */
  const overlay = find("#overlay");
  const chosen = () => /** @type {HTMLInputElement} */ (find("#rigs :checked"));
  let isByHand = false;

  function update() {
    const rig = chosen().value;
    const isFree = rig === "double-pendulum";
    isByHand &&= rig === BY_HAND;
    setAttributes(stage, {
      rig: rig === "twin-rotary" ? null : rig,
      parameters: isFree ? ROOM_SIZED : null,
      overlay: overlay.checked && !isFree ? "" : null,
      drive: isByHand ? "" : null,
    });
    overlay.disabled = isFree || isByHand;
    const line = find("#what-to-try");
    line.dataset.i18n = `try.${isByHand ? "by-hand" : rig}`;
    line.textContent = translate(line.dataset.i18n);
  }

  find("#rigs").addEventListener("change", update);
  overlay.addEventListener("change", update);
  // Browsers restore a form's choices after a reload or a step back.
  addEventListener("pageshow", update);
  update();

  return {
    driveByHand(isOn) {
      isByHand = isOn;
      /** @type {HTMLInputElement} */ (find(`#rigs [value="${BY_HAND}"]`)).checked = true;
      update();
    },
  };
}
