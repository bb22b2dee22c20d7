// A goal as a small picture: each link up or down from its joint, in the colour that the scene gives it.
import { html, svg } from "lit-html";

/** The picture is 32 by 44, about the first joint's height. */
const REACH = 19;
/** A link that folds back is drawn this far beside the one before. */
const ASIDE = 6;

const colourOf = (/** @type {number} */ link) => `link${(link % 3) + 1}`;

/**
 * Each link's ends, as x and y of its joint and then of its tip, with y down.
 * @param {readonly string[]} goal
 * @param {boolean} isSideBySide Whether they hang from one arm, and not from each other.
 */
function linksOf(goal, isSideBySide) {
  const signs = goal.map((way) => (way === "up" ? -1 : 1));
  if (isSideBySide)
    return signs.map((sign, i) => [14 * i - 7, 0, 14 * i - 7, sign * (REACH - 7 * i)]);
  // As tall as the picture allows, so a folded chain's links are longer than a straight one's.
  const levels = signs.reduce((all, sign) => [...all, all[all.length - 1] + sign], [0]);
  const [top, bottom] = [Math.min(...levels), Math.max(...levels)];
  const length = Math.min(REACH, (2 * REACH) / (bottom - top));
  const folds = levels.map(
    (_, i) => signs.slice(0, i).filter((sign, k) => k && sign !== signs[k - 1]).length,
  );
  const joints = levels.map((level, i) => [
    ASIDE * (folds[i] - folds[goal.length] / 2),
    length * (level - (top + bottom) / 2),
  ]);
  return goal.map((_, i) => [...joints[i], ...joints[i + 1]]);
}

/** @type {(goal: readonly string[], isSideBySide: boolean) => unknown} */
export function goalDiagram(goal, isSideBySide) {
  const links = linksOf(goal, isSideBySide);
  const pivots = links.slice(0, isSideBySide ? links.length : 1);
  return html`<svg viewBox="-16 -22 32 44" aria-hidden="true">
    <path class="base" d="M-13 ${links[0][1]}h26" />
    ${links.map((ends, i) => svg`<path class=${colourOf(i)} d="M${ends.join(" ")}" />`)}
    ${pivots.map(([x, y]) => svg`<circle cx=${x} cy=${y} r="2.5" />`)}
  </svg>`;
}

/**
 * One link's number, and an arrow the way that it points.
 * @type {(link: number, way: string) => unknown} The link counts from 0.
 */
export const linkDiagram = (link, way) =>
  html`<svg viewBox="-16 -22 32 44" aria-hidden="true">
    <text x="-9" y="5">${link + 1}</text>
    <path
      class=${colourOf(link)}
      d="M6 11V-11m-5 6 5-6 5 6"
      transform="scale(1 ${way === "up" ? 1 : -1})"
    />
  </svg>`;
