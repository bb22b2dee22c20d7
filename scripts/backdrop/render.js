// Renders the project's pictures with POV-Ray 3.7, ImageMagick and cwebp. The results are
// committed, so building needs none of those.
//   node scripts/backdrop/render.js lab [--preview]    assets/lab.webp, or a small PNG
//   node scripts/backdrop/render.js marks              the alignment test's backdrop
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../build/paths.js";

const SCENES = path.join(ROOT, "scripts/backdrop");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-backdrop-"));

/**
 * @param {string} program
 * @param {string[]} args
 */
const run = (program, args) => execFileSync(program, args, { cwd: scratch, stdio: "inherit" });

/**
 * Renders a scene to traced.png.
 * @param {string} scene
 * @param {number} width
 * @param {number} height
 * @param {string[]} options
 */
function trace(scene, width, height, options) {
  const files = [`+I"${scene}"`, `+L"${SCENES}"`, "+Otraced.png"];
  run("povray", [...files, `+W${width}`, `+H${height}`, "-D", "-V", ...options]);
}

/**
 * Traces at twice the size, which averages the grain of soft shadows and blurred reflections,
 * then develops the linear light as a camera would: bloom, a tone curve, the sRGB curve.
 * @param {number} width
 */
function developLab(width) {
  const height = (width * 9) / 16;
  trace(path.join(SCENES, "lab.pov"), 2 * width, 2 * height, ["+FN16", "File_Gamma=1", "-A"]);
  const bloom = `( +clone -resize 6.25% -blur 0x${width / 800} -resize ${2 * width}x${2 * height}! )`;
  const steps = [
    `traced.png -set colorspace sRGB ${bloom} -compose blend -define compose:args=5 -composite`,
    "( -size 1x4096 gradient:black-white -fx xx=4*u;xx*(2.51*xx+0.1)/(xx*(2.43*xx+0.75)+0.2) )",
    `-clut -resize ${width}x${height} -gamma 2.2 -unsharp 0x0.7+0.4+0 -depth 8 -strip lab.png`,
  ];
  run("convert", steps.join(" ").split(" "));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { preview: { type: "boolean" } },
});
if (positionals[0] === "marks") {
  const fixture = path.join(ROOT, "tests/browser/fixtures/marks");
  trace(`${fixture}.pov`, 960, 640, ["+A0.01", "+AM2", "+R3", "-J", "File_Gamma=1"]);
  run("convert", ["traced.png", "-strip", `${fixture}.png`]);
} else if (positionals[0] === "lab" && values.preview) {
  developLab(480);
  console.log(path.join(scratch, "lab.png"));
} else if (positionals[0] === "lab") {
  developLab(1920);
  const output = path.join(ROOT, "assets/lab.webp");
  run("cwebp", [
    "-size",
    "190000",
    "-pass",
    "10",
    "-m",
    "6",
    "-sharp_yuv",
    "lab.png",
    "-o",
    output,
  ]);
} else {
  console.error("Usage: node scripts/backdrop/render.js lab [--preview] | marks");
  process.exitCode = 2;
}
if (!values.preview) fs.rmSync(scratch, { recursive: true });
