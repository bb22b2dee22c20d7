// The student's score and signals, beside the planner's.
import { make, setText } from "../../common/make.js";
import { Plot } from "../figures/plot.js";
import { translate, words } from "../words/index.js";
import { fixed, significant } from "../words/numbers.js";
import { STRIDE } from "./scoring.js";
import { hasWon, verdict } from "./sentences.js";

/** @import { Course } from "furiko/challenge" */
/** @import { Content } from "../figures/plot.js" */
/** @import { Surroundings } from "../types.js" */
/** @import { ScoredRun } from "./scoring.js" */

/** @typedef {{ course: Course, own?: ScoredRun, planner?: ScoredRun, time: number }} Shown */

const SIDES = /** @type {const} */ (["own", "planner"]);
const FIGURES = /** @type {const} */ (["time", "effort", "cost"]);

/** @type {(shown: Shown, signal: "tilts" | "inputs") => Content} */
function contentOf({ course, own, planner, time }, signal) {
  const { duration } = course.challenge;
  const samples = Math.ceil(course.lastStep / STRIDE) + 1;
  const times = Array.from({ length: samples }, (_, i) => i * STRIDE * course.facts.period);
  const [theirs = [], ours = []] = [planner?.[signal], own?.[signal]];
  const largest = [...theirs, ...ours]
    .flat()
    .reduce((/** @type {number} */ most, value) => Math.max(most, Math.abs(value ?? 0)), 1);
  const isTurning = signal === "tilts" && largest > 90;
  const height = isTurning ? 180 : 1.1 * largest;
  const isOne = ours.length === 1;
  const name = signal === "tilts" ? "series.link" : "series.motor";
  return {
    series: [
      ...theirs.map(
        (_, i) =>
          /** @type {const} */ ({
            name: i ? undefined : "side.planner",
            colour: "muted",
            look: "dashed",
          }),
      ),
      ...ours.map((_, i) => ({
        name: isOne ? "side.own" : i < 3 ? `${name}${i + 1}` : undefined,
        colour: i % 6,
      })),
    ],
    columns: [
      times,
      ...[...theirs, ...ours].map((column) => times.map((_, i) => column[i] ?? null)),
    ],
    x: [0, duration],
    y: [-height, height],
    marks: [{ x: time, colour: "muted" }],
  };
}

export class Results {
  #cells = SIDES.map(() =>
    ["result", ...FIGURES].map((name) => make("td", { "data-figure": name })),
  );
  #verdict = make("p", { id: "verdict", role: "status" });
  #formula = make("p", { class: "note" });
  #shown;

  /**
   * @param {Surroundings} surroundings
   * @param {() => Shown} shown
   */
  constructor(surroundings, shown) {
    this.#shown = shown;
    const headings = ["who", "result", ...FIGURES].map((name) =>
      words("th", `score.${name}`, { scope: "col" }),
    );
    const rows = SIDES.map((side, i) =>
      make(
        "tr",
        { id: `score-${side}` },
        words("th", `side.${side}`, { scope: "row" }),
        ...this.#cells[i],
      ),
    );
    const table = make(
      "table",
      {},
      make("thead", {}, make("tr", {}, ...headings)),
      make("tbody", {}, ...rows),
    );
    this.element = make(
      "div",
      { class: "score" },
      this.#verdict,
      make("div", { class: "table" }, table),
      this.#formula,
    );
    this.plots = /** @type {const} */ (["tilts", "inputs"]).map(
      (signal) =>
        new Plot(
          surroundings,
          `planner.${signal}`,
          [{ label: "axis.time" }, { label: `axis.${signal}` }],
          () => contentOf(shown(), signal),
        ),
    );
  }

  /** @param {import("../figures/theme.js").Theme} theme */
  draw(theme) {
    const shown = this.#shown();
    SIDES.forEach((side, i) => {
      const [result, ...figures] = this.#cells[i];
      const score = shown[side]?.score;
      setText(result, translate(`result.${score?.result ?? "running"}`));
      FIGURES.forEach((name, column) => {
        const value = score?.[name];
        const text =
          value === undefined ? "–" : name === "time" ? fixed(value, 3) : significant(value, 4);
        setText(figures[column], text);
        // Every digit, as `furiko mark` writes it.
        figures[column].title = String(value ?? "");
      });
    });
    const { own, planner, course, time } = shown;
    setText(this.#verdict, own ? verdict(own.score, planner?.score) : "");
    this.#verdict.classList.toggle("won", hasWon(own?.score, planner?.score));
    const weight = Number(course.challenge.timeWeight.toPrecision(4));
    setText(this.#formula, translate("score.formula", { weight }));
    const isSame = this.#drawn[0] === own && this.#drawn[1] === planner;
    if (!isSame) this.#drawn = [own, planner, this.#drawn[2] + 1];
    for (const plot of this.plots) plot.draw(theme, `${this.#drawn[2]} ${time.toFixed(1)}`);
  }

  /** @type {[ScoredRun | undefined, ScoredRun | undefined, number]} And how often they changed. */
  #drawn = [undefined, undefined, 0];
}
