import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

const COPY = new URL("../../dist/mujoco/mujoco.js", import.meta.url);
const SHIPPED = new URL("../../node_modules/@mujoco/mujoco/mujoco.js", import.meta.url);

test("the studio's MuJoCo is the one that ships, and runs where code may not be made from text", () => {
  assert.ok(fs.readFileSync(COPY, "utf8").endsWith(fs.readFileSync(SHIPPED, "utf8")));
  const program = `
    import { copyOut } from "${new URL("../../web/tools/import/mjcf/compile.js", import.meta.url)}";
    import { measureActuators } from "${new URL("../../web/tools/import/mjcf/actuators.js", import.meta.url)}";
    const mujoco = await (await import("${COPY}")).default();
    const live = mujoco.MjModel.from_xml_string('<mujoco><worldbody><body><joint name="j"/><geom size="1"/></body></worldbody><actuator><motor joint="j" ctrlrange="-2 2"/></actuator></mujoco>');
    console.log(measureActuators(copyOut(live, { withMeshes: true }), live, mujoco)[0].effect.reach.join());
    try { mujoco.MjModel.from_xml_string("<mujoco><x/></mujoco>"); } catch (error) { console.log(error.message); }`;
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module"];
  assert.match(
    String(execFileSync(process.execPath, flags, { input: program })),
    /^-2,2\n.*unrecognized element/,
  );
});
