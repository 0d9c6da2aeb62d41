import { same } from "../../../base/same.ts";
import type { WrittenEffect } from "../../../rules/effect.ts";
import { isRecord } from "../../../rules/fields.ts";
import type { HouseRules } from "../../../rules/house-rules.ts";
import { CHECK_CHANGES, has } from "../../../rules/kinds.ts";
import { merged } from "../../../rules/layers.ts";
import { type Ruleset, rulesetSchema } from "../../../rules/ruleset.ts";
import type { Sheet } from "../../../rules/sheet.ts";
import { NAMED_ACTIONS } from "../../../rules/short-forms.ts";
import { validated } from "../../../rules/validate.ts";
import BUILT_INS from "./built-ins.json" with { type: "json" };
import type { Rules1 } from "./types.ts";

/* Format 1 stored its rules flattened. built-ins.json holds 0.1.0's built-ins: heroic, and how each other one differs. */

type Data = Record<string, unknown>;

/** What has to be laid over `base` to give `wanted`. */
function changesFrom(base: Data, wanted: Data): Data {
  const changes = Object.keys({ ...base, ...wanted }).flatMap((key) => {
    const [before, after] = [base, wanted].map((data) => (Object.hasOwn(data, key) ? data[key] : undefined));
    if (same(before ?? undefined, after)) return [];
    const change = isRecord(before) && isRecord(after) ? changesFrom(before, after) : (after ?? null);
    return isRecord(before) && same(change, {}) ? [] : [[key, change]];
  });
  return Object.fromEntries(changes);
}

function sizeOf(changes: unknown): number {
  return isRecord(changes) ? Object.values(changes).reduce<number>((sum, change) => sum + sizeOf(change), 0) : 1;
}

/** Today's built-ins spell their actions out, so a house rule that took an action away has to take those keys away. */
function withoutOldActions(base: Data, layer: Data): Data {
  const old = isRecord(base.options) ? base.options : {};
  for (const [name, option] of Object.entries(isRecord(layer.options) ? layer.options : {})) {
    const was = old[name];
    const action = Object.entries(NAMED_ACTIONS).find(([each]) => isRecord(was) && was.action === each)?.[1];
    if (isRecord(option) && "action" in option) for (const key in action) option[key] ??= null;
  }
  return layer;
}

/** The nearest built-in as the parent, and each difference as a house rule. */
export function houseRulesFrom(flattened: Rules1): HouseRules {
  const rules = rulesFrom(flattened);
  const candidates = Object.entries(BUILT_INS).map(([base, differs]) => {
    const builtIn = rulesFrom(merged(BUILT_INS.heroic, differs) as Rules1);
    const changes = changesFrom(builtIn, rules);
    const layer = changesFrom({ ...builtIn, name: `${base} with house rules`, text: null }, rules);
    const { name: _name, text: _text, ...rest } = changes;
    return { base, size: sizeOf(rest), layers: same(changes, {}) ? [] : [withoutOldActions(builtIn, layer)] };
  });
  const { base, layers } = candidates.reduce((best, next) => (next.size < best.size ? next : best));
  return { base, layers };
}

/** A `when` that was written for a change to checks did not narrow a resistance beside it, and still must not. */
function asPlayed<Effect extends WrittenEffect>(effect: Effect): Effect {
  const { resists, ...rest } = effect;
  if (!resists || !effect.when || !CHECK_CHANGES.some((change) => has(effect, change))) return effect;
  return { ...rest, also: [...(effect.also ?? []), { resists }] } as Effect;
}

function allAsPlayed(effects: Record<string, WrittenEffect>): Record<string, WrittenEffect> {
  // In the stored built-ins, null stands for one that is taken away.
  return Object.fromEntries(Object.entries(effects).map(([name, effect]) => [name, effect && asPlayed(effect)]));
}

export function rulesFrom(rules: Rules1): Rules1 {
  return { ...rules, effects: allAsPlayed(rules.effects), options: allAsPlayed(rules.options) };
}

export function sheetFrom(sheet: Sheet): Sheet {
  const effects = sheet.effects?.map((effect) => (typeof effect === "string" ? effect : asPlayed(effect)));
  return effects ? { ...sheet, effects } : sheet;
}

/** What format 1 had no key for is as a ruleset has it by default. */
export function withLaterKeys(rules: Rules1): Ruleset {
  const usual = validated(rulesetSchema, {});
  return { ...usual, ...rules, rests: { ...usual.rests, ...rules.rests } };
}
