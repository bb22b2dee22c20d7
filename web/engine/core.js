// dist/core.js: the built-in rigs, whose equations are in closed form.
import createModule, { bytes } from "#wasm/core";
import { closedFormsIn } from "./description.js";
import { instantiate } from "./instantiate.js";

export const start = async () => closedFormsIn(await instantiate(createModule, bytes));
