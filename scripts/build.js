// Builds dist/: the library (tsc), the command (one bundle, for a quick start), the page and the JSON Schemas.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "vite";
import * as z from "zod";

rmSync("dist", { recursive: true, force: true });

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin/tsc"), "-p", "tsconfig.build.json"], { stdio: "inherit" });

// Loading zod as its hundreds of files would take longer than all the rest of a command.
// Minified, there is half as much for Node to read before it starts.
await build({
  logLevel: "warn",
  ssr: { noExternal: ["commander", "fastest-levenshtein", "js-yaml", "papaparse", "pure-rand", "zod"] },
  build: {
    ssr: true,
    minify: true,
    outDir: "dist/bin",
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: { checkwright: "src/cli/main.ts", solver: "src/server/solver-thread.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
chmodSync("dist/bin/checkwright.js", 0o755);

await build({
  root: "src/web",
  logLevel: "warn",
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    license: { fileName: "assets/licenses.md" },
    modulePreload: { polyfill: false },
  },
});

// A list may be written as one item, which the schema for editors has to allow as well.
function allowOne(_key, value) {
  if (!value?.orOne || !value.items) return value;
  const { orOne, description, default: usual, ...list } = value;
  return { description, anyOf: [list, list.items] };
}

mkdirSync("dist/schemas");
const { rulesetSchema } = await import("../dist/rules/ruleset.js");
const { sheetSchema } = await import("../dist/rules/sheet.js");
for (const [name, schema] of Object.entries({ ruleset: rulesetSchema, sheet: sheetSchema })) {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7", reused: "ref" });
  writeFileSync(
    `dist/schemas/${name}.schema.json`,
    `${JSON.stringify({ title: `Checkwright ${name}`, ...json }, allowOne)}\n`,
  );
}
