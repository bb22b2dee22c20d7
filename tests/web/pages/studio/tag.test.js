import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { readAttributes } from "../../../../web/element/attributes.js";
import { sceneAttributes } from "../../../../web/pages/studio/model/attributes.js";
import { withPhoto, withTag } from "../../../../web/pages/studio/model/changes.js";
import { parseDraft } from "../../../../web/pages/studio/model/draft.js";
import { FOLDER_MISTAKES, mistakeIn } from "../../../../web/pages/studio/model/folder.js";
import { MESSAGES } from "../../../../web/pages/studio/messages/index.js";
import { photoName } from "../../../../web/pages/studio/model/names.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import { projectFromTag as fromTag, withRigOf } from "../../../../web/pages/studio/model/resume.js";
import { RIGS } from "../../../../web/pages/studio/model/rigs.js";
import { solve } from "../../../../web/pages/studio/model/solve.js";
import {
  addressesOf,
  writeIframe,
  writeSheet,
  writeTag,
} from "../../../../web/pages/studio/model/tag.js";
import { between } from "../../tools/camera/fixtures.js";
import { PHOTO, marked } from "./projects.js";

const { rigs } = await loadEngine();
const projectFromTag = (tag) => fromTag(tag, rigs);
const tagOf = (project) => writeTag(project, solve(project), 3);
const attributesOf = (project) => sceneAttributes(project, solve(project), addressesOf(project));
const pasted = (project) =>
  projectFromTag({
    attributes: { ...attributesOf(project), "data-size": String(project.size) },
    styles: project.styles,
    script: addressesOf(project).script,
    size: { width: 1600, height: 1200 },
  });
const CAMERA = { fov: "48", "camera-position": "0.5 -2.6 1.4", "camera-target": "0 0 0.6" };

test("the element accepts every tag, and a pasted tag gives the same tag again", () => {
  const choices = fc.record({
    foot: fc.record({ x: between(100, 1500), y: between(500, 1200) }),
    rotation: between(-179, 179),
    size: between(0.1, 1.5),
    cameraHeight: between(0.3, 3),
    lightDirection: between(-180, 180),
    lightElevation: between(10, 90),
    rig: fc.constantFrom(...RIGS.map(({ name }) => name)),
    look: fc.constantFrom("solid", "lines"),
    logo: fc.constantFrom(null, { id: "logo-1" }),
    styles: fc.constantFrom({}, { "--furiko-rod1": "#123456", "--furiko-shadow": "0.3" }),
    folder: fc.constantFrom("", "/~lab/rig", "https://example.org/files/"),
    caption: fc.string(),
  });
  const property = fc.property(choices, (changes) => {
    const project = marked(changes);
    assert.deepEqual(readAttributes((name) => attributesOf(project)[name] ?? null).problems, []);
    const elsewhere = withPhoto(withTag(NEW_PROJECT, pasted(project)), {
      ...PHOTO,
      name: "IMG_1.jpg",
    });
    assert.equal(tagOf(elsewhere), tagOf(project));
    assert.equal(elsewhere.size, project.size);
    assert.ok(Math.abs(solve(elsewhere).cameraHeight - project.cameraHeight) < 0.002);
    assert.doesNotMatch(tagOf({ ...project, shape: "banner", caption: "" }), /\sstyle=/);
    const here = withTag(project, pasted(project));
    assert.deepEqual(
      [tagOf(here), here.method, here.corners],
      [tagOf(project), "rectangle", project.corners],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a tag written by hand keeps its addresses and the attributes that the studio lacks", () => {
  const attributes = {
    ...CAMERA,
    fov: "４８,５",
    photo: "/img/my%20lab.png?v=2",
    "rig-position": "0.5, 0.4, 0",
    idle: "hold",
    overlay: "",
    onclick: "run()",
  };
  const project = withPhoto(
    withTag(NEW_PROJECT, projectFromTag({ attributes, styles: {}, script: "/js/furiko.js" })),
    PHOTO,
  );
  const tag = tagOf(project);
  for (const part of [
    'src="/js/furiko.js"',
    'photo="/img/my%20lab.png?v=2"',
    'fov="48.5"',
    'camera-position="0 -3 1.4"',
    'idle="hold"',
    "overlay=",
  ]) {
    assert.ok(tag.includes(part), `${part} in ${tag}`);
  }
  assert.doesNotMatch(tag, /onclick/);
  assert.equal(project.photo.name, "my-lab.jpg");
});

test("a tag without a camera goes on to marking the floor", () => {
  const project = withTag(
    NEW_PROJECT,
    projectFromTag({ attributes: { photo: "lab.jpg", fov: "40" }, styles: {} }),
  );
  assert.deepEqual(
    [project.step, project.method, solve(project).camera.verticalFov],
    ["floor", "rectangle", 40],
  );
});

test("a bad or newer tag is refused by name", () => {
  const read = (changes) => () =>
    projectFromTag({ attributes: { ...CAMERA, ...changes }, styles: {} });
  assert.throws(read({ version: "2" }), { code: "tag-newer", details: { version: 2 } });
  assert.throws(() => projectFromTag({ attributes: { id: "a" }, styles: {} }), { code: "no-tag" });
  const bad = {
    fov: "200",
    rig: "constructor",
    "camera-target": "0.5 -2.6 1.4",
    "camera-position": "1 2",
    light: "left",
    parameters: "length1",
    look: "shiny",
    speed: "fast",
  };
  for (const [name, value] of Object.entries(bad)) {
    assert.throws(read({ [name]: value }), { code: "tag-attribute", details: { name, value } });
  }
});

test("the iframe finds the photo from embed.html, wherever the files lie", () => {
  const page = "https://example.org/people/index.html";
  for (const changes of [
    {},
    { folder: "rig" },
    { folder: "../rig/" },
    { folder: "/up/" },
    { addresses: { script: "js/lib/furiko.js", photo: "img/a.jpg" } },
  ]) {
    const project = marked(changes);
    const [, address] = writeIframe(project, solve(project), 3).match(/src="([^"]*)"/);
    const frame = new URL(address.replaceAll("&amp;", "&"), page);
    const photo = new URLSearchParams(frame.hash.slice(1)).get("photo");
    assert.equal(new URL(photo, frame).href, new URL(addressesOf(project).photo, page).href);
  }
});

test("a folder's address is refused where a page could not find it, and only there", () => {
  const cases = {
    "on-disk": [
      "C:\\site",
      "c:/site",
      "\\\\server\\www",
      "file:///home/a",
      "~/www",
      "/Users/a/site",
    ],
    "no-scheme": ["www.lab.edu/rig", "lab.ac.jp", "10.0.0.2/rig", "localhost:8000/rig"],
    "bad-scheme": ["https:/lab.edu", "https//lab.edu/rig", "ftp://lab.edu/rig", "javascript:run()"],
    "not-a-folder": ["/rig/index.html", "/rig?v=2", "https://lab.edu/rig#top"],
    characters: ['"/rig/"', "https：／／lab"],
    undefined: [
      "",
      "rig",
      "./lab.edu/",
      "../rig/",
      "/~lab/研究室/",
      "v1.2/",
      "//lab.edu/rig",
      "https://lab.edu",
    ],
  };
  for (const [mistake, addresses] of Object.entries(cases))
    for (const address of addresses) assert.equal(`${mistakeIn(address)}`, mistake, address);
  for (const mistake of FOLDER_MISTAKES) assert.ok(MESSAGES.en[`folder.${mistake}`], mistake);
});

test("any file name becomes a safe one, and keeps its words", () => {
  assert.equal(photoName("研究室 (2).HEIC"), "研究室-2.jpg");
  assert.equal(photoName("../../index.html"), "index.jpg");
  assert.equal(photoName("CON.png"), "photo.jpg");
  const property = fc.property(fc.string({ unit: "binary", maxLength: 300 }), (name) => {
    assert.match(photoName(name), /^[^\s"'<>&#%?*:|/\\.]{1,120}\.jpg$/);
  });
  fc.assert(property, { seed: 2 });
});

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("a draft saved by version 1 still gives its tag", () => {
  const project = parseDraft(fixture("draft-v1.json"));
  const released = fixture("tag-v1.txt").trim();
  // What that tag had in `style` attributes is now in a sheet.
  assert.equal(
    tagOf(project).replace(/<link.*\n|\s+data-style="[^"]*"/g, ""),
    released.replace(/\s+style="[^"]*"/g, ""),
  );
  assert.match(tagOf(project), /href="\/~lab\/furiko\/furiko.css">\n.*href="\/~lab\/scene.css"/);
  assert.match(writeSheet(project, 3), /{\s+--furiko-rod1: #008060;[^]*img {[^}]*aspect-ratio: 3;/);
  assert.equal(writeSheet(marked(), 3), "");
});

test("a draft of version 1 keeps the goal that it had from a tag", () => {
  const draft = { ...JSON.parse(fixture("draft-v1.json")), otherAttributes: { goal: "Down, up" } };
  const project = parseDraft(JSON.stringify(draft));
  assert.deepEqual([project.goal, project.otherAttributes], [["down", "up"], {}]);
  assert.match(tagOf(project), /goal="down up"/);
});

test("a tag is read as the element reads it, however it was typed", () => {
  const clean = { ...CAMERA, rig: "pendubot", parameters: "length1: 0.25", look: "lines" };
  const typed = {
    fov: "48°",
    "camera-position": "50 −260 140 cm",
    "camera-target": "0 0 0,6",
    rig: "Pendubot",
    parameters: "Length1 = 25 cm",
    look: "LINES",
  };
  const [expected, found] = [clean, typed].map((attributes) =>
    projectFromTag({ attributes, styles: {} }),
  );
  assert.deepEqual(found, expected);
});

test("the photo's alt text is never empty, comes back from a tag, and goes with its photo", () => {
  const altOf = (project) => tagOf(project).match(/alt="(.*?)"/)[1];
  assert.deepEqual([marked(), marked({ caption: "A rig" })].map(altOf), ["Our lab", "A rig"]);
  const tag = { attributes: { ...CAMERA, photo: "lab.jpg" }, styles: {}, alt: "Room 12" };
  const resumed = withPhoto(withTag(NEW_PROJECT, projectFromTag(tag)), PHOTO);
  assert.equal(altOf(resumed), "Room 12");
  assert.equal(altOf(withPhoto(resumed, { ...PHOTO, id: "photo-2" })), "Our lab");
});

test("the demo's rig comes over with its parameters and its plan", () => {
  const attributes = { rig: "double-pendulum", parameters: "length1: 0.34", overlay: "" };
  assert.match(
    tagOf(withRigOf(marked(), attributes, rigs)),
    /rig="double-pendulum"\s+parameters="length1: 0.34"[^]*overlay=/,
  );
});

test("a newer or damaged draft is refused by name", () => {
  const draft = JSON.parse(fixture("draft-v1.json"));
  assert.throws(() => parseDraft(JSON.stringify({ version: 4 })), {
    code: "draft-newer",
    details: { version: 4 },
  });
  const damage = [
    { version: undefined },
    { corners: [1] },
    { size: "big" },
    { styles: null },
    { step: "fifth" },
    { photo: {} },
    { size: 0 },
    { rig: "own" },
    { version: 2, goal: "up" },
    { designs: { own: { motors: 5 } } },
  ];
  for (const json of [
    "",
    "null",
    "{",
    ...damage.map((changes) => JSON.stringify({ ...draft, ...changes })),
  ]) {
    assert.throws(() => parseDraft(json), { code: "draft-damaged" }, json);
  }
});
