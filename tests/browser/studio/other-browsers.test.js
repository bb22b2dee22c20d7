import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import { startServer } from "../../support/server.js";
import { jpegWithExif, pngWithExif } from "../../web/camera/fixtures.js";
import { quartered, redQuarter } from "./photos.js";

/** Runs in the page: chooses a file, and waits until the studio has it. */
async function choose(name) {
  const studio = document.querySelector("#studio");
  const until = async (holds) => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (!holds());
  };
  await until(() => !studio.hidden);
  const transfer = new DataTransfer();
  transfer.items.add(new File([await (await fetch(name)).blob()], name));
  Object.assign(document.querySelector("#file"), { files: transfer.files }).dispatchEvent(
    new Event("change"),
  );
  await until(() => studio.ariaBusy === "false");
  return document.querySelector("#message-text").textContent;
}

for (const name of ["firefox", "webkit"]) {
  test(`${name}: sideways photos stand upright`, { skip: reasonToSkip(name) }, async (t) => {
    const server = await startServer();
    t.after(server.close);
    const tab = await openTab(name);
    t.after(tab.close);
    await tab.goto(`${server.url}studio.html`);
    const sideways = { Orientation: 6 };
    Object.assign(server.routes, {
      "a.jpg": jpegWithExif(sideways, await quartered(tab, "image/jpeg", 160, 96)),
      "a.png": pngWithExif(sideways, await quartered(tab, "image/png", 160, 96)),
      "a.avif": fs.readFileSync(new URL("fixtures/turned-clockwise.avif", import.meta.url)),
    });
    for (const file of Object.keys(server.routes)) {
      assert.equal(await tab.evaluate(choose, file), "");
      assert.equal(await tab.evaluate(redQuarter, "#stage-photo"), "96×160 top right", file);
    }
  });
}
