// What a visitor is told of a rig from a file. Its names are only ever shown as text.

/** @import { Simulation } from "../types.js" */
/** @import { Words } from "../words.js" */

/** @type {(simulation: Simulation) => string[]} In English and in Japanese. */
function about({ rig: { name, links, motors } }) {
  const rods = links.length === 1 ? "one rod" : `${links.length || "no"} rods`;
  const driven = motors.map(({ joint }) => joint);
  const [english, japanese] = driven[0]
    ? [`driven at ${driven.join(" and ")}`, `モーターは ${driven.join("、")} にあります`]
    : ["moving freely", "モーターはなく、自由に動きます"];
  return [
    `${name}: a mechanism with ${rods}, ${english}.`,
    `${name}：振り子が${links.length}本の機構です。${japanese}。`,
  ];
}

/**
 * @param {Simulation} simulation
 * @returns {Record<"en" | "ja", Partial<Words>>}
 */
export function wordsAbout(simulation) {
  const { joints, steerable } = simulation.rig;
  const hasCart = joints.some(({ name, type }) => name === steerable && type === "slide");
  const [english, japanese] = about(simulation);
  return {
    en: { about: english, ...(hasCart && { part: (link) => (link ? `Rod ${link}` : "Cart") }) },
    ja: { about: japanese, ...(hasCart && { part: (link) => (link ? `振り子${link}` : "台車") }) },
  };
}
