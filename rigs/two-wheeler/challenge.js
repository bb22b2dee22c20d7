/** @type {import("../challenge-types.js").Hints} */
export default {
  parts: { tiltRate: "link", speed: "carrier", turnRate: "carrier" },
  // The linear model cannot move it sideways, so y has no price.
  prices: { tilt: 1, x: 4, y: 0, heading: 1, tiltRate: 0.01, speed: 0.5, turnRate: 0.02 },
  steering: ["heading", "turnRate"],
  lying: ({ maxTilt }) => ({ tilt: maxTilt }),
};
