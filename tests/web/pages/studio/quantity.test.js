import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parseQuantity } from "../../../../web/pages/studio/model/quantity.js";

const METRES = { unit: "m", min: 0.05, max: 50 };
const MILLIMETRES = { unit: "mm", min: 1, max: 600 };
const DEGREES = { unit: "°", min: 2, max: 140 };

test("numbers are read as people type them", () => {
  const cases = [
    [
      MILLIMETRES,
      4.25,
      [
        "4.25",
        "4,25",
        "4,25 mm",
        " 4, 25mm ",
        "４．２５",
        "４，２５ｍｍ",
        "４。２５",
        "４、２５ミリ",
        "4.25㎜",
        "0,425 cm",
        "+4.25",
        "4,250",
        "\u202a4.25\u00a0MM",
      ],
    ],
    [
      METRES,
      1.5,
      [
        "1,5",
        "1.5 m.",
        "150 cm",
        "１５０センチ",
        "1 500 mm",
        "1\u202f500 mm",
        "1,500 mm",
        "1.500 mm",
        "1.500,0 mm",
        "1,500.0 mm",
        "1,500",
        "1 m 50 cm",
        "1.5 metres",
      ],
    ],
    [METRES, 0.5, [".5", ",5", "0,500"]],
    [METRES, 1.7018, ["5' 7\"", "5′7″", "5 ft 7 in", "67 inches"]],
    [DEGREES, 48.5, ["48,5°", "48.5º", "４８．５度", "48.5 deg"]],
  ];
  for (const [range, expected, texts] of cases) {
    for (const text of texts) assert.equal(parseQuantity(text, range), expected, text);
  }
});

test("what has no one meaning is refused, and the refusal quotes it", () => {
  const cases = {
    "not-a-number": [
      "",
      "tall",
      "1.5 kg",
      "1.5°",
      "1 5",
      "1.2.3",
      "1,2,3",
      "1e1",
      "1 m 50",
      "1/2",
      "1-2",
    ],
    "out-of-range": ["150", "0", "-1.5", "−1,5", "1 mm"],
  };
  for (const [code, texts] of Object.entries(cases)) {
    for (const text of texts) {
      assert.throws(
        () => parseQuantity(text, METRES),
        { code, details: { text, ...METRES } },
        text,
      );
    }
  }
  const wide = { unit: "mm", min: 1, max: 2000 };
  assert.throws(() => parseQuantity("1,200", wide), { code: "ambiguous-number" });
});

test("any text gives a number in range or a named error", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."0123456789.,、 -mc'\"１°") });
  const property = fc.property(texts, (text) => {
    let value;
    try {
      value = parseQuantity(text, METRES);
    } catch (error) {
      return assert.match(error.code, /number|range/);
    }
    assert.ok(value >= METRES.min && value <= METRES.max);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
