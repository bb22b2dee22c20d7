// The rig in its photo: whole in any box, and behind the things that stand before it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  README_HEAD,
  README_TAG,
  UPRIGHT,
  fired,
  isRed,
  picture,
  screen,
  useHomepage,
} from "./homepage.js";

const sized = (width, height) => ({
  css: `furiko-scene { width: ${width}px; height: ${height}px }`,
  viewport: { width, height },
  head: README_HEAD,
});
const withAttributes = (attributes) => README_TAG.replace(">", ` ${UPRIGHT} paused ${attributes}>`);

describe("in any box", () => {
  const site = useHomepage();
  const ends = (page) =>
    page.evaluate(({ scene } = window) =>
      [[0, 0, 0], ...[1, 2].map((link) => scene.simulation.pointOn(link, 1))].map((point) =>
        scene.project(scene.toWorld(point)),
      ),
    );

  for (const [width, height] of [
    [1280, 300],
    [140, 400],
  ]) {
    test(`the README's tag is whole at ${width} × ${height}, with no bare margin`, async () => {
      site.routes["lab.jpg"] = picture(320, 180, () => [40, 160, 60]);
      const page = await site.open(withAttributes(`controls="none"`), sized(width, height));
      for (const { x, y } of await ends(page)) assert.ok(x > 0 && x < width && y > 0 && y < height);
      const shot = await screen(page);
      const isPhoto = (colour) =>
        [40, 160, 60].every((value, i) => Math.abs(colour[i] - value) < 4);
      const rim = Array.from({ length: Math.max(width, height) }, (_, i) =>
        width > height ? { x: i, y: 0 } : { x: 0, y: i },
      );
      const bare = rim.filter((pixel) => !isPhoto(shot.at(pixel)));
      assert.ok(
        bare.every((pixel) => shot.at(pixel)[0] < 45),
        JSON.stringify(bare),
      );
      const clear = await page.evaluate(() => {
        const canvas = window.scene.snapshot();
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((value, index) => index % 4 === 3 && value < 250).length;
      });
      assert.equal(clear, 0);

      const before = await ends(page);
      await page.evaluate(() => window.scene.setAttribute("fit", "cover"));
      const after = await ends(page);
      assert.ok(after[0].y - after[1].y > 1.1 * (before[0].y - before[1].y));
      assert.equal(await page.evaluate(() => window.part(".stage > *").localName), "img");
    });
  }
});

/** One thing that covers all of the photo, with its foot at that height of it. */
const wall = (footY, photo = { width: 160, height: 90 }) =>
  JSON.stringify({
    version: 1,
    photo,
    things: [{ outlines: [[0, 0, 160, 0, 160, 90, 0, 90]], foot: [80, footY] }],
  });
const SMALL = { ...sized(480, 270), head: undefined };
const isGrey = (colour) => colour.every((value) => Math.abs(value - 170) < 3);

for (const [renderer, args] of [
  ["webgl", []],
  ["canvas", ["--disable-3d-apis"]],
]) {
  describe(`things in front, with ${renderer}`, () => {
    const site = useHomepage({ args });

    test("hide the rig and its shadow in both looks and in snapshots, if their foot is nearer", async () => {
      Object.assign(site.routes, { "near.json": wall(88), "far.json": wall(50) });
      const page = await site.open(withAttributes(`controls="none"`), SMALL);
      assert.ok(!site.requests.includes("/foreground.js"));
      for (const look of ["solid", "lines"]) {
        for (const [file, hides] of [
          ["near.json", true],
          ["far.json", false],
        ]) {
          const inSnapshot = await page.evaluate(
            async (look, file, { scene } = window) => {
              scene.setAttribute("look", look);
              scene.setAttribute("foreground", file);
              await scene.ready;
              const { data } = scene.snapshot().getContext("2d").getImageData(0, 0, 480, 270);
              return data.filter((value, index) => index % 4 < 3 && Math.abs(value - 170) > 2)
                .length;
            },
            look,
            file,
          );
          const shot = await screen(page);
          assert.equal(shot.count(isGrey) === 480 * 270, hides, `${look} ${file}`);
          assert.equal(inSnapshot === 0, hides, `${look} ${file}`);
        }
      }
      assert.equal(await page.evaluate(() => window.scene.renderInfo.renderer), renderer);
    });

    if (renderer === "canvas") return;
    test("the two-wheeler goes behind a thing and comes back before it", async () => {
      // The foot shows where the world's origin does.
      site.routes["middle.json"] = wall(66);
      const tag = README_TAG.replace(
        ">",
        ` rig="two-wheeler" foreground="middle.json" paused idle="hold" controls="none">`,
      );
      const page = await site.open(tag, SMALL);
      for (const [y, hides] of [
        [0.6, true],
        [-0.6, false],
      ]) {
        await page.evaluate((y, { scene } = window) => {
          scene.apply({ type: "goTo", spot: [0, y] });
          scene.step(3000);
        }, y);
        assert.equal((await screen(page)).count(isGrey) === 480 * 270, hides);
      }
    });

    test("a missing, damaged or ill-fitting file gives an error, and the rig still shows", async () => {
      Object.assign(site.routes, {
        "cut.json": wall(88).slice(0, 30),
        "square.json": wall(88, { width: 90, height: 90 }),
      });
      for (const [file, cause] of [
        ["none.json", /none\.json.*404/],
        ["cut.json", /damaged/],
        ["square.json", /90 × 90.*1600 × 900/],
      ]) {
        const page = await site.open(withAttributes(`foreground="${file}"`), SMALL);
        assert.match((await fired(page, "error"))[0].message, cause);
        assert.ok((await screen(page)).count(isRed) > 20);
      }
    });
  });
}
