// Small rig files for tests, and their MJCF twins.

/** A uniform rod that hangs from a hinge at `top` in its parent. */
export const rod = (name, parent, top, length, mass, joint = {}) => ({
  name,
  parent,
  position: [0, 0, top],
  joint: { name, type: "hinge", axis: [0, -1, 0], ...joint },
  mass,
  centre: [0, 0, -length / 2],
  inertia: [1, 1, 1e-4].map((share) => (share * mass * length ** 2) / 12),
  shapes: [{ type: "cylinder", to: [0, 0, -length], radius: 0.005 }],
});

export const cart = (joint = {}) => ({
  name: "cart",
  position: [0, 0, 1],
  joint: { name: "cart", type: "slide", axis: [1, 0, 0], range: [-0.5, 0.5], ...joint },
  mass: 1,
  inertia: [1e-3, 1e-3, 1e-3],
});

/** A DC motor on a pulley of 10 mm radius, and a stepper. */
export const BELT = {
  type: "voltage",
  limit: 12,
  torqueConstant: 0.03,
  resistance: 2.5,
  gear: 100,
};
export const STEPPER = { type: "acceleration", limit: 8, maxSpeed: 0.8 };

export const cartPoleWith = (motor) => ({
  ...rigOf([cart(), rod("pole", "cart", 0, 0.5, 0.2)]),
  version: 3,
  motors: [{ joint: "cart", ...motor }],
});

export const rigOf = (bodies, limits = {}, rest = {}) => ({
  version: 1,
  name: "test",
  bodies,
  motors: Object.entries(limits).map(([joint, limit]) => ({ joint, limit })),
  ...rest,
});

/** Of a chain, with stops that do not bounce and dry friction that hardly creeps. */
export function mjcfOf({ bodies }, timeStep) {
  const nested = bodies.reduceRight(
    (inner, { position, joint, mass, centre = [0, 0, 0], inertia }) => {
      const { type, axis, range, damping = 0, friction = 0, stiffness = 0, springRest = 0 } = joint;
      return `<body pos="${position.join(" ")}">
      <joint type="${type}" axis="${axis.join(" ")}" ${range ? `range="${range.join(" ")}"` : ""}
        damping="${damping}" frictionloss="${friction}" stiffness="${stiffness}" springref="${springRest}"
        solreflimit="-1e5 -1e4" solreffriction="0.004 1" solimplimit="0.999 0.999 0.001" solimpfriction="0.999 0.999 0.001"/>
      <inertial pos="${centre.join(" ")}" mass="${mass}" diaginertia="${inertia.join(" ")}"/>${inner}</body>`;
    },
    "",
  );
  return `<mujoco><compiler angle="radian"/><option timestep="${timeStep}" integrator="RK4"/>
    <worldbody>${nested}</worldbody></mujoco>`;
}

/** A solid ball that rolls on a beam. The beam is pivoted at its middle, or `aside` from that. */
export const ballAndBeam = ({ length = 0.8, beam = 0.3, ball = 0.06, aside = 0, limit = 2 } = {}) =>
  rigOf(
    [
      {
        name: "beam",
        position: [0, 0, 0.5],
        joint: { axis: [0, -1, 0], range: [-0.5, 0.5], damping: 0.01 },
        mass: beam,
        centre: [aside, 0, 0],
        inertia: [1e-3, 1, 1].map((share) => (share * beam * length ** 2) / 12),
        shapes: [{ type: "box", size: [length, 0.03, 0.01], position: [aside, 0, 0] }],
      },
      {
        name: "ball",
        parent: "beam",
        position: [aside, 0, 0.025],
        joint: {
          type: "slide",
          axis: [1, 0, 0],
          range: [-length / 2, length / 2],
          armature: 0.4 * ball,
        },
        mass: ball,
        shapes: [{ type: "sphere", radius: 0.02 }],
      },
    ],
    { beam: limit },
  );
