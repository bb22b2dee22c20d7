// Drawing the things in front on the photo: by strokes, by corners, or with a pen on the arrow keys.
import { InputError } from "furiko/camera";
import { FOREGROUND_LIMITS, pickOut } from "furiko/foreground";
import { translate } from "../messages/index.js";
import { closedByBorder, foregroundOf, likelyFoot, movedPath, pixelsOf } from "../model/things.js";

/** @import { Pixel, Size } from "furiko/camera" */
/** @import { Thing } from "furiko/foreground" */
/** @import { Studio } from "../studio.js" */
/** @import { Backdrop } from "./handles.js" */
/** @import { Handle, Overlay } from "./overlays.js" */

/** Pixels along the longer side at which edges are found: finer than a homepage shows them. */
const WORKING_SIZE = 1280;
/** Of the photo's longer side: a click this near the first corner closes the outline. */
const CLOSING = 0.015;
/** A drawn line is a loop if its ends are within this share of its length of each other. */
const LOOP_GAP = 0.2;

/** @type {(a: Pixel, b: Pixel) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class ThingEditor {
  isOpen = false;
  /** @type {"around" | "add" | "remove" | "rig"} */
  tool = "around";
  /** @type {Pixel[]} The stroke under way. */
  line = [];
  /** Past the last thing, the next stroke starts a new one. */
  #selected = 0;
  /** @type {Pixel | undefined} */
  #pen;
  /** @type {{ id: string | null, pixels: ImageData } | undefined} */
  #image;
  #studio;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    let photo = this.#photo;
    studio.store.subscribe(() => {
      if (photo !== this.#photo || !this.isDrawing) [photo, this.line] = [this.#photo, []];
    });
  }

  get #photo() {
    return /** @type {import("../model/project.js").Photo} */ (this.#studio.store.project.photo);
  }

  get things() {
    return this.#studio.store.project.foreground?.things ?? [];
  }

  get selected() {
    return Math.min(this.#selected, this.things.length);
  }

  get isDrawing() {
    return this.isOpen && this.tool !== "rig" && this.#studio.store.project.step === "rig";
  }

  /** @param {Partial<Pick<ThingEditor, "isOpen" | "tool" | "selected">>} choice */
  choose({ selected = this.#selected, ...rest }) {
    Object.assign(this, rest, { line: [] });
    this.#selected = selected;
    this.#studio.store.refresh();
  }

  /**
   * @param {Partial<Thing> | null} changes To the selected thing; null deletes it.
   * @param {unknown} [gesture]
   */
  change(changes, gesture) {
    const things = this.things.flatMap((thing, index) => {
      if (index !== this.selected) return [thing];
      return changes ? [{ ...thing, ...changes }] : [];
    });
    this.#studio.store.update({ foreground: foregroundOf(things) }, gesture);
  }

  /** @returns {Backdrop} */
  get backdrop() {
    return {
      drag: (from) => (this.#extend(from), "pen"),
      tap: (pixel) => this.#tap(pixel),
    };
  }

  /** @param {Pixel} pixel */
  #extend(pixel) {
    this.#pen = pixel;
    this.line = [...this.line, pixel];
    this.#studio.store.refresh();
  }

  /** @param {Pixel} pixel */
  #tap(pixel) {
    const { line } = this;
    const near = CLOSING * Math.max(this.#photo.width, this.#photo.height);
    // The last corner again is a double click.
    const closes =
      line.length > 2 &&
      [0, line.length - 1].some((i) => distance(line[i], pixel) < near / (i ? 4 : 1));
    if (!closes) this.#extend(pixel);
    if (closes || this.tool !== "around") this.finish();
  }

  #lift() {
    const { line } = this;
    const length = line.slice(1).reduce((sum, pixel, i) => sum + distance(pixel, line[i]), 0);
    const isLoop = distance(line[0], line[line.length - 1]) < LOOP_GAP * length;
    if (this.tool !== "around" || isLoop || closedByBorder(line, this.#photo)) this.finish();
  }

  /** Whether the line so far encloses anything. */
  get canClose() {
    const { line } = this;
    return line.length > 2 || (line.length > 1 && closedByBorder(line, this.#photo) !== null);
  }

  /** Snaps the line to the photo, and adds it to the selected thing. */
  finish() {
    const { line, tool: kind, selected } = this;
    const isTooShort = kind === "around" && !this.canClose;
    this.choose({ selected });
    if (kind === "rig" || isTooShort) return;
    const path = (kind === "around" && closedByBorder(line, this.#photo)) || line;
    this.#studio.attempt(async (project) => {
      const photo = this.#photo;
      const things = project.foreground?.things ?? [];
      const { outlines: before = [], foot = null, footHeight = 0 } = things[selected] ?? {};
      const pixels = await this.#pixels();
      /** @type {(path: number[], from: Size, to: Size) => number[]} */
      const resized = (path, from, to) =>
        movedPath(path, ({ x, y }) => ({
          x: (x * to.width) / from.width,
          y: (y * to.height) / from.height,
        }));
      const points = resized(
        path.flatMap(({ x, y }) => [x, y]),
        photo,
        pixels,
      );
      const found = await pickOut(
        pixels,
        before.map((outline) => resized(outline, photo, pixels)),
        { kind, points },
      );
      const outlines = found.map((outline) => resized(outline, pixels, photo));
      if (outlines.length === 0 && before.length === 0) throw new InputError("nothing-picked");

      const isFootChosen = before.length > 0 && `${foot}` !== `${likelyFoot(before, photo)}`;
      const thing = outlines.length > 0 && {
        outlines,
        foot: isFootChosen ? foot : likelyFoot(outlines, photo),
        footHeight,
      };
      const after = things.toSpliced(selected, 1, ...(thing ? [thing] : []));
      const count = after.flatMap(({ outlines }) => outlines).flat().length / 2;
      if (count > FOREGROUND_LIMITS.points || after.length > FOREGROUND_LIMITS.things) {
        throw new InputError("too-many-things", undefined, FOREGROUND_LIMITS);
      }
      return { ...project, foreground: foregroundOf(after) };
    });
  }

  async #pixels() {
    const { id, width, height } = this.#photo;
    if (this.#image?.id === id) return this.#image.pixels;
    const blob = this.#studio.pictures.get(id)?.blob;
    if (!blob) throw new InputError("things-need-photo");
    const scale = Math.min(1, WORKING_SIZE / Math.max(width, height));
    const [across, down] = [width, height].map((side) => Math.round(side * scale));
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(across, down).getContext("2d")
    );
    context.imageSmoothingQuality = "high";
    context.drawImage(await createImageBitmap(blob), 0, 0, across, down);
    this.#image = { id, pixels: context.getImageData(0, 0, across, down) };
    return this.#image.pixels;
  }

  /** @returns {Overlay} */
  get overlay() {
    const { width, height } = this.#photo;
    const { line, things, selected } = this;
    /** @type {(pixel: Pixel) => Pixel} */
    const onPhoto = ({ x, y }) => ({
      x: Math.min(width, Math.max(0, x)),
      y: Math.min(height, Math.max(0, y)),
    });
    /** @type {Handle} */
    const pen = {
      id: "pen",
      kind: "pen",
      label: translate("things.pen"),
      pixel: onPhoto(this.#pen ?? { x: width / 2, y: height / 2 }),
      isCoarse: true,
      move: (to, gesture) => {
        if (gesture !== "pen") return this.#extend(onPhoto(to));
        this.#pen = to;
        this.#studio.store.refresh();
      },
      lift: () => this.#lift(),
      press: () => this.#tap(pen.pixel),
      remove: () => this.choose({}),
    };
    const foot = things[selected]?.foot;
    /** @type {Handle[]} */
    const feet = (foot && line.length === 0 ? pixelsOf(foot) : []).map((pixel) => ({
      id: "thing-foot",
      kind: "thing-foot",
      label: translate("things.foot-handle"),
      pixel,
      isCoarse: true,
      move: (to, gesture) => {
        const { x, y } = onPhoto(to);
        this.change({ foot: [Math.round(x), Math.round(y)] }, gesture);
      },
    }));
    return {
      lines: [
        ...things.flatMap(({ outlines }, index) =>
          outlines.map((outline) => ({
            kind: index === selected ? "thing chosen" : "thing",
            points: pixelsOf(outline),
            isClosed: true,
          })),
        ),
        ...(line.length > 0 ? [{ kind: "stroke", points: [line[0], ...line] }] : []),
      ],
      handles: [pen, ...feet],
      labels: [
        ...feet.map(({ pixel }) => ({ kind: "thing-foot", text: translate("things.foot"), pixel })),
        ...(this.tool === "around" ? line.slice(0, 1) : []).map((pixel) => ({
          kind: "start",
          text: "",
          pixel,
        })),
      ],
    };
  }
}
