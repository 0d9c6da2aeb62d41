import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useNextRoll } from "../acting/next-roll.tsx";
import { useRealDice } from "../acting/real-dice.ts";
import type { Own } from "../live.ts";
import { characterIn, searching, useLive } from "../live.ts";
import { OddsPage } from "../pages.ts";
import { Chip, Region, Tabs } from "../parts/controls.tsx";
import { DiceBox } from "../parts/DiceBox.tsx";
import { Log, Status } from "../parts/Log.tsx";
import { Rules } from "../parts/Rules.tsx";
import { Vitals } from "../parts/Vitals.tsx";
import { Welcome } from "../parts/Welcome.tsx";
import { Character } from "./Character.tsx";
import { Dock } from "./Dock.tsx";
import { Join } from "./Join.tsx";
import { Play } from "./Play.tsx";

const TABS = ["Play", "Character", "Log", "Rules", "Odds"] as const;

export function Player(): JSX.Element {
  const { live, link } = useLive();
  if (link === "refused") return <Join />;
  const character = live && characterIn(live, live.me?.id);
  if (!live?.me || !character?.summary) return <Welcome line={searching(link)} />;
  return <Seated live={live} me={live.me} summary={character.summary} lost={link === "lost"} />;
}

function Seated({ lost, ...own }: Own & { lost: boolean }): JSX.Element {
  const { live, me, summary } = own;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Play");
  const [visited, setVisited] = useState<string[]>([tab]);
  const [wantsReal, toggleReal] = useRealDice();
  const { turn, typedDice } = live.table;
  const next = useNextRoll(me, (wantsReal && typedDice) || undefined);
  const pages = {
    Play: () => <Play {...own} next={next} />,
    Character: () => <Character {...own} />,
    Log: () => (
      <>
        <DiceBox who={me.id} />
        <Log live={live} />
      </>
    ),
    Rules: () => (
      <>
        <h2>{live.outline.rules}</h2>
        <Rules sections={live.rules} />
      </>
    ),
    Odds: () => <OddsPage newest={live.log.at(-1)} />,
  };
  const open = (name: typeof tab): void => {
    setTab(name);
    setVisited([...new Set([...visited, name])]);
  };
  return (
    <div class="phone">
      <header>
        <div class="spread">
          <h1>{summary.name}</h1>
          {turn && (
            <p class={`small turn ${turn.who === me.id ? "banner" : "faint"}`}>
              {`Round ${turn.round}: ${turn.who === me.id ? "your" : `${characterIn(live, turn.who)?.name ?? "someone"}'s`} turn`}
            </p>
          )}
          {typedDice && (
            <Chip on={wantsReal} onClick={toggleReal}>
              Real dice
            </Chip>
          )}
        </div>
        <Vitals summary={summary} mostTimed={2}>
          {live.rides
            .filter(({ who }) => who === me.id)
            .map(({ task, outcome }) => (
              <span key={task} class="tag">{`${task}: ${outcome ?? "a roll"} rides`}</span>
            ))}
        </Vitals>
        <Status live={live} lost={lost} />
      </header>
      <main>
        {/* A page that is left keeps what was typed and picked on it. */}
        {TABS.filter((name) => visited.includes(name)).map((name) => (
          <Region key={name} label={name} hidden={name !== tab}>
            {(name === tab || name !== "Log") && pages[name]()}
          </Region>
        ))}
      </main>
      <Dock {...own} next={next} results={tab !== "Log"} />
      <Tabs label="Pages" page={tab} onPick={open}>
        {{ Play: "Play", Character: "Character", Log: "Log", Rules: "Rules", Odds: "Odds" }}
      </Tabs>
    </div>
  );
}
