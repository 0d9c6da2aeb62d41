import type { JSX } from "preact";
import { plain } from "../../base/text.ts";
import type { WaitingView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { send } from "../api.ts";
import { RealDie } from "../asking/Faces.tsx";
import { Offers, QuestionCard } from "../asking/Question.tsx";
import { Button, Fold, Menu } from "../parts/controls.tsx";
import { spoken } from "../words.ts";

/** The GM can answer for anyone. Only the first of their own questions is laid out in full, so that all stay in sight. */
export function GmQuestion({ waiting, urgent }: { waiting: WaitingView; urgent: boolean }): JSX.Element {
  const { prompts, die } = waiting;
  const holders = [...new Set(prompts.map(({ who }) => who))];
  return (
    <QuestionCard waiting={waiting} urgent={urgent}>
      {die && urgent && <RealDie waiting={waiting} />}
      {die && !urgent && (
        <Fold title={`Waiting for ${die.holder}'s d${die.sides}`}>
          <RealDie waiting={waiting} />
        </Fold>
      )}
      {holders.map((who) => (
        <Offers key={who} waiting={waiting} prompts={prompts.filter((each) => each.who === who)} />
      ))}
    </QuestionCard>
  );
}

export function isSave({ prompts }: WaitingView): boolean {
  return prompts.some(({ roll }) => roll);
}

/** What a save is for, without whose it is. */
export function causeOf({ lines: [first = []] }: WaitingView): string {
  return plain([first.slice(1)]).replace(/^\W+/, "");
}

/** Saves that players are asked to roll against the same thing, a line each. */
export function Saves({
  cause,
  all,
  real,
}: {
  cause: string;
  all: WaitingView[];
  real: NextRoll["real"];
}): JSX.Element {
  return (
    <section class="card question" aria-label={`Waiting: ${cause}`}>
      <div class="spread">
        <b class="small">{spoken(cause)}</b>
        {all[1] && !real && (
          <Button
            kind="quiet"
            onClick={() => Promise.all(all.map(({ id, at }) => send({ type: "move-on", waiting: id, at })))}
          >
            Roll all
          </Button>
        )}
      </div>
      <ul class="tally">
        {all.map(({ id, at, prompts: [plainly, ...offered] }) => (
          <li key={id} class="spread">
            {plainly?.holder}
            <RollFor
              name={plainly?.holder ?? ""}
              offers={offered.map(({ name }) => name)}
              onRoll={(way) =>
                send({ type: "answer", waiting: id, at, take: plainly?.key, ...way, real: real && true })
              }
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export interface Way {
  adv?: true;
  dis?: true;
  use?: string;
}

interface RollForProps {
  name: string;
  offers: readonly string[];
  /** What else can be done before the roll. */
  more?: { name: string; run(): unknown }[];
  onRoll(way: Way): unknown;
}

/** Rolls for a player who has no phone, with whatever they put towards it. */
export function RollFor({ name, offers, more = [], onRoll }: RollForProps): JSX.Element {
  const ways = [
    { name: "Advantage", run: () => onRoll({ adv: true }) },
    { name: "Disadvantage", run: () => onRoll({ dis: true }) },
    ...offers.map((use) => ({ name: titleOf(use), run: () => onRoll({ use }) })),
    ...more,
  ];
  return (
    <div class="row roll-for">
      <Button label={`Roll for ${name}`} onClick={() => onRoll({})}>
        Roll
      </Button>
      <Menu
        label={`Roll for ${name} with`}
        none="With…"
        options={ways.map((way) => way.name)}
        onPick={(picked) => ways.find((way) => way.name === picked)?.run()}
      />
    </div>
  );
}
