// The element's box. An `<img>` child stays in the flow and gives the size, and the element takes
// that picture's place, so nothing moves when the script comes.
//
// Layers are stacked in one cell of a grid, and none is positioned: that would lift it above the
// page's own menus.
import { make, makeSvg } from "./make.js";
import { sharedSheet } from "./styles.js";

/** Without a picture's size, the element fills its parent's width in these proportions. */
const DEFAULT_SIZE = { width: 640, height: 400 };

export const LAYER = "grid-area: 1 / 1; min-width: 0; min-height: 0;";

/** A lazy loader's stand-in has one pixel. */
const hasPicture = (/** @type {HTMLImageElement} */ image) => image.naturalWidth > 1;

/**
 * The product of all CSS `zoom` above an element. Safari has no `currentCSSZoom`.
 * @param {Element | null | undefined} element
 * @returns {number}
 */
export function zoomOf(element) {
  if (!element) return 1;
  const { assignedSlot, parentElement, parentNode } = element;
  const parent = assignedSlot ?? parentElement ?? /** @type {ShadowRoot} */ (parentNode)?.host;
  return element.currentCSSZoom ?? (Number(getComputedStyle(element).zoom) || 1) * zoomOf(parent);
}

export class Layout {
  slot = make("slot", { style: `${LAYER} display: block` });
  /** A replaced element gives a default size that yields to the page in any kind of parent. */
  #sizer = makeSvg("svg", {
    width: `${DEFAULT_SIZE.width}`,
    "aria-hidden": "true",
    style: `${LAYER} width: 100%; height: auto; max-height: 100%`,
  });
  /** What stands when the element cannot run is styled in place, since it may have no sheets. */
  box = make("div", {
    style: `display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr);
      width: 100%; height: 100%; min-height: inherit; max-height: inherit; border-radius: inherit`,
  });
  /** @type {CSSStyleSheet | undefined} This element's alone. */
  #sheet;
  #request = 0;
  // Not at once: a change of size within an observer is reported to the page as an error.
  #fitSoon = () => (this.#request ||= window.setTimeout(() => this.#fit()));
  #sizes = new ResizeObserver(this.#fitSoon);
  #host;
  #root;
  #cover;

  /**
   * @param {HTMLElement} host
   * @param {HTMLElement} cover The layer that lies over the whole element.
   */
  constructor(host, cover) {
    this.#host = host;
    this.#cover = cover;
    this.#root = host.attachShadow({ mode: "open", delegatesFocus: true });
    this.box.append(this.#sizer, this.slot, cover);
    this.#root.append(this.box);
    cover.hidden = !this.isStyled;
    this.slot.addEventListener("slotchange", () => this.#fit());
    for (const type of ["load", "error"]) this.slot.addEventListener(type, this.#fitSoon, true);
  }

  /** False in Safari before 16.4. */
  get isStyled() {
    return Boolean(this.#root.adoptedStyleSheets);
  }

  /** Whether the host's child shows a whole picture. */
  get showsPicture() {
    const image = this.#host.querySelector("img");
    return Boolean(image?.complete && hasPicture(image));
  }

  /** Call whenever the host is put in a document. */
  attach() {
    const host = this.#host;
    this.#fit();
    this.#sizes.disconnect();
    for (const box of [host, host.parentElement, this.box]) if (box) this.#sizes.observe(box);
    window.addEventListener("resize", this.#fitSoon);
  }

  detach() {
    this.#sizes.disconnect();
    window.removeEventListener("resize", this.#fitSoon);
  }

  #fit() {
    this.#request = 0;
    const image = this.#host.querySelector("img");
    const [width, height] = ["width", "height"].map((side) => Number(image?.getAttribute(side)));
    const ratio = width > 0 && height > 0 && `${width} / ${height}`;
    const isEmpty = !image || !hasPicture(image);
    const base = isEmpty && ratio ? `::slotted(img) { aspect-ratio: ${ratio} }` : "";
    /** @param {string} rules */
    const restyle = (rules) => this.#adopt(base + rules);

    restyle(":host { display: inline }");
    const pageLeavesItAlone = image && getComputedStyle(this.#host).display === "inline";
    restyle("");
    this.#cover.style.margin = "";
    this.#useSizer(null);
    if (!image?.offsetHeight || (isEmpty && !holdsItsPlace(image, width / height))) {
      this.#useSizer(ratio ? { width, height } : DEFAULT_SIZE);
    } else if (pageLeavesItAlone) {
      const { offsetWidth } = image;
      restyle(rulesInPlaceOf(image, this.box));
      // The page has given the host a width after all.
      if (Math.abs(image.offsetWidth - offsetWidth) > 1) restyle("");
    }
    this.#stretchCover();
  }

  /** @param {string} rules In a new sheet: Safari may miss changes to one that it has adopted. */
  #adopt(rules) {
    const owner = this.#host.ownerDocument;
    if (!this.isStyled || !owner.defaultView) return;
    const [shared, old] = [sharedSheet(owner), this.#sheet];
    const others = this.#root.adoptedStyleSheets.filter(
      (sheet) => sheet !== shared && sheet !== old,
    );
    this.#sheet = new owner.defaultView.CSSStyleSheet();
    this.#sheet.replaceSync(rules);
    this.#root.adoptedStyleSheets = [shared, this.#sheet, ...others];
  }

  /** @param {{ width: number, height: number } | null} size */
  #useSizer(size) {
    this.#sizer.style.display = size ? "block" : "none";
    if (size) this.#sizer.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    this.slot.style.contain = size ? "size" : "";
  }

  /** Over the host's padding, and over any height that a flex parent adds. */
  #stretchCover() {
    const { clientWidth, clientHeight } = this.#host;
    if (!clientWidth) return;
    const { paddingTop, paddingLeft } = getComputedStyle(this.#host);
    const [top, left] = [paddingTop, paddingLeft].map(parseFloat);
    const right = left + this.box.offsetWidth - clientWidth;
    const bottom = top + this.box.offsetHeight - clientHeight;
    // Those sizes are rounded, so a pixel's difference is none.
    const margins = [-top, right, bottom, -left].map((gap) => (Math.abs(gap) > 1 ? gap : 0));
    this.#cover.style.margin = `${margins.join("px ")}px`;
  }
}

/**
 * Whether a picture that is not there keeps the size that it states. An inline one is laid out as
 * its alt text, and in Safari any may be a square.
 * @param {HTMLImageElement} image
 * @param {number} ratio Of its attributes.
 */
const holdsItsPlace = (image, ratio) =>
  ratio > 0 &&
  ratio < Infinity &&
  getComputedStyle(image).display !== "inline" &&
  (ratio === 1 || image.offsetWidth !== image.offsetHeight);

/**
 * Rules that give the host a picture's corners, width, alignment and float.
 * @param {HTMLImageElement} image
 * @param {HTMLElement} column The full width that it lies in.
 */
function rulesInPlaceOf(image, column) {
  const style = getComputedStyle(image);
  let [host, child] = [`border-radius: ${style.borderRadius};`, ""];
  if (style.display === "block" && image.assignedSlot) {
    host += `margin-top: ${style.marginTop}; margin-bottom: ${style.marginBottom};`;
    child += "margin-block: 0 !important;";
  }
  if (image.offsetWidth < column.offsetWidth - 1) {
    const [inner, outer] = [image, column].map((box) => box.getBoundingClientRect());
    const lean = inner.left - outer.left - (outer.right - inner.right);
    const floats = style.float !== "none";
    host += `width: ${image.offsetWidth}px; max-width: 100%; float: ${style.float};
      margin-left: ${floats || lean < -2 ? style.marginLeft : "auto"};
      margin-right: ${floats || lean > 2 ? style.marginRight : "auto"};`;
    child += `width: 100% !important; max-width: none !important; margin-inline: 0 !important;
      box-sizing: border-box !important;`;
  }
  return `:host { ${host} } ::slotted(img) { ${child} }`;
}
