// The keyboard does all that a pointer does. It listens only while the scene has focus, and leaves
// the keys that scroll up and down to the page.
import { ARM } from "./hand.js";

/** @import { Hand } from "./hand.js" */
/** @import { Gesture, Target } from "./types.js" */

/** @type {Record<string, number>} */
const SIDES = { ArrowLeft: -1, ArrowRight: 1 };
/** Radians that each repeat of a held key leads a part. */
const STRIDE = 0.1;
/** The share of a motor's strength that a key drives it with. Shift gives all. */
const THROTTLE = 0.5;

/**
 * @param {HTMLElement} stage
 * @param {Target} target
 * @param {AbortSignal} signal
 * @returns {() => void} Lets go of what a held key holds, if anything.
 */
export function listenToKeyboard(stage, target, signal) {
  let chosen = 1;
  /** @type {((turn: number) => Gesture) | undefined} */
  let lead;
  /** The side to which a held key drives the motor. */
  let pushing = 0;

  function end() {
    const wasHolding = lead;
    lead = undefined;
    if (wasHolding) target.act({ type: "release" });
    const stop = pushing && target.hand()?.push(0);
    pushing = 0;
    if (stop) target.act(stop);
  }

  /** @param {Hand} [hand] Of a rig that may lack the chosen part. */
  function keepChoice(hand) {
    if (hand && !hand.parts.includes(chosen)) chosen = hand.parts[0] ?? 1;
    return chosen;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Hand} hand
   * @returns {boolean} Whether the key is one of the scene's.
   */
  function press(event, hand) {
    const { key, shiftKey, repeat } = event;
    const { parts } = hand;
    keepChoice(hand);
    const side = SIDES[key];

    if (key === " ") return repeat || target.togglePause();
    if (target.drives()) {
      if (side) target.act(hand.push((pushing = side) * (shiftKey ? 1 : THROTTLE)));
      return Boolean(side);
    }
    const own = hand.model.key?.(hand, event, chosen);
    if (own) target.act(own);
    if (own || parts.length === 0) return Boolean(own);
    if (/^[1-9]$/.test(key) && +key <= parts.length) {
      end();
      chosen = parts[+key - 1];
    } else if (side && (chosen === ARM || (chosen > 0 && repeat && !shiftKey))) {
      lead ??= hand.crank(chosen);
      target.act(lead(side * STRIDE), { link: chosen, at: 1 });
    } else if ((side || key === "Enter") && hand.pokeable[0]) {
      const spot = { link: chosen || hand.pokeable[0], at: 1 };
      const push = { x: side ?? 0, y: 0 };
      if (!repeat) target.act(hand.poke(spot.link, push, shiftKey ? "knock" : "nudge"), spot);
    } else return false;
    return true;
  }

  stage.addEventListener(
    "keydown",
    (event) => {
      const hand = target.hand();
      if (!hand || event.ctrlKey || event.altKey || event.metaKey || !press(event, hand)) return;
      event.preventDefault();
      target.choose(chosen);
    },
    { signal },
  );
  stage.addEventListener("keyup", ({ key }) => key in SIDES && SIDES[key] !== -pushing && end(), {
    signal,
  });
  stage.addEventListener(
    "focus",
    () => stage.matches(":focus-visible") && target.choose(keepChoice(target.hand())),
    {
      signal,
    },
  );
  stage.addEventListener(
    "blur",
    () => {
      end();
      target.choose(undefined);
    },
    { signal },
  );
  return end;
}
