/** What the build made. This file runs from src/server or from dist/bin, each two folders below the package. */
export const DIST = new URL("../../dist/", import.meta.url);
