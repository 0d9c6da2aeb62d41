import { capitalised } from "../../base/text.ts";

/* One line that stands for several, or for a fuller one: text that has lost its breaks, and attacks jotted down. */

const NAME = String.raw`(?:[A-Z][\w'-]+ ){0,3}[A-Z][\w'-]+(?: \([^()]{1,40}\))?`;
const RUN_ON = new RegExp(String.raw`(?<=[a-z)]\.|\b(?:Actions|ACTIONS)) (?=${NAME}\. (?:Melee|Ranged)\b)`);
const WHOLE_BLOCK = new RegExp(
  String.raw` (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) .{0,80}(?:Armor Class|AC) \d|(?:Armor Class|AC) \d.{0,80}(?:Hit Points|HP) \d|(?<!Bonus |Legendary |\d )(?:Traits|(?:Bonus |Legendary )?Actions|Reactions) ${NAME}\. )|(?<=[a-z)]\.|(?:XP|PB \+\d)\)|Actions|Reactions|Traits) (?=${NAME}\. [A-Z])`,
);

/** "Rapier +7, 1d8+4 piercing", "2x claw +5 (1d6+3)" or a table's row. */
const JOTTED =
  /^(?:(\d) ?x )?([a-z][a-z' -]{0,40}?(?: \+\d)?):? ([+-]\d+)(?: to hit)?[, /]+(?:\((\d*d\d[^()]*)\)|(?=\d*d\d))(.*)$/i;

function jottedAttacks(text: string): string[] | undefined {
  const all = text
    .replace(/^attacks?: /i, "")
    .split(/; |(?<=\)), (?=\w)/)
    .map((part) => JOTTED.exec(part) ?? []);
  const [isJotted, counted] = [all.every(([whole]) => whole), all.filter(([, count]) => count)];
  if (!isJotted || /^(?:melee|ranged|initiative|hit)\b|attack$/i.test(all[0]?.[2] ?? "")) return undefined;
  const attacks = all.map(([, , name = "", toHit, damage = "", rest]) =>
    `${capitalised(name)}: ${toHit} to hit, ${damage}${rest}.`.replace(/\.\.$/, "."),
  );
  const several = counted.map(([, count, name]) => `${count} ${name}`).join(" and ");
  return [...(several ? [`Multiattack. It makes ${several}.`] : []), ...attacks];
}

export function spelledOut(text: string): string[] {
  const isWhole = /^\S.{0,200}? (?:Armor Class|AC) \d.{0,80}(?:Hit Points|HP) \d.*\bSTR\b/i.test(text);
  return (
    (/[+-]\d/.test(text) && text.length < 300 && jottedAttacks(text)) || text.split(isWhole ? WHOLE_BLOCK : RUN_ON)
  );
}
