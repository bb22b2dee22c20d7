// dist/mujoco/: MuJoCo for the studio, which fetches it only to read an MJCF model.
import fs from "node:fs";
import path from "node:path";
import { DIST, ROOT } from "./paths.js";

const SOURCE = path.join(ROOT, "node_modules/@mujoco/mujoco");

/**
 * Embind writes its two kinds of glue as text for `new Function`, which a strict
 * Content-Security-Policy forbids. These closures do the same, with the variables that are there.
 */
const WITHOUT_EVAL = new Map([
  [
    "new Function(...args,invokerFnBody)(...closureArgs)",
    `function(...given){
      checkArgCount(given.length,minArgs,expectedArgCount,humanName,throwBindingError);
      const stack=needsDestructorStack?[]:null;
      const types=argTypes.slice(isClassMethodFunc?1:2);
      const values=isClassMethodFunc?[this,...given]:given;
      const wired=types.map((type,i)=>type.toWireType(stack,values[i]));
      const result=cppInvokerFunc(cppTargetFunc,...wired);
      if(stack)runDestructors(stack);
      else types.forEach(({destructorFunction},i)=>destructorFunction?.(wired[i]));
      if(returns)return argTypes[0].fromWireType(result)}`,
  ],
  [
    "new Function(...params,functionBody)(...args)",
    `function(object,callee,destructors,pointer){
      const values=types.map(type=>{
        const value=type.readValueFromPointer(pointer);
        pointer+=type.argPackAdvance;
        return value});
      const result=kind===1?new callee(...values):callee.call(...(kind===0?[object]:[]),...values);
      if(!retType.isVoid)return emval_returnValue(retType,destructors,result)}`,
  ],
]);

export function buildMujoco() {
  let script = fs.readFileSync(path.join(SOURCE, "mujoco.js"), "utf8");
  for (const [glue, closure] of WITHOUT_EVAL) script = script.replace(glue, closure);
  if (script.includes("new Function"))
    throw new Error("MuJoCo's script has changed: update scripts/build/mujoco.js.");

  const { version } = JSON.parse(fs.readFileSync(path.join(SOURCE, "package.json"), "utf8"));
  const notice =
    `MuJoCo ${version}, by Google DeepMind, under the Apache License 2.0 (see licence.txt). Its\n` +
    "source, and the notices of the libraries in it: https://github.com/google-deepmind/mujoco\n" +
    "Changed for Furiko: two uses of the Function constructor are replaced by closures.";
  const folder = path.join(DIST, "mujoco");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "mujoco.js"), `/*! ${notice} */\n${script}`);
  fs.copyFileSync(path.join(SOURCE, "mujoco.wasm"), path.join(folder, "mujoco.wasm"));
  fs.copyFileSync(
    path.join(ROOT, "scripts/build/licences/apache-2.0.txt"),
    path.join(folder, "licence.txt"),
  );
}

/**
 * For a worker in dist/pages/, where no import map can say where MuJoCo is: the importer is bundled
 * with it, and takes this copy.
 * @type {import("esbuild").Plugin}
 */
export const importerWithMujoco = {
  name: "importer-with-mujoco",
  setup(build) {
    build.onResolve({ filter: /^furiko\/import$/ }, () => ({
      path: path.join(ROOT, "web/tools/import/index.js"),
    }));
    build.onResolve({ filter: /^@mujoco\/mujoco$/ }, () => ({
      path: "../mujoco/mujoco.js",
      external: true,
    }));
  },
};
