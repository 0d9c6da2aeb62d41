import { useEffect, useState } from "preact/hooks";

/** A value once typing has paused: odds can take a while, and half an expression is only an error. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 250);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
