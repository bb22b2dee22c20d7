/**
 * Every lesson, in the order of its tab. The name is its folder's, its address's, and the start of
 * its keys in words/. Once released, it stays.
 * @type {Record<string, () => Promise<import("./types.js").Lesson | import("./types.js").OwnVisit>>}
 */
export const LESSONS = {
  chaos: () => import("./chaos/lesson.js"),
  steps: () => import("./steps/lesson.js"),
  methods: () => import("./methods/lesson.js"),
  control: () => import("./control/lesson.js"),
  planner: () => import("./planner/lesson.js"),
};
