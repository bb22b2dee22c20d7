/**
 * Every lesson, in the order of its tab, with the tab's text. The name is its folder's and its
 * address's. Once released, it stays.
 * @type {Record<string, { en: string, ja: string, load: () => Promise<import("./types.js").Lesson> }>}
 */
export const LESSONS = {
  chaos: { en: "Chaos", ja: "カオス", load: () => import("./chaos/lesson.js") },
  steps: { en: "Step size", ja: "刻み幅", load: () => import("./steps/lesson.js") },
  methods: { en: "Five methods", ja: "解法の比較", load: () => import("./methods/lesson.js") },
  control: { en: "Control", ja: "制御", load: () => import("./control/lesson.js") },
  planner: { en: "Your turn", ja: "挑戦", load: () => import("./planner/lesson.js") },
};
