import { useEffect, useState } from "preact/hooks";
import type { Abilities, ActionView, CharacterView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { send, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { characterIn } from "../live.ts";
import { toast } from "../parts/Toasts.tsx";
import { numberIn, toggled } from "../typed.ts";
import type { NextRoll } from "./next-roll.tsx";
/** Something that waits for its targets. The GM's cards and a phone's list both pick through this. */
export interface Targeting {
  candidates: CharacterView[];
  /** A name is there once for each attack on it. */
  targets: string[];
  pick(id: string): void;
}

interface Aim {
  name: string;
  targets: string[];
  /** The targets are only those of last time, and the first tap replaces them. */
  kept: boolean;
  level?: number;
  choose?: string;
  amount?: string;
}

export interface Aimed extends Targeting, Aim {
  action: ActionView;
  text: string;
  most: number;
  /** A tap on a target sets it off. */
  single: boolean;
  /** Everyone on the side that it is usually aimed at, where it can take them all. */
  side: CharacterView[];
  set(changes: Partial<Aim>): void;
  go(targets?: string[]): void;
  cancel(): void;
}

function candidatesFor({ aim }: ActionView, actor: CharacterView | undefined, live: Live): CharacterView[] {
  const isUsual = ({ players }: CharacterView): number => Number((players === actor?.players) === (aim === "allies"));
  return live.characters
    .filter(
      ({ id, offstage, condition }) => !offstage && (aim === "allies" || (condition !== "dead" && id !== actor?.id)),
    )
    .sort((a, b) => isUsual(b) - isUsual(a) || Number(b.condition === "up") - Number(a.condition === "up"));
}

/** Taking an action: a tap on it, and then on whom it is aimed at. */
export function useAiming(
  live: Live,
  abilities: Abilities | undefined,
  next: NextRoll,
): { aimed: Aimed | undefined; begin(action: ActionView): void } {
  const [aim, setAim] = useState<Aim>();
  const [last] = useState(new Map<string, string>());
  const who = abilities?.id ?? "";
  const actor = characterIn(live, who);
  useEffect(() => setAim(undefined), [who]);

  const take = async (action: ActionView, { level, choose, amount }: Aim, vs: string[]): Promise<void> => {
    const { name, asCheck, rolls, levels, waivers } = action;
    const count = numberIn("The amount", amount);
    const sent =
      asCheck === "only" || (asCheck && vs.length === 0)
        ? ({ type: "check", who, check: name, vs: vs[0] } as const)
        : ({
            type: "act",
            who,
            action: name,
            vs,
            level: levels[0] && level,
            choose,
            amount: count,
            use: waivers,
          } as const);
    if (!(await (rolls ? next.roll(sent) : send({ ...sent, real: next.real })))) return;
    if (action.aim === "attack") last.set(who, vs.at(-1) ?? "");
    setAim(undefined);
  };
  const begin = (action: ActionView): void => {
    const { name, targets, levels, choices, amount } = action;
    const kept = action.aim === "attack" ? characterIn(live, last.get(who)) : undefined;
    const fresh = { name, targets: kept?.condition === "up" ? [kept.id] : [], kept: true, choose: choices[0] };
    if (targets > 0 || levels.length > 1 || choices.length > 1 || amount || action.waivers[0]) setAim(fresh);
    else showingErrors(take(action, fresh, []));
  };

  const action = abilities?.actions.find(({ name }) => name === aim?.name);
  if (!aim || !action) return { aimed: undefined, begin };
  const slot = action.levels.find((each) => each.level === aim.level) ?? action.levels[0];
  const { text, goes, targets: room } = slot ?? action;
  const most = goes > 1 ? goes : action.asCheck ? 1 : room;
  const candidates = most > 0 ? candidatesFor(action, actor, live) : [];
  const targets = aim.targets.filter((id) => candidates.some((each) => each.id === id)).slice(0, most);
  const set = (changes: Partial<Aim>): void => setAim({ ...aim, ...changes });
  const go = (vs = targets): void => {
    // Attacks that have no target of their own go to the last one named.
    const rest = vs.length > 1 && goes > 1 ? Array.from({ length: goes - vs.length }, () => vs.at(-1) ?? "") : [];
    showingErrors(take(action, { ...aim, level: slot?.level }, [...vs, ...rest]));
  };
  const pick = (id: string): void => {
    const before = aim.kept ? [] : targets;
    const after = goes > 1 ? [...(before.length < goes ? before : []), id] : toggled(before, id);
    if (most === 1) go([id]);
    else if (after.length > most) toast(`${titleOf(action.name)} has at most ${most} targets.`);
    else set({ targets: after, kept: false });
  };
  const usual = candidates.filter(
    ({ players, condition }) =>
      (players === actor?.players) === (action.aim === "allies") &&
      (players ? condition !== "dead" : condition === "up"),
  );
  const side = goes === 1 && usual.length > 1 && usual.length <= most ? usual : [];
  const cancel = (): void => setAim(undefined);
  return {
    begin,
    aimed: {
      ...aim,
      level: slot?.level,
      action,
      text,
      most,
      single: most === 1,
      candidates,
      targets,
      side,
      set,
      go,
      pick,
      cancel,
    },
  };
}
