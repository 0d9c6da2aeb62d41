import type { JSX } from "preact";
import { capitalised } from "../../base/text.ts";
import type { ActionView, CharacterView, Summary } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { Actions } from "../acting/Actions.tsx";
import type { NextRoll } from "../acting/next-roll.tsx";
import { NextRollChips } from "../acting/next-roll.tsx";
import { command, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Fold, Input, Select } from "../parts/controls.tsx";
import type { Values } from "../parts/Form.tsx";
import { Form } from "../parts/Form.tsx";
import { Harm, Repairs } from "../parts/Harm.tsx";
import { Powers } from "../parts/Powers.tsx";
import { Pools, Vitals } from "../parts/Vitals.tsx";
import { numberIn } from "../typed.ts";
import { spoken } from "../words.ts";
import type { Panel } from "./Panels.tsx";
import type { Details } from "./use-character.ts";

interface Props {
  live: Live;
  character: CharacterView;
  details: Details;
  next: NextRoll;
  onAct(action: ActionView): void;
  onPrefer(): void;
  onOpen(panel: Panel): void;
}

/** One creature on the desk: its actions first, and then all else that the GM can do to it or for it. */
export function Creature({ live, character, details, next, onAct, onPrefer, onOpen }: Props): JSX.Element | null {
  const { id: who, players, summary } = character;
  if (!summary) return null;
  // A monster has no charges, and so no use for what they buy.
  const options = details.options.filter(({ obstacle }) => players || summary.inspiration > 0 || !obstacle);
  return (
    <>
      <Vitals summary={summary} />
      <Pools summary={summary} />
      <Actions actions={details.actions} onPick={onAct} />
      <NextRollChips next={next} lit />
      <Harm live={live} who={who} summary={summary} />
      <div class="row">
        {players && live.outline.has.inspiration && (
          <Button onClick={() => send({ type: "inspire", who })}>Inspire</Button>
        )}
        {details.source && (
          <Button onClick={() => send({ type: "inspire", who, destiny: true })}>Destiny fulfilled</Button>
        )}
        {summary.condition === "down" && players && live.outline.has.deathSaves && (
          <Button onClick={() => send({ type: "set", who, stable: true })}>Make stable</Button>
        )}
        {live.table.turn?.who !== who && <Button onClick={() => send({ type: "turn", who })}>Their turn</Button>}
        {[...summary.effects.map(({ name }) => name), ...(summary.concentration ? ["concentration"] : [])].map(
          (effect) => (
            <Button
              key={effect}
              onClick={() => send({ type: "effect", who, effect: effect.replace(/ \(.*/, ""), remove: true })}
            >
              End {spoken(effect)}
            </Button>
          ),
        )}
      </div>
      <Repairs who={who} summary={summary} />
      <Fold title="Give an effect or a condition">
        <Giving live={live} who={who} />
      </Fold>
      <Fold title="Options and offers">
        <Powers live={live} abilities={{ ...details, options }} summary={summary} onPrefer={onPrefer} />
      </Fold>
      <Fold title="Correct the numbers">
        <Corrections details={details} summary={summary} />
      </Fold>
      <div class="row">
        <Button onClick={() => onOpen({ name: "Sheet", who })}>Edit the sheet</Button>
        {players && <Button onClick={() => onOpen({ name: "Level up", who })}>Level up</Button>}
        {!players && (
          <Button onClick={() => send({ type: "add", sheets: [details.sheet], copies: 1 })}>One more</Button>
        )}
        {!players && <Button onClick={() => send({ type: "set", who, offstage: true })}>Send offstage</Button>}
        <Button kind="quiet" onClick={() => send({ type: "remove", who })}>
          Remove from the game
        </Button>
      </div>
    </>
  );
}

function Giving({ live, who }: { live: Live; who: string }): JSX.Element {
  const give = async ({ effect = "", rounds, by }: Values): Promise<unknown> =>
    command({ type: "effect", who, effect, by, rounds: numberIn("Rounds", rounds) });
  return (
    <Form class="row" onSubmit={give}>
      <Select
        label="Effect"
        name="effect"
        options={live.outline.effects.toSorted().map((id) => ({ id, name: titleOf(id) }))}
      />
      <Input label="Rounds" name="rounds" placeholder="as usual" numeric />
      <Select label="From" name="by" none="Nobody" options={live.characters.filter(({ offstage }) => !offstage)} />
      <button type="submit">Give</button>
    </Form>
  );
}

/** Only what is typed is sent, and the form is then empty again. */
function Corrections({ details: { id: who, pools }, summary }: { details: Details; summary: Summary }): JSX.Element {
  const { hp, tempHp, exhaustion } = summary;
  const counts = pools.filter(({ max }) => max > 0);
  const correct = async (values: Values, _: string, form: HTMLFormElement): Promise<void> => {
    const typed = counts.flatMap(({ name }, place) =>
      values[place] ? [[name, numberIn(capitalised(name), values[place])]] : [],
    );
    await command({
      type: "set",
      who,
      hp: numberIn("Hit points", values.hp),
      tempHp: numberIn("Temporary hit points", values.tempHp),
      exhaustion: numberIn("Exhaustion", values.exhaustion),
      pools: Object.fromEntries(typed),
    });
    form.reset();
  };
  return (
    <Form onSubmit={correct}>
      <div class="fields narrow">
        {hp !== null && <Input label="Hit points" name="hp" placeholder={`${hp}`} numeric />}
        {hp !== null && <Input label="Temporary" name="tempHp" placeholder={`${tempHp}`} numeric />}
        <Input label="Exhaustion" name="exhaustion" placeholder={`${exhaustion}`} numeric />
        {counts.map(({ name, left }, place) => (
          <Input key={name} label={capitalised(spoken(name))} name={`${place}`} placeholder={`${left}`} numeric />
        ))}
      </div>
      <button type="submit">Set</button>
    </Form>
  );
}
