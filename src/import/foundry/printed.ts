import { ABILITY_NAMES, abilityNamed } from "../../rules/abilities.ts";
import type { Written } from "../../rules/prose/results.ts";
import { type Loose, listOf } from "../draft.ts";
import type { Actor } from "./actor.ts";
import { partOf } from "./attacks.ts";

/* Foundry keeps an item's numbers apart from its text. This puts them back, so that the one reader of prose can read it. */

function activityFor({ system }: Loose, words: string, fits: (activity: Loose) => boolean): Loose {
  const all = listOf(system.activities);
  const id = /activity=(\w+)/.exec(words)?.[1];
  return all.find(({ _id }) => _id === id) ?? all.find(fits);
}

function dcOf(actor: Actor, { calculation, formula }: Loose = {}): number | undefined {
  const ability = abilityNamed(
    calculation === "spellcasting" ? `${actor.get("attributes.spellcasting")}` : `${calculation}`,
  );
  return ability ? 8 + actor.modifier(ability) + (actor.proficiency ?? 0) : actor.number(formula, "a DC");
}

function saveText(actor: Actor, item: Loose, words: string): string {
  const { save } = activityFor(item, words, ({ type }) => type === "save") ?? {};
  const named = words.split(/[ =]/).map(abilityNamed).find(Boolean) ?? abilityNamed(`${[save?.ability].flat()[0]}`);
  const dc = /(?:dc=| )(\d+)\b/.exec(words)?.[1] ?? dcOf(actor, save?.dc);
  return `DC ${dc} ${ABILITY_NAMES[named ?? "con"]}${words.includes("format=long") ? " saving throw" : ""}`;
}

function damageText(actor: Actor, item: Loose, words: string): string {
  const [, dice, type = ""] = /^ (\d+(?:d\d+)?(?: ?[+-] ?\d+)?) (?:.*?type=)?(\w+)?/.exec(`${words} `) ?? [];
  if (dice) return `${dice} ${type}`;
  const activity = activityFor(
    item,
    words,
    ({ type: kind, damage, healing }) => kind !== "attack" && (healing || damage?.parts?.length),
  );
  const mod = actor.modifier(abilityNamed(`${activity?.save?.dc?.calculation}`) ?? "str");
  const parts = (activity?.healing ? [activity.healing] : listOf(activity?.damage?.parts)).map(partOf);
  return parts
    .map(([formula, kind]) =>
      `${actor.formula(formula, item.name, { mod })} ${kind === "healing" ? "" : (kind ?? "")}`.trim(),
    )
    .join(" damage plus ");
}

function enriched(actor: Actor, item: Loose, command: string, words: string, label: string | undefined): string {
  if (command === "/save") return saveText(actor, item, words);
  if (/^\/(?:damage|heal)/.test(command)) return damageText(actor, item, words);
  if (command === "/item") return label ?? actor.items.find(({ _id }) => words.includes(_id))?.name ?? words.trim();
  if (words.includes("@save.dc"))
    return `${dcOf(actor, activityFor(item, words, ({ type }) => type === "save")?.save?.dc)}`;
  return label ?? (words.includes("affects.type") ? "creature" : "");
}

/** An item's description as a stat block would print it. An attack's own total and damage are left out. */
export function printed(actor: Actor, item: Loose): string {
  return `${item.system.description?.value ?? ""}`
    .slice(0, 20_000)
    .replace(/<section class="secret".*?<\/section>/gs, "")
    .replace(/<\/p>|<br ?\/?>/g, "\n")
    .replace(/<[^>]{0,500}>/g, "")
    .replace(/&(?:amp;)?Reference\[(?:condition=)?(\w+)[^\]]{0,100}\](?:\{[^}]{0,100}\})?/gi, "$1")
    .replace(/@UUID\[[^\]]{0,200}\]\{([^}]{0,100})\}/g, "$1")
    .replaceAll("&nbsp;", " ")
    .replace(/^\s*\[\[\/attack[^\]]{0,100}\]\]\.?\s*(?:\[\[\/damage[^\]]{0,100}\]\]|Hit:)?/, "")
    .replace(/\[\[(\/?\w+)([^\]]{0,200})\]\](?:\{([^}]{0,100})\})?/g, (_, command, words, label) =>
      enriched(actor, item, command, words, label),
    )
    .replace(/ +([ ,])/g, "$1");
}

/** What an item's uses cost. */
export function priceOf(actor: Actor, { name, system }: Loose): Written | undefined {
  const [{ period = system.uses?.per, formula = system.recharge?.value } = {}] = listOf(system.uses?.recovery);
  if (formula && (period === "recharge" || system.recharge?.value)) return { recharge: Number(formula) };
  const uses = actor.number(system.uses?.max, `${name}'s uses`);
  return uses
    ? { uses, refill: period === "sr" ? "short-rest" : /^turn/.test(`${period}`) ? "any-turn" : undefined }
    : undefined;
}
