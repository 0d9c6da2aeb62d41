// Writes the JSON Schemas for editors. They suggest the clean form, and allow all that src/rules/fields.ts reads.
import { mkdirSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { rulesetSchema } from "../dist/rules/ruleset.js";
import { sheetSchema } from "../dist/rules/sheet.js";

const EMPTY = { enum: [null, ""] };

/** A JSON Schema's pattern has no flag for letter case. */
function anySpelling(words) {
  const letters = (word) =>
    [...word.replace(/[\s_-]/g, "")].map((letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`).join("[ _-]*");
  return `^(${words.map(letters).join("|")})$`;
}

const spelt = (words) => ({ type: "string", pattern: anySpelling(words) });

function looseObject({ properties, required = [], aliases = {}, ...rest }, define, partial) {
  const pattern = (key) => anySpelling([key, ...Object.keys(aliases).filter((alias) => aliases[alias] === key)]);
  const values = Object.entries(properties).map(([key, value]) => [key, define({ anyOf: [value, EMPTY] }), value]);
  const needed = required.map((key) => ({ not: { propertyNames: { not: { pattern: pattern(key) } } } }));
  return {
    ...rest,
    properties: Object.fromEntries(
      values.map(([key, value, { description }]) => [key, { description, allOf: [value] }]),
    ),
    patternProperties: Object.fromEntries(values.map(([key, value]) => [pattern(key), value])),
    ...(needed.length > 0 && !partial && { allOf: needed }),
  };
}

/** The other ways to write a value of this schema. */
function others({ enum: values, aliases = {}, type, items, orLine, orRows }) {
  if (values)
    return [
      spelt([...values, ...Object.keys(aliases)]),
      ...values.filter(Number).map((each) => ({ const: Number(each) })),
    ];
  if (items) return [items, { type: "string", pattern: "[,;]" }];
  if (orLine) return [{ type: "object", maxProperties: 1, additionalProperties: { type: "string" } }];
  if (orRows) return [{ type: "array" }, { type: "object", not: { propertyNames: { pattern: "^\\D" } } }];
  if (type === "boolean") return [spelt(["true", "false", "yes", "no", "on", "off"])];
  if (type === "integer" || type === "number") return [{ type: "string", pattern: "^\\s*[+−–-]?\\d+(\\.\\d+)?\\s*$" }];
  return type === "string" ? [{ type: "number" }] : [];
}

/** House rules are `partial`: a key that they leave out may be inherited. */
function loosened(schema, partial) {
  const { definitions: parts, ...root } = z.toJSONSchema(schema, { io: "input", target: "draft-7", reused: "ref" });
  const definitions = {};
  const names = new Map();
  const define = (node) => {
    const text = JSON.stringify(node);
    if (!names.has(text)) names.set(text, `value${names.size}`);
    definitions[names.get(text)] = node;
    return { $ref: `#/definitions/${names.get(text)}` };
  };
  const each = (record) => Object.fromEntries(Object.entries(record).map(([key, node]) => [key, loosen(node)]));
  const loosen = (strict) => {
    const node = { ...strict };
    for (const key of ["anyOf", "allOf"]) if (node[key]) node[key] = node[key].map(loosen);
    for (const key of ["items", "additionalProperties"]) if (node[key]) node[key] = loosen(node[key]);
    if (node.properties && !node.orRows)
      return looseObject({ ...node, properties: each(node.properties) }, define, partial);
    const { description, aliases: _aliases, orLine: _orLine, orRows: _orRows, ...usual } = node;
    if (usual.items) usual.items = { anyOf: [usual.items, { type: "null" }] };
    if (usual.properties) return { description, anyOf: [loosen(usual), ...others(node)] };
    const more = others(node);
    return more.length > 0 ? { description, anyOf: [usual, ...more] } : { description, ...usual };
  };
  const { $schema, ...rest } = root;
  const whole = define(loosen(rest));
  return { $schema, whole, definitions: Object.assign(definitions, each(parts)) };
}

function write(name, { $schema, whole, definitions }, orList) {
  const anyOf = orList ? [whole, { type: "array", items: whole }] : [whole];
  const json = { $schema, title: `Checkwright ${name}`, anyOf, definitions };
  writeFileSync(`dist/schemas/${name}.schema.json`, `${JSON.stringify(json)}\n`);
}

mkdirSync("dist/schemas", { recursive: true });
write("ruleset", loosened(rulesetSchema, true), false);
write("sheet", loosened(sheetSchema, false), true);
