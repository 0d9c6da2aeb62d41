import { refuse } from "../../base/error.ts";
import { named, refuseUnknown } from "../../base/names.ts";
import { maxHp } from "../../resolve/character.ts";
import { endNamed, grant } from "../../resolve/durations.ts";
import type { Item } from "../../resolve/gear.ts";
import { itemsOf, leftWith } from "../../resolve/gear.ts";
import { canBeStabilised, exhaust, setDeathSaves, setHp, stabilise } from "../../resolve/health.ts";
import { enter } from "../../resolve/order.ts";
import { isImmuneNow } from "../../resolve/participants.ts";
import { gain, holding, poolsOf } from "../../resolve/pools.ts";
import type { Id } from "../../resolve/steps.ts";
import { INSPIRATION } from "../../rules/kinds.ts";
import { exhaustionLevel, lookup } from "../../rules/lookup.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Of } from "../command.ts";
import type { Play } from "../play.ts";

/* What the GM gives to one character, or corrects. */

export function inspire(play: Play, command: Of<"inspire">): void {
  const who = play.find(command.who);
  const { sheet } = play.character(who);
  if (play.rules.inspiration.cap === 0) refuse("rule", `${play.rules.name} has no inspiration.`);
  const destiny = command.destiny
    ? lookup(play.rules).destinies.get(sheet.destiny ?? refuse("rule", `${sheet.name} has no Destiny on the sheet.`))
    : undefined;
  gain(play, who, INSPIRATION, 1, destiny ? `the Destiny ${destiny.name}` : "the GM");
}

function setExhaustion(play: Play, who: Id, level: number): void {
  const { exhaustion } = play.character(who);
  if (level === exhaustion) play.record({ type: "exhausted", who: play.who(who), level });
  else exhaust(play, who, level - exhaustion);
}

export function effect(play: Play, { who: name, effect: written, rounds, remove, by }: Of<"effect">): void {
  const who = play.find(name);
  const level = exhaustionLevel(written);
  const { effects, sheet } = play.character(who);
  if (rounds !== undefined && (remove || level !== undefined))
    refuse(
      "invalid",
      remove ? "An effect that is removed has no rounds." : "Exhaustion lasts until a long rest, not for rounds.",
    );
  if (by !== undefined && (remove || level !== undefined))
    refuse("invalid", "Only an effect that is given has a giver.");
  if (level !== undefined) setExhaustion(play, who, remove ? 0 : level);
  else if (remove) {
    const names = effects.map((each) => each.name);
    if (!endNamed(play, who, written)) refuseUnknown(`effect on ${sheet.name}:`, written, names);
  } else {
    const given = lookup(play.rules).effects.get(written);
    if (!given.given)
      refuse("rule", `${given.name} is a feature, and belongs among the effects on ${sheet.name}'s sheet.`);
    if (isImmuneNow(play, who, given.name)) refuse("rule", `${sheet.name} is immune to ${given.name}.`);
    if (by === undefined && /"giver"(?!:false)/.test(JSON.stringify(given.written)))
      refuse("invalid", `Say who gives ${given.name}.`, { path: ["by"] });
    grant(play, who, given, { rounds, by: by === undefined ? undefined : play.find(by) });
  }
}

function itemNamed(play: Play, who: Id, name: string): Item {
  const items = itemsOf(play.character(who));
  const kind = name.toLowerCase().replace("armour", "armor");
  return (
    named(items, name) ??
    items.find((each) => each.kind === kind && kind !== "weapon") ??
    refuseUnknown(
      "item with a durability:",
      name,
      items.map((each) => each.name),
    )
  );
}

/** A14: a new one of the same kind takes its place, and brings its part of the AC. */
export function renew(play: Play, command: Of<"renew">): void {
  const who = play.find(command.who);
  const item = itemNamed(play, who, command.item);
  if (item.left === item.max) play.forbid("rule", `${play.name(who)}'s ${item.name} is as good as new.`);
  play.record({ type: "renewed", who: play.who(who), ...leftWith(item, item.max) });
}

export function repair(play: Play, command: Of<"repair">): void {
  const who = play.find(command.who);
  const item = itemNamed(play, who, command.item);
  const theirs = `${play.name(who)}'s ${item.name}`;
  if (item.left === 0) play.forbid("rule", `${theirs} is destroyed, and cannot be repaired. Only a new one will do.`);
  if (item.left === item.max) play.forbid("rule", `${theirs} needs no repair.`);
  play.record({ type: "repaired", who: play.who(who), ...leftWith(item, item.left + (command.points ?? item.max)) });
}

/** The GM's last word on what the game tracks. */
export function set(
  play: Play,
  { who: name, inspiration, hp, exhaustion, offstage, stable, tempHp, pools = {} }: Of<"set">,
): void {
  const who = play.find(name);
  const { sheet } = play.character(who);
  const within = (value: number, most: number, what: string): number => {
    if (value > most) play.forbid("rule", `${sheet.name} can have at most ${most} ${what}.`);
    return Math.min(value, most);
  };
  const counts = Object.entries(inspiration === undefined ? pools : { ...pools, inspiration });
  if (counts.length === 0 && [hp, exhaustion, offstage, stable, tempHp].every((value) => value === undefined))
    refuse("invalid", "Say what to set.");
  if (offstage && isPlayers(sheet)) refuse("rule", "Only the GM's characters can be offstage.");
  if (offstage) play.record({ type: "withdrew", who: play.who(who) });
  else if (offstage === false) enter(play, who);
  if (exhaustion !== undefined)
    setExhaustion(play, who, within(exhaustion, play.rules.exhaustion.death, "levels of exhaustion"));
  for (const [written, count] of counts) {
    const all = poolsOf(play.character(who), play.world);
    const pool =
      named(all, written) ??
      refuseUnknown(
        `pool of ${sheet.name}'s:`,
        written,
        all.map((each) => each.name),
      );
    play.record({ type: "recounted", ...holding(play, who, pool, within(count, pool.max, pool.name)) });
  }
  if (sheet.hp === undefined && (hp ?? tempHp) !== undefined)
    refuse("rule", `${sheet.name} has no hit points on the sheet.`);
  if (tempHp !== undefined) play.record({ type: "temp-hp-set", who: play.who(who), amount: tempHp });
  if (hp !== undefined) setHitPoints(play, who, within(hp, maxHp(play.character(who), play.rules), "hit points"));
  if (stable === false) setDeathSaves(play, who);
  if (!stable) return;
  if (!canBeStabilised(play.character(who), play.world)) play.forbid("rule", `${sheet.name} is not dying.`);
  else stabilise(play, who);
}

function setHitPoints(play: Play, who: Id, hp: number): void {
  const character = play.character(who);
  setHp(play, who, hp);
  if (character.dead && character.exhaustion < play.rules.exhaustion.death)
    play.record({ type: "revived", who: play.who(who) });
  setDeathSaves(play, who);
}
