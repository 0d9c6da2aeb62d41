import type { JSX } from "preact";
import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CharacterView } from "../../game/views/shapes.ts";
import { timesPicked } from "../acting/AimBar.tsx";
import type { Targeting } from "../acting/aiming.ts";
import { send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Input } from "../parts/controls.tsx";
import { HitPoints, Inspiration, Tags } from "../parts/Vitals.tsx";

const MOST_OFFSTAGE = 12;

/** How closely the cards are packed, so that a whole fight stays in sight. */
export function densityOf({ characters }: Live): string {
  const count = characters.filter(({ offstage }) => !offstage).length;
  return count > 11 ? "is-crowded" : count > 7 ? "is-busy" : "is-roomy";
}

interface Props {
  live: Live;
  /** Whoever is open on the desk. */
  shown: string | undefined;
  /** While something is being aimed, a card is a target. */
  targeting: Targeting | undefined;
  onOpen(who: string): void;
  onAdd(): void;
}

function Card({ live, shown, targeting, onOpen, character }: Props & { character: CharacterView }): JSX.Element | null {
  const { id, name, players, summary, condition, passives } = character;
  if (!summary) return null;
  const marks = [players ? "is-ours" : "", `is-${condition}`, id === shown ? "is-open" : ""];
  return (
    <li>
      <button
        type="button"
        class={`member ${marks.join(" ")}`}
        aria-current={live.table.turn?.who === id ? "step" : undefined}
        aria-pressed={targeting?.targets.includes(id)}
        disabled={targeting && !targeting.candidates.some((each) => each.id === id)}
        onClick={() => (targeting ? targeting.pick(id) : onOpen(id))}
      >
        <span class="spread">
          <b class="name">{name + (targeting ? timesPicked(targeting, id) : "")}</b>
          {live.hosting?.online.includes(id) && <span class="online" role="img" aria-label="connected" />}
          {summary.ac !== null && (
            <span class="ac">
              <span class="word">AC </span>
              {summary.ac}
            </span>
          )}
        </span>
        <span class="spread health">
          <HitPoints summary={summary} />
          <Inspiration summary={summary} brief={densityOf(live) !== "is-roomy"} />
        </span>
        {passives.length > 0 && (
          <span
            class="passives faint"
            title={passives.map(({ skill, score }) => `Passive ${skill} ${score}`).join(", ")}
          >
            {passives.map(({ skill, score }) => (
              <span key={skill}>
                {skill.slice(0, 3)} <b>{score}</b>{" "}
              </span>
            ))}
          </span>
        )}
        <span class="facts">
          <Tags summary={summary} brief />
        </span>
      </button>
    </li>
  );
}

/** Everyone on stage: in a fight, in their order. */
export function Cards(props: Props): JSX.Element {
  const { live, onAdd } = props;
  const { turn, order } = live.table;
  const present = live.characters.filter(({ offstage }) => !offstage);
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(
    () => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    [turn?.who],
  );
  const groups: Record<string, CharacterView[]> = turn
    ? {
        "Turn order": order.flatMap((id) => present.find((each) => each.id === id) ?? []),
        "Not in the fight": present.filter(({ id }) => !order.includes(id)),
      }
    : {
        Party: present.filter(({ players }) => players),
        "Monsters and others": present.filter(({ players }) => !players),
      };
  return (
    <section ref={list} class="cards stack close scrolls" aria-label="Characters">
      {Object.entries(groups).map(
        ([title, members]) =>
          members.length > 0 && (
            <Fragment key={title}>
              <h2>{title}</h2>
              <ol aria-label={title} class={title === "Turn order" ? "order" : undefined}>
                {members.map((character) => (
                  <Card key={character.id} {...props} character={character} />
                ))}
              </ol>
            </Fragment>
          ),
      )}
      <Button onClick={onAdd}>Add characters</Button>
      <Offstage live={live} />
    </section>
  );
}

function Offstage({ live }: { live: Live }): JSX.Element {
  const [search, setSearch] = useState("");
  const offstage = live.characters.filter((character) => character.offstage);
  return (
    <>
      {offstage.length > 0 && <h2>Offstage</h2>}
      {(offstage.length > MOST_OFFSTAGE || search) && (
        <Input label={`Find among ${offstage.length}`} value={search} onInput={setSearch} />
      )}
      {offstage
        .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
        .slice(0, MOST_OFFSTAGE)
        .map(({ id, name }) => (
          <p key={id} class="spread small">
            {name}
            <Button
              kind="quiet"
              label={`Bring in ${name}`}
              onClick={() => send({ type: "set", who: id, offstage: false })}
            >
              Bring in
            </Button>
          </p>
        ))}
    </>
  );
}
