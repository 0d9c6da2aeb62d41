import "./jitless.ts";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, showingErrors } from "../api.ts";
import { ActionOdds } from "./ActionOdds.tsx";
import { CheckOdds } from "./CheckOdds.tsx";
import { DiceOdds } from "./DiceOdds.tsx";
import type { Material } from "./material.ts";

export function Odds(): JSX.Element {
  const [material, setMaterial] = useState<Material>();
  useEffect(() => showingErrors(api<Material>("sheets").then(setMaterial)), []);
  return (
    <>
      <DiceOdds />
      {material && <CheckOdds material={material} />}
      {material && <ActionOdds material={material} />}
    </>
  );
}
