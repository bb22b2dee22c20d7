// What a new photo, camera or tag does to the project. They may arrive in any order. Marks belong
// to a picture, and stay for as long as it does.
import {
  InputError,
  focalLengthFromFov,
  fovFromFocalLength,
  guessUpAxis,
  turnedClockwise,
  uprightCamera,
} from "furiko/camera";
import { ATTACHMENTS, attachmentsOf } from "./attachments.js";
import { sceneAttributes } from "./attributes.js";
import { hasShapeOf, looksSame } from "./likeness.js";
import { photoName, stampOf } from "./names.js";
import { UNMARKED } from "./project.js";
import { withStatedRig } from "./rig-choice.js";
import { parametersOf } from "./rigs.js";
import { solve } from "./solve.js";
import { foregroundOf, movedThings } from "./things.js";

/** @import { Camera, Pixel, Size } from "furiko/camera" */
/** @import { Imported, Photo, Project } from "./project.js" */

/** By EXIF orientation: the one that a further quarter turn clockwise makes it. */
const TURNED_ONCE = [NaN, 6, 7, 8, 5, 2, 3, 4, 1];

/** With or without its stamp. @type {(photo: Photo, name: string) => boolean} */
export const isCalled = (photo, name) =>
  [photoName(name), photoName(name, photo.fingerprint)].includes(photo.name);

/**
 * A photo that the project was waiting for completes it. Another picture starts a new calibration.
 * @param {Project} project
 * @param {Photo} photo
 * @param {boolean} [isVouchedFor] The user says that it is the awaited one, whatever it looks like.
 * @returns {Project}
 */
export function withPhoto(project, photo, isVouchedFor = false) {
  const { photo: earlier, imported } = project;
  const addresses = { ...project.addresses, photo: undefined };
  if (!earlier || (earlier.id !== null && !looksSame(earlier, photo))) {
    return { ...project, ...UNMARKED, addresses, photo, alt: "", step: "floor" };
  }
  // A copy for the web no longer knows its lens.
  const exif = photo.exif?.verticalFov ? photo.exif : (earlier.exif ?? photo.exif);
  const isForFspy = imported?.source === "fspy" && project.method === "imported";
  if (isForFspy && (earlier.isUnnamed || (!earlier.fingerprint && !hasShapeOf(photo, earlier)))) {
    return withCamera({ ...project, photo }, imported);
  }
  if (!earlier.isSizeGuessed && !hasShapeOf(photo, earlier)) throw mismatch(earlier, photo);
  if (looksSame(earlier, photo) === false && !isVouchedFor) {
    throw new InputError("other-photo", undefined, { name: earlier.name });
  }
  // The site already has the photo under its earlier name.
  const name = earlier.isUnnamed ? photo.name : earlier.name;
  const [across, down] = [photo.width / earlier.width, photo.height / earlier.height];
  return {
    ...(across === 1 && down === 1
      ? project
      : withMarksMoved(project, ({ x, y }) => ({ x: x * across, y: y * down }))),
    lastView: project.lastView && { ...project.lastView, width: photo.width, height: photo.height },
    photo: { ...photo, name, exif },
  };
}

/**
 * @param {Project} project
 * @param {Pick<Imported, "camera" | "metresPerUnit" | "bent">} fromFspy
 * @param {boolean} [isUpright] Whether the camera is that of the photo as it is shown. One that came
 *   without its photo is that of the stored pixels, unless its shape says otherwise.
 * @returns {Project}
 */
export function withCamera(project, { camera, metresPerUnit, bent }, isUpright = false) {
  const { width, height } = camera;
  const photo = project.photo?.id
    ? project.photo
    : { id: null, name: "photo.jpg", isUnnamed: true, width, height, exif: null };
  const upright = isUpright ? camera : uprightCamera(camera, photo.orientation ?? 1);
  const turned = hasShapeOf(photo, upright) ? upright : camera;
  if (!hasShapeOf(photo, turned)) throw mismatch(camera, photo);
  return {
    ...project,
    ...(photo !== project.photo && UNMARKED),
    photo,
    method: "imported",
    imported: { source: "fspy", camera: turned, upAxis: guessUpAxis(turned), metresPerUnit, bent },
    scaleBy: metresPerUnit ? "file" : "camera",
    step: "floor",
  };
}

/**
 * The present photo and attachments serve if the tag is theirs.
 * @param {Project} project
 * @param {ReturnType<typeof import("./resume.js").projectFromTag>} stated
 * @returns {Project}
 */
export function withTag(project, stated) {
  const [present, named] = [project.photo, stated.photo];
  const [ours, theirs] = [project, stated].map(({ recording }) => attachmentsOf({ recording })[0]);
  const resumed = {
    ...withStatedRig(project, stated),
    stretch: ours?.name === theirs?.name ? project.stretch : null,
    step: /** @type {Project["step"]} */ (stated.imported ? "rig" : "floor"),
  };
  if (
    !present ||
    !(looksSame(present, named) ?? (named.isUnnamed || isCalled(present, named.name)))
  )
    return resumed;

  const isAtHand = (/** @type {any} */ file) => file?.id || file?.things;
  /** @type {(names: string[]) => Partial<Project>} */
  const kept = (names) =>
    Object.fromEntries(names.map((name) => [name, Reflect.get(project, name)]));
  const onPhoto = {
    ...resumed,
    ...kept([
      "corners",
      "unmovedCorners",
      "edges",
      "found",
      "ruler",
      "outline",
      "lastView",
      "isLastViewClean",
    ]),
    photo: named.isUnnamed ? present : { ...present, name: named.name },
    ...Object.fromEntries(
      ATTACHMENTS.map(({ field }) => [
        field,
        stated[field] && (isAtHand(project[field]) ? project : stated)[field],
      ]),
    ),
  };
  // The rig file that serves may be a catalogue rig's, with typed numbers.
  if (stated.rigFile && project.rigFile?.id) {
    onPhoto.parameters = { ...project.parameters, [project.rig]: parametersOf(resumed) };
    Object.assign(onPhoto, kept(["rig", "designs", "source"]));
  }
  // A tag without a camera, or with the one that the marks give, leaves them in force.
  const isMarked = project.corners || project.edges.length > 0 || project.imported;
  const staysInForce = stated.imported ? viewOf(onPhoto) === viewOf(project) : isMarked;
  if (!staysInForce) return onPhoto;
  return {
    ...onPhoto,
    ...kept(Object.keys(UNMARKED)),
    rotation: onPhoto.rotation,
    foreground: onPhoto.foreground,
  };
}

/**
 * The photo turned a quarter clockwise, and with it all that was said about it.
 * @param {Project} project
 * @param {Photo} photo The turned one.
 * @returns {Project}
 */
export function withTurnedPhoto(project, photo) {
  const { imported, lastView, found, fov, sensorHeight } = project;
  const unturned = { width: photo.height, height: photo.width };
  const turn = (/** @type {Camera} */ camera) =>
    camera.verticalFov
      ? turnedClockwise({ ...camera, ...unturned })
      : { ...turnedClockwise({ ...camera, ...unturned, verticalFov: fov }), verticalFov: 0 };
  const camera = imported && turn(imported.camera);
  const unstamped = photo.name.replace(stampOf(project.photo?.fingerprint ?? ""), "");
  return {
    ...withMarksMoved(project, ({ x, y }) => ({ x: photo.width - y, y: x })),
    ...(project.lensBy === "fov" && {
      fov: fovFromFocalLength(focalLengthFromFov(fov, unturned.height), photo.height),
    }),
    ...(project.lensBy === "sensor" && {
      sensorHeight: (sensorHeight * photo.height) / photo.width,
    }),
    photo: {
      ...photo,
      name: photoName(unstamped, photo.fingerprint),
      orientation: TURNED_ONCE[project.photo?.orientation ?? 1],
    },
    addresses: { ...project.addresses, photo: undefined },
    lastView: lastView && turn(lastView),
    ...(found?.principalPoint && {
      found: {
        ...found,
        principalPoint: { x: 1 - found.principalPoint.y, y: found.principalPoint.x },
      },
    }),
    // On a sideways picture, the first guess at fSpy's up axis was wrong.
    imported: camera && {
      ...imported,
      camera,
      upAxis: imported.source === "fspy" ? guessUpAxis(camera) : imported.upAxis,
    },
  };
}

/** @param {Project} project */
function viewOf(project) {
  const solution = solve(project);
  const attributes = solution ? sceneAttributes(project, solution, {}) : {};
  return Object.entries(attributes)
    .filter(([name]) => /^(fov|camera|principal)/.test(name))
    .join();
}

/**
 * @param {Project} project
 * @param {(pixel: Pixel) => Pixel} move
 * @returns {Project}
 */
function withMarksMoved(project, move) {
  const { corners, edges, ruler, foot, outline } = project;
  const things = project.foreground?.things;
  return {
    ...project,
    corners: corners && corners.map(move),
    edges: edges.map((edge) => ({ ...edge, from: move(edge.from), to: move(edge.to) })),
    ruler: ruler && ruler.map(move),
    ...(things && { foreground: foregroundOf(movedThings(things, move)) }),
    foot: foot && move(foot),
    outline: outline.map(move),
  };
}

/** @type {(wanted: Size, photo: Size) => InputError} */
const mismatch = (wanted, photo) =>
  new InputError("other-shape", undefined, {
    wanted: `${wanted.width} × ${wanted.height}`,
    actual: `${photo.width} × ${photo.height}`,
  });
