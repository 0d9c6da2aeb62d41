import { lazy } from "./parts/lazy.tsx";
export const OddsPage = lazy(async () => (await import("./odds/Odds.tsx")).Odds);
export const SheetPage = lazy(async () => (await import("./sheet/SheetEditor.tsx")).SheetEditor);
