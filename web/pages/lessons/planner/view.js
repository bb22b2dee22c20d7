// The lesson's figures: the code, the rig that it drives, and the score of each run.
import { plannerOf } from "furiko/challenge";
import { sceneSource } from "furiko/export";
import { make, setText } from "../../common/make.js";
import { pageTheme } from "../figures/theme.js";
import { latestWork } from "../runs/latest-work.js";
import { translate, words } from "../words/index.js";
import { Arena } from "./arena.js";
import { Desk } from "./desk.js";
import { Results } from "./results.js";
import { recordRun, startSandbox } from "./scoring.js";
import { brief, failureText } from "./sentences.js";
import { Tuner } from "./tuner.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Run, Surroundings } from "../types.js" */
/** @import { DeskListener } from "./desk.js" */
/** @import { ScoredRun } from "./scoring.js" */
/** @import { Setup } from "./settings.js" */

const HELP = ["control", "measurement", "error", "facts", "lqr", "helpers", "limits"];

const helpBox = () =>
  make(
    "details",
    { class: "help" },
    words("summary", "planner.help"),
    make(
      "dl",
      {},
      ...HELP.flatMap((name) => [words("dt", `help.${name}`), words("dd", `help.${name}.text`)]),
    ),
  );

/**
 * @param {Surroundings} surroundings
 * @param {DeskListener & { restart: () => void }} listener
 */
export function mountView(surroundings, listener) {
  const { stage, engine, invalidate, signal } = surroundings;
  /** @type {Setup} */
  let setup;
  /** @type {{ code: string, log: string[], run?: ScoredRun }} What is being scored. */
  let entry = { code: "", log: [] };
  /** @type {ScoredRun | undefined} */
  let planner;
  /** @type {Run | undefined} */
  let live;
  let seeksFault = false;
  const [scoreEntry, scorePlanner] = [latestWork(signal), latestWork(signal)];

  function edit() {
    tuner.followCode();
    listener.edit();
    invalidate();
  }
  const desk = new Desk({ ...listener, edit }, signal);
  const tuner = new Tuner(surroundings, desk.editor, (isInCode) =>
    isInCode ? listener.restart() : invalidate(),
  );
  const arena = new Arena(listener.restart);
  const results = new Results(surroundings, () => ({
    course: setup.course,
    own: entry.run,
    planner,
    time: live?.time ?? 0,
  }));
  const task = make("p", { id: "brief" });
  const form = make("div", { class: "setup" }, task);
  const fault = make("p", { id: "fault", class: "notice error", role: "alert" });
  const stale = words("span", "planner.stale", { class: "note" });
  const log = make("pre", {
    id: "log",
    tabindex: 0,
    role: "group",
    "data-i18n-aria-label": "planner.log",
  });
  desk.runButton.after(stale);
  desk.element.append(fault, log);
  arena.element.append(results.element);
  const plots = [tuner.plot, ...results.plots];
  stage.append(form, desk.element, arena.element, tuner.element);
  stage.append(...plots.map(({ element }) => element), helpBox());

  async function score() {
    const { course } = setup;
    const mine = (entry = {
      code: desk.code,
      log: /** @type {string[]} */ ([]),
      run: /** @type {ScoredRun | undefined} */ (undefined),
    });
    const sandbox = await startSandbox(course, mine.code);
    if (!sandbox || mine !== entry || signal.aborted) return;
    mine.log = sandbox.log;
    scoreEntry(
      (function* () {
        mine.run = yield* recordRun(course, () => sandbox);
        if (mine === entry && mine.code === desk.code)
          desk.editor.blame(mine.run.score.failure?.line);
        invalidate();
      })(),
    );
  }

  /** @param {Setup["course"]} course */
  function* plan(course) {
    planner = yield* recordRun(course, () => plannerOf(course));
    invalidate();
  }

  return {
    desk,
    arena,
    /** Takes the settings. */
    form,
    /** Whether the code has been edited since it was scored. */
    get isStale() {
      return entry.code !== desk.code;
    },

    /** Brings the rig into view, and then the fault if the score has one. */
    reveal() {
      arena.frame.scrollIntoView({ block: "nearest" });
      seeksFault = true;
    },

    /** @type {(next: Setup, lent?: string) => void} The arena has been prepared for it. */
    show(next, lent) {
      [setup, planner] = [next, undefined];
      form.classList.toggle("altered", next.isAltered);
      desk.show(next.course, lent);
      tuner.show(next.course);
      score();
      scorePlanner(plan(next.course));
    },

    /** @returns {Run} Of the code as it stands, which is scored anew if it has changed. */
    start() {
      if (this.isStale) {
        tuner.followCode();
        score();
      }
      return (live = arena.start(setup.course, entry.code, invalidate));
    },

    draw() {
      const theme = pageTheme();
      setText(task, brief(setup));
      setText(fault, entry.run ? failureText(entry.run.score) : "");
      setText(log, entry.log.join("\n"));
      log.hidden = entry.log.length === 0;
      stale.hidden = !this.isStale;
      results.draw(theme);
      tuner.draw(theme);
      if (seeksFault && entry.run?.score.failure) fault.scrollIntoView({ block: "nearest" });
      seeksFault &&= !entry.run;
    },

    /** The scored run of whoever drives; or, while that is being made, the one that is shown. */
    source() {
      const { gestures, score } = (arena.driver === "own" ? entry.run : planner) ?? {};
      const setting = {
        title: translate("control.rig"),
        background: pageTheme().background,
        gestures,
      };
      const source = sceneSource(/** @type {FurikoScene} */ (arena.scene), engine, setting);
      const end =
        score?.result === "stopped"
          ? score.at
          : score
            ? setup.course.challenge.duration
            : (live?.time ?? 0);
      const pictures = [...source.pictures, ...plots.map((plot) => plot.picture)];
      return { ...source, duration: end, longest: end, size: undefined, pictures };
    },
  };
}
