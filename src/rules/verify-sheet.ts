import { refuse, within } from "../base/error.ts";
import { named, nameKey, refuseUnknown } from "../base/names.ts";
import { ABILITIES, abilityNamed } from "./abilities.ts";
import { parseDefence } from "./damage.ts";
import { isRecord, validated } from "./fields.ts";
import { lookup } from "./lookup.ts";
import { checkKey, withNumbers } from "./numbers.ts";
import type { Ruleset } from "./ruleset.ts";
import { type Sheet, sheetSchema } from "./sheet.ts";
import { each, verifyDamage, verifyDamageType, verifyEffect, verifyPools } from "./verify-rules.ts";
import { isCommonWeapon } from "./weapons.ts";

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
  const { skills, effects, destinies } = lookup(rules);
  const free = rules.proficiency.fields || listsAbilities(sheet);
  const verifyCheck = (name: string): void => {
    const key = checkKey(name);
    if (free || skills.find(name) || SAVES.includes(key) || abilityNamed(key) || key === "spell attack") return;
    if (named(sheet.weapons, name) || isCommonWeapon(name)) return;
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
    typeof effect === "string" ? effects.get(effect) : verifyEffect(effect, "innate", { rules, sheet }),
  );
  verifyPools(sheet.pools, { rules, sheet });
  for (const key of ["resists", "immune", "vulnerable"] as const) {
    each(key, sheet[key], (entry) => {
      const condition = key === "immune" && (effects.find(entry) || nameKey(entry) === "exhaustion");
      if (!condition)
        verifyDamageType(parseDefence(entry).type, rules, () => [
          "nonmagical",
          ...(key === "immune" ? effects.names : []),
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
