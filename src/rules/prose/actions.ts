import { refuse } from "../../base/error.ts";
import { capitalised } from "../../base/text.ts";
import type { NamedWrittenAction } from "../effect.ts";
import { MULTIATTACK, readMultiattack } from "./multiattack.ts";
import { bare } from "./phrases.ts";
import { EITHER_TYPE, leadingDamage, type Result, readRider, readSave, sentencesOf, type Written } from "./results.ts";

/* One reader of an action as a stat block prints it, for a sheet's own lines and for every importer. */

const ATTACK =
  /(melee (?:or|\/) ranged|melee\/ranged|melee|ranged)?\s?(weapon|spell)?\s?attack(?: roll)?\s?[:.,]?\s?(?=[+-]|(?<=:\s?))([+-] ?\d+)?/i;

export interface AttackText {
  toHit: number | undefined;
  ranged: boolean;
  spell: boolean;
  damage: string | undefined;
  rider: Written | undefined;
  /** Sentences that say more than was read. */
  left: string[];
}

function defined(written: Written): Written | undefined {
  const entries = Object.entries(written).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function riderIn(first: string, later: readonly string[]): Pick<AttackText, "rider" | "left"> {
  const { deed, left } = readRider(first, later);
  return { rider: defined(deed), left };
}

/** Damage whose type is missing, or is none that we know, is still rolled. Only a missing one needs no word to the GM. */
function damageOfHit(sentence: string): [damage: string | undefined, rest: string, left: string[]] {
  const [typed, after] = leadingDamage(sentence);
  const [, dice, type, rest = ""] =
    /^(\d+d[\dd+-]+|\d+(?= damage))(?: (?!plus|and)((?!damage)[a-z]+ )?damage)?(.*)/i.exec(sentence) ?? [];
  if (typed || !dice) return [typed, after, EITHER_TYPE.test(sentence) ? [sentence] : []];
  const [more, last] = leadingDamage(rest);
  return [
    more ? `${dice} damage + ${more}` : dice,
    last,
    type || /^ (?:of|[a-z]+,)|^ ?\+|^ plus \D/.test(rest) ? [sentence] : [],
  ];
}

/** Reads "Melee Weapon Attack: +4 to hit … Hit: 5 (1d6 + 2) slashing damage", and its 2024 form. */
export function readAttack(description: string): AttackText | undefined {
  if (!/attack(?: roll)?[*_\s]*:|to hit|attack bonus/i.test(description)) return undefined;
  const text = bare(description).replace(/(?:attack bonus|to hit) ?: ?([+-]\d+)/i, "$1 to hit,");
  const [, reach, kind, stated] = ATTACK.exec(text) ?? [];
  const bonus = stated ?? /^[^.]{0,60}?([+-] ?\d+) to hit/.exec(text)?.[1];
  if (!reach && !bonus) return undefined;
  // Terse blocks go straight from the total, the reach or the target to the damage.
  const [, aim = text, hit = ""] =
    /^(.*?)\b(?:Hit ?:|(?:On a )?hit:|Hit(?= \d)|Damage ?:) ?(.*)/.exec(text) ??
    /^(.*?(?:\bhit|\bft|feet|targets?|creatures?|Roll: [+-]\d+|'))[ .,:;]+((?:\d+ ?\( ?)?\d*d\d.*|\d+ (?!ft|feet)[a-z]+ damage.*|\d+ [a-z]+\.?$)/i.exec(
      text,
    ) ??
    [];
  const [first = "", ...later] = sentencesOf(hit.replace(/^(?:the target|it) takes /i, ""));
  const [damage, rest, doubt] = damageOfHit(first);
  // Extra damage after "or 1d10 with two hands" belongs to both grips.
  const [, grip = rest, tail = ""] = /^(,? or .*),( plus .*)/.exec(rest) ?? [];
  const [extra] = leadingDamage(tail);
  const { rider, left } = riderIn(grip, later);
  // Nothing that comes before the hit is dropped unsaid, such as advantage against some targets.
  const before = /advantage|\dd\d|\bDC\b|\d (?:plus|\+) |[+-]\d+ to hit.*[+-]\d+ to hit/i.test(aim) ? [aim.trim()] : [];
  return {
    toHit: bonus === undefined ? undefined : Number(bonus.replace(" ", "")),
    ranged: reach?.toLowerCase() === "ranged",
    spell: kind?.toLowerCase() === "spell",
    damage: extra ? `${damage} + ${extra}` : damage,
    rider,
    left: [...before, ...doubt, ...left],
  };
}

/** "Fire Breath (Recharge 5-6)" as its name and its price. */
export function readHeading(heading: string): { name: string; price: Written } {
  const text = bare(heading);
  const [, recharge] = /\((?:recharges? (?:on (?:a )?)?|(?=[2-5]-6\)))(\d)/i.exec(text) ?? [];
  const [, uses, per = ""] = /\((\d+) ?\/ ?(day|turn|(?:short |long )?rest)/i.exec(text) ?? [];
  const rest = /\(recharges after a (short|long)/i.exec(text)?.[1] ?? per;
  const refill = /^(?:short|rest)/i.test(rest)
    ? "short-rest"
    : /^long/i.test(rest)
      ? "long-rest"
      : /^turn/i.test(rest)
        ? "any-turn"
        : undefined;
  const name = text.replace(/ ?\((?:recharge|costs|\d+ ?\/|[2-5]-6(?=\)))[^)]*\)/gi, "").replace(/[.:,]$/, "");
  return { name, price: defined({ recharge: recharge && Number(recharge), uses: uses && Number(uses), refill }) ?? {} };
}

/** What is left to the GM, as an action's `text`. */
export function leftToGm(left: readonly string[]): string | undefined {
  const text = capitalised([...new Set(left)].join(" "));
  return text.length > 1000 ? `${text.slice(0, 999)}…` : text || undefined;
}

function readDeed(text: string): Result | undefined {
  const sentences = sentencesOf(text);
  const save = readSave(sentences);
  if (save?.sure) return { deed: { damage: save.sure, rider: defined(save.deed) }, left: save.left };
  if (save) return { ...save, deed: defined(save.deed) ?? {} };
  const [, who = "", heal] =
    /^(.*)\b(?:regains?|heals?) (\d+d\d+(?:[+-]\d+)?|\d+)\b(?: hit points|\.?$)/i.exec(
      sentences.slice(0, 2).join(" "),
    ) ?? [];
  if (heal)
    return {
      deed: { heal, targets: /target|creature|^$/i.test(who.replace(/^If [^,]*,/, "")) ? 1 : "self" },
      left: sentences.filter((each) => /^If |\b(?:freed|removes|uses)\b/.test(each)),
    };
  const [damage, rest] = leadingDamage(sentences[0]?.replace(/^(?:One|Each|The target)\b.* takes /, "") ?? "");
  const drain = /regains hit points equal to the damage/.test(rest);
  return damage
    ? {
        deed: { damage, drain: drain ? 1 : undefined },
        left: [...(drain || rest.length < 2 ? [] : sentences.slice(0, 1)), ...sentences.slice(1)],
      }
    : undefined;
}

/** An action that is no attack: a save, healing or plain damage, or several under headings of their own. */
export function readAction(text: string): Result | undefined {
  const [, ...sections] = text.split(/\n\s*[*_]*([A-Z][\w']*(?: [A-Z][\w']*){1,2})\.[*_]* /);
  const ways = sections.flatMap((name, place) => {
    const read = place % 2 === 0 && readDeed(sections[place + 1] ?? "");
    return read ? [{ name, ...read }] : [];
  });
  if (ways.length < 2) return readDeed(text);
  return {
    deed: { choices: Object.fromEntries(ways.map(({ name, deed }) => [name, deed])) },
    left: ways.flatMap(({ name, left }) => (left.length > 0 ? [`${name}:`, ...left] : [])),
  };
}

/** A line on a sheet: "Fire Breath (Recharge 5-6): DC 12 Dexterity saving throw, 6d6 fire damage, half on a success". */
export function readActionLine(line: string): Written {
  const [, heading, text = ""] = /^([^:.]{1,100})[:.] (.*)$/s.exec(line.trim()) ?? [];
  if (!heading) return refuse("invalid", `Begin "${line.slice(0, 60)}" with the action's name and a colon.`);
  const { name, price } = readHeading(heading);
  const attack = readAttack(text);
  if (attack?.toHit !== undefined) {
    const { toHit, ranged, spell, damage, rider, left } = attack;
    return {
      name,
      ...price,
      attack: ranged ? "ranged" : "melee",
      toHit,
      damage,
      magical: spell || undefined,
      rider,
      text: leftToGm(left),
    };
  }
  const named = MULTIATTACK.test(name) && [
    ...text.matchAll(/(?:^|,? and |, |\+ )(?:(\d) )?([a-z][a-z' -]*?)(?=,| and | \+|\.?$)/gi),
  ];
  if (named && !/\b(?:makes|with)\b/.test(text))
    return {
      name,
      ...price,
      attacks: named.flatMap(([, count = "1", weapon]) => new Array<unknown>(Number(count)).fill(weapon)),
    };
  // Its words mean nothing without the sheet's weapons, so they wait for `withMultiattacks`.
  if (named) return { name, ...price, attacks: [], text };
  const read = readAction(text);
  if (read) return { name, ...price, ...read.deed, text: leftToGm(read.left) };
  const example = '"Howl: DC 12 Wisdom save or be frightened for 1 minute"';
  return refuse(
    "invalid",
    `No attack, save, damage or healing is understood in "${line.slice(0, 60)}". Write it like ${example}, or as keys.`,
  );
}

/** A sheet's actions, with each multiattack that is in a stat block's words read against its weapons. */
export function withMultiattacks(
  actions: readonly NamedWrittenAction[],
  weapons: readonly Written[],
): NamedWrittenAction[] {
  return actions.map((action) => {
    const { attacks, text = "", ...rest } = action;
    const read =
      attacks?.length === 0 &&
      readMultiattack(
        text,
        weapons,
        actions.map((each) => ({ ...each })),
      );
    return read ? { ...rest, ...read.ways, ...(read.left.length > 0 && { text: leftToGm(read.left) }) } : action;
  });
}
