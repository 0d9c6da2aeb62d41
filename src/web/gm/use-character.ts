import { useEffect, useState } from "preact/hooks";
import type { Abilities } from "../../game/views/shapes.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { api } from "../api.ts";
import type { Live } from "../live.ts";

export type Details = Abilities & { sheet: Sheet };

/** What one character can do. It is fetched when wanted: for a whole bestiary it would be too much to stream. */
export function useCharacter(live: Live, who: string | undefined): [Details | undefined, () => void] {
  const [details, setDetails] = useState<Details>();
  const [asked, setAsked] = useState(0);
  useEffect(() => {
    let current = true;
    if (who)
      api<Details>(`gm/character?who=${encodeURIComponent(who)}`).then(
        (found) => current && setDetails(found),
        () => {},
      );
    return () => {
      current = false;
    };
  }, [who, live.characters, live.log, asked]);
  return [details?.id === who ? details : undefined, () => setAsked(asked + 1)];
}
