import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../../../web/pages/lessons/lessons.js";
import { fixed, signedPercent, significant } from "../../../../web/pages/lessons/words/numbers.js";

const wordsOf = async (file) => (await import(`../../../../web/pages/lessons/${file}.js`)).WORDS;

test("both languages have the same messages, with the same blanks", async () => {
  const blanksOf = (messages) =>
    Object.entries(messages)
      .map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()])
      .sort();
  for (const file of ["words/shared", ...Object.keys(LESSONS).map((name) => `${name}/words`)]) {
    const { en, ja } = await wordsOf(file);
    assert.deepEqual(blanksOf(ja), blanksOf(en), file);
  }
});

test("numbers are printed as in a textbook", () => {
  const values = [0, 370.4, 0.996, -0.00031, -4.46e-5, 99_960, 1.2e21];
  assert.deepEqual(
    values.map((value) => significant(value)),
    ["0", "370", "1.0", "−0.00031", "−4.5×10⁻⁵", "1.0×10⁵", "1.2×10²¹"],
  );
  assert.equal(signedPercent(0.0064, 3), "+0.640\u00a0%");
  assert.equal(fixed(-0.004, 2), "0.00");
});
