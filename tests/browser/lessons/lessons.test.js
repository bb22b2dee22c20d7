import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { WORDS } from "../../../web/pages/lessons/words/shared.js";
import {
  becomesEnabled,
  choose,
  descriptionOf,
  find,
  press,
  read,
  slide,
  stopsTelling,
  tells,
  trigger,
} from "../../support/controls.js";
import {
  enter,
  exported,
  frames,
  isOpen,
  openLesson,
  openTab,
  openWithExports,
  readout,
  runOf,
  showsText,
  site,
  stepBy,
  switchLanguage,
  textOf,
  timeOf,
} from "./lessons-page.js";

const LESSONS = { chaos: 0.002, steps: 0.016, methods: 0.002, control: 0.002 };

const rowsOf = (page) =>
  page.$$eval("tbody tr", (rows) =>
    rows.map(({ cells }) => [...cells].map((cell) => cell.textContent.replaceAll("\u00a0", " "))),
  );

/** Runs in the page: the lesson's seconds for each of the frames' own, where those are short. */
async function measureSpeed() {
  const clock = () => parseFloat(document.querySelector("[role=timer]").textContent.slice(4));
  const [real, raf] = [window.requestAnimationFrame, window.requestAnimationFrame.bind(window)];
  let [now, last] = [1e6, undefined];
  // Every frame seems to last 20 ms, however slow the machine.
  window.requestAnimationFrame = (callback) =>
    raf((time) => callback(time === last ? now : ((last = time), (now += 20))));
  const wait = async (count) => {
    while (count--) await new Promise(window.requestAnimationFrame);
  };
  await wait(4);
  const start = clock();
  await wait(20);
  window.requestAnimationFrame = real;
  return (clock() - start) / 0.4;
}

for (const [lesson, timeStep] of Object.entries(LESSONS)) {
  test(`${lesson} plays, slows down, pauses, steps and resets`, async () => {
    const page = await openLesson(`#${lesson}`, { playing: true });
    await showsText(page, "[role=timer]", /[1-9]/);
    await choose(page, "Speed", "0.25×");
    const speed = await page.evaluate(measureSpeed);
    assert.ok(Math.abs(speed - 0.25) <= 1.5 * (timeStep / 0.4), `${speed}`);

    await press(page, "Pause");
    await find(page, "button", "Play");
    const time = await timeOf(page);
    await frames(page, 5);
    assert.equal(await timeOf(page), time);
    await stepBy(page, 1);
    assert.equal((await timeOf(page)).toFixed(3), (time + timeStep).toFixed(3));
    await press(page, "Reset");
    await showsText(page, "[role=timer]", /= 0\.000 s/);
    assert.deepEqual(page.problems, []);
  });
}

const VISITORS = [
  { width: 360, height: 640, lang: "ja", scheme: "dark" },
  { width: 360, height: 640, lang: "en", scheme: "light" },
  { width: 1024, height: 768, lang: "en", scheme: "dark" },
];
for (const visitor of VISITORS) {
  test(`every lesson fits and passes axe-core: ${Object.values(visitor).join(" ")}`, async () => {
    const page = await openLesson("#chaos", visitor);
    const words = WORDS[visitor.lang];
    await page.evaluate(axe.source);
    const check = async (place) => {
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      assert.deepEqual(found, [], place);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        place,
      );
    };
    await page.$eval("details", (details) => (details.open = true));
    for (const lesson of Object.keys(LESSONS)) {
      await openTab(page, lesson);
      await isOpen(page, lesson);
      await page.$eval(".stage", (stage) => stage.scrollIntoView());
      await stepBy(page, 700, words.step);
      await check(lesson);
    }
    await trigger(page, words.export);
    await page.waitForSelector("dialog");
    await check("export");
    assert.deepEqual(page.problems, []);
  });
}

test("chaos runs to its end, and marks the exponent and the time of trust", async () => {
  const page = await openLesson("#lesson=chaos&duration=8&timeStep=0.02&count=10&v=1");
  await stepBy(page, 500);
  assert.equal(await timeOf(page), 8);
  assert.ok(await read(page, "button", "Step", "disabled"));
  const figure = async (name) => parseFloat(await readout(page, name));
  const [exponent, trusted] = [await figure("Lyapunov"), await figure("Trusted until")];
  assert.ok(
    exponent > 0.5 && exponent < 2.5 && trusted > 2 && trusted < 8,
    `${exponent} ${trusted}`,
  );
});

test("a run that is trusted to its end says so, and Play after an edit plays", async () => {
  const page = await openLesson("#lesson=chaos&duration=1&count=2&v=1", { playing: true });
  await becomesEnabled(page, "Step", false);
  assert.equal(await readout(page, "Trusted until"), "the whole run");
  assert.match(await readout(page, "Lyapunov"), /needs a run of 3\ss/);
  const play = await find(page, "button", "Play");
  const editAndClick = async (text) => {
    await (
      await find(page, "textbox", "Duration (s)")
    ).evaluate((input) => (input.select(), input.focus({ preventScroll: true })));
    await page.keyboard.type(text);
    await play.click({ delay: 60 });
    await frames(page);
    return play.evaluate(({ innerText }) => innerText.trim());
  };
  assert.equal(await editAndClick("500"), "Pause");
  assert.equal(await readout(page, "Trusted until"), "the whole run so far");
  assert.equal(await editAndClick("400"), "Play");
  assert.equal(await editAndClick("300"), "Pause");
});

test("the control lesson's sliders show beside its rig, on any screen", async () => {
  const page = await openLesson("#control");
  for (const [width, height] of [
    [1280, 720],
    [1024, 768],
    [768, 1024],
    [360, 740],
  ]) {
    await page.setViewport({ width, height });
    await frames(page);
    const span = await page.$$eval("furiko-scene, [type=range]", (parts) => {
      const boxes = parts.map((part) => part.getBoundingClientRect());
      return (
        Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top))
      );
    });
    assert.ok(span < height - 60, `${span} px at ${width} × ${height}`);
  }
});

/** Runs in the page: notes each text drawn inside a chart's plotting area or a plane's frame. */
function watchLabels() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, rect, clearRect } = prototype;
  const labels = (window.labels = { seen: new Set(), inside: new Set() });
  prototype.clearRect = function (...args) {
    this.frames = [];
    clearRect.apply(this, args);
  };
  prototype.rect = function (...args) {
    this.frames?.push(new DOMRect(...args));
    rect.apply(this, args);
  };
  prototype.fillText = function (text, ...args) {
    const { x, y } = this.getTransform().transformPoint({ x: args[0], y: args[1] });
    const area = this.canvas.parentElement?.querySelector(".u-over");
    const chart =
      area && new DOMRect(area.offsetLeft, area.offsetTop, area.offsetWidth, area.offsetHeight);
    const holds = ({ left, top, right, bottom }) => x > left && x < right && y > top && y < bottom;
    labels.seen.add(text);
    if ((chart ? [chart] : (this.frames ?? [])).some(holds)) labels.inside.add(text);
    fillText.call(this, text, ...args);
  };
}

test("no label stands where a curve could cross it", async () => {
  const page = await openLesson("#steps", { width: 900, height: 1500 });
  await page.evaluate(watchLabels);
  const visits = {
    "lesson=chaos&timeStep=0.05&count=2&v=1": /trusted until/,
    steps: /ω = 1.2/,
    methods: /ΔE/,
    control: /unstable/,
  };
  for (const [hash, label] of Object.entries(visits)) {
    await page.evaluate((text) => (location.hash = text), hash);
    await isOpen(page, hash.match(/chaos|steps|methods|control/)[0]);
    await stepBy(page, 200);
    await page.waitForFunction(
      (source) => [...window.labels.seen].join().match(source),
      {},
      label.source,
    );
  }
  assert.deepEqual(await page.evaluate(() => [...window.labels.inside]), []);
});

test("a refused value says what is allowed, and leaves the run alone", async () => {
  const page = await openLesson("#chaos");
  await stepBy(page, 5);
  await enter(page, "Length 1 (m)", "-3");
  assert.match(await descriptionOf(page, "Length 1 (m)"), /from 0.05 to 5/);
  assert.equal((await runOf(page)).steps, 5);
  for (const name of ["Copy link", "Export…"]) {
    await press(page, name);
    await tells(page, /Correct “Length 1 \(m\)” first/);
  }
  assert.deepEqual(
    [await page.evaluate(() => window.copied), await page.$("dialog")],
    [undefined, null],
  );
  await enter(page, "Length 1 (m)", "７００，０ ｍｍ");
  const { steps, options } = await runOf(page);
  assert.deepEqual([steps, options.parameters.length1], [0, 0.7]);
  assert.equal(await page.$("[aria-invalid=true]"), null);
  await enter(page, "Mass 1 (kg)", "heavy");
  await press(page, "Restore the defaults");
  assert.equal(await read(page, "textbox", "Mass 1 (kg)"), "0.5");
});

test("a run that blows up names its method and step, exports up to there, and can be reset", async () => {
  const page = await openLesson("#lesson=chaos&integrator=midpoint&timeStep=0.1&rate2=50&v=1");
  await stepBy(page, 600);
  await tells(page, /Midpoint blew up after [\d.]+ s, at a step of 0.1 s/);
  const lastRow = `${(await exported(page, "csv")).bytes}`.trimEnd().split("\n").at(-1);
  assert.equal(parseFloat(lastRow), await timeOf(page));
  await page.keyboard.press("Escape");
  await press(page, "Reset");
  await stopsTelling(page, /blew up/);
  await stepBy(page, 1);
  assert.equal(await timeOf(page), 0.1);
});

test("the step lesson's tables show the textbook factors", async () => {
  const page = await openLesson("#steps");
  await stepBy(page, 101);
  assert.deepEqual(
    (await rowsOf(page)).map(([name, steps, , gain]) => [name, steps, gain]),
    [
      ["Euler, 0.08 s", "20", "+0.640 %"],
      ["Euler, 0.016 s", "101", "+0.0256 %"],
      ["Euler, 0.05 s", "32", "+0.360 %"],
      ["Midpoint, 0.05 s", "32", "+0.000324 %"],
    ],
  );
});

test("the methods' table is measured anew when the switch is thrown", async () => {
  const page = await openLesson("#lesson=methods&pendulumStep=0.005&v=1");
  const verletRow = async (name) => {
    await showsText(page, "tbody", new RegExp(`^[^…]*${name}[^…]*$`));
    return (await rowsOf(page))[3].join("|");
  };
  assert.match(await verletRow("Symplectic"), /^Verlet\|2\.0\|bounded/);
  await press(page, "Textbook “rate first” forms", "checkbox");
  assert.match(await verletRow("Rate-first"), /^Rate-first Verlet\|1\.0\|decays.*\|2\|[\d.]+$/);
});

test("the balance curve comes although Length 2 moves meanwhile, and a fall is explained", async () => {
  const page = await openLesson("#lesson=control&delay=0.002&start=upright&v=1");
  const plot = await page.$("lesson-plot[aria-label*='largest tilt']");
  const inked = async () => {
    await plot.scrollIntoView();
    await frames(page);
    return plot.$eval("canvas", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red === 0x8f && data[i + 2] === 0xc0).length;
    });
  };
  const slider = await find(page, "slider", "Length 2");
  await (
    await find(page, "slider", "Motor limit")
  ).evaluate(async (motor, length) => {
    for (const [moved, stop] of [
      [motor, 28],
      [length, 30],
      [length, 65],
    ]) {
      moved.value = stop;
      moved.dispatchEvent(new Event("change"));
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, slider);
  await page.waitForFunction(() => !document.body.innerText.includes("Computing the curve"));
  assert.ok((await inked()) > 20);

  await stepBy(page, 400);
  assert.doesNotMatch(await tells(page, /It fell\. With these lengths/), /late/);
});

test("“Hide the text” outlasts a reload, and a typed address opens its lesson", async () => {
  const page = await openLesson("#lesson=steps");
  await isOpen(page, "steps");
  assert.equal(await page.$(".toast .error"), null);
  for (const isHidden of [true, false]) {
    await press(page, "Hide the text", "checkbox");
    await page.reload();
    await isOpen(page, "steps");
    assert.equal(await read(page, "checkbox", "Hide the text", "checked"), isHidden);
    assert.equal(
      await page.$eval("main", ({ innerText }) => /A mass on a spring/.test(innerText)),
      !isHidden,
    );
  }
});

test("control swings up, and its sliders break it", async () => {
  const page = await openLesson("#control");
  await stepBy(page, 1500);
  assert.equal(await readout(page, "Mode"), "balancing");
  assert.match(await textOf(page, "p::-p-text(Closed:)"), /5\.5, 8\.3\. Closed: −/);

  await (
    await find(page, "slider", "Length 2")
  ).evaluate((slider) => {
    slider.value = 71;
    slider.dispatchEvent(new Event("change"));
  });
  await tells(page, /so alike/);
  assert.ok(parseFloat(await readout(page, "Tilt caught")) < 0.05);

  await slide(page, "Encoder counts a turn", "Home");
  assert.equal((await runOf(page)).options.encoderCounts, 16);
  await press(page, "Restore the defaults");
  await slide(page, "Delay", "End");
  await tells(page, /delay is too long.*0\.2.s late/);
  assert.equal(await readout(page, "Tilt caught"), "0°");
  await slide(page, "Encoder counts a turn", "Home", "End");
  assert.equal((await runOf(page)).options.encoderCounts, undefined);
});

test("a hidden fault gets a plot of its estimate, and its link opens on it", async () => {
  const page = await openLesson("#control", { width: 360, height: 740 });
  await press(page, "Hidden faults", "radio");
  await slide(page, "Encoder zero", "Home");
  await stepBy(page, 1500);
  await showsText(page, ".signal figcaption", /^Encoder zero ≈ −[45]\.\d\d°$/);
  await press(page, "Rig", "radio");
  await showsText(page, ".signal figcaption", /^Angles/);
  assert.equal(await timeOf(page), 3);

  const again = await openLesson(new URL(page.url()).hash);
  await showsText(again, ".signal .legend", /true: −5°/);
  await press(again, "Restore the defaults");
  await showsText(again, ".signal figcaption", /^Angles/);
  assert.deepEqual((await runOf(again)).options.faults ?? {}, {});
});

test("changing the language keeps the run, and leaves no English", async () => {
  const page = await openLesson("#chaos");
  await stepBy(page, 50);
  await switchLanguage(page);
  await find(page, "button", "再生");
  assert.equal(await timeOf(page), 0.1);
  assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /[a-z]{4}/);
});

test("on a phone the run waits until it is scrolled into view", async () => {
  const page = await openLesson("#steps", { width: 360, height: 560, playing: true });
  await frames(page, 10);
  assert.equal(await timeOf(page), 0);
  await page.$eval(".stage", (stage) => stage.scrollIntoView());
  await showsText(page, "[role=timer]", /[1-9]/);
});

test("the buttons that stay at the top hide what scrolls by, from side to side", async () => {
  const page = await openLesson("#steps");
  for (const width of [360, 800, 1280, 1600]) {
    await page.setViewport({ width, height: 400 });
    const gaps = await page.$eval(".stage", (stage) => {
      stage.scrollIntoView();
      const { left, right } = stage.getBoundingClientRect();
      const found = [];
      for (let x = left + 1; x < right; x += 4)
        if (!document.elementFromPoint(x, 20).closest(".toolbar, .actions")) found.push(x);
      return found;
    });
    assert.deepEqual(gaps, [], `${width} px`);
  }
});

test("plots, numerics and the GIF encoder load only where they are used", async () => {
  const loadedBy = async (hash) => {
    site.server.requests.length = 0;
    await openLesson(hash);
    const scripts = site.server.requests.filter((name) => name.endsWith(".js"));
    const texts = scripts.map(async (name) => (await fetch(new URL(name, site.server.url))).text());
    const all = (await Promise.all(texts)).join();
    return ["u-over", "PendulumStudy", "GIF89a"].map((mark) => all.includes(mark));
  };
  assert.deepEqual(await loadedBy("#steps"), [false, false, false]);
  assert.deepEqual(await loadedBy("#control"), [true, false, false]);
  assert.deepEqual(await loadedBy("#chaos"), [true, true, false]);
});

test("plots load whatever the browser calls its language", async () => {
  for (const tag of ["C", "en-US@posix"]) {
    const page = await openWithExports({ width: 1000, height: 600 });
    await page.evaluateOnNewDocument((value) => {
      Object.defineProperty(Navigator.prototype, "language", { get: () => value });
    }, tag);
    await page.goto(`${site.server.url}lessons.html#methods`);
    await page.waitForSelector(".uplot, .toast .error");
    assert.equal(await page.$(".toast .error"), null);
  }
});
