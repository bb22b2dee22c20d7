// Q and R as boxes, with the gains and the poles that follow. Where the code has them as plain
// lists, the boxes and those lists are one.
import { usualWeights } from "furiko/challenge";
import { bindNumber } from "../../common/form.js";
import { make, setText } from "../../common/make.js";
import { listedPoles, polesContent } from "../figures/poles.js";
import { Plot } from "../figures/plot.js";
import { translate, words } from "../words/index.js";
import { significant } from "../words/numbers.js";

/** @import { Course } from "furiko/challenge" */
/** @import { Surroundings } from "../types.js" */
/** @import { Editor } from "./editor.js" */

const RANGES = { Q: { min: 0, max: 1e12 }, R: { min: 1e-12, max: 1e12 } };
const NAMES = /** @type {const} */ (["Q", "R"]);

/**
 * Where the code says `const Q = [1, 2]`, with this many numbers that are allowed.
 * @type {(code: string, name: "Q" | "R", count: number) => { values: number[], from: number, to: number } | undefined}
 */
function findList(code, name, count) {
  const match = new RegExp(`^((?:const|let|var) +${name} *= *\\[)([-+\\d.eE,\\s]*)\\]`, "m").exec(
    code,
  );
  if (!match) return undefined;
  const values = match[2].replace(/,\s*$/, "").split(",").map(parseFloat);
  const { min, max } = RANGES[name];
  if (values.length !== count || !values.every((value) => value >= min && value <= max))
    return undefined;
  const from = match.index + match[1].length;
  return { values, from, to: from + match[2].length };
}

export class Tuner {
  /** @type {Course | undefined} */
  #course;
  #weights = { Q: [0], R: [0] };
  /** @type {import("furiko/analysis").Regulator} */
  #regulator = { k: [], open: [], closed: [] };
  /** @type {HTMLElement[][]} For each value of the state, a cell for each motor. */
  #gains = [];
  /** @type {(() => void)[]} */
  #boxes = [];
  #isLinked = false;
  #table = make("table");
  #note = make("p", { class: "note" });
  #poleValues = make("p", { class: "note", id: "pole-values" });
  #editor;
  #onChange;

  /**
   * @param {Surroundings} surroundings
   * @param {Editor} editor
   * @param {(isInCode: boolean) => void} onChange
   */
  constructor(surroundings, editor, onChange) {
    this.#editor = editor;
    this.#onChange = onChange;
    const table = make("div", { class: "table" }, this.#table);
    this.element = make(
      "figure",
      { class: "tuner" },
      words("figcaption", "planner.weights"),
      table,
      this.#note,
    );
    const axes = [{ label: "axis.real", headroom: true }, { label: "axis.imaginary" }];
    this.plot = new Plot(surroundings, "control.poles", [axes[0], axes[1]], () =>
      polesContent(this.#regulator),
    );
    this.plot.element.append(this.#poleValues);
  }

  /** @param {Course} course */
  show(course) {
    const isSameRig = this.#course?.rig === course.rig;
    this.#course = course;
    if (!isSameRig) {
      const { q, r } = usualWeights(course);
      this.#weights = { Q: q, R: r };
      this.#build(course);
    }
    this.followCode();
  }

  followCode() {
    const { code } = this.#editor;
    const lists = NAMES.map((name) => findList(code, name, this.#weights[name].length));
    NAMES.forEach((name, i) => (this.#weights[name] = lists[i]?.values ?? this.#weights[name]));
    this.#isLinked = lists.every(Boolean);
    for (const show of this.#boxes) show();
    try {
      this.#regulator = /** @type {Course} */ (this.#course).regulator(
        this.#weights.Q,
        this.#weights.R,
      );
    } catch {
      this.#regulator = { k: [], open: this.#regulator.open, closed: [] }; // No finite gains
    }
  }

  /** @param {import("../figures/theme.js").Theme} theme */
  draw(theme) {
    const { k, open, closed } = this.#regulator;
    this.#gains.forEach((cells, i) =>
      cells.forEach((cell, motor) => {
        const gain = k[motor]?.[i];
        setText(cell, gain === undefined ? "–" : significant(Math.abs(gain) < 1e-12 ? 0 : gain, 4));
      }),
    );
    setText(this.#note, translate(this.#isLinked ? "planner.linked" : "planner.unlinked"));
    setText(
      this.#poleValues,
      translate("poleValues", { open: listedPoles(open), closed: listedPoles(closed) }),
    );
    this.plot.draw(theme, this.#regulator);
  }

  /** @param {Course} course */
  #build({ facts, rig }) {
    this.#boxes = [];
    this.#gains = facts.names.map(() => rig.inputs.map(() => make("td", { class: "gain" })));
    /** @type {(name: "Q" | "R", index: number, label: string, gains: HTMLElement[]) => HTMLElement} */
    const row = (name, index, label, gains) => {
      const input = make("input", {
        name: `${name}${index}`,
        "aria-label": `${name} ${label}`,
        autocomplete: "off",
      });
      const cell = make("td", {}, input);
      const model = { subscribe: (/** @type {() => void} */ show) => void this.#boxes.push(show) };
      const access = {
        get: () => this.#weights[name][index],
        set: (/** @type {number} */ value) => this.#set(name, index, value),
      };
      bindNumber(model, input, access, RANGES[name]);
      return make("tr", {}, make("th", { scope: "row" }, `${name} · ${label}`), cell, ...gains);
    };
    const gainNames = rig.inputs.map((_, i) => (rig.inputs.length > 1 ? `K[${i}]` : "K"));
    const head = [
      words("th", "tuner.of"),
      words("th", "tuner.weight"),
      ...gainNames.map((text) => make("th", {}, text)),
    ];
    const rows = [
      ...facts.names.map((label, i) => row("Q", i, label, this.#gains[i])),
      ...rig.inputs.map(({ name }, i) =>
        row(
          "R",
          i,
          name,
          gainNames.map(() => make("td")),
        ),
      ),
    ];
    this.#table.replaceChildren(
      make("thead", {}, make("tr", {}, ...head)),
      make("tbody", {}, ...rows),
    );
  }

  /** @type {(name: "Q" | "R", index: number, value: number) => void} */
  #set(name, index, value) {
    const values = (this.#weights[name] = this.#weights[name].with(index, value));
    const list = findList(this.#editor.code, name, values.length);
    if (list) this.#editor.replace(values.join(", "), list.from, list.to);
    else this.followCode();
    this.#onChange(Boolean(list));
  }
}
