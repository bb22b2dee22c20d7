// Names what a model states and the rig goes without. Only a tag that is listed passes in silence.
import { describe, everyTag } from "../xml.js";
import { isFalse, isTrue } from "./values.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

export const START_NOTE = "Starting positions are left out, and the option state gives a start";
const UNKNOWN_NOTE = "Parts that Furiko does not read are left out, and may matter";

/** Parsers read only the first of these. */
const SINGLE = /^(origin|pose|parent|child|axis|xyz|limit|dynamics|mass|inertia|geometry)$/;

/** @typedef {[path: RegExp, matters: (tag: Tag) => boolean, sentence: string]} Omission */

const always = () => true;
/** @param {Tag} tag */
const isOn = ({ text }) => isTrue(text);
/** @param {Tag} tag */
const isOff = ({ text }) => isFalse(text);
/** @param {Tag} tag */
const isNotZero = (tag) => everyTag(tag).some(({ text }) => text.split(/\s+/).some(Number));
/** @type {(usual: number) => (tag: Tag) => boolean} */
const isNot = (usual) => (tag) => Number(tag.text) !== usual;

/** Exporters write out a friction of 0 in tags of their own. @param {Tag} tag */
function isAllZero({ attributes, children, text }) {
  const values = Object.values(attributes);
  return !children.length && !text && values.length > 0 && values.every((one) => Number(one) === 0);
}

const WEIGHT = "Gravity acts on every link, though the model turns it off for some";
const STOPS = "End stops are rigid, so their stiffness and damping are left out";
const SPRINGS = "Springs and dampers between links are left out";

/** By parent/name. URDF's <gazebo> holds what SDF writes in links, joints and models. @type {Omission[]} */
const OMISSIONS = [
  [/^(link|gazebo)\/gravity$/, isOff, WEIGHT],
  [/\/turnGravityOff$/, isOn, WEIGHT],
  [/\/(velocity_decay|dampingFactor)$/, isNotZero, "The decay of links' speed is left out"],
  [/\/kinematic$/, isOn, "Kinematic links move by their forces, as the others do"],
  [/\/enable_wind$/, isOn, "Wind is left out"],
  [/^world\/wind$/, isNotZero, "Wind is left out"],
  [/\/fluid_added_mass$/, isNotZero, "The added mass of a fluid is left out"],
  [/\/(self_collide|selfCollide)$/, isOn, "The links pass through each other, and never collide"],
  [/^gazebo\/static$/, isOn, "The model is static in Gazebo, and the rig moves"],
  [/^limit\/stiffness$/, isNot(1e8), STOPS],
  [/^limit\/dissipation$/, isNot(1), STOPS],
  [/\/stop(Cfm|Erp|Kp|Kd)$/, always, STOPS],
  [/^ode\/(max_force|velocity|bounce)$/, isNotZero, "ODE's own motors and bounce are left out"],
  [/\/initial_position$/, isNotZero, START_NOTE],
  [/\/(state|model_state)$/, always, START_NOTE],
  [/\/drake:(linear_spring_damper|linear_bushing)$/, always, SPRINGS],
  [/\/drake:acceleration$/, always, "Limits of acceleration are left out"],
  [/\/drake:controller_gains$/, always, "The gains of Drake's servos are left out"],
  [/\/(light|projector|particle_emitter)$/, always, "Lights and particles are left out"],
];

/**
 * @typedef {object} Vocabulary What is read, or changes neither the motion nor the picture.
 * @property {Record<string, RegExp>} children By their parent's name. Other tags are not looked into.
 * @property {Record<string, RegExp>} [attributes] The same.
 */

/** @type {(tag: Tag, vocabulary: Vocabulary, notes: Notes) => void} */
export function noteOmissions(tag, vocabulary, notes) {
  const { children, attributes = {} } = vocabulary;
  if (Object.hasOwn(attributes, tag.name)) {
    for (const [name, value] of Object.entries(tag.attributes)) {
      if (attributes[tag.name].test(name) || Number(value) === 0) continue;
      notes.add("left-out", UNKNOWN_NOTE, `${name} of ${describe(tag)}`);
    }
  }
  if (!Object.hasOwn(children, tag.name)) return;
  const seen = new Set();
  for (const child of tag.children) {
    const path = `${tag.name}/${child.name}`;
    const [, matters, sentence] = OMISSIONS.find(([pattern]) => pattern.test(path)) ?? [];
    if (sentence) {
      if (matters?.(child)) notes.add("left-out", sentence, describe(child));
    } else if (!children[tag.name].test(child.name)) {
      if (!isAllZero(child)) notes.add("left-out", UNKNOWN_NOTE, describe(child));
    } else if (seen.has(child.name) && SINGLE.test(child.name)) {
      notes.add(
        "reading",
        "Of an element that is repeated, only the first is read",
        describe(child),
      );
    } else noteOmissions(child, vocabulary, notes);
    seen.add(child.name);
  }
}

/** @type {(movingLinks: Tag[], notes: Notes) => void} */
export function noteContacts(movingLinks, notes) {
  if (!movingLinks.some(({ children }) => children.some(({ name }) => name === "collision")))
    return;
  notes.add("left-out", "Contacts are left out, so shapes pass through each other");
}
