// A YAML file as xacro.load_yaml gives it: YAML 1.1, with xacro's tags for units.
import {
  defineScalarTag,
  intYaml11Tag,
  load,
  NOT_RESOLVED,
  realMapTag,
  strTag,
  timestampTag,
  YAML11_SCHEMA,
  YAMLException,
} from "js-yaml";
import { fileName } from "../paths.js";
import { asFloat } from "./python/values.js";

/** @import { Value } from "./python/values.js" */

/** In radians and metres. */
const UNITS = {
  "!radians": 1,
  "!degrees": Math.PI / 180,
  "!meters": 1,
  "!millimeters": 0.001,
  "!foot": 0.3048,
  "!inches": 0.0254,
};

const SCHEMA = YAML11_SCHEMA.withTags(
  realMapTag,
  { ...timestampTag, implicit: false, resolve: strTag.resolve },
  {
    ...intYaml11Tag,
    resolve(...scalar) {
      const value = intYaml11Tag.resolve(...scalar);
      return value === NOT_RESOLVED ? value : BigInt(value);
    },
  },
);

/**
 * @param {{ path: string, text: string }} file
 * @param {(expression: string) => Value} evaluate For a value with a unit, as in `!radians pi/2`.
 * @returns {Value}
 */
export function readYaml({ path, text }, evaluate) {
  const units = Object.entries(UNITS).map(([tag, unit]) =>
    defineScalarTag(tag, {
      resolve: (source) => unit * asFloat(evaluate(source)),
      identify: () => false,
    }),
  );
  try {
    return /** @type {Value} */ (load(text, { schema: SCHEMA.withTags(units), json: true }));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark ? `, line ${error.mark.line + 1},` : "";
    throw new Error(`${fileName(path)}${line} is not YAML (${error.reason})`, { cause: error });
  }
}
