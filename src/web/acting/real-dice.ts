import { useState } from "preact/hooks";
import { isGm } from "../api.ts";

const KEY = isGm ? "checkwright gm real dice" : "checkwright real dice";

export function usesRealDice(): boolean {
  return localStorage.getItem(KEY) === "yes";
}

/** Whether this device's rolls are made with real dice, and the way to switch that. */
export function useRealDice(): [boolean, () => void] {
  const [real, setReal] = useState(usesRealDice);
  const toggle = (): void => {
    localStorage.setItem(KEY, real ? "no" : "yes");
    setReal(!real);
  };
  return [real, toggle];
}
