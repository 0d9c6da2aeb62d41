import { named, own, sameName } from "../../base/names.ts";
import { priced, priceText } from "../../check/price.ts";
import { totalsAmong } from "../../check/totals.ts";
import { trackedHp } from "../../resolve/character.ts";
import { itemsOf } from "../../resolve/gear.ts";
import { participantIn, participantsIn } from "../../resolve/participants.ts";
import { poolsOf } from "../../resolve/pools.ts";
import { costsOf, obstacleTo } from "../../resolve/prices.ts";
import { Sketch } from "../../resolve/sketch.ts";
import { type Id, involving } from "../../resolve/steps.ts";
import { applies } from "../../rules/conditions.ts";
import { type Action, choiceIn, type Effect, type Offer, reachesOthers } from "../../rules/kinds.ts";
import { lookup } from "../../rules/lookup.ts";
import type { GameState } from "../state.ts";
import { actionViews } from "./actions.ts";
import type { Abilities, OptionView } from "./shapes.ts";

/* All that one character can do, and what each thing needs to be said, so that a page holds no rules. */

/** How it is bought by name; nothing if it is only ever taken when it comes up. */
function formFor(rule: Offer | Action, onPaper: boolean): OptionView["form"] {
  const plain = { level: false, hitDice: false, other: null };
  if (rule.kind === "action") {
    const other = rule.does.some(({ to }) => to === "other") ? "For" : null;
    return { ...plain, hitDice: rule.does.some(({ hitDice }) => hitDice), other };
  }
  if (rule.window === "casting") return { ...plain, level: true };
  if (rule.window === "before-roll") return reachesOthers(rule) ? { ...plain, other: "For the next roll of" } : null;
  if (rule.changes.redirect) return { ...plain, other: "In place of" };
  return onPaper && (rule.window === "before-damage" || rule.window === "dropping") ? plain : null;
}

function preferencesFor(rule: Offer | Action): OptionView["preferences"] {
  if (rule.kind === "action" || rule.automatic || rule.window === "casting") return [];
  const later = [
    { id: "automatic" as const, name: "Automatic" },
    { id: "never" as const, name: "Never" },
  ];
  return reachesOthers(rule) && rule.window !== "before-roll"
    ? [{ id: "usual", name: "Show a button" }, { id: "ask", name: "Ask me, and wait" }, ...later]
    : [{ id: "usual", name: "Ask me" }, ...later];
}

function optionsOf(state: GameState, id: Id): OptionView[] {
  const sketch = new Sketch(state);
  const character = sketch.character(id);
  const holder = { ...participantIn(sketch, involving(id), id), ownTurn: undefined };
  const choices = holder.effects.flatMap((effect): [Effect, Offer | Action][] => {
    const rule = choiceIn(effect);
    return rule && !effect.written.act && applies(rule.when, {}, holder) ? [[effect, rule]] : [];
  });
  const waiving = (what: string): string | null =>
    choices.find(([, rule]) => rule.kind === "offer" && rule.changes.waive === what)?.[0].name ?? null;
  return choices
    .filter(([{ key }], place) => choices.findIndex(([other]) => other.key === key) === place)
    .map(([effect, rule]) => {
      const costs = costsOf(sketch, id, rule.price);
      const { cost, otherCosts } = priced(effect, costs, rule.price.exhaustion);
      const preferences = preferencesFor(rule);
      const chosen = own(character.preferences, effect.key);
      return {
        name: effect.name,
        text: effect.text,
        cost: rule.price.pools.some(({ amount }) => amount === "spell level") ? "spell level" : cost,
        otherCosts: priceText({ cost: 0, otherCosts }),
        step: rule.kind === "offer" ? rule.window : null,
        obstacle: obstacleTo(sketch, id, effect, costs, holder.effects) ?? null,
        form: formFor(rule, trackedHp(character, state) === null),
        withNoSlot: waiving("limit") === effect.name ? waiving("slot") : null,
        preference: preferences.find((each) => each.id === chosen)?.id ?? "usual",
        preferences,
      };
    });
}

export function abilitiesOf(state: GameState, id: Id): Abilities {
  const sketch = new Sketch(state);
  const character = sketch.character(id);
  const { sheet } = character;
  const [actor, ...others] = participantsIn(sketch, involving(id), [id], ["aura"]);
  const destroyed = itemsOf(character).filter(({ kind, left }) => kind === "weapon" && left === 0);
  const totals = actor ? totalsAmong(actor, others, state.rules) : [];
  const isCheck = (name: string): boolean =>
    totals.some((total) => sameName(total.name, name) || sameName(total.title, name));
  const fields = state.rules.proficiency.fields ? (sheet.proficient ?? []).filter((name) => !isCheck(name)) : [];
  const source = lookup(state.rules).destinies.find(sheet.destiny ?? "")?.value.source;
  const usable = totals.filter(({ kind, name }) => kind !== "attack" || !named(destroyed, name));
  return {
    id,
    totals: usable,
    fields,
    options: optionsOf(state, id),
    actions: actionViews(state, id),
    pools: poolsOf(character, state).map(({ name, left, max }) => ({ name, left, max })),
    source: source ?? null,
  };
}
