import { make, setText } from "../../common/make.js";
import { words } from "../words/index.js";
import { swatch } from "./figure.js";

/** A table of live figures. Each row begins with a series' name. */
export class Table {
  #body = make("tbody");

  /**
   * @param {string} key Of its name.
   * @param {string[]} headings Keys of the page's words.
   */
  constructor(key, headings) {
    const head = make("tr", {}, ...headings.map((name) => words("th", name, { scope: "col" })));
    const table = make("table", {}, make("thead", {}, head), this.#body);
    // It scrolls where it is too wide, so a keyboard must be able to reach it.
    const attributes = { class: "table", tabindex: 0, role: "group", "data-i18n-aria-label": key };
    this.element = make("div", attributes, table);
  }

  /** @param {string[][]} rows */
  show(rows) {
    const body = this.#body;
    if (body.rows.length !== rows.length) {
      const emptyRows = rows.map((row, index) => {
        const name = make("th", { scope: "row" }, swatch(index), make("span"));
        return make("tr", {}, name, ...row.slice(1).map(() => make("td")));
      });
      body.replaceChildren(...emptyRows);
    }
    rows.forEach((row, index) => {
      const cells = body.rows[index].querySelectorAll("span, td");
      row.forEach((text, column) => setText(cells[column], text));
    });
  }
}

/**
 * Named figures below a picture.
 * @param {string[]} keys Of their names.
 */
export function readouts(keys) {
  const values = keys.map((key) => make("dd", { "data-readout": key }));
  const items = keys.map((key, i) => make("div", {}, words("dt", key), values[i]));
  return {
    element: make("dl", { class: "readouts" }, ...items),
    /** @param {string[]} texts */
    show: (texts) => texts.forEach((text, i) => setText(values[i], text)),
  };
}
