import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Abilities, CharacterView, Summary, WaitingView } from "../../game/views/shapes.ts";
import { fatesIn } from "../../game/views/standing.ts";
import { type Live, searching, useLive } from "../live.ts";
import { DiceBox } from "../parts/DiceBox.tsx";
import { Chip } from "../parts/Form.tsx";
import { Log, Result, Status } from "../parts/Log.tsx";
import { OddsPage } from "../parts/OddsPage.tsx";
import { Powers } from "../parts/Powers.tsx";
import { Interruptions, Question } from "../parts/Questions.tsx";
import { Rules } from "../parts/Rules.tsx";
import { ThemeChoice } from "../parts/Theme.tsx";
import { Vitals } from "../parts/Vitals.tsx";
import { Welcome } from "../parts/Welcome.tsx";
import { Checks } from "./Checks.tsx";
import { Join } from "./Join.tsx";
import { Asked } from "./Requests.tsx";

const TABS = ["Roll", "Character", "Log", "Odds"] as const;
const REAL_DICE = "checkwright real dice";

export function Player(): JSX.Element {
  const { live, link } = useLive();
  if (link === "refused") return <Join />;
  return live?.me ? <Seated live={live} me={live.me} lost={link === "lost"} /> : <Welcome line={searching(link)} />;
}

function Seated({ live, me, lost }: { live: Live; me: Abilities; lost: boolean }): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Roll");
  const [wantsReal, setWantsReal] = useState(localStorage.getItem(REAL_DICE) === "yes");
  const real = wantsReal && live.table.typedDice;
  const character = live.characters.find(({ id }) => id === me.id) as CharacterView;
  const summary = character.summary as Summary;
  const { turn } = live.table;
  const [own, others] = [true, false].map((wanted) => live.waiting.filter((waiting) => waiting.own === wanted)) as [
    WaitingView[],
    WaitingView[],
  ];
  const toggleReal = (): void => {
    localStorage.setItem(REAL_DICE, wantsReal ? "no" : "yes");
    setWantsReal(!wantsReal);
  };
  return (
    <div class="phone">
      <header>
        <div class="spread">
          <h1>{character.name}</h1>
          {live.table.typedDice && (
            <Chip on={real} onClick={toggleReal}>
              Real dice
            </Chip>
          )}
        </div>
        <Vitals
          summary={summary}
          rides={live.rides.filter(({ who }) => who === me.id).map(({ task, outcome }) => `${task}: ${outcome} rides`)}
        />
        {turn && (
          <p
            class={turn.who === me.id ? "banner" : "faint"}
          >{`Round ${turn.round}: ${turn.who === me.id ? "your" : `${live.characters.find(({ id }) => id === turn.who)?.name ?? "someone"}'s`} turn`}</p>
        )}
        <Status live={live} lost={lost} />
      </header>
      <main class="stack">
        {tab === "Roll" && <Checks live={live} me={me} summary={summary} real={real} />}
        {tab === "Character" && <Powers live={live} abilities={me} summary={summary} />}
        {tab === "Character" && <Rules live={live} />}
        {tab === "Character" && <ThemeChoice />}
        {(tab === "Roll" || tab === "Log") && <DiceBox who={me.id} />}
        {tab === "Log" && <Log live={live} />}
        {tab === "Odds" && <OddsPage />}
      </main>
      <aside class="dock" aria-label="For you now" aria-live="polite">
        <div class="stack">
          {tab !== "Log" && live.waiting.length === 0 && <Latest live={live} />}
          <Interruptions live={live} />
          {[...others, ...own].map((waiting) => (
            <Question key={waiting.id} waiting={waiting} who={me.id} />
          ))}
          {own.every(({ prompts, die }) => prompts.length === 0 && !die) &&
            live.requests.map((request) => <Asked key={request.id} request={request} who={me.id} real={real} />)}
        </div>
      </aside>
      <nav aria-label="Pages">
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={tab === name ? "page" : undefined}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
      </nav>
    </div>
  );
}

/** The newest entry stays by the thumb, with this player's own last roll if others have rolled since. */
function Latest({ live }: { live: Live }): JSX.Element {
  const fateOf = fatesIn(live.log);
  const name = live.characters.find(({ id }) => id === live.me?.id)?.name;
  const recent = live.log.slice(-8).filter(({ id }) => fateOf(id, 0) !== "undone");
  const own = recent.findLast(({ items }) =>
    items.some(({ kind, summary }) => kind !== "note" && summary[0]?.text === name),
  );
  const asked = live.requests.some(({ mine }) => mine);
  const shown = asked ? [] : [...new Set([own, recent.at(-1)])].flatMap((entry) => entry ?? []);
  return (
    <div aria-live="off">
      {shown.flatMap(({ id, items }) =>
        items
          .slice(0, id === recent.at(-1)?.id ? 3 : 1)
          .map((item, place) => <Result key={`${id} ${place}`} item={item} fresh={live.fresh.includes(id)} />),
      )}
    </div>
  );
}
