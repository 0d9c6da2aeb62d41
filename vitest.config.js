import { defineConfig } from "vitest/config";

// The limits only catch a hang: no test measures time.
const project = (name, include) => ({
  test: { name, include, testTimeout: 240_000, hookTimeout: 400_000, setupFiles: ["test/support/setup.ts"] },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["test/{dice,rules,check,resolve,game,import,store,server,cli}/**/*.test.ts"]),
      project("browser", ["test/browser/*.test.ts"]),
      project("package", ["test/package/*.test.ts"]),
    ],
  },
});
