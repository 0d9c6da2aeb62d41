import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { showingErrors } from "../api.ts";

/** A part of the page that is fetched when it is first shown, so that a phone's first load stays small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  let known: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const [Part, setPart] = useState(() => known);
    useEffect(() => {
      const shown = (loaded: ComponentType<Props>): void => {
        known = loaded;
        setPart(() => loaded);
      };
      showingErrors(load().then(shown));
    }, []);
    return Part ? <Part {...props} /> : <p class="faint">Loading…</p>;
  };
}
