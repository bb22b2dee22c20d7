// dist/custom-elements.json, from the engine's schema, the table of attributes, and the comments of
// the element's class. It runs the built engine, so it comes after the bundles.
import fs from "node:fs";
import path from "node:path";
import { parse } from "acorn";
import { DIST, ROOT } from "./paths.js";

/** @import { Comment, Node } from "acorn" */
/** @import { Format } from "furiko/engine" */

/**
 * An exported declaration of a source file, and the way to the JSDoc above any node.
 * @param {string} file
 * @param {string} name
 */
function readExport(file, name) {
  const source = fs.readFileSync(path.join(ROOT, file), "utf8");
  /** @type {Comment[]} */
  const comments = [];
  const { body } = parse(source, {
    ecmaVersion: "latest",
    sourceType: "module",
    onComment: comments,
  });
  /** @param {Node} node */
  function docOf(node) {
    const comment = comments.findLast(({ end }) => end <= node.start);
    const isAbove = comment?.value[0] === "*" && !source.slice(comment.end, node.start).trim();
    const [description, ...tags] = (isAbove ? comment.value.replace(/^\s*\*/gm, "") : "")
      .split(/^\s*(?=@)/m)
      .map((part) => part.replace(/\s+/g, " ").trim());
    return { description, tags };
  }
  for (const node of /** @type {any[]} */ (body)) {
    const declaration = node.declaration?.declarations?.[0] ?? node.declaration;
    if (declaration?.id?.name === name) return { declaration, ...docOf(node), docOf };
  }
  throw new Error(`${file} does not export ${name}.`);
}

/** @type {(name: string, description: string, format: Format & { default?: unknown }) => object} */
function attribute(name, description, { kind = "number", unit, min, max, choices, ...format }) {
  const range =
    max === undefined ? unit && `In ${unit}.` : `From ${min} to ${max}${unit ? ` ${unit}` : ""}.`;
  const union = kind === "name" && choices?.map((choice) => `"${choice}"`).join(" | ");
  return {
    name,
    description: [description, range].filter(Boolean).join(" "),
    type: { text: union || (["number", "boolean"].includes(kind) ? kind : "string") },
    ...("default" in format && { default: [format.default].flat().join(" ") }),
  };
}

async function readAttributes() {
  const { OPTIONS, kebabCase, loadEngine } = await import("furiko/engine");
  const { FORMATS } = await import("../../web/element/attributes.js");
  const { rigs, rigNames, integrators } = await loadEngine();
  /** @type {Record<string, string[]>} */
  const names = {
    rig: [...rigNames, "or the address of a rig file"],
    controller: [...new Set(Object.values(rigs).flatMap((rig) => rig.controllers))],
    integrator: integrators,
  };
  const { declaration, docOf } = readExport("web/element/attributes.js", "FORMATS");
  return [
    ...Object.entries(OPTIONS).map(([option, format]) => {
      const known = names[option] ? ` Names: ${names[option].join(", ")}.` : "";
      return attribute(kebabCase(option), `${format.description}.${known}`, format);
    }),
    ...declaration.init.properties.map((/** @type {any} */ property) => {
      const name = property.key.name ?? property.key.value;
      return attribute(name, docOf(property).description, Reflect.get(FORMATS, name));
    }),
  ];
}

function readClass() {
  const { declaration, description, tags, docOf } = readExport(
    "web/element/scene-element.js",
    "FurikoScene",
  );
  /** @param {string} tag Written as `@tag name - Text`, or as `@tag [name=default] - Text`. */
  const tagged = (tag) =>
    tags.flatMap((line) => {
      const match = line.match(new RegExp(`^@${tag} (?:\\[?([\\w-]+)(?:=(.+?))?\\]? )?- (.+)`));
      return match ? [{ name: match[1] ?? "", description: match[3], default: match[2] }] : [];
    });

  const visible = /** @type {any[]} */ (declaration.body.body).filter(
    (member) => !member.static && member.key.type === "Identifier",
  );
  const members = visible
    .filter(({ kind, key }) => ["get", "method"].includes(kind) && !key.name.endsWith("Callback"))
    .map((member) => {
      const { name } = member.key;
      const { description, tags } = docOf(member);
      if (member.kind === "get") {
        const readonly = !visible.some(({ kind, key }) => kind === "set" && key.name === name);
        return { kind: "field", name, description, readonly };
      }
      // Only its comment names a parameter that is destructured.
      const written = tags.flatMap((tag) => tag.match(/^@param \{.*\} \[?(\w+)/)?.[1] ?? []);
      const parameters = /** @type {any[]} */ (member.value.params).map((parameter, i) => ({
        name: (parameter.left ?? parameter).name ?? written[i],
        ...(parameter.left && { optional: true }),
      }));
      return { kind: "method", name, description, parameters };
    });
  return {
    description,
    members,
    events: tagged("fires").map((event) => ({ ...event, type: { text: "CustomEvent" } })),
    cssProperties: tagged("cssprop"),
    slots: tagged("slot"),
  };
}

export async function buildManifest() {
  const element = {
    kind: "class",
    name: "FurikoScene",
    customElement: true,
    tagName: "furiko-scene",
    superclass: { name: "HTMLElement", package: "global:" },
    attributes: await readAttributes(),
    ...readClass(),
  };
  const declaration = { name: element.name, module: "dist/furiko.js" };
  const module = {
    kind: "javascript-module",
    path: declaration.module,
    declarations: [element],
    exports: [
      { kind: "js", name: element.name, declaration },
      { kind: "custom-element-definition", name: element.tagName, declaration },
    ],
  };
  const text = JSON.stringify({ schemaVersion: "2.1.0", modules: [module] }, null, 2);
  fs.writeFileSync(path.join(DIST, "custom-elements.json"), `${text}\n`);
}
