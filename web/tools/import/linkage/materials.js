// Colours as URDF, SDF and Gazebo's named materials give them.
import { LEFT_OUT } from "../meshes/surface.js";
import { quote } from "../notes.js";
import { childNamed, describe, everyTag } from "../xml.js";
import { numbersIn } from "./values.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

/** The diffuse colours of Gazebo's gazebo.material. */
const GAZEBO_COLOURS = new Map([
  ["White", [1, 1, 1]],
  ["Grey", [0.7, 0.7, 0.7]],
  ["DarkGrey", [0.175, 0.175, 0.175]],
  ["FlatBlack", [0.1, 0.1, 0.1]],
  ["Black", [0, 0, 0]],
  ["Red", [1, 0, 0]],
  ["RedBright", [0.87, 0.26, 0.07]],
  ["Green", [0, 1, 0]],
  ["Blue", [0, 0, 1]],
  ["SkyBlue", [0.13, 0.44, 0.7]],
  ["Yellow", [1, 1, 0]],
  ["ZincYellow", [0.9725, 0.9529, 0.2078]],
  ["DarkYellow", [0.7, 0.7, 0]],
  ["Purple", [1, 0, 1]],
  ["Turquoise", [0, 1, 1]],
  ["Orange", [1, 0.5088, 0.0468]],
  ["Indigo", [0.33, 0, 0.5]],
  ["Gold", [0.8, 0.6487, 0.1208]],
]);

/**
 * @param {Tag | undefined} tag
 * @param {string | undefined} text
 * @param {Notes} notes
 * @returns {number[] | undefined} Red, green, blue and opacity, from 0 to 1.
 */
export function rgbaIn(tag, text, notes) {
  if (!tag || !text?.trim()) return undefined;
  const [red, green, blue, opacity = 1] = numbersIn(text, text.trim().split(/\s+/).length, notes);
  const rgb = [red, green, blue];
  if (!rgb.every(Number.isFinite)) {
    return void notes.add("drawing", "Colours that are not numbers are left out", describe(tag));
  }
  return [...(Math.max(...rgb) > 2 ? rgb.map((value) => value / 255) : rgb), opacity];
}

/** @type {(name: string, notes: Notes) => number[] | undefined} */
function namedColour(name, notes) {
  const [, plain, effect] = /^Gazebo\/(\w+?)(Glow|Transparent)?$/.exec(name) ?? [];
  const rgb = GAZEBO_COLOURS.get(plain?.replace("Gray", "Grey"));
  if (!rgb) {
    return void notes.add(
      "drawing",
      "Material scripts other than Gazebo's colours are left out",
      quote(name),
    );
  }
  if (effect === "Glow") notes.add("drawing", LEFT_OUT.gloss, quote(name));
  return [...rgb, effect === "Transparent" ? 0.5 : 1];
}

/**
 * SDF's <material>, which URDF's <gazebo> also holds, or there just a script's name.
 * @type {(material: Tag | undefined, notes: Notes) => number[] | undefined}
 */
export function gazeboColour(material, notes) {
  if (!material) return undefined;
  const [diffuse, ambient, ...sheen] = ["diffuse", "ambient", "specular", "emissive"]
    .map((name) => childNamed(material, name))
    .map((tag) => rgbaIn(tag, tag?.text, notes));
  const isLit = (/** @type {number[] | undefined} */ rgba) => rgba?.slice(0, 3).some(Boolean);
  if (sheen.some(isLit)) notes.add("drawing", LEFT_OUT.gloss);
  if (everyTag(material).some(({ name, text }) => name.endsWith("_map") && /\.\w+$/.test(text))) {
    notes.add("drawing", LEFT_OUT.textures, describe(material));
  }
  const script =
    material.text ||
    material.attributes.value ||
    childNamed(childNamed(material, "script"), "name")?.text;
  // Black is SDF's default, which exporters write out beside a script.
  if (isLit(diffuse)) return diffuse;
  const named = script && script !== "__default__" ? namedColour(script, notes) : undefined;
  return named ?? (isLit(ambient) ? ambient : (diffuse ?? ambient));
}
