// Gathers what the attributes ask for: the photo, the logo, and the camera that goes with them.
import { quoted } from "./attributes.js";
import { Latest, loadLogo, loadPhoto } from "./pictures.js";

/** @import { Settings } from "./attributes.js" */
/** @import { Photo } from "./pictures.js" */

/** Vertical fields of view in degrees, where nothing tells. A phone's main camera has about 50. */
const DEFAULT_FOV = { photo: 50, alone: 35 };

export class Sources {
  /** @type {Latest<Photo>} */
  #photo = new Latest();
  /** @type {Latest<HTMLCanvasElement>} */
  #logo = new Latest();

  /**
   * @param {Settings} settings
   * @param {() => void} onLoaded Call this method again then.
   */
  gather({ photo: photoUrl, logo: logoUrl, fov, shot, look, overlay }, onLoaded) {
    this.#photo.want(photoUrl && `${!fov} ${photoUrl}`, () => loadPhoto(photoUrl, !fov), onLoaded);
    this.#logo.want(logoUrl, () => loadLogo(logoUrl), onLoaded);
    const photo = this.#photo.value;
    const fallback = photo ? DEFAULT_FOV.photo : DEFAULT_FOV.alone;
    const guessed = !fov && photo && !photo.fov && !this.#photo.pending;
    return {
      pending: this.#photo.pending || this.#logo.pending,
      problems: [this.#photo.problem, this.#logo.problem].filter(Boolean),
      warnings: guessed
        ? [
            `The field of view of photo ${quoted(photoUrl)} is unknown, so ${fallback}° is used; ` +
              `set fov to match it. ${photo.noFovReason}`,
          ]
        : [],
      setting: {
        photo,
        logo: this.#logo.value,
        look: look ?? (photo ? "solid" : "lines"),
        overlay,
        shot: { ...shot, photo, fov: fov ?? photo?.fov ?? fallback },
      },
    };
  }
}
