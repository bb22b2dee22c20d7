import assert from "node:assert/strict";
import { test } from "node:test";
import binaryen from "binaryen";
import { metered } from "../../scripts/build/meter.js";

const COUNT_DOWN = `(loop $again (result i32)
  (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))) (i32.const 7))`;

const source = binaryen.parseText(`(module
  (global $stack (export "stack") (mut i32) (i32.const 4096))
  (memory 1)
  (func (export "nested") (param $n i32) (result i32)
    (i32.add (i32.const 1) (select (i32.load ${COUNT_DOWN}) (i32.const 0) (i32.const 1))))
  (func (export "fill") (param $n i32) (memory.fill (i32.const 0) (i32.const 0) (local.get $n)))
  (func $dive (export "dive") (param $n i32) (result i32)
    (if (i32.eqz (local.get $n)) (then (return (global.get $stack))))
    (call $dive (i32.sub (local.get $n) (i32.const 1)))))`);
source.setFeatures(binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt);
const { instance } = await WebAssembly.instantiate(metered(source.emitBinary()));
const { fuel, stack, nested, fill, dive } = instance.exports;

test("each turn of a loop takes a unit, wherever the loop stands, until it traps", () => {
  fuel.value = 100;
  assert.deepEqual([nested(30), fuel.value], [1, 70]);
  assert.throws(() => nested(71), WebAssembly.RuntimeError);
});

test("filling memory is charged by its size", () => {
  fuel.value = 100;
  fill(640);
  assert.equal(fuel.value, 80);
});

test("each call takes some of the module's stack, and gives it back on every way out", () => {
  assert.deepEqual([dive(9), stack.value], [4096 - 10 * 48, 4096]);
});
