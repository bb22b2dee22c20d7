// The rules are those that ROS's xacro documents, and holds in its own tests.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { ModelFiles } from "../../../../web/tools/import/files.js";
import { importRig } from "../../../../web/tools/import/index.js";
import { Notes } from "../../../../web/tools/import/notes.js";
import { Arguments } from "../../../../web/tools/import/xacro/arguments.js";
import { expandXacro } from "../../../../web/tools/import/xacro/expand.js";
import { assertNoted, mjcf, packageFiles, read, urdf } from "./samples.js";

/** "#" stands for "$", and "<x:" for "<xacro:". */
const spelt = (text) => text.replaceAll("#", "$").replace(/(<\/?)x:/g, "$1xacro:");
const robot = (text) => `<robot>${spelt(text)}</robot>`;

function written({ name, attributes, children, text }) {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  const inner = children.map(written).join("") || text;
  return `<${name}${pairs.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

function expand(text, { files = {}, args = {} } = {}) {
  const notes = new Notes();
  const source = new ModelFiles({ ...files, "lab/urdf/top.xacro": robot(text) }, notes);
  const root = source.model("lab/urdf/top.xacro");
  const expanded = expandXacro(root, new Arguments(args), { files: source, notes });
  return expanded.children.map(written).join("") || expanded.text;
}

const assertExpansions = (cases, options) =>
  cases.forEach(([text, expected]) => assert.equal(expand(text, options), expected, text));

const set = (name, value, more = "") => `<x:property name="${name}" value="${value}" ${more}/>`;
const macro = (name, params, body) =>
  `<x:macro name="${name}" params="${params}">${body}</x:macro>`;

test("properties are typed, lazy and scoped", () =>
  assertExpansions([
    [`${set("a", " 21 ")}${set("b", "2.0")}#{2*a} #{a*b} #{a/3}`, "42 42.0 7.0"],
    [`${set("a", "'007'")}${set("b", "1_2")}${set("c", "5 -2")}#{a} #{b} #{c}`, "7 1_2 5 -2"],
    [`${set("on", "true")}#{on} #{not on}`, "True False"],
    [`${set("b", "#{2*a}")}${set("a", 4)}#{b} ${set("a", 5)}#{a} #{b}`, "8 5 8"],
    [`${set("unused", "#{1/0}")}ok`, "ok"],
    [`${set("a", 1)}${set("a", "#{a+1}", 'lazy_eval="false"')}#{a}`, "2"],
    [
      `${set("a", 1)}<x:property name="a" default="2"/><x:property name="b" default="3"/>#{a+b}`,
      "4",
    ],
    [
      `${set("a", 1)}<x:property name="a" remove="true"/><x:property name="a" default="2"/>#{a}`,
      "2",
    ],
    [`${set("pi", 3)}#{pi} #{math.pi > 3}`, "3 True"],
    [`${set("n", "b")}${set("a_#{n}", 7)}#{a_b}`, "7"],
    [`${set("a", 1)}${macro("m", "", `${set("a", 2)}#{a}`)}<x:m/> #{a}`, "2 1"],
    [`${macro("m", "k", set("a", "#{3*k}", 'scope="parent"'))}<x:m k="2"/>#{a}`, "6"],
    [
      `${macro("in", "", set("a", 5, 'scope="global"'))}${macro("out", "", "<x:in/>")}<x:out/>#{a}`,
      "5",
    ],
    [
      `<x:property name="b"><p v="#{v}"/><q/></x:property>${set("v", 1)}<x:insert_block name="b"/>`,
      '<p v="1"/><q/>',
    ],
    [`${set("d", "##{a}")}#{d} ###{a} ##(b) # #`, "${a} $${a} $(b) $ $"],
  ]));

test("macros take defaults, forwarded properties and blocks", () =>
  assertExpansions([
    [`${macro("m", "a b:=2 c='1 -2' d:=''", "#{a}|#{b}|#{c}|#{d}|")}<x:m a="1"/>`, "1|2|1 -2||"],
    [`${macro("m", "a:=#{1 + 2}\n b:=&quot;0 1&quot;", "#{a}|#{b}")}<x:m/>`, "3|0 1"],
    [`${set("a", 1)}${macro("m", "a b:=#{a} c:=##{a}", "#{a} #{b} #{c}")}<x:m a="2"/>`, "2 1 ${a}"],
    [`${set("a", 4)}${macro("m", "a:=^ b:=^|6", "#{a} #{b}")}<x:m/> <x:m b="1"/>`, "4 6 4 1"],
    [`${macro("in", "", "#{k}")}${macro("out", "k", "<x:in/>")}<x:out k="3"/>`, "3"],
    [
      `${macro("m", "*b *a", '<x:insert_block name="a"/><x:insert_block name="b"/>')}<x:m><p/><q/></x:m>`,
      "<q/><p/>",
    ],
    [
      `${macro("m", "k **all", '<x:insert_block name="all"/>')}${set("k", 1)}<x:m k="2"><w><p v="#{k}"/><q/></w></x:m>`,
      '<p v="1"/><q/>',
    ],
    [
      macro("in", "*b", '<i><x:insert_block name="b"/></i>') +
        macro("out", "*b", '<x:in><x:insert_block name="b"/></x:in>') +
        "<x:out><p/></x:out>",
      "<i><p/></i>",
    ],
    [`${macro("left", "k", "#{k}")}<x:call macro="#{'le' + 'ft'}" k="1"/>`, "1"],
    [`${macro("m", "", "a")}<x:m/>${macro("m", "", "b")}<x:m/>`, "ab"],
    [
      macro("each", "all", '<x:if value="#{all}">#{all.pop(0)};<x:each all="#{all}"/></x:if>') +
        `<x:each all="#{[1, 'b', 2.5]}"/>`,
      "1;b;2.5;",
    ],
    [
      `<x:element xacro:name="#{'p'}" a="1"><x:if value="1"><x:attribute name="#{'b'}" value="#{2}"/></x:if></x:element>`,
      '<p a="1" b="2"/>',
    ],
  ]));

test("conditions take truth values and numbers, and skip what they hold", () => {
  for (const [values, kept] of [
    [["true", "True", "1", "2", "#{0.1}", "#{'a' in 'ab'}", "#{[0]}"], "<p/>"],
    [["false", "False", "0", "#{3*0.0}", "#{None}", "#{[]}"], "<q/>"],
  ]) {
    for (const value of values) {
      const text = `<x:if value="${value}"><p/></x:if><x:unless value="${value}"><q/></x:unless>`;
      assert.equal(expand(text), kept, value);
    }
  }
  assert.equal(expand('<x:if value="0"><x:include filename="#(find no)/#{no}"/></x:if>'), "");
});

test("arguments and commands", () =>
  assertExpansions(
    [
      ['<x:arg name="given" default="1"/><x:arg name="b" default="#(arg given)"/>#(arg b)', "0.5"],
      ['<x:arg name="a" default="1"/><x:arg name="a" default="2"/>#(arg a)', "1"],
      [
        `${set("p", "#(arg given)")}#{p * 2} #{2 * #(arg given)} #{'#(arg given)' * 2}`,
        "1.0 1.0 0.50.5",
      ],
      ["#(arg #{'gi' + 'ven'}) #{xacro.arg('given')}", "0.5 0.5"],
      [
        '<p v="#(eval arg(\'given\') * 4 if true else 0)" w="a#(eval given + 1)"/>',
        '<p v="2.0" w="a1.5"/>',
      ],
      ["#(optenv HOME not read) #(optenv given 1) #(dirname)", "not read 0.5 lab/urdf"],
    ],
    { args: { given: "0.5" } },
  ));

test("includes, with namespaces, patterns and packages", () =>
  assertExpansions(
    [
      ['<x:include filename="parts/a.xacro"/><x:m/> #{v}', "1 1"],
      [
        `${set("v", 0)}<x:include filename="parts/a.xacro" ns="A"/><x:include filename="parts/b.xacro" ns="B"/>` +
          "<x:A.m/> <x:B.m/> #{v} #{A.v + B.v}",
        "1 2 0 3",
      ],
      ['<x:include filename="#(find lab_rig)/urdf/parts/[ab].xacro"/>#{v}', "2"],
      ['<x:include filename="parts/nested.xacro"/>#{v}', "2"],
      ['<x:include filename="#(find other)/a.xacro"/>', "<other/>"],
      ['<x:include filename="#(find lab_rig)/installed/parts/a.xacro"/>#{v}', "1"],
      ['<x:include filename="none.xacro" optional="true"/><x:include filename="none/*"/>', ""],
    ],
    {
      files: {
        "lab/package.xml": "<package><name>lab_rig</name></package>",
        "lab/urdf/parts/a.xacro": robot(set("v", 1) + macro("m", "", "#{v}")),
        "lab/urdf/parts/b.xacro": robot(set("v", 2) + macro("m", "", "#{v}")),
        "lab/urdf/parts/nested.xacro": robot('<x:include filename="b.xacro"/>'),
        "other-main/package.xml": "<package><!-- <name>old</name> --><name>other</name></package>",
        "other-main/a.xacro": robot("<other/>"),
      },
    },
  ));

test("YAML keeps its types, and takes xacro's units", () => {
  const yaml = `base: &base { count: 2, mass: 1.0, lit: yes, day: 2020-01-02 }
arm: { <<: *base, turn: !degrees 90, half: !radians pi/2, reach: !millimeters 250, ends: [a, b] }`;
  const files = { "lab/config/p.yaml": yaml };
  const text = `${set("p", "#{xacro.load_yaml('../config/p.yaml')}")}${set("arm", "#{p['arm']}")}`;
  assertExpansions(
    [
      [
        `${text}#{arm.count} #{arm.mass} #{arm.lit} #{arm.day} #{arm.ends[-1]}`,
        "2 1.0 True 2020-01-02 b",
      ],
      [`${text}#{arm.turn == arm.half == pi/2} #{arm.reach}`, "True 0.25"],
      [
        `${text}#{'arm' in p} #{p.get('leg', 3)} #{list(load_yaml('../config/p.yaml'))}`,
        "True 3 ['base', 'arm']",
      ],
    ],
    { files },
  );
});

test("files from before ROS Noetic need no prefixes, and may define things late", () =>
  assertExpansions([
    [
      '<property name="a" value="2"/><macro name="m" params="k"><p v="#{a*k}"/></macro><m k="3"/>',
      '<p v="6"/>',
    ],
    [`<x:m/>${macro("m", "", "#{a}")}${set("a", 1)}`, "1"],
    [
      `${macro("box", "size", '<box size="#{size}"/>')}<x:box size="1"/><box size="2"/>`,
      '<box size="1"/><box size="2"/>',
    ],
    [`${macro("lamp", "", "<lamp/>")}<x:lamp/>`, "<lamp/>"],
    ["<include><uri>model://a</uri></include>", "<include><uri>model://a</uri></include>"],
  ]));

test("a fault names its file, its line and its cause", () => {
  const files = {
    "lab/package.xml": "<package><name>lab</name></package>",
    "lab/urdf/parts.xacro": robot(`\n\n${macro("m", "k", '\n<p v="#{k/size}"/>')}`),
    "lab/urdf/bad.yaml": "a: 1\nb: [",
  };
  const parts = '<x:include filename="parts.xacro"/>\n';
  for (const [text, message, code = "xacro"] of [
    [
      `${parts}<x:m k="1"/>`,
      /<p> \(parts.xacro, line 4\), reached from <xacro:m> \(top.xacro, line 2\).*"k\/size", "size" is not defined/,
    ],
    [`${parts}<x:m/>`, /line 2.*lacks the parameter "k"/],
    [`${parts}<x:m k="1" j="2"/>`, /no parameter "j"; it has k/],
    [`${parts}<x:m k="1"><p/></x:m>`, /takes no block for <p>/],
    [`${macro("b", "*origin", "")}<x:b/>`, /lacks the block "\*origin"/],
    ["<x:rod/>", /no macro "rod"/],
    ['<x:insert_block name="b"/>', /no block "b"/],
    [
      `\n${set("a", "#{b}")}${set("b", "#{a}")}\n#{a}`,
      /name="a"> \(top.xacro, line 2\).*defined by itself/,
    ],
    ['<x:if value="maybe"/>', /'maybe' is neither true nor false/],
    ["<x:if/>", /needs the attribute value/],
    ["#{1", /does not close/],
    ["#(run it)", /no command/],
    ["#{xacro.fatal('too', 'long')}", /stops with "too long"/],
    ["#{load_yaml('bad.yaml')}", /bad.yaml, line \d, is not YAML/],
    ['<x:include filename="lost.xacro"/>', /line 1\) needs "lost.xacro"/, "missing-file"],
    ['<x:include filename="#(find other)/urdf/parts.xacro"/>', /find other/, "missing-file"],
    ["#(env HOME)", /needs the argument "HOME"/, "missing-argument"],
  ]) {
    assert.throws(() => expand(text, { files }), { code, message }, text);
  }
});

test("an endless or huge expansion meets a limit", () => {
  const doubling = (step) =>
    Array.from({ length: 40 }, (_, i) => step(`a${i + 1}`, `a${i}`)).join("");
  for (const [text, message] of [
    [`${macro("m", "", "<x:m/>")}<x:m/>`, /more than 200 deep/],
    ['<x:include filename="top.xacro"/>', /includes itself/],
    [
      `${macro("a0", "", "")}${doubling((a, b) => macro(a, "", `<x:${b}/><x:${b}/>`))}<x:a40/>`,
      /steps/,
    ],
    [
      `${macro("a0", "", "<p/>")}${doubling((a, b) => macro(a, "", `<x:${b}/><x:${b}/>`))}<x:a13/><x:a12/>`,
      /10000 elements/,
    ],
    [`${set("a0", "x")}${doubling((a, b) => set(a, `#{${b}}#{${b}}`))}#{a40}`, /longer than/],
    [`${set("a0", 1)}${doubling((a, b) => set(a, `#{[${b}, ${b}]}`))}#{a40}`, /steps/],
    ["#{'a' * 10**12}", /longer than/],
    ["#{range(10**12)}", /longer than/],
    ["#{9**9**9}", /no real number/],
    ["#{[0 for a in range(9999) for b in range(9999)]}", /steps/],
    ["#{(lambda f: f(f))(lambda f: f(f))}", /nests too deeply/],
  ]) {
    assert.throws(() => expand(text), message);
  }
});

const PACKAGE = packageFiles("rig");
const TOP = "rig/urdf/cart_pole.urdf.xacro";

test("arguments reach the rig, and are reported", async () => {
  const seen = {};
  const onArgument = (name, value) => (seen[name] = value);
  const rig = await importRig(TOP, PACKAGE, {
    args: { pole_length: 0.6, driven: false },
    onArgument,
  });
  assert.deepEqual(seen, { name: "cart_pole", pole_length: "0.6", driven: "false" });
  assert.deepEqual(
    [rig.name, rig.motors, rig.bodies.at(-1).centre],
    ["cart_pole", [], [0, 0, -0.3]],
  );
  assertNoted(rig, /arguments: pole_length="0.6", driven="false"/);
  await assert.rejects(
    importRig(TOP, PACKAGE, { args: { pole_lenght: "1" } }),
    /no argument "pole_lenght". It has "name", "pole_length", "driven"/,
  );
  await assert.rejects(importRig(TOP, PACKAGE, { args: { name: [] } }), /argument "name" must be/);

  const tests = ["long", "short"].map((kind) => `<x:if value="#{'#(arg kind)' == '${kind}'}"/>`);
  await assert.rejects(read(urdf({ more: spelt(tests.join("")) })), {
    code: "missing-argument",
    argument: "kind",
    choices: ["long", "short"],
  });
});

test("a rig that an argument leaves without mass names that argument", async () => {
  const mass = spelt(
    '<x:arg name="m" default="0.0"/><inertial><mass value="#(arg m)"/></inertial>',
  );
  await assert.rejects(read(urdf({ mass })), /moves no mass.*arguments are 0.*"m"/);
});

test("a package gives the same rig from loose files, and as other editors save it", async () => {
  const clean = { ...(await importRig(TOP, PACKAGE)), notes: [] };
  const loose = (path) => path.split("/").at(-1);
  for (const [place, save] of [
    [loose, (text) => text],
    [(path) => path, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    [(path) => path, (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ]) {
    const files = new Map(
      Object.entries(PACKAGE).map(([path, bytes]) => [place(path), save(`${bytes}`)]),
    );
    assert.deepEqual({ ...(await importRig(place(TOP), files)), notes: [] }, clean);
  }
});

test("a file of macros alone is not a model", () =>
  assert.rejects(importRig("rig/urdf/cart_pole.macro.xacro", PACKAGE), /makes no link/));

test("MJCF may be xacro too", async () => {
  const rig = await read(mjcf({ joint: spelt('damping="#{1/4}"') }));
  assert.equal(rig.bodies[0].joint.damping, 0.25);
});

test("a package with one piece changed gives a rig, or an error in words", () => {
  const paths = Object.keys(PACKAGE).filter((path) => path.endsWith(".xacro"));
  const pieces = [
    "",
    "0",
    "#{",
    "#{}",
    "#{None}",
    "#{[]}",
    "#{physical}",
    "#{sin}",
    "#(arg)",
    "*a",
    "a.b",
  ];
  const holds = fc.asyncProperty(
    fc.constantFrom(...paths),
    fc.nat(),
    fc.constantFrom(...pieces),
    async (path, place, piece) => {
      const parts = `${PACKAGE[path]}`.split('"');
      parts[(2 * place + 1) % (parts.length - 1)] = spelt(piece);
      await importRig(TOP, { ...PACKAGE, [path]: parts.join('"') }).catch((error) =>
        assert.doesNotMatch(`${error}`, /undefined|\[object|TypeError|Cannot (read|convert)/),
      );
    },
  );
  return fc.assert(holds, { seed: 1, numRuns: 100 });
});
