// Open- and closed-loop poles, as a plot and as text.
import { translate } from "../words/index.js";
import { fixed } from "../words/numbers.js";
import { inColumns } from "./plot.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Content } from "./plot.js" */

/** @param {Poles["open"]} poles */
export const listedPoles = (poles) =>
  poles
    .filter(({ re, im }) => Number.isFinite(re) && im > -0.05)
    .sort((a, b) => a.re - b.re)
    .map(({ re, im }) => fixed(re, 1) + (im < 0.05 ? "" : `\u00a0±\u00a0${fixed(im, 1)}i`))
    .join(", ") || "–";

/** @type {(poles: Pick<Poles, "open" | "closed">) => Content} */
export function polesContent(poles) {
  const lists = [poles.open, poles.closed].map((list) =>
    list.filter(({ re, im }) => Number.isFinite(re + im)),
  );
  const [reals, imaginaries] = [lists.flat().map(({ re }) => re), lists.flat().map(({ im }) => im)];
  const height = 1.3 * Math.max(4, ...imaginaries);
  return {
    series: [
      { name: "series.open", colour: 4, look: "cross" },
      { name: "series.closed", colour: 2, look: "ring" },
    ],
    columns: inColumns(lists.map((list) => list.map(({ re, im }) => [re, im]))),
    x: [1.15 * Math.min(-10, ...reals), 1.15 * Math.max(10, ...reals)],
    y: [-height, height],
    marks: [{ x: 0, text: translate("mark.unstable"), colour: "muted", shade: true }],
  };
}
