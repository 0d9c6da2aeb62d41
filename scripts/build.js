// Builds dist/: the library (tsc, and one bundle for Node), the command, the page and the JSON Schemas.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "vite";

rmSync("dist", { recursive: true, force: true });

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin/tsc"), "-p", "tsconfig.build.json"], { stdio: "inherit" });

const { builtInRules, RULESET_IDS } = await import("../dist/rules/house-rules.js");
const ready = Object.fromEntries(RULESET_IDS.map((id) => [id, JSON.stringify(builtInRules(id))]));

// Loading hundreds of files, ours and zod's, would take Node longer than all the rest of a command.
function bundle(outDir, input, format, minify) {
  return build({
    logLevel: "warn",
    define: { "globalThis.READY_RULESETS": JSON.stringify(ready) },
    ssr: {
      noExternal: [
        "commander",
        "env-paths",
        "fastest-levenshtein",
        "is-safe-filename",
        "js-yaml",
        "papaparse",
        "pure-rand",
        "zod",
      ],
    },
    build: {
      ssr: true,
      minify,
      outDir,
      license: { fileName: "licenses.md" },
      rolldownOptions: {
        input,
        output: { format, entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js", topLevelVar: false },
      },
    },
  });
}

await bundle("dist/node", { index: "src/index.ts", store: "src/store/index.ts" }, "es", false);
// Minified, there is half as much for Node to read before it starts, and as CommonJS it reads it sooner.
await bundle("dist/bin", { checkwright: "src/cli/main.ts", solver: "src/server/solver-thread.ts" }, "cjs", true);
writeFileSync("dist/bin/package.json", JSON.stringify({ type: "commonjs" }));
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

await import("./json-schemas.js");
