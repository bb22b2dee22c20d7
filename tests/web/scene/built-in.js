// The built-in rigs' models, by name, and where any model's bodies are.
import { loadEngine } from "furiko/engine";
import { framesOf } from "../../../web/scene/parts.js";

export const MODELS = {};
for (const name of Object.keys((await loadEngine()).rigs)) {
  MODELS[name] = (await import(`../../../rigs/${name}/shapes.js`)).modelOf;
}

export const framesAt = (model, simulation, state) => framesOf(model, simulation.poses(state));
