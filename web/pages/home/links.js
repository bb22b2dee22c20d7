// The ways on from the home page. The offline copy has only the lessons to offer.
import { html, nothing } from "lit-html";
import { inLanguage } from "../common/header.js";
import { IS_ONLINE, fileUrl, pageUrl } from "../common/site.js";
import { translate } from "./messages.js";

/** @type {(name: string, href: string, download?: string) => unknown} */
const card = (name, href, download) =>
  html`<a class="card" href=${href} download=${download ?? nothing}>
    <h2>${translate(`${name}.title`)}</h2>
    <p>${translate(`${name}.text`)}</p>
  </a>`;

export const cards = () =>
  html`<section class="more" aria-label=${translate("more")}>
    ${IS_ONLINE ? card("studio", inLanguage(pageUrl("studio"))) : nothing}
    ${card("lessons", inLanguage(pageUrl("lessons")))}
    ${IS_ONLINE ? card("offline", fileUrl("offline.html"), "furiko-offline.html") : nothing}
  </section>`;

const reading = () =>
  html`<p class="row links">
    <a href=${inLanguage(pageUrl("manual"))}>${translate("manual")}</a>
    <a href=${inLanguage(fileUrl("manual/physics.html"))}>${translate("equations")}</a>
    <a href=${fileUrl("furiko-source.zip")}>${translate("source")}</a>
  </p>`;

export const footer = () =>
  html`<footer class="page muted">
    ${IS_ONLINE ? reading() : nothing}
    <p>
      ${translate("credit")} <a href=${fileUrl("furiko-licences.txt")}>${translate("licences")}</a>
    </p>
  </footer>`;
