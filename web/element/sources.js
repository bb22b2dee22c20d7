// Gathers what the attributes ask for: the photo, its camera, the logo and the recording.
import { quoted } from "./attributes.js";
import { Latest, loadForeground, loadLogo, loadPhoto, loadRecording } from "./pictures.js";

/** @import { Settings } from "./attributes.js" */
/** @import { Photo } from "./pictures.js" */

/** Vertical fields of view in degrees, where nothing tells. A phone's main camera has about 50. */
const DEFAULT_FOV = { photo: 50, alone: 35 };

/**
 * Milliseconds to wait for a picture: before the rig shows without it, and before the scene counts
 * as ready without it.
 */
const PATIENCE = { slow: 800, overdue: 10_000 };

export class Sources {
  /** @type {Latest<Photo>} */
  #photo = new Latest();
  /** @type {Latest<HTMLCanvasElement>} */
  #logo = new Latest();
  /** @type {Latest<import("furiko/foreground").Foreground>} */
  #foreground = new Latest();
  /** @type {Latest<import("./types.js").Player>} */
  #recording = new Latest();
  /** The addresses that are being waited for. */
  #awaited = "";
  #lateness = { slow: false, overdue: false };
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];

  /**
   * @param {Settings} settings
   * @param {() => void} onLoaded Also when a picture is late. Call this method again then.
   */
  gather(
    { photo: photoUrl, logo: logoUrl, foreground: frontUrl, recording, fov, shot, look, overlay },
    onLoaded,
  ) {
    this.#photo.want(photoUrl && `${!fov} ${photoUrl}`, () => loadPhoto(photoUrl, !fov), onLoaded);
    this.#logo.want(logoUrl, () => loadLogo(logoUrl), onLoaded);
    this.#foreground.want(photoUrl && frontUrl, () => loadForeground(frontUrl), onLoaded);
    this.#recording.want(recording, () => loadRecording(recording), onLoaded);
    const files = [this.#photo, this.#logo, this.#foreground, this.#recording];
    const pending = files.some((file) => file.pending);
    this.#time(pending ? `${photoUrl} ${logoUrl} ${frontUrl} ${recording}` : "", onLoaded);
    const photo = this.#photo.value;
    const misfit = (photo && this.#foreground.value?.misfit(photo)) || "";
    const fallback = photo ? DEFAULT_FOV.photo : DEFAULT_FOV.alone;
    const guessed = !fov && photo && !photo.fov && !this.#photo.pending;
    return {
      pending,
      ...this.#lateness,
      // The last one may be of the last rig.
      player: this.#recording.pending ? null : this.#recording.value,
      lacksPhoto: this.#photo.pending && !photo,
      problems: [...files.map((file) => file.problem), pending ? "" : misfit].filter(Boolean),
      warnings: guessed
        ? [
            `The field of view of photo ${quoted(photoUrl)} is unknown, so ${fallback}° is used; ` +
              `set fov to match it. ${photo.noFovReason}`,
          ]
        : [],
      setting: {
        photo,
        foreground: misfit ? null : this.#foreground.value,
        logo: this.#logo.value,
        look: look ?? (photo ? "solid" : "lines"),
        overlay,
        shot: { ...shot, photo, fov: fov ?? photo?.fov ?? fallback },
      },
    };
  }

  /**
   * @param {string} awaited
   * @param {() => void} onLate
   */
  #time(awaited, onLate) {
    if (awaited === this.#awaited) return;
    this.dispose();
    [this.#awaited, this.#lateness] = [awaited, { slow: false, overdue: false }];
    if (!awaited) return;
    this.#timers = Object.entries(PATIENCE).map(([name, delay]) =>
      setTimeout(() => {
        this.#lateness = { ...this.#lateness, [name]: true };
        onLate();
      }, delay),
    );
  }

  dispose() {
    this.#timers.forEach(clearTimeout);
  }
}
