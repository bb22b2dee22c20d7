/**
 * The two links as a rig file states them. The pendubot and the acrobot have them too.
 * @type {import("../as-file.js").BodiesOf}
 */
export const twoLinks = ({ parameters: p, geometry }) =>
  [1, 2].map((k) => ({
    name: `link${k}`,
    parent: k === 1 ? null : "link1",
    position: [0, 0, k === 1 ? geometry.axleHeight : -p.length1],
    joint: { name: `angle${k}`, axis: [0, -1, 0], damping: p[`friction${k}`] },
    mass: p[`mass${k}`],
    centre: [0, 0, -p[`centre${k}`]],
    inertia: [p[`inertia${k}`], p[`inertia${k}`], 0],
  }));
