import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { readPictureHeader } from "../../../../web/pages/studio/files/picture-header.js";
import { blackPng, jpegWithExif, pngWithExif } from "../../tools/camera/fixtures.js";

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url));
/** A comment that holds an end marker, as a thumbnail does; a frame; and a scan with a restart. */
const JPEG = Buffer.from(
  "ffd8fffe0004ffd9ffc0000b0801e0028001011100ffda0008010100003f0012ff0034ffd056ffd9",
  "hex",
);
const PICTURES = [
  ["JPEG", 640, 480, jpegWithExif({ Orientation: 6 }, JPEG)],
  ["PNG", 30, 20, pngWithExif({ Orientation: 6 }, blackPng(30, 20))],
  ["WebP", 1920, 1080, read("assets/lab.webp")],
  ["AVIF", 160, 96, read("tests/browser/studio/fixtures/red-top-left.avif")],
];

for (const [format, width, height, bytes] of PICTURES) {
  test(`${format}: its size is read, a trailer is no harm, and any cut is noticed`, () => {
    for (const file of [bytes, Buffer.concat([bytes, Buffer.from("a phone's motion clip")])]) {
      const header = readPictureHeader(file);
      assert.deepEqual(
        [header.format, header.width, header.height, header.isWhole],
        [format, width, height, true],
      );
    }
    // A PNG has no use for its last checksum.
    const cuts = fc.integer({ min: 32, max: bytes.length - (format === "PNG" ? 5 : 1) });
    fc.assert(
      fc.property(cuts, (end) => !readPictureHeader(bytes.subarray(0, end)).isWhole),
      { seed: 1, numRuns: 300 },
    );
  });
}

test("other files are no pictures", () => {
  for (const text of [
    "",
    "%PDF-1.7",
    "BMW service record",
    "RIFF....WAVEfmt ",
    "....ftypisom....mp41",
  ]) {
    assert.equal(readPictureHeader(Buffer.from(text)), null, text);
  }
});

test("damage never makes the reader throw or hang", () => {
  const edits = fc.array(fc.tuple(fc.nat(400), fc.constantFrom(0, 1, 0x80, 0xff)), {
    maxLength: 20,
  });
  const property = fc.property(fc.constantFrom(...PICTURES), edits, ([, , , intact], changes) => {
    const bytes = Buffer.from(intact);
    for (const [at, value] of changes) bytes[at] = value;
    const header = readPictureHeader(bytes);
    assert.ok(header === null || (header.width >= 0 && header.height >= 0));
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});
