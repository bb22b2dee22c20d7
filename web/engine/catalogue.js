import * as entries from "../../rigs/index.js";
import { deepFrozen } from "./frozen.js";

/** What is known of each of the catalogue's rigs before its code loads. The default is first. */
export const CATALOGUE = deepFrozen(Object.values(entries).sort((a, b) => a.place - b.place));

/** @param {string} module */
export const namesIn = (module) =>
  CATALOGUE.filter((entry) => entry.module === module).map(({ name }) => name);
