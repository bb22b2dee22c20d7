import assert from "node:assert/strict";
import test from "node:test";
import { bundle } from "../../scripts/build/bundle.js";
import { ROOT } from "../../scripts/build/paths.js";
import { trimThree } from "../../scripts/build/trim-three.js";

const RENDERER = "three/src/renderers/WebGLRenderer.js";
const MESH = ["three/src/objects/Mesh.js", "three/src/materials/RawShaderMaterial.js"];

const build = (...files) =>
  bundle({
    stdin: { contents: files.map((file) => `export * from "${file}";`).join(""), resolveDir: ROOT },
    write: false,
    logLevel: "silent",
    plugins: [trimThree()],
  });

test("the renderer comes without three.js's shaders and WebXR", async () => {
  const [{ text }] = (await build(RENDERER, ...MESH)).outputFiles;
  assert.match(text, /isWebGLRenderer/);
  assert.doesNotMatch(text, /RE_Direct|XRWebGLLayer/);
});

test("a scene that needs what is left out stops the build, by name", async () => {
  for (const file of ["materials/MeshStandardMaterial.js", "lights/PointLight.js"]) {
    await assert.rejects(build(RENDERER, `three/src/${file}`), new RegExp(`${file} needs`));
  }
});

test("an alias that no longer applies stops the build, by name", async () => {
  await assert.rejects(
    build("three/src/math/Vector3.js"),
    /no longer imports renderers\/shaders\/ShaderChunk/,
  );
});
