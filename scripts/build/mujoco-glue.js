// Embind writes the glue of each binding as text for `new Function`, which a strict
// Content-Security-Policy forbids. This program runs MuJoCo once, and writes all that text as a
// module, as Emscripten's own EMBIND_AOT would have. Its argument is the file to write.
import fs from "node:fs";
import loadMujoco from "@mujoco/mujoco";

/** @type {Map<string, string>} Each function's source, by the constructor's arguments. */
const sources = new Map();
globalThis.Function = new Proxy(Function, {
  construct(target, parts) {
    const made = new target(...parts);
    sources.set(parts.join(), String(made));
    return made;
  },
});

// Most glue is written on loading, and the rest when a field is first read.
const mujoco = await loadMujoco();
const model = mujoco.MjModel.from_xml_string("<mujoco/>");
for (const object of [model, model.opt, new mujoco.MjData(model)]) {
  for (const key of Reflect.ownKeys(Object.getPrototypeOf(object))) Reflect.get(object, key);
}

const entries = Array.from(sources, ([key, source]) => `[${JSON.stringify(key)}, ${source}]`);
fs.writeFileSync(
  process.argv[2],
  `// What MuJoCo asks of the Function constructor, compiled beforehand.
const compiled = new Map([${entries.join(",\n")}]);
export function Function(...parts) {
  return compiled.get(parts.join()) ?? new globalThis.Function(...parts);
}
`,
);
