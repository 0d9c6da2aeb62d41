// Every figure in docs/speed.md. `npm run bench -- odds table` runs only those parts.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";

const PARTS = ["checks", "solver", "actions", "rolls", "odds", "commands", "imports", "table"];
console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}`);
for (const part of process.argv.length > 2 ? process.argv.slice(2) : PARTS) {
  console.log(`\n== ${part}`);
  execFileSync(process.execPath, [`bench/${part}.js`], { stdio: "inherit" });
}
