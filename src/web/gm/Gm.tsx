import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { AimBar } from "../acting/AimBar.tsx";
import { useAiming } from "../acting/aiming.ts";
import { useNextRoll } from "../acting/next-roll.tsx";
import { useRealDice } from "../acting/real-dice.ts";
import type { Live } from "../live.ts";
import { characterIn, searching, useLive } from "../live.ts";
import { Tabs } from "../parts/controls.tsx";
import { Welcome } from "../parts/Welcome.tsx";
import { Notices } from "./Backups.tsx";
import { Cards, densityOf } from "./Cards.tsx";
import { Composer } from "./Composer.tsx";
import { Creature } from "./Creature.tsx";
import { useDroppedFiles } from "./files.ts";
import { Games } from "./Games.tsx";
import { Header } from "./Header.tsx";
import { Reopening } from "./Invite.tsx";
import { NewChallenge } from "./NewChallenge.tsx";
import type { Panel } from "./Panels.tsx";
import { isWide, Panels } from "./Panels.tsx";
import { Rail } from "./Rail.tsx";
import { Trap, useTargets } from "./Trap.tsx";
import { useCharacter } from "./use-character.ts";

type Page = "creature" | "check" | "trap" | "challenge";

export function Gm(): JSX.Element {
  const { live, hosting, link } = useLive();
  if (link === "refused")
    return (
      <Welcome line="The GM's link is printed in the terminal that started the table. Players join by the QR code on the GM's page." />
    );
  if (live === undefined) return <Welcome line={searching(link)} />;
  if (live === null) {
    return (
      <Welcome line="Checks by your table's rules, explained and remembered. Pick a game to begin.">
        <Notices hosting={hosting} />
        <Games />
      </Welcome>
    );
  }
  return <Screen key={live.hosting?.game} live={live} lost={link === "lost"} />;
}

/** The creatures, the desk, and what is asked or has happened, side by side. Nothing ever covers the last. */
function Screen({ live, lost }: { live: Live; lost: boolean }): JSX.Element {
  const [panel, setPanel] = useState<Panel>();
  const [picked, setPicked] = useState<{ page?: Page; who?: string }>({});
  const [realDice, toggleReal] = useRealDice();
  const { turn } = live.table;
  useDroppedFiles((files) => setPanel({ name: "Add characters", files }));
  useLayoutEffect(() => setPicked({}), [turn?.who, turn?.round]);

  const shown = [picked.who, turn?.who].map((id) => characterIn(live, id)).find((each) => each?.summary);
  const page = picked.page === "creature" || !picked.page ? (shown ? "creature" : "check") : picked.page;
  const [details, refetch] = useCharacter(live, shown?.id);
  const real = realDice ? "all" : undefined;
  const next = useNextRoll(details, real);
  const { aimed, begin } = useAiming(live, details, next);
  const atDesk = page === "creature" && !panel;
  const trap = useTargets(live);
  const targeting = atDesk ? aimed : page === "trap" && !panel ? trap : undefined;
  const open = (who: string): void => {
    setPanel(undefined);
    setPicked({ page: "creature", who });
  };

  return (
    <div class="screen">
      <Header live={live} lost={lost} realDice={realDice} onRealDice={toggleReal} onOpen={setPanel} />
      <aside class="notices stack" aria-label="Notices">
        <Notices hosting={live.hosting} />
        <Reopening hosting={live.hosting} />
      </aside>
      <main class={`${densityOf(live)} ${panel && isWide(panel) ? "is-wide" : ""}`}>
        <Cards
          live={live}
          shown={atDesk ? shown?.id : undefined}
          targeting={targeting}
          onOpen={open}
          onAdd={() => setPanel({ name: "Add characters" })}
        />
        {panel && <Panels key={panel.name} live={live} panel={panel} onOpen={setPanel} />}
        <section class="desk card" aria-label="The desk" hidden={panel !== undefined}>
          <Tabs label="The desk's pages" page={page} onPick={(to) => setPicked({ ...picked, page: to })}>
            {{ creature: shown?.name, check: "A check", trap: "A trap", challenge: "A challenge" }}
          </Tabs>
          <div key={`${shown?.id} ${aimed?.name}`} class="stack scrolls" hidden={page !== "creature"}>
            {aimed && <AimBar aimed={aimed} next={next} />}
            {!aimed && shown && details && (
              <Creature
                live={live}
                character={shown}
                details={details}
                next={next}
                onAct={begin}
                onPrefer={refetch}
                onOpen={setPanel}
              />
            )}
          </div>
          <div class="stack scrolls" hidden={page !== "check"}>
            <Composer live={live} real={real} />
          </div>
          <div class="stack scrolls" hidden={page !== "trap"}>
            <Trap live={live} targeting={trap} real={real} />
          </div>
          <div class="stack scrolls" hidden={page !== "challenge"}>
            <NewChallenge onBegun={() => setPicked({ ...picked, page: "check" })} />
          </div>
        </section>
        <Rail live={live} real={real} onAmend={(item) => setPanel({ name: "Amend", item })} />
      </main>
    </div>
  );
}
