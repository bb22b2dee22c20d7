// Works the studio as a user does: by dropping, pasting, dragging and typing.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PATIENCE, openPage } from "../../support/browser.js";
import { framesDrawn } from "../../support/scenes.js";

const DESKTOP = { width: 900, height: 560 };
export const PHONE = { width: 360, height: 740, isMobile: true, hasTouch: true };

export class StudioPage {
  /** In a browser profile of its own, so that no draft is left from another test. */
  static async open(browser, server, { viewport = DESKTOP, query = "" } = {}) {
    const downloads = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-studio-"));
    const downloadBehavior = { policy: "allow", downloadPath: downloads };
    const context = await browser.createBrowserContext({ downloadBehavior });
    const page = await openPage(context, `${server.url}studio.html${query}`, viewport);
    const studio = Object.assign(new StudioPage(), { page, context, downloads, viewport });
    await page.waitForSelector("#studio", { visible: true });
    return studio;
  }

  /** Another tab of the same browser. */
  async openTab() {
    const page = await openPage(this.context, this.page.url(), this.viewport);
    await page.waitForSelector("#studio", { visible: true });
    return Object.assign(new StudioPage(), this, { page });
  }

  /** The project as the browser has stored it. */
  draft() {
    return this.page.evaluate(() => JSON.parse(localStorage.getItem("furiko.studio")));
  }

  /** Presses a button of the message bar, by its text. */
  async answer(text) {
    await this.page.click(`#message-actions ::-p-text(${text})`);
    await this.idle();
  }

  async close() {
    await this.context.close();
    fs.rmSync(this.downloads, { recursive: true });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("#studio", { visible: true });
  }

  /** Until the studio has finished with whatever it was given. */
  idle() {
    return this.page.waitForSelector('#studio:not([aria-busy="true"])');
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
    await this.idle();
  }

  /** Files and folders on the disk, as the desktop drops them. It does not wait for the studio. */
  async dropPaths(...files) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    await this.page.$eval("#studio", (studio) => (studio.ariaBusy = null));
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
    await this.page.waitForSelector("#studio[aria-busy]");
  }

  async select(selector, value) {
    await this.page.select(selector, value);
    await this.idle();
  }

  /** What the trial swing-up says, once it has ended. */
  async verdict() {
    await this.page.waitForSelector('#trial:not([data-state=""], [data-state=running])');
    return this.text("#trial-text");
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.idle();
  }

  /** Opens the fold that a control lies in, and brings it into view. */
  async reveal(selector) {
    await this.page.$eval(selector, (element) => {
      element.closest("details")?.setAttribute("open", "");
      element.scrollIntoView({ block: "center" });
    });
  }

  async click(selector) {
    await this.reveal(selector);
    await this.page.click(selector);
    await this.idle();
  }

  async type(selector, text) {
    await this.reveal(selector);
    await this.page.$eval(selector, (input) => (input.focus(), input.select()));
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press("Enter");
    await this.idle();
  }

  /** For sliders and colour pickers. */
  set(selector, value) {
    return this.page.$eval(
      selector,
      (input, value) => {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      },
      value,
    );
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** Where the photo lies on the screen, and its size in its own pixels. */
  async #photoBox() {
    return this.page.$eval("#stage-photo", async (image) => {
      scrollTo(0, 0);
      await image.decode();
      const { left, top, width } = image.getBoundingClientRect();
      return { left, top, scale: width / image.naturalWidth };
    });
  }

  /** The photo's pixel under a handle. */
  async handleAt(id) {
    const { left, top, scale } = await this.#photoBox();
    const { x, y, width, height } = await this.page.$eval(`#${id}`, (handle) =>
      handle.getBoundingClientRect().toJSON(),
    );
    return { x: (x + width / 2 - left) / scale, y: (y + height / 2 - top) / scale };
  }

  /** Between two pixels of the photo, by finger on a phone and else by mouse. */
  async drag(from, to, whileHeld) {
    const { left, top, scale } = await this.#photoBox();
    const [start, end] = [from, to].map(({ x, y }) => [left + x * scale, top + y * scale]);
    const { mouse, touchscreen } = this.page;
    if (this.viewport.hasTouch) {
      await touchscreen.touchStart(...start);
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

  async dragHandle(id, to, whileHeld) {
    await this.drag(await this.handleAt(id), to, whileHeld);
  }

  /** The attributes of the running scene. */
  attributes() {
    return this.page.$eval("#scene", (scene) =>
      Object.fromEntries([...scene.attributes].map(({ name, value }) => [name, value])),
    );
  }

  async code(format = "tag") {
    await this.click("#step-publish");
    await this.click(`#format [value=${format}]`);
    return this.text("#code");
  }

  async downloadZip() {
    await this.click("#step-publish");
    await this.click("#download");
    return this.downloaded(".zip");
  }

  /** Waits for a download, and takes it out of the folder. */
  async downloaded(extension) {
    const find = () => fs.readdirSync(this.downloads).find((name) => name.endsWith(extension));
    for (const end = Date.now() + PATIENCE; !find();) {
      const message = await this.text("#message-text");
      if (message || Date.now() > end) throw new Error(message || `No ${extension} file came.`);
    }
    const file = path.join(this.downloads, find());
    const bytes = fs.readFileSync(file);
    fs.rmSync(file);
    return bytes;
  }
}
