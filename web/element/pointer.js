// Mouse, touch and pen. A tap nudges, a flick knocks over, and a drag pulls a rod or leads the arm.
// Where the visitor drives, any drag works the motor.
import { ARM, distance } from "./hand.js";
import { zoomOf } from "./layout.js";

/** @import { Pixel } from "../scene/projection.js" */
/** @import { Spot } from "./hand.js" */
/** @import { Target } from "./types.js" */

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {number} time Milliseconds.
 * @property {Pixel} start
 * @property {Spot} [rod] The nearest when it began: rods move too fast to choose later.
 * @property {Spot} [part] What it landed on.
 * @property {boolean} moved
 * @property {boolean} drives
 * @property {boolean} mayScroll It is a touch, and the page may yet take it to scroll with.
 * @property {import("./types.js").Lead} [lead]
 */

/** CSS pixels that a tap may wander. */
const SLOP = 8;
/** A flick is over within this many milliseconds, and covers at least this many pixels. */
const FLICK = { duration: 350, distance: 24 };

/**
 * Offsets, unlike client coordinates, are right under any CSS transform. They do grow with `zoom`.
 * @param {PointerEvent} event
 */
function pixelOf({ offsetX, offsetY, target }) {
  const zoom = zoomOf(/** @type {Element} */ (target));
  return { x: offsetX / zoom, y: offsetY / zoom };
}

/** @type {(from: Pixel, to: Pixel) => Pixel} */
const towards = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });

/**
 * @param {HTMLElement} stage
 * @param {Target} target
 * @param {AbortSignal} signal
 * @returns {() => void} Ends the press in progress, if any.
 */
export function listenToPointer(stage, target, signal) {
  /** @type {Press | undefined} */
  let press;
  /** Whether the last press was meant for the rig, and not for a link around the element. */
  let wasForRig = false;

  function end() {
    const wasHolding = press?.lead;
    const hand = press?.drives ? target.hand() : undefined;
    press = undefined;
    stage.dataset.cursor = "";
    if (wasHolding) target.act(hand && !hand.model.arm ? hand.push(0) : { type: "release" });
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    end();
    const hand = target.hand();
    if (!hand) return;
    const start = pixelOf(event);
    const [rod, part] = [hand.nearestRod(start), hand.partAt(start)];
    const drives = target.drives();
    const mayScroll =
      event.pointerType === "touch" && (target.yieldsToScrolling() || (drives && !part));
    press = {
      id: event.pointerId,
      time: event.timeStamp,
      start,
      rod,
      part: drives ? { link: ARM, at: hand.model.arm?.slides ? 0 : 1 } : part,
      moved: false,
      drives,
      mayScroll,
    };
    // Events made by a script have no real pointer to capture.
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const [hand, pixel] = [target.hand(), pixelOf(event)];
    if (!press) stage.dataset.cursor = target.drives() || hand?.partAt(pixel) ? "grab" : "";
    if (!hand || event.pointerId !== press?.id) return;
    // The button came up where this page could not see it.
    if (event.isTrusted && event.pointerType === "mouse" && !event.buttons) return end();

    press.moved ||= distance(press.start, pixel) > SLOP;
    if (!press.moved || !press.part) return;
    const { x, y } = towards(press.start, pixel);
    if (press.mayScroll && !press.lead && Math.abs(y) >= Math.abs(x)) return;
    press.lead ??= press.drives
      ? hand.drive(press.start)
      : (hand.model.grab?.(hand, press.start, press.part) ?? hand.grab(press.part));
    if (!press.lead) return;
    stage.dataset.cursor = "grabbing";
    target.act(press.lead(pixel), press.part);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (event.pointerId !== press?.id) return;
    const { start, time, rod, part, moved, drives, lead } = press;
    const [hand, pixel] = [target.hand(), pixelOf(event)];
    end();
    if (!hand) return;

    const travel = distance(start, pixel);
    wasForRig = Boolean(part) || moved || travel > SLOP;
    if (drives) return;
    if (!moved && travel <= SLOP) {
      const own = hand.model.tap?.(hand, start, part);
      if (own) target.act(own);
      else if (rod)
        target.act(hand.poke(rod.link, towards(start, hand.pixelOf(rod)), "nudge"), rod, start);
    } else if (event.timeStamp - time <= FLICK.duration && travel >= FLICK.distance) {
      if (part?.link === ARM) return;
      if (lead?.undo) target.act(lead.undo);
      const middle = { x: (start.x + pixel.x) / 2, y: (start.y + pixel.y) / 2 };
      const struck = part ?? hand.nearestRod(middle);
      if (struck) target.act(hand.poke(struck.link, towards(start, pixel), "knock"), struck);
    }
  }

  /** @param {PointerEvent} event */
  function cancel(event) {
    if (event.pointerId === press?.id) end();
  }

  stage.addEventListener("pointerdown", down, { signal });
  stage.addEventListener("pointermove", move, { signal });
  stage.addEventListener("pointerup", up, { signal });
  stage.addEventListener("pointercancel", cancel, { signal });
  stage.addEventListener("lostpointercapture", cancel, { signal });
  stage.addEventListener("click", (event) => wasForRig && event.preventDefault(), { signal });
  window.addEventListener("blur", end, { signal });
  // A link around the element would be dragged in the rig's place.
  window.addEventListener("dragstart", (event) => press && event.preventDefault(), { signal });
  // `touch-action` lets the page scroll; only a touch that has landed on the rig is kept from it.
  stage.addEventListener(
    "touchstart",
    (event) => {
      if (press?.part && !press.mayScroll && event.cancelable) event.preventDefault();
    },
    { signal, passive: false },
  );
  return end;
}
