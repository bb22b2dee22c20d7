import { pageTheme } from "./theme.js";

/** @import { Theme } from "./theme.js" */

/**
 * An element that paints its `content` whenever that, its size or the page's colours change, but
 * only while it is near the window.
 * @template Content
 */
export class Surface extends HTMLElement {
  /** @type {Content | undefined} */
  #content;
  #size = { width: 0, height: 0 };
  #isNear = false;
  #scheme = matchMedia("(prefers-color-scheme: dark)");
  #observers = [
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.#refresh();
    }),
    new IntersectionObserver(
      (entries) => {
        this.#isNear = entries[entries.length - 1].isIntersecting;
        this.#refresh();
      },
      { rootMargin: "50% 0px" },
    ),
  ];

  /** @param {Content} content */
  set content(content) {
    this.#content = content;
    this.#refresh();
  }

  connectedCallback() {
    for (const observer of this.#observers) observer.observe(this);
    this.#scheme.addEventListener("change", this.#refresh);
  }

  disconnectedCallback() {
    for (const observer of this.#observers) observer.disconnect();
    this.#scheme.removeEventListener("change", this.#refresh);
  }

  /** @type {(content: Content, theme: Theme, size: { width: number, height: number }) => void} */
  paint() {}

  #refresh = () => {
    const { width, height } = this.#size;
    if (this.#content && this.#isNear && width && height) {
      this.paint(this.#content, pageTheme(), this.#size);
    }
  };
}
