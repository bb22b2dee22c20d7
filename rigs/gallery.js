// dist/gallery.js: the rigs of the gallery, each with what its folder says of how to show it.
import { CATALOGUE } from "furiko/engine";

/** @typedef {import("furiko/engine").CatalogueEntry & import("./types.js").Exhibit} Exhibit */

/**
 * The build puts every gallery.js in this script, so nothing is fetched.
 * @returns {Promise<Exhibit[]>}
 */
export const loadExhibits = () =>
  Promise.all(
    CATALOGUE.filter(({ inRoom }) => inRoom).map(async (entry) => ({
      ...entry,
      ...(await import(`./${entry.name}/gallery.js`)).default,
    })),
  );
