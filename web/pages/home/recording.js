// An example of a tag that plays a machine's log. scripts/backdrop/example-recording.js makes its files.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { inLanguage } from "../common/header.js";
import { IS_ONLINE, fileUrl } from "../common/site.js";
import { translate } from "./messages.js";
import { ROOM, roomView } from "./stage-attributes.js";
import { page } from "./state.js";

// Its code and files are fetched only for a visitor who comes this far.
const nearness = new IntersectionObserver(
  (entries) => entries.some((it) => it.isIntersecting) && page.update({ showsRecording: true }),
  { rootMargin: "100px" },
);
const watch = (/** @type {Element | undefined} */ figure) => figure && nearness.observe(figure);

function scene() {
  const [view, photo, { width, height }] = [roomView(1), fileUrl(ROOM.file), ROOM];
  const room = html`<img src=${photo} width=${width} height=${height} alt="" />`;
  if (!page.state.showsRecording) return room;
  return html`<furiko-scene
    rig=${fileUrl("assets/example-rig.json")}
    recording=${fileUrl("assets/example-recording.json")}
    photo=${photo}
    fov=${view.fov}
    camera-position=${view["camera-position"]}
    camera-target=${view["camera-target"]}
    light=${view.light}
    label=${translate("recording.label")}
    >${room}</furiko-scene
  >`;
}

const howTo = () =>
  html`<p><a href=${inLanguage(fileUrl("manual/fit.html"))}>${translate("recording.link")}</a></p>`;

export const recording = () =>
  html`<section id="recording" class="split" aria-labelledby="recording-title">
    <div>
      <h2 id="recording-title">${translate("recording.title")}</h2>
      <p class="muted">${translate("recording.text")}</p>
      <p class="muted">${translate("recording.simulated")}</p>
      ${IS_ONLINE ? howTo() : nothing}
    </div>
    <div class="picture" ${ref(watch)}>${scene()}</div>
  </section>`;
