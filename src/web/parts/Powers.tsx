import type { JSX } from "preact";
import type { Abilities, OptionView, Summary } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { command, send } from "../api.ts";
import type { Live } from "../live.ts";
import { numberIn } from "../typed.ts";
import { spoken } from "../words.ts";
import { Button, Input, Select } from "./controls.tsx";
import { Form } from "./Form.tsx";

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

interface Props {
  live: Live;
  abilities: Abilities;
  summary: Summary;
  /** A preference makes no entry in the log, so the GM's page has to be told of it. */
  onPrefer?(): void;
}

/** What a character can do outside a check. A player has it for their own, and the GM for anyone. */
export function Powers({ live, abilities, summary, onPrefer }: Props): JSX.Element {
  const { id: who, options, source } = abilities;
  return (
    <>
      {summary.slots.length > 0 && (
        <fieldset class="chips">
          <legend>Spend a slot on a spell that is not listed</legend>
          {summary.slots.map(({ left, max }, place) => (
            <Button key={place} disabled={left === 0} onClick={() => send({ type: "cast", who, level: place + 1 })}>
              Level {place + 1} <span class="faint">{`${left}/${max}`}</span>
            </Button>
          ))}
        </fieldset>
      )}
      {source && (
        <p>
          <b>Destiny: {summary.destiny}.</b> <span class="faint">Source of inspiration: {source}</span>
        </p>
      )}
      <ul class="options">
        {options.map((option) => (
          <Power key={option.name} live={live} who={who} option={option} onPrefer={onPrefer} />
        ))}
      </ul>
    </>
  );
}

interface PowerProps extends Pick<Props, "live" | "onPrefer"> {
  who: string;
  option: OptionView;
}

function Power({ live, who, option, onPrefer }: PowerProps): JSX.Element {
  const { name, text, cost, otherCosts, form, withNoSlot, obstacle, preference, preferences } = option;
  const title = titleOf(name);
  const spend = ({ level, hitDice, other }: Record<string, string | undefined>, button: string): Promise<unknown> =>
    button
      ? command({ type: "cast", who, level: Number(level), use: [name, button] })
      : command({
          type: "spend",
          who,
          option: name,
          level: numberIn("The level", level),
          hitDice: numberIn("Hit dice", hitDice),
          others: other,
        });
  return (
    <li class="card">
      <div class="spread">
        <b>{title}</b>
        <span class="pips">
          {cost === "spell level" ? "◆ per level" : cost ? `◆ ${cost}` : ""} {otherCosts}
        </span>
      </div>
      <p class="faint">{spoken(text)}</p>
      <Form class="row" onSubmit={spend}>
        {preferences.length > 0 && (
          <Select
            label="When it can help"
            value={preference}
            options={preferences}
            onChange={(choice) =>
              send({ type: "prefer", who, offer: name, choice: choice as OptionView["preference"] }).then(onPrefer)
            }
          />
        )}
        {form && !obstacle && (
          <>
            {form.level && <Select label="For an unlisted spell of level" name="level" options={LEVELS} />}
            {form.hitDice && <Input label="Hit dice" name="hitDice" placeholder="as needed" numeric />}
            {form.other && (
              <Select
                label={form.other}
                name="other"
                options={live.characters.filter(({ id, offstage }) => !offstage && id !== who)}
              />
            )}
            <button type="submit" aria-label={`Use ${title}`}>
              Use
            </button>
            {withNoSlot && (
              <button type="submit" value={withNoSlot}>
                With no slot
              </button>
            )}
          </>
        )}
      </Form>
    </li>
  );
}
