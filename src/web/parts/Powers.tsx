import type { JSX } from "preact";
import { capitalised } from "../../base/text.ts";
import type { Abilities, OptionView, Summary } from "../../game/views/shapes.ts";
import { command, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Form, Input, Select } from "./Form.tsx";

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

export function optionTitle(name: string): string {
  return capitalised(name.replaceAll("-", " "));
}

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
      <Form
        class="row"
        onSubmit={({ amount = "" }, button, form) =>
          command({ type: button === "heal" ? "heal" : "damage", who, amount }).then(() => form.reset())
        }
      >
        <Input label="Amount" name="amount" placeholder="7, or 2d6 fire" required />
        <button type="submit">Damage</button>
        <button type="submit" value="heal">
          Heal
        </button>
      </Form>
      {live.table.resting && summary.hitDice.left > 0 && (
        <Button onClick={() => send({ type: "heal", who, hitDice: 1 })}>
          Spend a hit die ({summary.hitDice.left} left)
        </Button>
      )}
      {summary.slots.length > 0 && (
        <fieldset class="chips">
          <legend>Cast a spell</legend>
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
  const title = optionTitle(name);
  const spend = ({ level, hitDice, other }: Record<string, string | undefined>, button: string): Promise<unknown> =>
    button
      ? send({ type: "cast", who, level: Number(level), use: [name, button] })
      : send({
          type: "spend",
          who,
          option: name,
          level: level ? Number(level) : undefined,
          hitDice: hitDice ? Number(hitDice) : undefined,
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
      <p class="faint">{text}</p>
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
            {form.level && <Select label="Spell level" name="level" options={LEVELS} />}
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
