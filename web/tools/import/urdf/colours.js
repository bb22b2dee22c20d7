// The colour of each of a URDF's shapes.
import { gazeboColour, rgbaIn } from "../linkage/materials.js";
import { LEFT_OUT } from "../meshes/surface.js";
import { quote } from "../notes.js";
import { hexColour } from "../shapes.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";
import { gazeboTags } from "./extensions.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

/** @type {(a?: number[], b?: number[]) => boolean} */
const differ = (a, b) => Boolean(a && b && hexColour(a) !== hexColour(b));

/**
 * @param {Tag} robot
 * @param {Notes} notes
 * @returns {(holder: Tag, link: Tag) => number[] | undefined}
 */
export function colourReader(robot, notes) {
  // As in urdfdom, a name means the robot's own material, or else the first one in a link.
  const inLinks = childrenNamed(robot, "link").flatMap((link) => everyTag(link));
  const definitions = [...robot.children, ...inLinks].filter(
    ({ name, attributes, children }) => name === "material" && attributes.name && children.length,
  );

  /** @param {Tag} material */
  function rgbaOf(material) {
    const colour = childNamed(material, "color");
    return rgbaIn(colour, colour?.attributes.rgba, notes);
  }

  /** @param {Tag | undefined} material */
  function urdfColour(material) {
    if (!material) return undefined;
    const { name = "" } = material.attributes;
    const definition = definitions.find(({ attributes }) => attributes.name === name) ?? material;
    const [named, own] = [definition, material].map(rgbaOf);
    if (
      definition.children.some((tag) => /texture|_map$/.test(tag.name) && tag.attributes.filename)
    ) {
      notes.add("drawing", LEFT_OUT.textures, describe(definition));
    }
    if (name && !definition.children.length) {
      notes.add("drawing", "Materials that the model never defines have no colour", quote(name));
    }
    if (differ(named, own)) {
      notes.add(
        "drawing",
        "Materials that are defined twice have the colour that ROS gives them",
        quote(name),
      );
    }
    return named ?? own;
  }

  return (holder, link) => {
    const { name = "" } = link.attributes;
    const material = gazeboTags(robot, name)
      .flatMap((tag) => (tag.name === "visual" ? tag.children : tag))
      .findLast((tag) => tag.name === "material");
    const [own, inGazebo] = [
      urdfColour(childNamed(holder, "material")),
      gazeboColour(material, notes),
    ];
    if (differ(own, inGazebo)) {
      notes.add(
        "drawing",
        "Links with another colour in <gazebo> keep that of their <visual>",
        quote(name),
      );
    }
    return own ?? inGazebo;
  };
}
