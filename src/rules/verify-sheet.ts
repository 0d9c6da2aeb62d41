import { refuse, within } from "../base/error.ts";
import { named, nameKey, refuseUnknown, sameName } from "../base/names.ts";
import { ABILITIES, abilityNamed } from "./abilities.ts";
import { OWN_CHECKS } from "./conditions.ts";
import { parseDefence } from "./damage.ts";
import type { NamedWrittenAction } from "./effect.ts";
import { isRecord } from "./fields.ts";
import { lookup } from "./lookup.ts";
import { checkKey, withNumbers } from "./numbers.ts";
import type { Ruleset } from "./ruleset.ts";
import { type Sheet, sheetSchema } from "./sheet.ts";
import { validated } from "./validate.ts";
import { each, verifyDamage, verifyDamageType } from "./verify-names.ts";
import { verifyDeed, verifyEffect, verifyPools, verifyWrittenAction } from "./verify-rules.ts";
import { isCommonWeapon, WEAPON_GROUPS } from "./weapons.ts";

/* What a schema cannot see: whether the names on a sheet exist in the ruleset. */

const SAVES = ABILITIES.map((ability) => `${ability} save`);
/** Marks a sheet with the rules that it was last checked against. No copy of the sheet carries the mark. */
const VERIFIED = Symbol("verified");
type Marked = Sheet & { [VERIFIED]: { rules?: Ruleset } };

/** A sheet that lists a bare ability is written for fields (F10), which are free text. */
export function listsAbilities(sheet: Sheet): boolean {
  return sheet.proficient?.some(abilityNamed) ?? false;
}

function verifySheet(sheet: Sheet, rules: Ruleset): void {
  const { skills, effects, features, spells, destinies } = lookup(rules);
  const free = rules.proficiency.fields || listsAbilities(sheet);
  const verifyCheck = (name: string): void => {
    const key = checkKey(name);
    if (free || skills.find(name) || SAVES.includes(key) || abilityNamed(key) || key === "spell attack") return;
    if (
      named(sheet.weapons, name) ||
      isCommonWeapon(name) ||
      [...OWN_CHECKS, ...WEAPON_GROUPS].some((each) => sameName(each, name))
    )
      return;
    refuseUnknown("skill, tool, save or weapon", name, [
      ...skills.names,
      ...SAVES,
      ...(sheet.weapons ?? []).map((weapon) => weapon.name),
    ]);
  };
  each("proficient", sheet.proficient, verifyCheck);
  each("expertise", sheet.expertise, verifyCheck);
  for (const name of Object.keys(sheet.checks ?? {})) within(["checks", name], () => verifyCheck(name));
  each("effects", sheet.effects, (effect) =>
    typeof effect === "string" ? features.get(effect) : verifyEffect(effect, "innate", { rules, sheet }),
  );
  const verifyAction = ({ name: _name, like, ...action }: NamedWrittenAction): void => {
    if (like) within(["like"], () => spells.get(like));
    else verifyWrittenAction(action, { rules, sheet });
  };
  each("spells", sheet.spells, (spell) => (typeof spell === "string" ? spells.get(spell) : verifyAction(spell)));
  each("actions", sheet.actions, verifyAction);
  const levels = Object.values(sheet.classes ?? {}).reduce((sum, level) => sum + level, 0);
  if (sheet.classes && levels !== sheet.level)
    refuse("invalid", `The classes come to level ${levels}, and the sheet says ${sheet.level}.`, { path: ["level"] });
  verifyPools(sheet.pools, { rules, sheet });
  for (const key of ["resists", "immune", "vulnerable"] as const) {
    each(key, sheet[key], (entry) => {
      const condition =
        key === "immune" &&
        ((!rules.damageTypes.includes(entry) && effects.find(entry)) || nameKey(entry) === "exhaustion");
      if (!condition)
        verifyDamageType(parseDefence(entry).type, rules, () => [
          "nonmagical",
          ...(key === "immune" ? effects.all.map(({ name }) => name) : []),
        ]);
    });
  }
  const verifyDurability = ({ durability = 0 }: { durability?: number } = {}): void => {
    if (durability > rules.durability.max)
      refuse("invalid", `Durability is at most ${rules.durability.max}.`, { path: ["durability"] });
  };
  each("weapons", sheet.weapons, (weapon) => {
    if (named(sheet.weapons, weapon.name) !== weapon)
      refuse("invalid", `There are two weapons called "${weapon.name}".`);
    verifyDamage(weapon.damage && withNumbers(weapon.damage, sheet, rules), rules);
    verifyDurability(weapon);
    const { rider } = weapon;
    if (rider) within(["rider"], () => verifyDeed(rider, { rules, sheet }));
  });
  for (const key of ["armor", "shield"] as const) if (sheet[key]) within([key], () => verifyDurability(sheet[key]));
  const { destiny } = sheet;
  if (destiny && destinies.all.length > 0) within(["destiny"], () => destinies.get(destiny));
}

/** Checks a sheet against a ruleset. The result is frozen, so that it need not be checked again. */
export function sheetOf(input: unknown, rules: Ruleset): Sheet {
  const marked = isRecord(input) && Object.hasOwn(input, VERIFIED);
  const sheet = (
    marked ? input : frozen(Object.defineProperty(validated(sheetSchema, input), VERIFIED, { value: {} }))
  ) as Marked;
  if (sheet[VERIFIED].rules !== rules) verifySheet(sheet, rules);
  sheet[VERIFIED].rules = rules;
  return sheet;
}

export function frozen<T>(value: T): T {
  if (Array.isArray(value)) value.forEach(frozen);
  else if (typeof value !== "object") return value;
  else for (const key in value) if (typeof value[key] === "object") frozen(value[key]);
  return Object.freeze(value);
}
