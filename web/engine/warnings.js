// The core's warnings in words. cpp/simulation/warnings.hpp has their codes.

/** @type {Record<string, string>} */
const SENTENCES = {
  "rods-alike":
    "The rods are too alike to balance: with this length1, length2 and damping they fall at " +
    "nearly the same rate, so one motor cannot correct one without upsetting the other, and " +
    "the slightest disturbance topples them. Make one about twice as long as the other.",
  "rods-too-close-to-switch":
    "The switching controller cannot pump one rod while it holds another so near in length. " +
    "Make one about twice as long as the other, or use the optimal controller.",
  "no-motor": "The rig has no motor, so it only swings. Give a joint one in the file's motors.",
  "no-links": "No hinge of this rig lifts a weight, so it has nothing to swing up.",
  "no-gravity": "Without gravity the links have no up, and nothing to swing against.",
  "goal-out-of-range": "An end stop keeps a link from its goal. Widen that joint's range.",
  "no-equilibrium":
    "The rig cannot rest at its goal: a spring or a weight pulls harder than the motors can hold.",
  uncontrollable:
    "The motors cannot balance this rig: they do not reach one of its links, or two links fall " +
    "alike. Move a motor, or make the links' lengths differ.",
  "weak-motor":
    "The motor is too weak to swing the links up against their friction. Raise its limit.",
  "cannot-get-up": "The motors are too weak to lift it off the floor. Raise maxTorque.",
  "long-step": "The time step is too long for the controller to balance this rig. Shorten it.",
  "long-delay": "The delay is too long for this controller: the rig falls before it can answer.",
  "coarse-encoders":
    "The encoders are too coarse for this rig: it leans past saving within a few counts, so it " +
    "trembles, and may fall.",
  "unused-delay": "The delay has no effect without a controller.",
  "unused-encoders": "The encoders have no effect without a controller.",
  "energy-drift":
    "At this time step the integrator makes or loses much of the rig's energy, so the motion is " +
    "not to be trusted. Shorten the step, or use a method of higher order.",
  "not-rising":
    "The controller has had time enough, and has not brought the rig to rest at its goal.",
  "keeps-falling": "The rig gets to its goal, but falls from it with nothing to disturb it.",
  unsteady: "The rig stands, but at times it sways or falls with nothing to disturb it.",
  spinning:
    "The rig is spinning too fast to plan a swing-up, so the controller is braking it first. That " +
    "can take minutes where only gravity can slow the spin. Knock it less hard, or start it slower.",
  "dry-friction":
    "Dry friction is the likeliest reason that the rig does not stand: a joint sticks, and then " +
    "slips, where balance needs it to turn freely. Check the joints' friction, or lower it.",
  spring:
    "A spring is the likeliest reason that the rig does not stand: it pulls a joint away from the " +
    "goal, and winds up with each turn. Check the joints' stiffness and springRest.",
  "end-stop":
    "An end stop is the likeliest reason that the rig does not stand: a joint lies on it, or has " +
    "too little room to swing the links up. Widen that joint's range.",
  "motor-at-limit":
    "A weak motor is the likeliest reason that the rig does not stand: it is at its limit most of " +
    "the time. Raise that limit.",
  "estimator-reset": "The controller's estimate stopped being finite, and it had to start again.",
  "unexplained-motion":
    "The rig does not answer its commands as the model says, so the controller drives it only " +
    "gently. Check the direction and the scale of each encoder and motor, that the motors have " +
    "power, and that nothing holds the rig.",
  "hit-stop": "A joint has run into its end stop.",
  "wrong-period":
    "The measurements' times are not about a timeStep apart. Give them in seconds, and set " +
    "timeStep to their usual interval.",
};

/** @param {string} code */
export const sentenceFor = (code) => SENTENCES[code];
