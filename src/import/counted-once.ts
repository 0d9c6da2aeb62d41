import { named } from "../base/names.ts";
import { signed } from "../base/text.ts";
import { type Total, totalsOf } from "../check/totals.ts";
import { folded } from "../dice/fold.ts";
import { checkKey } from "../rules/numbers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { sheetOf } from "../rules/verify-sheet.ts";

/** What damage adds beside its dice. */
function fixedIn(damage = ""): number {
  return [...damage.replaceAll(" + ", "+").matchAll(/[+-]\d+\b/g)].reduce((sum, [term]) => sum + Number(term), 0);
}

/** "Longbow +9" beside Archery becomes +7, so that with Archery it is the +9 that was printed. */
export function countedOnce(sheet: Sheet, rules: Ruleset): Sheet {
  const isPrinted = sheet.checks !== undefined || sheet.weapons?.some(({ toHit }) => toHit !== undefined);
  if (!isPrinted || !sheet.effects?.length) return sheet;
  const [whole, bare] = [sheet, sheetOf({ ...sheet, effects: undefined }, rules)].map(totalsOf(rules));
  const added = (name: string, amountIn: (total: Total) => number): number => {
    const [withThem, without] = [whole, bare].map((all) => named(all, name) ?? named(all, checkKey(name)));
    return withThem && without ? amountIn(withThem) - amountIn(without) : 0;
  };
  const less = (name: string, printed: number): number => printed - added(name, ({ total }) => total);
  const checks = Object.entries(sheet.checks ?? {}).map(([name, total]) => [name, less(name, total)]);
  const weapons = sheet.weapons?.map((weapon) => {
    const { name, toHit, damage } = weapon;
    if (toHit === undefined) return weapon;
    const more = added(name, (total) => fixedIn(total.damage));
    const own = more && damage ? damage.replace(/^\S+/, (dice) => folded(dice + signed(-more))) : damage;
    return { ...weapon, toHit: less(name, toHit), damage: own };
  });
  return sheetOf({ ...sheet, checks: sheet.checks && Object.fromEntries(checks), weapons }, rules);
}
