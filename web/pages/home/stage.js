// The rig in its room, and the controls below it.
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { checkboxField } from "../common/fields.js";
import { language } from "../common/i18n.js";
import { fileUrl } from "../common/site.js";
import { offerSceneExport } from "../export/offer.js";
import { beginDuel, duelButton, duelPanel, keepPace, startDuelClock } from "./duel.js";
import { followGoal, goalButtons, interruptTour } from "./goals.js";
import { translate } from "./messages.js";
import { photoButton, photoReport, standRig } from "./own-photo.js";
import { rigChoice } from "./rigs.js";
import { ROOM, stageAttributes } from "./stage-attributes.js";
import { EXHIBITS, page, stage, stageRef } from "./state.js";

const SLOW_MOTION = "0.4";

function followRig() {
  const shown = EXHIBITS.find(({ name }) => name === stage().simulation?.rig.name);
  if (shown && shown !== page.state.shown) page.update({ shown });
  followGoal();
}

const onLoad = () => (followRig(), standRig());
const onReset = () => (followRig(), beginDuel());
const onFrame = () => (followGoal(), keepPace());
const onGesture = () => (interruptTour(), startDuelClock());

function scene() {
  const { photo, isByHand, isSlow } = page.state;
  const attributes = stageAttributes(page.state, EXHIBITS[0]);
  const of = (/** @type {string} */ name) => attributes[name] ?? nothing;
  const { url, width, height } = photo ?? { ...ROOM, url: fileUrl(ROOM.file) };
  const alt = translate(photo ? "ownPhotoAlt" : "photoAlt");
  return html`<furiko-scene
    id="stage"
    ${ref(stageRef)}
    photo=${url}
    rig=${of("rig")}
    parameters=${of("parameters")}
    area=${of("area")}
    fov=${of("fov")}
    camera-position=${of("camera-position")}
    camera-target=${of("camera-target")}
    camera-roll=${of("camera-roll")}
    rig-rotation=${of("rig-rotation")}
    light=${of("light")}
    overlay=${of("overlay")}
    ?drive=${isByHand}
    speed=${isByHand && isSlow ? SLOW_MOTION : nothing}
    @load=${onLoad}
    @reset=${onReset}
    @frame=${onFrame}
    @gesture=${onGesture}
  >
    <img src=${url} width=${width} height=${height} alt=${alt} />
  </furiko-scene>`;
}

function figure() {
  const { photo, shown, isDropping } = page.state;
  const { scale } = shown;
  const caption = scale ? translate("renderedAtScale", { scale }) : translate("rendered");
  return html`<figure
    class=${photo ? "own" : ""}
    .style=${photo ? `--photo-ratio: ${photo.width / photo.height}` : ""}
  >
    ${scene()}
    <div class="drop-target" ?hidden=${!isDropping}>${translate("dropPhoto")}</div>
    <figcaption ?hidden=${photo}>${caption}</figcaption>
  </figure>`;
}

export function hero() {
  const { chosen, isByHand } = page.state;
  const planSwitch = checkboxField({
    ...page.field("showsPlan"),
    label: translate("showPlan"),
    disabled: isByHand || !chosen.hasMotor,
  });
  return html`<section class="hero" aria-labelledby="headline">
    ${figure()} ${photoReport()} ${isByHand ? duelPanel() : nothing} ${rigChoice()} ${goalButtons()}
    <div class="pitch">
      <h1 id="headline">${translate("headline")}</h1>
      <p>${isByHand ? translate("duel.hint") : chosen.hint[language()]}</p>
    </div>
    <div class="stage-controls">
      ${planSwitch}
      <div class="row">
        ${duelButton()} ${photoButton()}
        <button @click=${() => offerSceneExport(stage())}>${translate("export")}</button>
      </div>
    </div>
  </section>`;
}
