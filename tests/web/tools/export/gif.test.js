import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeGif } from "../../../../web/tools/export/gif.js";
import { runPaced } from "../../../../web/tools/export/pace.js";
import { decodeGif } from "../../../support/gif.js";

const SIZE = { width: 120, height: 30 };
const BAR = [200, 30, 30, 255];
/** A colour that only shows in the second half. */
const LATE = [10, 220, 90, 255];

const backdropAt = (x, y) => [2 * x, 8 * y, 200, 255];

/** A bar that crosses a gradient at 100 pixels a second. */
function crossingBar(log = { open: 0 }) {
  return () => {
    let now = 0;
    log.open += 1;
    return {
      *seek(time) {
        assert.ok(time >= now);
        yield (now = time);
      },
      shoot() {
        const pixels = new Uint8ClampedArray(4 * SIZE.width * SIZE.height);
        for (let i = 0; i < pixels.length / 4; i += 1) {
          const [x, y] = [i % SIZE.width, Math.floor(i / SIZE.width)];
          const isBar = x === Math.round(100 * now);
          pixels.set(isBar ? (now > 0.5 ? LATE : BAR) : backdropAt(x, y), 4 * i);
        }
        return pixels;
      },
      dispose: () => (log.open -= 1),
    };
  };
}

async function filmed(film, onProgress = () => {}) {
  const blob = await runPaced(encodeGif(crossingBar(), { ...SIZE, ...film }, onProgress));
  return decodeGif(new Uint8Array(await blob.arrayBuffer()));
}

const distance = (first, second) => Math.max(...first.map((part, i) => Math.abs(part - second[i])));

test("each frame shows its moment, and leaves no trace in the next", async () => {
  const shares = [];
  const gif = await filmed({ frameRate: 20, duration: 1 }, (share) => shares.push(share));
  assert.deepEqual([gif.width, gif.height, gif.loops, gif.frames.length], [120, 30, true, 21]);
  gif.frames.forEach((frame, index) => {
    assert.equal(frame.delay, 50);
    assert.ok(distance(frame.colourAt(5 * index, 9), index > 10 ? LATE : BAR) <= 8);
    for (let x = 1; x < SIZE.width; x += 1) {
      if (x !== 5 * index) assert.deepEqual(frame.colourAt(x, 9), gif.frames[0].colourAt(x, 9));
    }
  });
  assert.ok(distance(gif.frames[0].colourAt(77, 20), backdropAt(77, 20)) <= 16);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.equal(shares.at(-1), 1);
});

test("any frame rate plays in real time, and ends on the run's end", async () => {
  for (const [frameRate, duration] of [
    [30, 1],
    [24, 0.77],
    [50, 0.3],
    [1, 0],
    [7.5, 1.1],
  ]) {
    const { frames } = await filmed({ frameRate, duration });
    let shownAt = 0;
    for (const frame of frames) {
      const column = Math.round(Math.min(shownAt / 10, 100 * duration));
      assert.ok(distance(frame.colourAt(column, 9), column > 50 ? LATE : BAR) <= 8);
      assert.ok(frame.delay >= 20);
      shownAt += frame.delay;
    }
    assert.ok(shownAt - frames.at(-1).delay >= 1000 * duration - 5);
  }
});

test("a soft shadow stays smooth, also beside thousands of other colours", async () => {
  const [width, height] = [256, 100];
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i += 1) {
    const grey = 192 + (i % width) / 4;
    const noise = [(i * 37) % 256, (i * 101) % 251, (i * 199) % 241];
    pixels.set([...(i < 80 * width ? [grey, grey, grey] : noise), 255], 4 * i);
  }
  const take = { seek: () => [], shoot: () => pixels, dispose() {} };
  const film = { width, height, frameRate: 1, duration: 0 };
  const blob = await runPaced(
    encodeGif(
      () => take,
      film,
      () => {},
    ),
  );
  const [frame] = decodeGif(new Uint8Array(await blob.arrayBuffer())).frames;
  for (let x = 0; x < width; x += 1) {
    assert.ok(distance(frame.colourAt(x, 0), pixels.subarray(4 * x)) <= 6, `column ${x}`);
  }
});

test("cancelling at any stage rejects, and frees the run", async () => {
  for (const stage of [0, 0.5, 1]) {
    const [log, job] = [{ open: 0 }, new AbortController()];
    const film = { ...SIZE, frameRate: 20, duration: 1 };
    const work = encodeGif(crossingBar(log), film, (share) => share >= stage && job.abort());
    await assert.rejects(runPaced(work, job.signal), { name: "AbortError" });
    assert.equal(log.open, 0);
  }
});
