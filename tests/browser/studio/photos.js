// Pictures for the studio's tests, encoded by the browser under test.
import { projectPoint } from "../../../web/tools/camera/index.js";
import { fovFromEquivalent } from "../../../web/tools/camera/index.js";
import { jpegWithExif, posedCamera } from "../../web/tools/camera/fixtures.js";

/** Blue, with the top left quarter red. */
export async function quartered(page, type, width, height) {
  const address = await page.evaluate(
    (type, width, height) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = canvas.getContext("2d");
      Object.assign(context, { fillStyle: "#00f" }).fillRect(0, 0, width, height);
      Object.assign(context, { fillStyle: "#f00" }).fillRect(0, 0, width / 2, height / 2);
      return canvas.toDataURL(type);
    },
    type,
    width,
    height,
  );
  return Buffer.from(address.split(",")[1], "base64");
}

/** Runs in the page: the size of an image, and which of its quarters is red. */
export async function redQuarter(selector) {
  const image = document.querySelector(selector);
  await image.decode();
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0, 40, 40);
  const spots = {
    "top left": [10, 10],
    "top right": [30, 10],
    "bottom left": [10, 30],
    "bottom right": [30, 30],
  };
  const red = Object.keys(spots).filter(
    (name) => context.getImageData(...spots[name], 1, 1).data[0] > 200,
  );
  return `${image.naturalWidth}×${image.naturalHeight} ${red}`;
}

export const OWNER = "A Private Owner";
const SIZE = { width: 2048, height: 1536 };

/** The camera of `phonePhoto`, for its copy in the studio. */
export const TRUTH = posedCamera({
  ...SIZE,
  verticalFov: fovFromEquivalent(26, SIZE),
  heading: 60,
  pitch: 20,
  roll: 2,
  cameraHeight: 1.4,
});

export const pixelOf = (...point) => projectPoint(TRUTH, point);

/** A floor rectangle whose first side is 1.2 m long. */
export const CORNERS = [
  [0.8, 2.2],
  [2, 2.2],
  [2, 3.2],
  [0.8, 3.2],
].map(([x, y]) => pixelOf(x, y, 0));

/** As phones store them: large, sideways, and with the lens, the place and the owner in EXIF. */
export async function phonePhoto(page) {
  const tags = {
    Model: "Phone <b>",
    Orientation: 6,
    Artist: OWNER,
    GPSAltitude: [42, 1],
    FocalLengthIn35mmFilm: 26,
  };
  return jpegWithExif(tags, await quartered(page, "image/jpeg", 1800, 2400));
}
