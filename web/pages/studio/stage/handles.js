// Handles as buttons over the photo, moved by mouse, finger, pen or arrow keys.

/** @import { Pixel, Size } from "furiko/camera" */
/** @import { Handle } from "./overlays.js" */

/**
 * What a press on the bare photo leads to.
 * @typedef {object} Backdrop
 * @property {(from: Pixel, gesture: unknown) => string | null} [drag] The id of the handle that
 *   the drag goes on with.
 * @property {(pixel: Pixel) => void} [tap]
 */

/** CSS pixels that a press on the bare photo must travel to be a drag. */
const DRAG_THRESHOLD = 6;
/** Of the photo's long side: more than any correction of a mark. */
const LONG_DRAG = 0.06;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handles {
  /** @type {Backdrop} */
  backdrop = {};
  #layer;
  #onActive;
  /** @type {Size} */
  #photo = { width: 1, height: 1 };
  /** @type {Map<string, { handle: Handle, button: HTMLButtonElement }>} */
  #entries = new Map();
  /** @type {{ pointerId: number, start: Pixel, id: string | null, offset: Pixel, yields?: boolean } | null} */
  #press = null;
  /** @type {string | null} */
  #keyboardId = null;

  /**
   * @param {HTMLElement} layer Covers the photo exactly.
   * @param {() => void} onActive Called when `active` may have changed.
   */
  constructor(layer, onActive) {
    this.#layer = layer;
    this.#onActive = onActive;
    layer.addEventListener("pointerdown", (event) => this.#down(event));
    layer.addEventListener("pointermove", (event) => this.#move(event));
    layer.addEventListener("pointerup", (event) => this.#end(event));
    layer.addEventListener("pointercancel", (event) => this.#end(event));
    layer.addEventListener("keydown", (event) => this.#key(event));
    layer.addEventListener("focusin", (event) => this.#handleAt(event)?.select?.());
    layer.addEventListener("focusout", () => this.#useKeyboard(null));
  }

  /** The handle being moved. */
  get active() {
    return this.#entries.get(this.#press?.id ?? this.#keyboardId ?? "")?.handle;
  }

  /**
   * Buttons are kept by id, so that focus and a drag outlast each change.
   * @param {Size} photo
   * @param {Handle[]} handles
   */
  show(photo, handles) {
    this.#photo = photo;
    const earlier = this.#entries;
    this.#entries = new Map();
    for (const handle of handles) {
      const button =
        earlier.get(handle.id)?.button ?? this.#layer.appendChild(document.createElement("button"));
      Object.assign(button, { type: "button", id: handle.id, className: `handle ${handle.kind}` });
      button.setAttribute("aria-label", handle.label);
      button.setAttribute("aria-describedby", "handle-keys");
      placeOnPhoto(button, photo, handle.pixel);
      this.#entries.set(handle.id, { handle, button });
    }
    for (const [id, { button }] of earlier) if (!this.#entries.has(id)) button.remove();
  }

  /** @param {Event} event */
  #handleAt({ target }) {
    return this.#entries.get(/** @type {Element} */ (target).id)?.handle;
  }

  /** Photo pixels per CSS pixel. */
  get #scale() {
    return this.#photo.width / this.#layer.getBoundingClientRect().width;
  }

  /** @param {PointerEvent} event */
  #pixelAt({ clientX, clientY }) {
    const { left, top } = this.#layer.getBoundingClientRect();
    return { x: (clientX - left) * this.#scale, y: (clientY - top) * this.#scale };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const start = this.#pixelAt(event);
    const distance = (/** @type {Handle} */ { pixel }) =>
      Math.hypot(pixel.x - start.x, pixel.y - start.y);
    // Targets overlap on a small screen, and then the nearest is meant, not the topmost.
    const handle =
      this.#handleAt(event) &&
      [...this.#entries.values()]
        .map((entry) => entry.handle)
        .sort((a, b) => distance(a) - distance(b))[0];
    this.#press = { pointerId: event.pointerId, start, id: null, offset: { x: 0, y: 0 } };
    this.#layer.setPointerCapture(event.pointerId);
    if (!handle) return;
    event.preventDefault();
    this.#press.yields = handle.yields;
    this.#grab(handle.id, start);
  }

  /**
   * @param {string} id
   * @param {Pixel} pointer The handle keeps its distance from it, and so never jumps.
   */
  #grab(id, pointer) {
    const entry = this.#entries.get(id);
    if (!entry || !this.#press) return;
    const { x, y } = entry.handle.pixel;
    Object.assign(this.#press, { id, offset: { x: x - pointer.x, y: y - pointer.y } });
    entry.button.focus({ preventScroll: true });
    this.#useKeyboard(null);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const { x, y } = this.#pixelAt(event);
    const { start, offset } = press;
    const reach = LONG_DRAG * Math.max(this.#photo.width, this.#photo.height);
    if (press.yields && Math.hypot(x - start.x, y - start.y) > reach) {
      this.active?.move({ x: start.x + offset.x, y: start.y + offset.y }, press);
      Object.assign(press, { id: null, yields: false });
    }
    if (press.id === null) {
      if (!this.#hasTravelled(press.start, { x, y })) return;
      const id = this.backdrop.drag?.(press.start, press);
      if (id) this.#grab(id, press.start);
    }
    if (press.id) this.active?.move({ x: x + press.offset.x, y: y + press.offset.y }, press);
  }

  /**
   * @param {Pixel} from
   * @param {Pixel} to
   */
  #hasTravelled(from, to) {
    return Math.hypot(to.x - from.x, to.y - from.y) > DRAG_THRESHOLD * this.#scale;
  }

  /** @param {PointerEvent} event */
  #end(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const held = press.id === null ? undefined : this.active;
    this.#press = null;
    held?.lift?.();
    const isTap =
      event.type === "pointerup" && !this.#hasTravelled(press.start, this.#pixelAt(event));
    if (isTap && press.id === null) this.backdrop.tap?.(press.start);
    this.#onActive();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const handle = this.#handleAt(event);
    if (!handle || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.#useKeyboard(null);
    if (event.key === "Delete" || event.key === "Backspace") return handle.remove?.();
    if (handle.press && [" ", "Enter"].includes(event.key)) {
      event.preventDefault();
      return handle.press();
    }
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 10 : 1));
    if (handle.step) return handle.step(right - down);
    const step = handle.isCoarse ? 4 * this.#scale : 1;
    this.#useKeyboard(handle.id);
    const { x, y } = handle.pixel;
    handle.move({ x: x + right * step, y: y + down * step }, handle.id);
  }

  /** @param {string | null} id */
  #useKeyboard(id) {
    this.#keyboardId = id;
    this.#onActive();
  }
}

/**
 * @param {HTMLElement} element A child of a layer that covers the photo.
 * @param {Size} photo
 * @param {Pixel} pixel
 */
export function placeOnPhoto(element, photo, { x, y }) {
  element.style.left = `${(100 * x) / photo.width}%`;
  element.style.top = `${(100 * y) / photo.height}%`;
}
