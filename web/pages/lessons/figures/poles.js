// Open- and closed-loop poles, as a plot and as text.
import { html } from "lit-html";
import { translate } from "../words/index.js";
import { fixed } from "../words/numbers.js";
import { inColumns, plot } from "./plot.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Chart } from "./plot.js" */

/** @param {Poles["open"]} poles */
const listed = (poles) =>
  poles
    .filter(({ re, im }) => Number.isFinite(re) && im > -0.05)
    .sort((a, b) => a.re - b.re)
    .map(({ re, im }) => fixed(re, 1) + (im < 0.05 ? "" : `\u00a0±\u00a0${fixed(im, 1)}i`))
    .join(", ") || "–";

/** @type {(poles: Pick<Poles, "open" | "closed">) => Chart} */
export function polesChart(poles) {
  const lists = [poles.open, poles.closed].map((list) =>
    list.filter(({ re, im }) => Number.isFinite(re + im)),
  );
  const [reals, imaginaries] = [lists.flat().map(({ re }) => re), lists.flat().map(({ im }) => im)];
  const height = 1.3 * Math.max(4, ...imaginaries);
  return {
    title: translate("poles"),
    about: translate("poles.about"),
    axes: [
      { label: translate("axis.real"), headroom: true },
      { label: translate("axis.imaginary") },
    ],
    series: [
      { name: translate("series.open"), colour: 4, look: "cross" },
      { name: translate("series.closed"), colour: 2, look: "ring" },
    ],
    columns: inColumns(lists.map((list) => list.map(({ re, im }) => [re, im]))),
    x: [1.15 * Math.min(-10, ...reals), 1.15 * Math.max(10, ...reals)],
    y: [-height, height],
    marks: [{ x: 0, text: translate("mark.unstable"), colour: "muted", shade: true }],
  };
}

/** @param {Pick<Poles, "open" | "closed">} poles */
export function polesPlot(poles) {
  const values = translate("poleValues", {
    open: listed(poles.open),
    closed: listed(poles.closed),
  });
  return plot(polesChart(poles), { below: html`<p class="note">${values}</p>` });
}
