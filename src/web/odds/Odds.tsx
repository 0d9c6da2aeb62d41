import "./jitless.ts";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { same } from "../../base/same.ts";
import type { LogEntry } from "../../game/views/shapes.ts";
import { api, showingErrors } from "../api.ts";
import { ActionOdds } from "./ActionOdds.tsx";
import { CheckOdds } from "./CheckOdds.tsx";
import { DiceOdds } from "./DiceOdds.tsx";
import type { Material } from "./material.ts";

/** Any entry may have changed a sheet or the rules. */
export function Odds({ newest }: { newest: LogEntry | undefined }): JSX.Element {
  const [material, setMaterial] = useState<Material>();
  const keep = (now: Material): void => setMaterial((before) => (same(before, now) ? before : now));
  useEffect(() => showingErrors(api<Material>("sheets").then(keep)), [newest?.seq]);
  return (
    <>
      <DiceOdds />
      {material && <CheckOdds material={material} />}
      {material && <ActionOdds material={material} />}
    </>
  );
}
