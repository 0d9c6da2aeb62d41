import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sameName } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { totalText } from "../../check/total-text.ts";
import type { Total } from "../../check/totals.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import type { Own } from "../live.ts";
import { Button, Chip, Chips, Input, Menu } from "../parts/controls.tsx";

/** Every check on the sheet, each one tap away. */
export function Checks({ live, me, summary, next }: Own & { next: NextRoll }): JSX.Element {
  const [task, setTask] = useState("");
  const [field, setField] = useState("");
  const { has } = live.outline;
  const roll = async ({ name }: Pick<Total, "name">): Promise<void> => {
    // Tapping the very check that the GM has asked for answers the request.
    const title = me.totals.find((total) => total.name === name)?.title ?? name;
    const check = field && abilityNamed(name) ? `${field} (${name})` : name;
    const request = live.requests.find(({ mine }) => mine && sameName(mine.title, title))?.id;
    if (
      !(await next.roll({ type: "check", who: me.id, ...(request ? { request } : { check, task: task || undefined }) }))
    )
      return;
    setTask("");
    setField("");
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
        <section class="stack close" aria-label={title}>
          <h2 class="minor">{title}</h2>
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
      {me.fields.map((each) => (
        <Chip key={each} on={field === each} onClick={() => setField(field === each ? "" : each)}>
          {each}
        </Chip>
      ))}
    </Chips>
  );
  const dying = (summary.hp ?? 1) <= 0 && summary.condition !== "stable" && summary.condition !== "dead";
  return (
    <div class="stack">
      {has.rides && <Input label="Task" placeholder="open the vault" value={task} onInput={setTask} />}
      {group("Abilities", "six", ({ name }) => abilityNamed(name) !== undefined, fields)}
      {group("Saves", "six", ({ kind }) => kind === "save")}
      {group(
        "Skills and tools",
        "pairs",
        ({ kind, name, tool, proficient }) => kind === "skill" && !abilityNamed(name) && (proficient || !tool),
      )}
      {me.totals.some(({ tool }) => tool) && (
        <Menu
          label="Another tool"
          none="Roll another tool…"
          options={me.totals.filter(({ tool, proficient }) => tool && !proficient).map(({ name }) => name)}
          onPick={(name) => roll({ name })}
        />
      )}
      {has.deathSaves && (dying || summary.hp === null) && (
        <Button onClick={() => roll({ name: "death save" })}>Death save</Button>
      )}
    </div>
  );
}
