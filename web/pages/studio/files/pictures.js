import { attachmentsOf } from "../model/attachments.js";
import { getFile, putFile, transact } from "./database.js";

/** @import { Project } from "../model/project.js" */

/** The photos and attachments of this visit, by id. Earlier ones stay in memory for Undo. */
export class Pictures {
  /** @type {Map<string, { blob: Blob, url: string }>} */
  #pictures = new Map();

  /**
   * @param {Blob} blob
   * @returns {Promise<string>} Its id, once it would survive a reload.
   */
  async add(blob) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#remember(id, blob);
    // A failure shows when the draft is saved, which stores its pictures again.
    await putFile("pictures", id, blob).catch(() => {});
    return id;
  }

  /** @param {string | null | undefined} id */
  get(id) {
    return this.#pictures.get(id ?? "");
  }

  /**
   * The addresses for the studio's own scenes.
   * @param {Project} project
   * @returns {import("../model/attachments.js").Addresses}
   */
  urlsOf(project) {
    const attached = attachmentsOf(project).map(({ attribute, id, type, json }) => [
      attribute,
      json ? `data:${type},${encodeURIComponent(json)}` : this.get(id)?.url,
    ]);
    return { photo: this.get(project.photo?.id)?.url, ...Object.fromEntries(attached) };
  }

  /** @param {string[]} ids */
  async restore(ids) {
    for (const id of ids.filter((id) => !this.get(id))) {
      const file = await getFile("pictures", id).catch(() => undefined);
      if (file) this.#remember(id, file);
    }
  }

  /**
   * Stores these and deletes all others.
   * @param {string[]} ids
   */
  async keepOnly(ids) {
    /** @type {string[]} */
    const stored = await transact("pictures", (store) => store.getAllKeys());
    for (const id of ids.filter((id) => !stored.includes(id))) {
      const picture = this.get(id);
      if (picture) await putFile("pictures", id, picture.blob);
    }
    const unused = stored.filter((id) => !ids.includes(id));
    await transact("pictures", (store) => unused.forEach((id) => store.delete(id)));
  }

  /**
   * @param {string} id
   * @param {Blob} blob
   */
  #remember(id, blob) {
    this.#pictures.set(id, { blob, url: URL.createObjectURL(blob) });
  }
}
