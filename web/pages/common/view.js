// A view is a function from the page's state to a lit-html template. The pages run under a strict
// content security policy, so a template may hold no `style` attribute, and no `styleMap`.
import { render } from "lit-html";
import { onLanguageChange } from "./i18n.js";

/** @type {Set<() => void>} */
const views = new Set();
/** @type {Promise<void> | undefined} */
let pending;

/** Renders every view at once, for an animation's frame. */
export function draw() {
  for (const view of views) view();
}

/**
 * Renders every view once the code that is running has ended, however often it asks.
 * @returns {Promise<void>} Settles when the page shows the present state.
 */
export function redraw() {
  return (pending ??= Promise.resolve().then(() => {
    pending = undefined;
    draw();
  }));
}

onLanguageChange(redraw);

/**
 * Renders `view` at the end of `container`: now, and after each change of a store or the language.
 * @param {HTMLElement} container
 * @param {() => unknown} view
 * @param {{ subscribe: (listener: () => void) => void }[]} stores
 * @returns {() => void} Takes the view away.
 */
export function mount(container, view, ...stores) {
  const show = () => void render(view(), container);
  views.add(show);
  show();
  for (const store of stores) store.subscribe(redraw);
  return () => {
    views.delete(show);
    render(undefined, container);
  };
}
