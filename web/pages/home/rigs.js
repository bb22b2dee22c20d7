// The choice of rig, and the switch for its plan.
import { onLanguageChange } from "../common/i18n.js";
import { find, setAttributes } from "./dom.js";
import { translate } from "./messages.js";

/** The default double pendulum reaches 1.5 m, and would not fit the room. */
const ROOM_SIZED = "length1: 0.34, length2: 0.2";
/**
 * The rendered room has one camera, and the rigs are 0.3 to 2.5 m tall. So these are shown larger or
 * smaller than life, by a camera that is nearer or farther in proportion. The caption says so.
 * @type {Record<string, number>}
 */
const SCALES = { "cart-pole": 0.8, "double-cart-pole": 0.7, "triple-cart-pole": 0.5, furuta: 3 };
/** The rendered room's clear floor. */
const AREA = "-0.8 -0.3 0.8 -0.3 0.8 0.8 -0.8 0.8";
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
  const camera = ["camera-position", "camera-target"].map((name) => ({
    name,
    point: `${stage.getAttribute(name)}`.split(" ").map(Number),
  }));
  let isByHand = false;

  /** For the rig that is shown, which is the old one until the chosen one's code has come. */
  function scaleRoom() {
    if (stage.dataset.ownPhoto !== undefined) return;
    const scale = SCALES[stage.simulation?.rig.name ?? chosen().value] ?? 1;
    for (const { name, point } of camera) {
      stage.setAttribute(name, point.map((value) => Number((value / scale).toFixed(4))).join(" "));
    }
    find("#caption").textContent = translate(scale === 1 ? "rendered" : "renderedAtScale", {
      scale,
    });
  }

  function update() {
    const rig = chosen().value;
    const isFree = rig === "double-pendulum";
    isByHand &&= rig === BY_HAND;
    setAttributes(stage, {
      rig: rig === "twin-rotary" ? null : rig,
      parameters: isFree ? ROOM_SIZED : null,
      area: rig === "two-wheeler" ? AREA : null,
      overlay: overlay.checked && !isFree ? "" : null,
      drive: isByHand ? "" : null,
    });
    scaleRoom();
    overlay.disabled = isFree || isByHand;
    const line = find("#what-to-try");
    line.dataset.i18n = `try.${isByHand ? "by-hand" : rig}`;
    line.textContent = translate(line.dataset.i18n);
  }

  find("#rigs").addEventListener("change", update);
  overlay.addEventListener("change", update);
  new MutationObserver(scaleRoom).observe(stage, { attributeFilter: ["data-own-photo"] });
  for (const type of ["load", "reset"]) stage.addEventListener(type, scaleRoom);
  onLanguageChange(scaleRoom);
  // Browsers restore a form's choices after a reload or a step back.
  addEventListener("pageshow", update);
  update();

  return {
    driveByHand(isOn) {
      isByHand = isOn;
      /** @type {HTMLInputElement} */ (find(`#rigs [value="${BY_HAND}"]`)).checked = true;
      update();
      // A phone shows only some of the pictures.
      const strip = find("#rigs");
      strip.scrollLeft = Math.min(strip.scrollLeft, chosen().parentElement?.offsetLeft ?? 0);
    },
  };
}
