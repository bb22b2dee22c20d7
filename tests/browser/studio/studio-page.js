// Works the studio as a user does: by dropping, pasting, dragging and typing, with controls that it
// finds by their role and their label.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as CATALOGUE from "../../../rigs/index.js";
import { PATIENCE, openPage } from "../../support/browser.js";
import { byRole, choose, find, read, shows } from "../../support/controls.js";
import { framesDrawn } from "../../support/scenes.js";

const DESKTOP = { width: 900, height: 560 };
export const PHONE = { width: 360, height: 740, isMobile: true, hasTouch: true };

/** What is looked at, and is no control. */
export const [STAGE_PHOTO, SCENE] = [".stage img", ".stage furiko-scene"];

/** A rig that moves would take the processor from the test. */
async function openStill(context, url, viewport) {
  const page = await openPage(context, undefined, viewport);
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await page.goto(url);
  return page;
}

export class StudioPage {
  /** In a browser profile of its own, so that no draft is left from another test. */
  static async open(browser, server, { viewport = DESKTOP, query = "" } = {}) {
    const downloads = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-studio-"));
    const downloadBehavior = { policy: "allow", downloadPath: downloads };
    const context = await browser.createBrowserContext({ downloadBehavior });
    const page = await openStill(context, `${server.url}studio.html${query}`, viewport);
    const studio = Object.assign(new StudioPage(), { page, context, downloads, viewport });
    await studio.idle();
    return studio;
  }

  /** Another tab of the same browser. */
  async openTab() {
    const page = await openStill(this.context, this.page.url(), this.viewport);
    const tab = Object.assign(new StudioPage(), this, { page });
    await tab.idle();
    return tab;
  }

  async close() {
    await this.context.close();
    fs.rmSync(this.downloads, { recursive: true });
  }

  async reload() {
    await this.page.reload();
    await this.idle();
  }

  /** Until the studio has finished with whatever it was given. */
  idle() {
    return this.page.waitForSelector('[aria-busy="false"]');
  }

  /** The project as the browser has stored it. */
  draft() {
    return this.page.evaluate(() => JSON.parse(localStorage.getItem("furiko.studio")));
  }

  /** @param {[name: string, bytes: Uint8Array | string, type?: string][]} files */
  drop(...files) {
    return this.dropOn("body", ...files);
  }

  async dropOn(selector, ...files) {
    const encoded = files.map(([name, bytes, type]) => [
      name,
      Buffer.from(bytes).toString("base64"),
      type,
    ]);
    await this.page.$eval(
      selector,
      (target, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64, type] of files) {
          const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], name, { type: type ?? "" }));
        }
        target.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      encoded,
    );
    await this.#settled();
  }

  /** Until it is idle, or asks a question. */
  #settled() {
    return this.page.waitForSelector('[aria-busy="false"], dialog[open]');
  }

  /** Until the studio has begun on what `give` gives it. */
  async #begun(give) {
    const watch = await this.page.evaluateHandle(() => ({
      begun: new Promise((resolve) =>
        new MutationObserver(() => resolve()).observe(document.querySelector("[aria-busy]"), {
          attributeFilter: ["aria-busy"],
        }),
      ),
    }));
    await give();
    await watch.evaluate(({ begun }) => begun);
  }

  /** Files and folders on the disk, as the desktop drops them. It does not wait for their end. */
  async dropPaths(...files) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    await this.#begun(async () => {
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
    });
  }

  /** Chooses files on the disk with a button. */
  async upload(name, ...files) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.press(name)]);
    await this.#begun(() => chooser.accept(files));
    await this.#settled();
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.idle();
  }

  /** Where nothing that sticks to the screen covers it. */
  async #inView(role, name, within = this.page) {
    const control = await find(within, role, name);
    await control.evaluate((control) => {
      control.scrollIntoView({ block: "center" });
      const { x, y, width, height } = control.getBoundingClientRect();
      if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
        control.scrollIntoView({ block: "end" });
    });
    return control;
  }

  async press(name, role = "button") {
    await (await this.#inView(role, name)).click();
    await this.#settled();
  }

  async next() {
    const names = {
      Photo: "find the floor",
      Floor: "place the rig",
      Rig: "publish",
      Log: "publish",
    };
    await this.press(`Next: ${names[await this.step()]}`);
  }

  /** A radio button. */
  pick(name) {
    return this.press(name, "radio");
  }

  /** Presses a button of the message, or of the question. */
  async answer(name) {
    const box = await this.page.waitForSelector("dialog[open], [role=alert]:has(button)");
    await (await this.#inView("button", name, box)).click();
    await this.#settled();
  }

  /** Opens the fold whose summary starts so, unless it is open. */
  async unfold(summary) {
    const control = await this.page.waitForSelector(`summary::-p-text(${JSON.stringify(summary)})`);
    await control.evaluate(async (control) => {
      const fold = control.parentElement;
      if (fold.open) return;
      control.click();
      await new Promise((resolve) => fold.addEventListener("toggle", resolve));
    });
  }

  async choose(label, option) {
    await choose(this.page, label, option);
    await this.idle();
  }

  chooseRig(name) {
    return this.choose("Rig", Object.values(CATALOGUE).find((rig) => rig.name === name).title.en);
  }

  async type(label, text) {
    const input = await this.#inView("textbox", label);
    await input.evaluate((input) => (input.focus(), input.select()));
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press("Enter");
    await this.idle();
  }

  /** A slider, or with the role "ColorWell" a colour. */
  async set(label, value, role = "slider") {
    await (
      await find(this.page, role, label)
    ).evaluate((input, value) => {
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }, value);
  }

  async focus(name) {
    await (await find(this.page, "button", name)).focus();
  }

  /** Presses a key while another, such as "Control", is held. */
  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  valueOf(label, role = "textbox") {
    return read(this.page, role, label);
  }

  shows(name, role = "button") {
    return shows(this.page, role, name);
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** All the words that show. */
  words() {
    return this.page.evaluate(() => document.body.innerText);
  }

  /** What the message says, or "". */
  message() {
    return this.page.evaluate(() => document.querySelector(".message p")?.textContent ?? "");
  }

  /** The name of the present step. */
  step() {
    return this.page.$eval("[aria-current=step]", (tab) => tab.textContent.trim());
  }

  /** What the trial swing-up says, once it has ended. */
  async verdict() {
    await this.page.waitForSelector(".trial:not(:has(progress))");
    return this.text(".trial [role=status]");
  }

  /** Where the photo lies on the screen, and its size in its own pixels. */
  async #photoBox() {
    return this.page.$eval(STAGE_PHOTO, async (image) => {
      scrollTo(0, 0);
      await image.decode();
      const { left, top, width } = image.getBoundingClientRect();
      return { left, top, scale: width / image.naturalWidth };
    });
  }

  /** The photo's pixel under a handle. */
  async handleAt(name) {
    const { left, top, scale } = await this.#photoBox();
    const handle = await find(this.page, "button", name);
    const { x, y, width, height } = await handle.evaluate((handle) =>
      handle.getBoundingClientRect().toJSON(),
    );
    return { x: (x + width / 2 - left) / scale, y: (y + height / 2 - top) / scale };
  }

  async #onScreen(...pixels) {
    const { left, top, scale } = await this.#photoBox();
    return pixels.map(({ x, y }) => [left + x * scale, top + y * scale]);
  }

  /** Between two pixels of the photo: by mouse, or on a phone by a finger that first rests. */
  async drag(from, to, whileHeld) {
    const [start, end] = await this.#onScreen(from, to);
    const { mouse, touchscreen } = this.page;
    if (this.viewport.hasTouch) {
      await touchscreen.touchStart(...start);
      await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
      await touchscreen.touchMove(...end);
      await this.page.evaluate(framesDrawn); // Touch moves are delivered with the next frame.
      await whileHeld?.();
      await touchscreen.touchEnd();
    } else {
      await mouse.move(...start);
      await mouse.down();
      await mouse.move(...end);
      await whileHeld?.();
      await mouse.up();
    }
  }

  /** A finger that moves as soon as it touches. */
  async swipe(from, to) {
    const [start, end] = await this.#onScreen(from, to);
    const session = await this.page.createCDPSession();
    const touch = (type, share) => {
      const [x, y] = start.map((place, i) => place + share * (end[i] - place));
      const touchPoints = type === "touchEnd" ? [] : [{ x, y }];
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await Promise.all([touch("touchStart", 0), touch("touchMove", 0.4)]);
    for (const share of [0.7, 1]) await touch("touchMove", share);
    await touch("touchEnd", 1);
    await this.page.evaluate(framesDrawn);
  }

  async dragHandle(name, to, whileHeld) {
    await this.drag(await this.handleAt(name), to, whileHeld);
  }

  async markCorners(corners) {
    for (const [i, corner] of corners.entries()) await this.dragHandle(`Corner ${i + 1}`, corner);
  }

  /** The attributes of the running scene. */
  attributes() {
    return this.page.$eval(SCENE, (scene) =>
      Object.fromEntries([...scene.attributes].map(({ name, value }) => [name, value])),
    );
  }

  async code(format = "Tag") {
    await this.press("Publish");
    await this.pick(format);
    return this.text(byRole("region", "The code to paste"));
  }

  async startOver() {
    await this.press("Photo");
    await this.press("Start over");
  }

  async downloadZip() {
    await this.press("Publish");
    await this.press("Download the zip");
    return this.downloaded(".zip");
  }

  /** Waits for a download, and takes it out of the folder. */
  async downloaded(extension) {
    const find = () => fs.readdirSync(this.downloads).find((name) => name.endsWith(extension));
    for (const end = Date.now() + PATIENCE; !find();) {
      const message = await this.message();
      if (message || Date.now() > end) throw new Error(message || `No ${extension} file came.`);
    }
    const file = path.join(this.downloads, find());
    const bytes = fs.readFileSync(file);
    fs.rmSync(file);
    return bytes;
  }
}
