// The page's store, and its one scene.
import { loadExhibits } from "#gallery";
import { createRef } from "lit-html/directives/ref.js";
import { Store } from "../common/store.js";
import { redraw } from "../common/view.js";

/** @import { FurikoScene } from "furiko" */
/** @typedef {Awaited<ReturnType<typeof loadExhibits>>[number]} Exhibit */
/** @typedef {("up" | "down")[]} Goal */

/**
 * @typedef {object} Photo A visitor's.
 * @property {File} file
 * @property {string} name That which the studio's zip gives it.
 * @property {string} url Of its upright copy.
 * @property {number} width
 * @property {number} height
 * @property {((outline: ArrayLike<number>[]) => Record<string, string>) | null} viewOf Gives the
 *   attributes that stand a rig in it, where its floor was found.
 */

/**
 * @typedef {object} State
 * @property {Exhibit} chosen
 * @property {Exhibit} shown The old one, until the chosen one's code has come.
 * @property {boolean} showsPlan
 * @property {readonly string[] | null} [goal] The one that the rig has now.
 * @property {Goal} [chosenGoal] By the visitor, and not by a tour.
 * @property {boolean} isByHand
 * @property {boolean} isSlow
 * @property {(string | undefined)[][]} [duel] Seconds: up after and longest up, for each side.
 * @property {Photo} [photo]
 * @property {Record<string, string>} [view] The camera and light for that photo.
 * @property {{ text: () => string, isError?: boolean }} [photoReport]
 * @property {boolean} [isDropping]
 * @property {boolean} [showsRecording] Once its section has come near the screen.
 * @property {{ text: string, isDone: boolean }} [copy] The last try at copying the two lines.
 * @property {import("./race.js").Lane[]} [lanes]
 */

export const EXHIBITS = await loadExhibits();

export const page = new Store(
  /** @type {State} */ ({
    chosen: EXHIBITS[0],
    shown: EXHIBITS[0],
    showsPlan: true,
    isByHand: false,
    isSlow: true,
  }),
);

/**
 * For what is read off a scene at every frame, and seldom changes.
 * @param {Partial<State>} readings Plain data.
 */
export function note(readings) {
  const isNew = Object.entries(readings).some(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(page.state, name)),
  );
  if (isNew) page.update(readings);
}

/** @type {import("lit-html/directives/ref.js").Ref<FurikoScene>} */
export const stageRef = createRef();
export const stage = () => /** @type {FurikoScene} */ (stageRef.value);

/** Resolves once the scenes have loaded, with the attributes that the store now gives them. */
export async function whenReady(scenes = [stage()]) {
  await Promise.all([redraw(), customElements.whenDefined("furiko-scene")]);
  await Promise.allSettled(scenes.map((scene) => scene.ready));
}
