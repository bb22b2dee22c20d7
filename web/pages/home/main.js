import { mountHeader } from "../common/header.js";
import { translatePage } from "../common/i18n.js";
import { connectSceneExport } from "../export/button.js";
import { find } from "./dom.js";
import { offerDuel } from "./duel.js";
import { offerGoals } from "./goals.js";
import { translate } from "./messages.js";
import { acceptPhotos } from "./own-photo.js";
import { startRace } from "./race.js";
import { offerRigs } from "./rigs.js";
import { showSnippet } from "./snippet.js";

/** @type {import("./dom.js").Scene} */
const stage = find("#stage");

mountHeader("index");
translatePage(translate);
const choice = offerRigs(stage);
acceptPhotos(stage);
// The offline copy has no files to embed.
if (document.querySelector("#snippet")) showSnippet(stage);

// Last, so that on a slow line the words above do not wait for the element.
await import("furiko");
offerGoals(stage);
offerDuel(stage, choice);
startRace(find("#race"));
connectSceneExport(find("#export"), () => stage);
