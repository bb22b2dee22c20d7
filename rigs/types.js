// What a rig's folder says of it, beside its mechanics and its shapes.

/** @typedef {{ en: string, ja: string }} Wording */

/**
 * @typedef {object} Entry In entry.js: what is known of a rig before its code has loaded.
 * @property {string} name That of its folder.
 * @property {number} place In every list of rigs. The first is the default.
 * @property {"core" | "trees" | "two-wheeler"} module The script that has its equations. With
 *   "trees", its mechanics are the rig file NAME.json.
 * @property {Wording} title A zero-width space marks where a Japanese title may wrap.
 * @property {Wording} about One sentence, for screen readers.
 * @property {boolean} hasMotor
 * @property {Record<string, number> | null} inRoom The parameters with which it fits a room. Null
 *   keeps it out of the gallery and the studio.
 * @property {boolean} [roams] It drives about an area of the floor.
 * @property {string} [motorLimit] The parameter that is its motors' limit, where it has no rig file.
 * @property {string[]} [uncertainties] There too, the parameters that its `varied()` scales.
 * @property {boolean} [includesBackEmf] Its first joint's damping is mostly that of a DC motor.
 */

/**
 * @typedef {object} Exhibit In gallery.js: how the home page shows a rig.
 * @property {Wording} hint What to try.
 * @property {number} [scale] The rendered room has one camera, so a rig that is far from 1 m tall
 *   is shown at this many times its size.
 * @property {boolean} [roams] It is given the room's clear floor to drive on.
 * @property {boolean} [tours] Left alone, it visits each of its goals.
 * @property {number} [links] The first exhibit gives them, so that the row of its goals is there
 *   before it has loaded, and nothing moves under a finger.
 * @property {boolean} [hasLinksSideBySide] Otherwise its goals are drawn as a chain.
 * @property {{ pose: number[], shown?: number }} picture For scripts/backdrop/rig-pictures.js: the
 *   positions that tell it from other rigs, and the share of its height to show, from the top.
 */

export {};
