import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { bundle, linkEntries } from "../../scripts/build/bundle.js";
import { ROOT } from "../../scripts/build/paths.js";
import {
  TRIMMED,
  assumed,
  trimThree,
  withoutMembers,
  withoutMethods,
} from "../../scripts/build/trim-three.js";

const RENDERER = "three/src/renderers/WebGLRenderer.js";

const build = (...files) =>
  bundle({
    stdin: { contents: files.map((file) => `export * from "${file}";`).join(""), resolveDir: ROOT },
    write: false,
    logLevel: "silent",
    plugins: [trimThree()],
  });

test("the renderer comes without three.js's shaders and WebXR", async () => {
  const [{ text }] = (await build(RENDERER, "three/src/objects/Mesh.js")).outputFiles;
  assert.match(text, /isWebGLRenderer/);
  assert.doesNotMatch(text, /RE_Direct|XRWebGLLayer/);
});

test("a scene that needs what is left out stops the build, by name", async () => {
  for (const file of ["materials/MeshStandardMaterial.js", "lights/PointLight.js"]) {
    await assert.rejects(build(RENDERER, `three/src/${file}`), new RegExp(`${file} needs`));
  }
});

test("a replacement that no longer applies stops the build, by name", async () => {
  await assert.rejects(
    build("three/src/math/Vector3.js"),
    /no longer imports renderers\/shaders\/ShaderChunk/,
  );
  assert.throws(() => withoutMethods("class Mesh {}", ["raycast"]), /no longer a method raycast/);
  assert.throws(() => withoutMembers("{ this.a = 1; }", ["b"]), /no longer a member b/);
  assert.throws(() => assumed("if ( other ) {}", "isRaw"), /isRaw is no longer tested once/);
});

test("a method is cut whole, however it is laid out", () => {
  const source = "class A { a() { return '}'; } b() {\n\t}\n}";
  assert.equal(withoutMethods(source, ["a"]), "class A {  b() {\n\t}\n}");
  assert.equal(withoutMembers("{ this.a = function () { '}'; }; b(); }", ["a"]), "{ ; b(); }");
});

test("each trim saves a homepage at least 1000 bytes, gzip", async (t) => {
  async function size(spared) {
    const plugins = [linkEntries("./"), trimThree(spared)];
    const { outputFiles } = await bundle({
      entryPoints: ["web/element/index.js"],
      write: false,
      plugins,
    });
    return gzipSync(outputFiles[0].contents).length;
  }
  const trimmed = await size();
  for (const file of TRIMMED) {
    const saved = (await size(file)) - trimmed;
    t.diagnostic(`${file}: ${saved} bytes`);
    assert.ok(saved >= 1000, `${file} saves ${saved} bytes`);
  }
});
