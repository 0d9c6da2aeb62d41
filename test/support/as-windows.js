// Preloaded on Linux, this refuses to delete or rename a file that the process has open, as Windows does.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";

function isOpen(path) {
  const links = fs.readdirSync("/proc/self/fd").map((fd) => `/proc/self/fd/${fd}`);
  return links.some((link) => fs.existsSync(link) && fs.readlinkSync(link) === resolve(path));
}

for (const name of ["rmSync", "unlinkSync", "renameSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const busy = args.find((path) => typeof path === "string" && isOpen(path));
    if (busy) throw Object.assign(new Error(`EBUSY: resource busy or locked, ${busy}`), { code: "EBUSY" });
    return real(...args);
  };
}
syncBuiltinESMExports();
