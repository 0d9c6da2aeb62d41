import { refuse } from "../../base/error.ts";
import { nameKey, refuseUnknown } from "../../base/names.ts";
import { ABILITY_NAMES, abilityNamed, tierNamed } from "../../rules/abilities.ts";
import { CONCENTRATION, DEATH_SAVE, INITIATIVE, type Kind } from "../../rules/conditions.ts";
import { numeric } from "../../rules/fields.ts";
import { lookup } from "../../rules/lookup.ts";
import {
  abilityModifier,
  castingAbility,
  checkKey,
  numberFor,
  proficiencyBonus,
  tierModifier,
} from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Target } from "../plan.ts";
import { type Ask, NOBODY } from "../scene.ts";
import type { Subject } from "./subject.ts";

const LARGEST_DC = 1000;

function at(dc: number | null, source: string): Target {
  return { dc, source, fromTarget: false, ruling: null, rolled: true };
}

function theirs(dc: number | null, { name }: Sheet, what: string): Target {
  return { dc, source: `${name}'s ${what}`, fromTarget: true, ruling: null, rolled: true };
}

/** A DC that the GM gives. For an attack it stands for Armor Class or a defence, which F6 does not limit. */
export function givenDc(given: number | string, kind: Kind, rules: Ruleset): Target {
  const dc = numeric(typeof given === "string" ? given.replace(/^\s*(dc|ac)\s*(?=\d)/i, "") : given);
  if (typeof dc === "number") {
    const { min = -LARGEST_DC, max = LARGEST_DC } = kind === "attack" ? {} : rules.dc;
    if (Number.isInteger(dc) && dc >= min && dc <= max) return at(dc, "");
    return refuse("rule", `DC ${dc} is out of range: in ${rules.name} it is a whole number from ${min} to ${max}.`, {
      path: ["dc"],
    });
  }
  const { difficulties } = lookup(rules);
  const key = nameKey(`${given}`);
  const difficulty = difficulties.find(key);
  if (difficulty) return at(difficulty.value, difficulty.name);
  if (key === "impossible") return { ...at(null, "impossible"), ruling: "failure", rolled: false };
  if (key === "automatic") return { ...at(null, "no check needed"), ruling: "success", rolled: false };
  return refuseUnknown("DC", `${given}`, ["a number", ...difficulties.names, "impossible", "automatic"]);
}

/** Step 1: where the DC comes from (H25, F5, F7, F14, F15). */
export function planTarget(ask: Ask, subject: Subject, against: Sheet | undefined, rules: Ruleset): Target {
  const defended = subject.spell && rules.spells.against === "defence";
  if (ask.defend !== undefined && !(defended && against && ask.dc === undefined)) {
    refuse("rule", `A defending ability is only for a ${rules.spells.attack} that meets a target's defence.`);
  }
  if (ask.opposed !== undefined) {
    if (!against) refuse("rule", "An opposed check needs an opponent.");
    if (ask.dc !== undefined)
      refuse("rule", "Give a DC or an opposed check, not both: the opponent's result is the DC.");
    return theirs(null, against, "result");
  }
  if (ask.dc !== undefined) return givenDc(ask.dc, subject.kind, rules);
  if (ask.action?.dc)
    return { ...at(ask.action.dc.value, ask.action.dc.source), fromTarget: ask.action.dc.source !== "" };
  if (subject.name === CONCENTRATION) return at(concentrationDc(0, rules), "");
  if (subject.name === DEATH_SAVE) return at(rules.dying.saveDc ?? null, "");
  if (subject.name === INITIATIVE) return at(null, "");
  if (against && defended) return defenceOf(against, ask.defend, rules);
  if (against && subject.kind === "attack") {
    return theirs(
      against.ac ?? refuse("rule", `${against.name} has no AC. Add it to the sheet, or give a DC.`),
      against,
      "AC",
    );
  }
  if (against && subject.kind === "save" && rules.spells.saveBase !== undefined) {
    const dc = spellSaveDc(against, rules) ?? refuse("rule", `${against.name} has no spell save DC. Give a DC.`);
    return theirs(dc, against, "spell save DC");
  }
  return at(rules.dc.default ?? null, rules.dc.default === undefined ? "" : "default");
}

export function concentrationDc(damage: number, rules: Ruleset): number {
  return numberFor(rules.concentration.dc, NOBODY, rules, { damage });
}

/** Nothing, for someone who casts no spells. Where the rules work none out, it is their usual DC. */
export function spellSaveDc(caster: Sheet, rules: Ruleset): number | undefined {
  const { saveBase } = rules.spells;
  const ability = castingAbility(caster, rules);
  if (caster.spellSaveDc !== undefined || saveBase === undefined) return caster.spellSaveDc ?? rules.dc.default;
  return ability && saveBase + abilityModifier(caster, ability) + proficiencyBonus(caster, rules);
}

function defenceOf(target: Sheet, defend: string | undefined, rules: Ruleset): Target {
  const { name, resistance } = target;
  const base = rules.spells.defenceBase;
  const [ability, chosenTier] = defend === undefined ? [] : [abilityNamed(defend), tierNamed(defend)];
  if (defend !== undefined && !ability && !chosenTier) refuseUnknown("ability", defend, Object.values(ABILITY_NAMES));
  // F14: a stat block's Resistance holds against every spell, whatever ability the GM names.
  if (typeof resistance === "number") return theirs(resistance, target, "Resistance");
  const tier = resistance ?? chosenTier;
  if (tier) {
    const modifier =
      tierModifier(target, tier, rules) ??
      refuse("rule", `${name} has no defence yet. The GM has to give its sheet hit dice (hd).`);
    return theirs(base + modifier, target, "Resistance");
  }
  if (target.role === "monster" && !(ability && target.abilities)) {
    refuse("rule", `${name} has no Resistance. Add it to the sheet, or say what defends: weak, normal or strong.`);
  }
  if (!ability)
    refuse("rule", `The GM picks the ability that ${name} defends with, usually DEX or WIS.`, {
      path: ["defend"],
    });
  const proficient = target.proficient?.some((entry) => [ability, `${ability} save`].includes(checkKey(entry)));
  const dc = base + abilityModifier(target, ability) + (proficient ? proficiencyBonus(target, rules) : 0);
  return theirs(dc, target, `${ABILITY_NAMES[ability]} defence`);
}
