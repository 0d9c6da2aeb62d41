import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Command } from "../../game/command.ts";
import type { Abilities, OptionView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { send } from "../api.ts";
import { Chip, Chips } from "../parts/controls.tsx";
import { toggled } from "../typed.ts";
/** What has been said of a character's next roll. Every way of rolling takes it, and clears it. */
export interface NextRoll {
  adv: boolean;
  dis: boolean;
  use: string[];
  offers: OptionView[];
  real: true | "all" | undefined;
  set(changes: Partial<Said>): void;
  /** Sends a roll with all of that. */
  roll(sent: Extract<Command, { type: "check" | "act" | "answer" }>, also?: string): Promise<boolean>;
}

type Said = Pick<NextRoll, "adv" | "dis" | "use">;

const NOTHING: Said = { adv: false, dis: false, use: [] };

export function useNextRoll(abilities: Abilities | undefined, real: NextRoll["real"]): NextRoll {
  const [said, setSaid] = useState(NOTHING);
  const offers =
    abilities?.options.filter(
      ({ step, obstacle, preference }) => step === "before-roll" && !obstacle && preference === "usual",
    ) ?? [];
  const use = said.use.filter((name) => offers.some((offer) => offer.name === name));
  useEffect(() => setSaid(NOTHING), [abilities?.id]);
  // An offer that can no longer be paid for goes out, and does not light again with the next charge.
  useEffect(() => setSaid((before) => ({ ...before, use })), [use.length === said.use.length]);
  const roll: NextRoll["roll"] = async (sent, also) => {
    const all = [...new Set([...use, sent.use ?? [], also ?? []].flat())];
    const marks = { adv: said.adv || undefined, dis: said.dis || undefined, use: all.length > 0 ? all : undefined };
    const done = await send({ ...sent, ...marks, real } as Command);
    if (done) setSaid(NOTHING);
    return done;
  };
  return { ...said, use, offers, real, roll, set: (changes) => setSaid({ ...said, ...changes }) };
}

export function isLit({ adv, dis, use }: NextRoll): boolean {
  return adv || dis || use.length > 0;
}

/** With `lit`, only what is switched on is shown. */
export function NextRollChips({ next, lit }: { next: NextRoll; lit?: boolean }): JSX.Element | null {
  const { adv, dis, use, offers, set } = next;
  const chips = [
    { name: "Advantage", on: adv, toggle: () => set({ adv: !adv }) },
    { name: "Disadvantage", on: dis, toggle: () => set({ dis: !dis }) },
    ...offers.map(({ name, cost }) => ({
      name: `${titleOf(name)}${cost ? ` ◆\u00a0${cost}` : ""}`,
      on: use.includes(name),
      toggle: () => set({ use: toggled(use, name) }),
    })),
  ].filter(({ on }) => on || !lit);
  return chips.length > 0 ? (
    <Chips label={lit ? "With this roll" : "For the next roll"}>
      {chips.map(({ name, on, toggle }) => (
        <Chip key={name} on={on} onClick={toggle}>
          {name}
        </Chip>
      ))}
    </Chips>
  ) : null;
}
