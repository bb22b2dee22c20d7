// The public face of the camera maths: each function checks its arguments, and takes their other
// natural forms. The element draws with the bare ones, whose comments say more.
import {
  asCamera,
  asExtent,
  asFov,
  asNumber,
  asPixel,
  asPoint,
  asPose,
  asPositive,
  asRecord,
  asRect,
  asSize,
  mustBe,
  warnOfUnknownKeys,
} from "./checks.js";
import * as crop from "../../scene/crop.js";
import * as lens from "./lens.js";
import * as orientation from "./orientation.js";
import * as projection from "../../scene/projection.js";
import * as world from "./world.js";

/** @import { AnyPixel, AnyPoint, AnyRect, AnySize, Pose } from "./checks.js" */
/** @import { Basis, Camera, Pixel } from "../../scene/projection.js" */
/** @import { Vector } from "../../engine/geometry.js" */
/** @import { UpAxis } from "./world.js" */

/**
 * Where a world point in front of the camera shows, in the photo's pixels from its top left corner.
 * @type {(camera: Camera, point: AnyPoint) => Pixel}
 */
export function projectPoint(camera, point) {
  const pixel = projection.projectPoint(asCamera(camera), asPoint("point", point));
  if (Number.isFinite(pixel.x + pixel.y)) return pixel;
  throw new RangeError(mustBe("point", "in front of the camera", point));
}

/**
 * How far a world point lies in front of the camera, along its axis. Negative is behind it.
 * @type {(camera: Pose, point: AnyPoint) => number}
 */
export const depthOf = (camera, point) =>
  projection.depthOf(asPose(camera), asPoint("point", point));

/**
 * The ray of world points that show at a pixel. Its direction is a unit vector.
 * @type {(camera: Camera, pixel: AnyPixel) => { origin: Vector, direction: Vector }}
 */
export const pixelRay = (camera, pixel) =>
  projection.pixelRay(asCamera(camera), asPixel("pixel", pixel));

/**
 * The point of the level plane at height `z` that shows at a pixel, or null past its horizon.
 * @type {(camera: Camera, pixel: AnyPixel, z?: number) => Vector | null}
 */
export const floorPoint = (camera, pixel, z = 0) =>
  projection.floorPoint(asCamera(camera), asPixel("pixel", pixel), asNumber("z", z));

/**
 * Whether any of the floor shows along the photo's bottom.
 * @type {(camera: Camera) => boolean}
 */
export const showsFloor = (camera) => projection.showsFloor(asCamera(camera));

/**
 * The camera's axes as unit vectors of the world.
 * @type {(camera: Pose) => Basis}
 */
export const cameraBasis = (camera) => projection.cameraBasis(asPose(camera));

/**
 * The angle in degrees that `height` spans behind a lens. Both lengths are in the same unit.
 * @type {(focalLength: number, height: number) => number}
 */
export const fovFromFocalLength = (focalLength, height) =>
  projection.fovFromFocalLength(asPositive("focalLength", focalLength), asExtent("height", height));

/**
 * The focal length, in the unit of `height`, at which that spans `fov` degrees.
 * @type {(fov: number, height: number) => number}
 */
export const focalLengthFromFov = (fov, height) =>
  projection.focalLengthFromFov(asFov("fov", fov), asPositive("height", height));

/**
 * The vertical field of view of a picture, from its 35 mm equivalent focal length.
 * @type {(millimetres: number, size: AnySize) => number}
 */
export const fovFromEquivalent = (millimetres, size) =>
  projection.fovFromEquivalent(asPositive("millimetres", millimetres), asSize("size", size));

/**
 * The vertical field of view of a phone's main camera, for a photo of this shape.
 * @type {(size: AnySize) => number}
 */
export const assumedFov = (size) => lens.assumedFov(asSize("size", size));

/**
 * Scales a photo to cover a box, centred unless that would hide `keepRect`. The photo's pixel
 * (x, y) lands on the box's (left + scale·x, top + scale·y).
 * @type {(photoSize: AnySize, boxSize: AnySize, keepRect?: AnyRect | null) => { scale: number, left: number, top: number }}
 */
export const coverCrop = (photoSize, boxSize, keepRect) =>
  crop.coverCrop(
    asSize("photoSize", photoSize),
    asSize("boxSize", boxSize, asExtent),
    (keepRect ?? null) === null ? null : asRect("keepRect", keepRect),
  );

/**
 * The camera's height above the floor, from a length that lies on it, or with `upright` stands on
 * it. Null where an end lies past the horizon or the two coincide.
 * @type {(camera: Camera, known: { from: AnyPixel, to: AnyPixel, length: number, upright?: boolean }) => number | null}
 */
export function cameraHeightFromLength(camera, known) {
  const { from, to, length, upright } = asRecord("known", known, "{ from, to, length }");
  warnOfUnknownKeys("known", known, ["from", "to", "length", "upright"]);
  return world.cameraHeightFromLength(asCamera(camera), {
    from: asPixel("from", from),
    to: asPixel("to", to),
    length: asPositive("length", length),
    upright: Boolean(upright),
  });
}

/**
 * The same picture of a world scaled to put the camera at this height.
 * @type {(camera: Camera, height: number) => Camera}
 */
export const scaledToHeight = (camera, height) =>
  world.scaledToHeight(asPose(camera), asPositive("height", height));

/**
 * The axis of the camera's world that is most likely up.
 * @type {(camera: Camera) => UpAxis}
 */
export const guessUpAxis = (camera) => world.guessUpAxis(asPose(camera));

/**
 * The same camera in a world turned so that `upAxis` becomes +z. "Y" means "+y".
 * @type {(camera: Camera, upAxis: UpAxis) => Camera}
 */
export function withUpAxis(camera, upAxis) {
  const typed = String(upAxis).toLowerCase().replace("−", "-");
  const axis = world.UP_AXIS_NAMES.find((name) => name === typed || name === `+${typed}`);
  if (axis) return world.withUpAxis(asPose(camera), axis);
  throw new RangeError(mustBe("upAxis", `one of ${world.UP_AXIS_NAMES.join(", ")}`, upAxis));
}

/**
 * The camera of the same photo turned a quarter clockwise.
 * @type {(camera: Camera) => Camera}
 */
export const turnedClockwise = (camera) => orientation.turnedClockwise(asCamera(camera));

/**
 * From the camera of a photo's stored pixels, that of the photo as its EXIF orientation shows it.
 * @type {(camera: Camera, exifOrientation: number) => Camera}
 */
export function uprightCamera(camera, exifOrientation) {
  const number = asNumber("exifOrientation", exifOrientation);
  if (Number.isInteger(number) && number >= 1 && number <= 8) {
    return orientation.uprightCamera(asCamera(camera), number);
  }
  throw new RangeError(mustBe("exifOrientation", "a whole number from 1 to 8", exifOrientation));
}
