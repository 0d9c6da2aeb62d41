import { attempt, CheckwrightError, type Mistake, refuse } from "../base/error.ts";
import { TIERS } from "../rules/abilities.ts";
import { isRecord } from "../rules/fields.ts";
import { valueAt, withoutPart } from "../rules/layers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { listsAbilities, sheetOf } from "../rules/verify-sheet.ts";
import { countedOnce } from "./counted-once.ts";
import { challengeText, type Draft, type Imported } from "./draft.ts";

/* From a draft to a sheet that the rules accept. */

/** Only a monster has hit dice and three modifiers in place of a class. */
function withRole(sheet: Sheet, rules: Ruleset): Sheet {
  const hasTiers = ["hd" as const, ...TIERS].some((key) => sheet[key] !== undefined);
  return hasTiers && !sheet.role && !sheet.class && !sheet.classes
    ? sheetOf({ ...sheet, role: "monster" }, rules)
    : sheet;
}

export function checked(
  { sheet: input, notes, challenge }: Omit<Draft, "sheet"> & { sheet: unknown },
  rules: Ruleset,
): Imported {
  const sheet = withRole(sheetOf(input, rules), rules);
  const unused = !rules.proficiency.fields && listsAbilities(sheet);
  const note = `It lists abilities as proficiencies, which ${rules.name} does not use. For a save, write "dex save".`;
  const rating = challengeText(challenge);
  return { sheet, notes: unused ? [...notes, note] : notes, ...(rating && { challenge: rating }) };
}

/** An action with a part missing would do something else than it says, so it goes whole. An attack can spare its rider. */
function partToDrop({ place: { path = [] } }: Mistake): readonly PropertyKey[] {
  return path.slice(0, path[0] === "weapons" && path[2] === "rider" ? 3 : 2);
}

const MOST_DROPPED = 200;

/** In someone else's file, one odd value costs that value and a note, and never the creature. */
export function salvaged(draft: Draft, rules: Ruleset): Imported {
  let sheet: unknown = draft.sheet;
  const notes = [...draft.notes];
  for (let dropped = 0; ; dropped++) {
    const result = attempt(() => checked({ ...draft, sheet, notes }, rules));
    if (!(result instanceof CheckwrightError))
      return draft.totalsHoldFeatures ? { ...result, sheet: countedOnce(result.sheet, rules) } : result;
    const mistake = result.mistakes[0] as Mistake;
    const path = partToDrop(mistake);
    if (path.length === 0 || path[0] === "name" || dropped > MOST_DROPPED)
      return refuse(result.code, `${draft.sheet.name || "This entry"}: ${mistake.message}`);
    const item = valueAt(sheet, path.slice(0, 2));
    notes.push(
      `Left out: ${isRecord(item) && item.name ? `${item.name}, for its ` : ""}${mistake.message.split("\n")[0]}`,
    );
    sheet = withoutPart(sheet, path);
  }
}
