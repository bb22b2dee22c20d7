import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readFile } from "furiko/challenge";
import { decodeModelText } from "furiko/import";
import { decodeText, parseJson } from "furiko/text";

const bytesOf = (text) => Buffer.from(text, "latin1");

test("Unicode reads the same with or without a byte-order mark", () => {
  const words = fc.string({ unit: "grapheme", maxLength: 12 });
  const property = fc.property(words, fc.constantFrom("", "\ufeff"), (name, mark) => {
    const text = JSON.stringify({ version: 1, name, bodies: [] }, null, 2);
    const wide = () => Buffer.from(mark + text, "utf16le");
    for (const bytes of [Buffer.from(mark + text), wide(), wide().swap16()]) {
      assert.equal(decodeText(bytes), text);
      if (mark) assert.equal(decodeModelText(bytes), text);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a Shift_JIS letter that ends in the byte of a backslash escapes nothing", () => {
  assert.equal(decodeText(bytesOf('const name = "\x95\x5c";')), 'const name = "表";');
});

test("a model in UTF-16 reads in either byte order", () => {
  const model = '<robot name="倒立振子">\n  <link name="base"/>\n</robot>';
  for (const text of [model, `\ufeff${model}`, `\ufeff<!--${"=".repeat(900)}-->${model}`]) {
    const wide = () => Buffer.from(text, "utf16le");
    for (const bytes of [wide(), wide().swap16()]) {
      assert.equal(decodeModelText(bytes), text.replace("\ufeff", ""));
    }
  }
});

test("a model reads in the encoding that it declares, or that it was really saved in", () => {
  const model = (encoding, name) =>
    `<?xml version="1.0" encoding="${encoding}"?>\n<robot name="${name}"><link name="base"/></robot>`;
  for (const [encoding, saved, name] of [
    ["ISO-8859-1", "L\xe4nge", "Länge"],
    ["ISO-8859-2", "z\xb3\xb1cze", "złącze"],
    ["windows-1251", "\xee\xf1\xfc", "ось"],
    ["Shift_JIS", "\x8e\xb2", "軸"],
    ["EUC-JP", "\xbc\xb4", "軸"],
    ["GB2312", "\xb9\xd8\xbd\xda", "关节"],
    ["Big5", "\xc3\xf6\xb8\x60", "關節"],
    ["EUC-KR", "\xb0\xfc\xc0\xfd", "관절"],
    ["ISO-8859-1", "L\xc3\xa4nge", "Länge"],
    ["UTF-8", "L\xe4nge", "Länge"],
    ["UTF-16", "arm", "arm"],
  ]) {
    assert.equal(decodeModelText(bytesOf(model(encoding, saved))), model(encoding, name));
  }
});

test("JSON without a repeated key reads as JSON.parse reads it", () => {
  const property = fc.property(fc.json(), (text) => {
    assert.deepEqual(parseJson(text), JSON.parse(text));
  });
  fc.assert(property, { seed: 1 });
  assert.deepEqual(parseJson('{"a":{"a":1},"b":[{"a":2},{"a":"\\"a\\":"}]}').a, { a: 1 });
});

test("a repeated key is refused by its name and its lines, at any depth", () => {
  for (const [text, message] of [
    ['{"mass": 1, "mass": 1}', /"mass" is repeated, on line 1\./],
    ['{"bodies": [{\r\n"mass": 1,\r\n"joint": {},\r\n"mass": 2}]}', /"mass" .* lines 2 and 4/],
    ['{"mass": 1,\r"m\\u0061ss": 2}', /"mass" .* lines 1 and 2/],
    ['{"__proto__": 1, "__proto__": 2}', /"__proto__" is repeated/],
  ]) {
    assert.throws(() => parseJson(text), message);
    assert.throws(() => readFile(Buffer.from(`{"version": 1, "rig": ${text}}`)), message);
  }
});

test("damaged JSON is refused by its line", () => {
  for (const [text, message] of [
    ['{\n"a": 1,\n}', /not JSON.* line 3/],
    ['{\n// kg\n"a": 1}', /not JSON.* line 2/],
    ['[{"a": 1,\n{"a": 2}]', /not JSON.* line 2/],
    ["", /not JSON.* line 1/],
    ["[".repeat(1e5), /nests over 100 deep/],
  ]) {
    assert.throws(() => parseJson(text), message);
  }
});
