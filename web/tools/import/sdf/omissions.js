// What an SDF states, and is not read.
import { noteOmissions } from "../linkage/omissions.js";
import { reportPlugin } from "../linkage/plugins.js";
import { closedLoop } from "../refusals.js";
import { childrenNamed, describe } from "../xml.js";

/** @import { Vocabulary } from "../linkage/omissions.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Model } from "./model.js" */

const LOOPS = /^drake:(ball_constraint|tendon_constraint|linear_bushing_rpy)$/;

/** @type {Vocabulary} */
const VOCABULARY = {
  children: {
    world:
      /^(model|include|frame|joint|plugin|gravity|physics|magnetic_field|atmosphere|spherical_coordinates|audio|gui|scene)$/,
    model:
      /^(link|(drake:)?joint|frame|model|include|pose|plugin|static|ros2_control|allow_auto_disable|drake:collision_filter_group)$/,
    include: /^(uri|name|pose|static|placement_frame|plugin)$/,
    link: /^(pose|frame|inertial|visual|collision|sensor|battery|audio_s(ink|ource)|must_be_base_link)$/,
    inertial: /^(pose|frame|mass|inertia|density|auto_inertia_params)$/,
    inertia: /^i(xx|yy|zz|xy|xz|yz)$/,
    visual:
      /^(pose|frame|geometry|material|transparency|cast_shadows|laser_retro|visibility_flags|meta|drake:.*)$/,
    joint: /^(parent|child|pose|frame|axis|physics|sensor|drake:(rotor_inertia|gear_ratio))$/,
    axis: /^(xyz|use_parent_model_frame|dynamics|limit|mimic)$/,
    dynamics: /^(damping|friction|spring_stiffness|spring_reference)$/,
    limit: /^(lower|upper|effort|velocity|cfm|erp)$/,
    // The rest are a solver's settings.
    physics: /./,
    ode: /./,
  },
  attributes: {
    pose: /^(relative_to|frame|degrees|rotation_format)$/,
    xyz: /^expressed_in$/,
  },
};

/** @type {(world: Model, models: Model[], notes: Notes) => void} */
export function reportOmissions(world, models, notes) {
  const tags = [world, ...models].flatMap(({ tag, include }) => (include ? [tag, include] : tag));
  for (const tag of tags) {
    const loop = tag.children.find(({ name }) => LOOPS.test(name));
    if (loop) throw closedLoop(`${describe(loop)} joins two links a second time`);
    for (const plugin of childrenNamed(tag, "plugin")) reportPlugin(plugin, notes);
    const children = tag.children.filter(({ name }) => name !== "model" && name !== "include");
    noteOmissions({ ...tag, children }, VOCABULARY, notes);
  }
}
