import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { evaluate, GLOBALS } from "../../../../web/tools/import/xacro/python/evaluate.js";
import { repr, Work } from "../../../../web/tools/import/xacro/python/values.js";

const names = (name) => GLOBALS.lookUp(name) ?? assert.fail(`${name} is not defined`);
const valueOf = (source) => evaluate(source, names, new Work());

/** Each with what CPython 3.11 prints. */
const CASES = [
  ["1/2", "0.5"],
  ["4/2", "2.0"],
  ["7//2, -7//2, 7.5//2, 1//0.1", "(3, -4, 3.0, 9.0)"],
  ["-7 % 3, 7 % -3, 5.5 % 2", "(2, -2, 1.5)"],
  ["-2**2, 2**-1, 2**3**2, 2.0**3, 3**40", "(-4, 0.5, 512, 8.0, 12157665459056928801)"],
  ["1e3, 1e-5, 1e16, 0.0001, .5, 1., -0.0", "(1000.0, 1e-05, 1e+16, 0.0001, 0.5, 1.0, -0.0)"],
  ["0.1 + 0.2", "0.30000000000000004"],
  ["True + 1, True & False, 6 ^ 3", "(2, False, 5)"],
  ["1 < 2 <= 2, 3 > 2 > 2, 1 == 1.0, '1' == 1", "(True, False, True, False)"],
  ["not 1 == 2, 0 or 'a', 1 and [], None is None", "(True, 'a', [], True)"],
  ["'a' if 0.0 else 'b'", "'b'"],
  ["'l' + 'eft', 'ab' * 2, [0] * 2 + [1], (1,)", "('left', 'abab', [0, 0, 1], (1,))"],
  ["'a' in 'cat', 2 not in [1, 2], 'k' in dict(k=1)", "(True, False, True)"],
  [
    "[1, 2, 3][-1], 'abcdef'[1:-1], [1, 2, 3, 4][::-2], 'abcd'[2:0:-1]",
    "(3, 'bcde', [4, 2], 'cb')",
  ],
  [
    "round(2.5), round(3.5), round(-0.5), round(2.675, 2), round(0.125, 2), round(1250, -2)",
    "(2, 4, 0, 2.67, 0.12, 1200)",
  ],
  [
    "int('12'), int(-2.7), float('1e-3'), float(2), str(2.0), bool('')",
    "(12, -2, 0.001, 2.0, '2.0', False)",
  ],
  [
    "min(3, 1.5), max([1, 4]), abs(-2), sum([1, 2.5]), len('abc'), max(['a', 'bb'], key=len)",
    "(1.5, 4, 2, 3.5, 3, 'bb')",
  ],
  [
    "radians(180), degrees(pi / 2), atan2(1, 1), sqrt(16), pow(2, 3), floor(-0.5), ceil(1.2)",
    "(3.141592653589793, 90.0, 0.7853981633974483, 4.0, 8.0, -1, 2)",
  ],
  [
    "math.cos(0), log(e), log(8, 2), hypot(3, 4), copysign(2, -1), fabs(-1)",
    "(1.0, 1.0, 3.0, 5.0, -2.0, 1.0)",
  ],
  [
    "'a_b_c'.split('_', 1), 'a_b_c'.rsplit('_', 1), ' a  b c '.split(None, 1), ' a  b c '.rsplit(None, 1), 'a'.split('_', 3)",
    "(['a', 'b_c'], ['a_b', 'c'], ['a', 'b c '], [' a  b', 'c'], ['a'])",
  ],
  [
    "'left arm_2'.title(), '-7'.zfill(3), 'a_link'.removesuffix('_link'), 'l_a'.removeprefix('r_')",
    "('Left Arm_2', '-07', 'a', 'l_a')",
  ],
  [
    "'a/b/c'.count('/'), 'a/b/c'.rfind('/'), 'abc'.index('b'), '12'.isnumeric(), ord('a')",
    "(2, 3, 1, True, 97)",
  ],
  [
    "len(set([1, 1, 2])), dict(a=1).copy().pop('a'), dict().pop('a', 2), isclose(0.1 + 0.2, 0.3), isclose(1, 1.1)",
    "(2, 1, 2, True, False)",
  ],
  ["(lambda a: (a.copy().extend([3]), a.extend([2]), a))([1])", "(None, None, [1, 2])"],
  ["[x * y for x, y in zip([1, 2], range(3, 9)) if x]", "[3, 8]"],
  [
    "list(map(float, '1 2  3'.split())), sorted([3, 1, 2], reverse=True), list(enumerate('a'))",
    "([1.0, 2.0, 3.0], [3, 2, 1], [(0, 'a')])",
  ],
  [
    "list(filter(lambda x: x % 2, range(5))), any(x > 1 for x in [1, 2]), divmod(7, 2)",
    "([1, 3], True, (3, 1))",
  ],
  [
    "' a '.strip(), 'a/b/'.rstrip('/'), 'xxa'.lstrip('x'), 'A-b'.lower().replace('-', '_'), 'ab'.startswith('a')",
    "('a', 'a/b', 'a', 'a_b', True)",
  ],
  ["'-'.join(['a', 'b']), 'a,b'.split(','), ['a', 'b'].index('b')", "('a-b', ['a', 'b'], 1)"],
  ["'%s_%02d %.3f %g %e %%' % ('j', 3, 0.5, 1e-7, 12.5)", "'j_03 0.500 1e-07 1.250000e+01 %'"],
  [
    "'{} {:.2f} {n:+d} {{'.format(1, 0.125, n=2), f'{1 / 3:.3} {\"a\"!r}'",
    "('1 0.12 +2 {', \"0.333 'a'\")",
  ],
  [
    "dict(a=1, **dict(b=2.0)), list(dict(a=1).items()), dict(a=1).get('b')",
    "({'a': 1, 'b': 2.0}, [('a', 1)], None)",
  ],
  ["isinstance(1, (str, int)), type('a') == str, isinstance(1, float)", "(True, True, False)"],
];

test("expressions have Python's values and types", () => {
  for (const [source, expected] of CASES) assert.equal(repr(valueOf(source)), expected, source);
});

test("a float reads back as it is printed", () =>
  fc.assert(
    fc.property(fc.double({ noNaN: true }), (value) => Object.is(valueOf(repr(value)), value)),
    { seed: 1, numRuns: 300 },
  ));

test("what Python refuses is refused, and nothing of JavaScript is in reach", () => {
  for (const [source, message] of [
    ["1 / 0", /divides by zero/],
    ["1 % 0.0", /divides by zero/],
    ["sqrt(-1)", /no real value at -1/],
    ["(-8) ** 0.5", /no real number/],
    ["0.5 ^ 2", /write \*\*/],
    ["'0,4' / 2", /'0,4' is not a number/],
    ["'a' + 1", /'a' is not a number/],
    ["int('1.5')", /not a whole number/],
    ["[1][1]", /no item 1/],
    ["sin(1, 2)", /takes \(x\)/],
    ["2 (3)", /2 is not a function/],
    ["1 +", /not a Python expression/],
    ["a = 1", /not a Python expression/],
    ["(a := 1)", /NamedExpr is not read/],
    ["''.constructor", /has no "constructor"/],
    ["[].__class__", /has no "__class__"/],
    ["sin.call", /has no "call"/],
    ["math.__proto__", /has no "__proto__"/],
    ["toString", /not defined/],
  ]) {
    assert.throws(() => valueOf(source), message, source);
  }
});
