import { html, nothing } from "lit-html";
import { mountHeader } from "../common/header.js";
import { IS_ONLINE } from "../common/site.js";
import { mount } from "../common/view.js";
import { reclaimArrowKeys } from "./duel.js";
import { cards, footer } from "./links.js";
import { translate } from "./messages.js";
import { acceptDropsAndPastes } from "./own-photo.js";
import { race } from "./race.js";
import { recording } from "./recording.js";
import { snippet } from "./snippet.js";
import { hero } from "./stage.js";
import { page } from "./state.js";

// The offline copy has no files to embed.
const view = () =>
  html`<main class="page">
      ${hero()} ${IS_ONLINE ? snippet() : nothing} ${race()} ${recording()} ${cards()}
    </main>
    ${footer()}`;

// What index.html shows until now, and without scripts.
document.querySelector("main")?.remove();
mountHeader("index", () => translate("title"));
mount(document.body, view, page);
acceptDropsAndPastes();
addEventListener("keydown", reclaimArrowKeys);

// Last, so that on a slow line the words above do not wait for the element.
await import("furiko");
