// Handles as buttons over the photo, moved by mouse, finger, pen or arrow keys.
import { html, nothing } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { redraw } from "../../common/view.js";
import { translate } from "../messages/index.js";

/** @import { Pixel, Rect, Size } from "furiko/camera" */
/** @import { Dragged, Handle, Overlay } from "./types.js" */

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Pixel} start
 * @property {Dragged & { yields?: boolean }} [held] It keeps its distance from the pointer.
 * @property {boolean} mayScroll A finger on the bare photo, which has not yet shown what it wants.
 * @property {boolean} [hasRested] That finger has lain still, and now draws in any direction.
 */

/** CSS pixels that a press on the bare photo must travel to be a drag. */
const DRAG_THRESHOLD = 6;
/** Of the photo's long side: more than any correction of a mark. */
const LONG_DRAG = 0.06;
/** Milliseconds: longer than a finger rests before it swipes, and shorter than a long press. */
const REST = 350;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(a: Pixel, b: Pixel) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The style of a child of a layer that covers the photo. @type {(photo: Size, pixel: Pixel) => string} */
export const placeOn = ({ width, height }, { x, y }) =>
  `left: ${(100 * x) / width}%; top: ${(100 * y) / height}%`;

/** @type {(photo: Size, box: Rect) => string} */
function insetOf({ width, height }, box) {
  const [right, bottom] = [box.left + box.width, box.top + box.height];
  const gaps = [box.top / height, 1 - right / width, 1 - bottom / height, box.left / width];
  return `inset: ${gaps.map((gap) => `${100 * Math.max(0, gap)}%`).join(" ")}`;
}

class Handles {
  /** @type {import("lit-html/directives/ref.js").Ref<HTMLElement>} */
  #layer = createRef();
  /** @type {Size} */
  #photo = { width: 1, height: 1 };
  /** @type {Overlay} */
  #overlay = { lines: [], handles: [], labels: [] };
  /** @type {Press | undefined} */
  #press;
  /** The key of the handle that arrow keys are moving. @type {string | undefined} */
  #keyed;

  /** Only this keeps the browser from scrolling under a finger that draws. */
  #holdPage = {
    passive: false,
    handleEvent: (/** @type {Event} */ event) => {
      if (event.cancelable && (this.#press?.held || this.#press?.hasRested)) event.preventDefault();
    },
  };

  /** @type {(photo: Size, overlay: Overlay) => unknown} */
  view(photo, overlay) {
    [this.#photo, this.#overlay] = [photo, overlay];
    const { handles, grip, use } = overlay;
    /** @param {Handle} handle */
    const button = (handle) =>
      html`<button
        type="button"
        class="handle ${handle.kind}"
        aria-label=${handle.label}
        aria-description=${translate("handle.keys")}
        .style=${placeOn(photo, handle.pixel)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#key(event, handle)}
        @focus=${() => handle.select?.()}
        @blur=${() => this.#useKeys()}
      ></button>`;
    return html`<div
      class="handles ${use === "cross" ? "draws" : ""}"
      ${ref(this.#layer)}
      @pointerdown=${(/** @type {PointerEvent} */ event) => this.#down(event)}
      @pointermove=${(/** @type {PointerEvent} */ event) => this.#move(event)}
      @pointerup=${(/** @type {PointerEvent} */ event) => this.#end(event)}
      @pointercancel=${(/** @type {PointerEvent} */ event) => this.#end(event)}
      @touchmove=${this.#holdPage}
      @contextmenu=${this.#holdPage}
    >
      ${
        grip
          ? html`<div
              class="grip ${use === "logo" ? "takes-logo" : ""}"
              .style=${insetOf(photo, grip)}
            ></div>`
          : nothing
      }
      ${repeat(handles, ({ key }) => key, button)}
    </div>`;
  }

  /** The place of a precise handle that is being moved, or of a finger that rests. @param {Overlay} overlay */
  magnifiedIn({ handles }) {
    const { held, hasRested, start } = this.#press ?? {};
    if (hasRested && !held) return start;
    const key = held ? held.key : this.#keyed;
    return handles.find((handle) => handle.key === key && handle.isPrecise)?.pixel;
  }

  /** Once it shows. @param {Dragged | undefined} dragged */
  async focus(dragged) {
    await redraw();
    const index = this.#overlay.handles.findIndex(({ key }) => key === dragged?.key);
    this.#layer.value?.querySelectorAll("button")[index]?.focus({ preventScroll: true });
  }

  get #box() {
    return /** @type {HTMLElement} */ (this.#layer.value).getBoundingClientRect();
  }

  /** Photo pixels per CSS pixel. */
  get #scale() {
    return this.#photo.width / this.#box.width;
  }

  /** @param {PointerEvent} event */
  #pixelAt({ clientX, clientY }) {
    const { left, top } = this.#box;
    return { x: (clientX - left) * this.#scale, y: (clientY - top) * this.#scale };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const { pointerId, pointerType, target } = event;
    const start = this.#pixelAt(event);
    const mayScroll = pointerType === "touch" && target === this.#layer.value;
    /** @type {Press} */
    const press = (this.#press = { pointerId, start, mayScroll });
    this.#layer.value?.setPointerCapture(pointerId);
    if (mayScroll && this.#overlay.use === "cross") setTimeout(() => this.#rest(press), REST);
    if (!(target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    // Targets overlap on a small screen, and then the nearest is meant, not the topmost.
    const [nearest] = this.#overlay.handles.toSorted(
      (a, b) => distance(a.pixel, start) - distance(b.pixel, start),
    );
    this.#grab(press, nearest);
  }

  /** @param {Press} press */
  #rest(press) {
    Object.assign(press, { mayScroll: false, hasRested: true });
    redraw();
  }

  /** @type {(press: Press, dragged: Dragged | undefined) => void} */
  #grab(press, dragged) {
    press.held = dragged;
    this.#useKeys();
    this.focus(dragged);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const [from, to] = [press.start, this.#pixelAt(event)];
    const [right, down] = [to.x - from.x, to.y - from.y];
    const reach = LONG_DRAG * Math.max(this.#photo.width, this.#photo.height);
    if (press.held?.yields && distance(from, to) > reach) {
      press.held.move(press.held.pixel, press);
      press.held = undefined;
    }
    if (!press.held) {
      if (distance(from, to) <= DRAG_THRESHOLD * this.#scale) return;
      if (press.mayScroll && Math.abs(down) >= Math.abs(right))
        return void (this.#press = undefined);
      this.#grab(press, this.#overlay.drag?.(from, press));
    }
    press.held?.move({ x: press.held.pixel.x + right, y: press.held.pixel.y + down }, press);
  }

  /** @param {PointerEvent} event */
  #end(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#press = undefined;
    if (press.held) press.held.lift?.(press);
    else if (event.type === "pointerup") this.#overlay.tap?.(press.start);
    redraw();
  }

  /** @type {(event: KeyboardEvent, handle: Handle) => void} */
  #key(event, handle) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.#useKeys();
    if (event.key === "Delete" || event.key === "Backspace") return handle.remove?.();
    if (handle.press && [" ", "Enter"].includes(event.key)) {
      event.preventDefault();
      return handle.press();
    }
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 10 : 1));
    if (handle.step) return handle.step(right, down);
    const step = handle.isPrecise ? 1 : 4 * this.#scale;
    const { x, y } = handle.pixel;
    this.#useKeys(handle.key);
    handle.move({ x: x + right * step, y: y + down * step }, handle.key);
  }

  /** @param {string} [key] */
  #useKeys(key) {
    this.#keyed = key;
    redraw();
  }
}

/** The page has one photo, and so one layer of handles. */
export const handles = new Handles();
