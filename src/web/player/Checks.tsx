import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised } from "../../base/text.ts";
import { totalText } from "../../check/total-text.ts";
import type { Total } from "../../check/totals.ts";
import type { Abilities, Summary } from "../../game/views/shapes.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Chip, Chips, Input, Select, toggled } from "../parts/Form.tsx";
import { optionTitle } from "../parts/Powers.tsx";

interface Props {
  live: Live;
  me: Abilities;
  summary: Summary;
  real: boolean;
}

const PLAIN = { adv: false, dis: false, use: [] as string[], task: "", field: "" };

/** Every check on the sheet, each one tap away. */
export function Checks({ live, me, summary, real }: Props): JSX.Element {
  const [next, setNext] = useState(PLAIN);
  const [chosen, setTarget] = useState("");
  const { has } = live.outline;
  const foes = live.characters.filter(({ players, condition }) => !players && condition === "up");
  const target = foes.some(({ id }) => id === chosen) ? chosen : "";
  const roll = async ({ name, kind }: Pick<Total, "name" | "kind">): Promise<void> => {
    const { adv, dis, use, task, field } = next;
    // Tapping the very check that the GM has asked for answers the request.
    const title = me.totals.find((total) => total.name === name)?.title ?? name;
    const check = field && abilityNamed(name) ? `${field} (${name})` : name;
    const request = live.requests.find(({ mine }) => mine?.title === title)?.id;
    const asked = request
      ? { request }
      : { check, vs: (kind === "attack" && target) || undefined, task: task || undefined };
    if (
      await send({
        type: "check",
        ...asked,
        who: me.id,
        adv: adv || undefined,
        dis: dis || undefined,
        use,
        real: real || undefined,
      })
    )
      setNext(PLAIN);
  };
  const group = (
    title: string,
    style: string,
    wanted: (total: Total) => boolean,
    extra?: JSX.Element | false,
  ): JSX.Element | false => {
    const totals = me.totals.filter(wanted);
    return (
      totals.length > 0 && (
        <section class="stack" aria-label={title}>
          <h2>{title}</h2>
          {extra}
          <div class={style}>
            {totals.map((total) => (
              <button
                key={total.name}
                type="button"
                class={total.proficient ? "trained" : ""}
                aria-label={`${total.title} ${totalText(total)}`}
                onClick={() => roll(total)}
              >
                <span>{style === "six" ? total.name.slice(0, 3).toUpperCase() : capitalised(total.title)}</span>{" "}
                <b>{totalText(total)}</b>
              </button>
            ))}
          </div>
        </section>
      )
    );
  };
  const fields = me.fields.length > 0 && (
    <Chips label="Using a field?">
      {me.fields.map((field) => (
        <Chip
          key={field}
          on={next.field === field}
          onClick={() => setNext({ ...next, field: next.field === field ? "" : field })}
        >
          {field}
        </Chip>
      ))}
    </Chips>
  );
  return (
    <>
      {has.deathSaves && (summary.hp ?? 1) <= 0 && summary.condition !== "stable" && summary.condition !== "dead" && (
        <Button kind="primary" onClick={() => roll({ name: "death save", kind: "save" })}>
          Death save
        </Button>
      )}
      <Chips label="For your next roll">
        <Chip on={next.adv} onClick={() => setNext({ ...next, adv: !next.adv })}>
          Advantage
        </Chip>
        <Chip on={next.dis} onClick={() => setNext({ ...next, dis: !next.dis })}>
          Disadvantage
        </Chip>
        {me.options
          .filter(({ step, obstacle }) => step === "before-roll" && !obstacle)
          .map(({ name, cost }) => (
            <Chip
              key={name}
              on={next.use.includes(name)}
              onClick={() => setNext({ ...next, use: toggled(next.use, name) })}
            >
              {optionTitle(name)} {cost ? `◆\u00a0${cost}` : ""}
            </Chip>
          ))}
      </Chips>
      {has.rides && (
        <Input
          label="Task"
          placeholder="open the vault"
          value={next.task}
          onInput={(task) => setNext({ ...next, task })}
        />
      )}
      {group(
        "Attacks",
        "pairs",
        ({ kind }) => kind === "attack",
        foes.length > 0 && (
          <Select label="Target" none="Nobody: the GM judges" value={target} options={foes} onChange={setTarget} />
        ),
      )}
      {group("Abilities", "six", ({ name }) => abilityNamed(name) !== undefined, fields)}
      {group("Saves", "six", ({ kind }) => kind === "save")}
      {group(
        "Skills and tools",
        "pairs",
        ({ kind, name, tool, proficient }) => kind === "skill" && !abilityNamed(name) && (proficient || !tool),
      )}
      {me.totals.some(({ tool }) => tool) && (
        <Select
          label="Another tool"
          none="Pick one to roll it"
          value=""
          options={me.totals.filter(({ tool, proficient }) => tool && !proficient).map(({ name }) => name)}
          onChange={(name) => name && roll({ name, kind: "skill" })}
        />
      )}
      {has.deathSaves && summary.hp === null && (
        <Button onClick={() => roll({ name: "death save", kind: "save" })}>Death save</Button>
      )}
    </>
  );
}
