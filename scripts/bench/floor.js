// How well, and how fast, a photo's pixels give its camera and its light.
import { calibrateFromPhoto, fovFromFocalLength, focalLengthFromFov, vector } from "furiko/camera";
import { median, printTable, quantile } from "./figures.js";
import { seededRoom } from "./rooms/furnish.js";
import {
  asSeenBy,
  degreesBetween,
  errorOfVertical,
  photograph,
  pixelsOf,
} from "./rooms/photograph.js";

/** @import { Camera, PhotoCalibration } from "furiko/camera" */
/** @typedef {{ room: import("./rooms/furnish.js").Room, found: PhotoCalibration }} Trial */

const { DEGREE } = vector;
const ROOMS = 48;
/** The finder was developed on seeds below this. */
const FIRST_SEED = 1000;
/** How much too wide EXIF makes a phone's wide mode: 43° for 38°. */
const MISLEADING_ZOOM = 1.14;

/** What the finder is told. @type {Record<string, (truth: Camera) => { verticalFov?: number }>} */
const LENSES = {
  Known: ({ verticalFov }) => ({ verticalFov }),
  Unknown: () => ({}),
  "Stated 14 % too short": ({ verticalFov }) => ({
    verticalFov: fovFromFocalLength(focalLengthFromFov(verticalFov, 1), MISLEADING_ZOOM),
  }),
};

/** @type {(values: number[]) => string} */
const spread = (values) =>
  values.length ? [0.5, 0.9].map((part) => quantile(values, part).toFixed(2)).join(" / ") : "";

/** @type {(lens: string, trials: Trial[]) => Record<string, string | number>} */
function cameraRow(lens, trials) {
  const errorOf = (/** @type {Trial} */ { room, found }) =>
    errorOfVertical(found.camera, room.camera);
  const sure = trials.filter(
    ({ found }) => found.camera && !found.warnings.some(({ code }) => code === "unsure"),
  );
  const measured = trials.filter(({ found }) =>
    ["measured", "refined"].includes(`${found.fovSource}`),
  );
  return {
    Lens: lens,
    "Vertical, all rooms": spread(trials.map(errorOf)),
    Sure: sure.length,
    "Worst vertical of those": Math.max(...sure.map(errorOf)),
    "Lens measured": measured.length,
    "Field of view of those": spread(
      measured.map(({ room, found }) =>
        Math.abs(Number(found.camera?.verticalFov) - room.camera.verticalFov),
      ),
    ),
  };
}

/** @type {(azimuth: number, elevation: number) => number[]} */
const towards = (azimuth, elevation) =>
  vector.rotate(
    [Math.cos(elevation * DEGREE), 0, Math.sin(elevation * DEGREE)],
    [0, 0, azimuth * DEGREE],
  );

/** @param {Trial[]} trials */
function lightRows(trials) {
  const lit = trials.flatMap(({ room, found: { camera, light } }) =>
    camera && light ? [{ room, camera, light }] : [],
  );
  /** @type {(name: string, guess: (trial: (typeof lit)[number]) => import("furiko/camera").Light) => Record<string, string | number>} */
  const row = (name, guess) => ({
    Light: name,
    Rooms: lit.length,
    "Direction, degrees": spread(
      lit.map((trial) => {
        const { azimuth, elevation } = guess(trial);
        const truth = asSeenBy(trial.room.camera, trial.room.light.towards);
        return degreesBetween(asSeenBy(trial.camera, towards(azimuth, elevation)), truth);
      }),
    ),
    Strength: spread(
      lit.map((trial) => Math.abs(guess(trial).strength - trial.room.light.strength)),
    ),
  });
  return [
    row("Suggested", ({ light }) => light),
    row("Always overhead, at 0.5", () => ({ azimuth: 0, elevation: 90, strength: 0.5 })),
  ];
}

async function printTime() {
  const rows = [];
  for (const seed of [FIRST_SEED, FIRST_SEED + 1]) {
    const pixels = pixelsOf(
      photograph(seededRoom(seed, { width: 2048, height: 1536 }, { clutter: 30 })),
    );
    const times = [];
    for (let run = 0; run < 5; run += 1) {
      const start = performance.now();
      // The most work: the lens is measured, and then weighed against the stated one.
      await calibrateFromPhoto(pixels, { verticalFov: 50, fovUncertainty: 2 });
      times.push(performance.now() - start);
    }
    rows.push({ Seed: `${seed}`, First: times[0], Median: median(times) });
  }
  printTable("Milliseconds for a 2048 × 1536 photo; the very first call loads the module", rows);
}

export async function printFloorFinding() {
  await printTime();
  /** @type {Record<string, Trial[]>} */
  const trials = Object.fromEntries(Object.keys(LENSES).map((lens) => [lens, []]));
  for (let seed = FIRST_SEED; seed < FIRST_SEED + ROOMS; seed += 1) {
    const [width, height] = seed % 4 ? [1024, 768] : [768, 1024];
    const room = seededRoom(seed, { width, height });
    const pixels = pixelsOf(photograph(room));
    for (const [lens, optionsOf] of Object.entries(LENSES)) {
      trials[lens].push({ room, found: await calibrateFromPhoto(pixels, optionsOf(room.camera)) });
    }
  }
  printTable(
    `Errors in degrees, median / 90th percentile, in ${ROOMS} seeded rooms`,
    Object.entries(trials).map(([lens, all]) => cameraRow(lens, all)),
  );
  printTable("Errors of the light, where one is suggested", lightRows(trials.Known));
}
