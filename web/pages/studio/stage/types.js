// What a step lays over the photo: lines to look at, and handles to drag.

/** @import { Pixel, Rect } from "furiko/camera" */

/**
 * @typedef {object} Dragged What follows a pointer.
 * @property {Pixel} pixel
 * @property {(pixel: Pixel, gesture: unknown) => void} move
 * @property {(gesture: unknown) => void} [lift] The pointer has let go of it.
 * @property {string} [key] Of the handle that shows it.
 */

/**
 * @typedef {object} Button
 * @property {string} key
 * @property {string} kind Its CSS classes.
 * @property {string} label
 * @property {(right: number, down: number) => void} [step] What arrow keys do, if not move it.
 * @property {() => void} [press] By Enter or Space.
 * @property {() => void} [select]
 * @property {() => void} [remove]
 * @property {boolean} [yields] A long drag from it was meant for the bare photo beneath.
 * @property {boolean} [isPrecise] It gets a magnifier, and arrow keys move it by single pixels.
 */

/** @typedef {Dragged & Button} Handle */
/** @typedef {{ kind: string, points: Pixel[], isClosed?: boolean }} Line */
/** @typedef {{ kind: string, text: string, pixel: Pixel }} Label */

/**
 * @typedef {object} Overlay
 * @property {Line[]} lines
 * @property {Handle[]} handles
 * @property {Label[]} labels
 * @property {(from: Pixel, gesture: unknown) => Dragged | undefined} [drag] From the bare photo.
 * @property {(pixel: Pixel) => void} [tap] On the bare photo.
 * @property {Rect | null} [grip] Where a finger drags at once. Elsewhere a swipe scrolls the page.
 * @property {"cross" | "logo"} [use] It draws; or its grip is the rig, which takes a dropped logo.
 */

export {};
