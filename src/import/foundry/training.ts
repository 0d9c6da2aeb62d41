import { ABILITIES, ABILITY_NAMES } from "../../rules/abilities.ts";
import { CONCENTRATION, DEATH_SAVE, INITIATIVE } from "../../rules/conditions.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { distinct, type Loose } from "../draft.ts";
import { type Actor, at, has } from "./actor.ts";
import { worn } from "./body.ts";
import { stockFor } from "./features.ts";

function pairs(text: string): Map<string, string> {
  return new Map(text.split(", ").map((pair) => pair.split("=") as [string, string]));
}

const SKILLS = pairs(
  "acr=Acrobatics, ani=Animal Handling, arc=Arcana, ath=Athletics, dec=Deception, his=History, ins=Insight, itm=Intimidation, inv=Investigation, med=Medicine, nat=Nature, prc=Perception, prf=Performance, per=Persuasion, rel=Religion, slt=Sleight of Hand, ste=Stealth, sur=Survival",
);
const TOOLS = pairs(
  "thief=Thieves' Tools, disg=Disguise Kit, forg=Forgery Kit, herb=Herbalism Kit, navg=Navigator's Tools, pois=Poisoner's Kit",
);
const GROUPS: [RegExp, string][] = [
  [/^(music|bagpipes|drum|dulcimer|flute|horn|lute|lyre|panflute|shawm|viol)$/, "Musical Instrument"],
  [/^(game|card|chess|dice|dragonchess|threedragonante)$/, "Gaming Set"],
];
const STOCK_FLAGS = pairs("halflingLucky=luck, reliableTalent=reliable, jackOfAllTrades=Jack of All Trades");
/** Those that are read, and those that cannot touch a check. Any other that is set is reported. */
const KNOWN_FLAGS =
  /^(?:halflingLucky|reliableTalent|jackOfAllTrades|diamondSoul|elvenAccuracy|(?:weapon|spell)CriticalThreshold|initiative(?:Adv|Alert)|powerfulBuild|halflingNimbleness|showTokenPortrait|sourceId|persistSourceMigration|.*[oO]rder)$/;

export interface Training {
  proficient: string[];
  expertise: string[];
  effects: (string | Record<string, unknown>)[];
}

/** Proficiencies, and the bonuses and flags that Foundry keeps beside them. */
export function trainingOf(actor: Actor, rules: Ruleset): Training {
  const training: Training = { proficient: [], expertise: [], effects: [] };
  const inline: Record<string, unknown>[] = [];
  const effect = (name: string, when: object, deed: object): void => {
    inline.push({ name: distinct(name, inline), when, ...deed });
  };
  const bonus = (path: string, label: string, when: object, deed = "bonus"): void => {
    for (const { name, value } of actor.sourcesOf(path, label)) {
      const amount = actor.formula(value, name);
      if (amount) effect(name, when, { [deed]: amount });
    }
  };
  const rolling = (path: string, label: string, when: object): void => {
    for (const { name, value } of actor.sourcesOf(`${path}.mode`, label)) {
      if (Number(value)) effect(name, when, { [Number(value) > 0 ? "advantage" : "disadvantage"]: true });
    }
    if (Number(actor.get(`${path}.min`)) > 1) effect(label, when, { floor: actor.get(`${path}.min`) });
  };
  const flag = (name: string): Loose => {
    const value = at(actor.data, `flags.dnd5e.${name}`);
    return value && value !== "false" && value !== "0" ? value : undefined;
  };

  for (const ability of ABILITIES) {
    const [path, name] = [`abilities.${ability}`, ABILITY_NAMES[ability]];
    if (Number(actor.get(`${path}.proficient`)) > 0 || flag("diamondSoul")) training.proficient.push(`${ability} save`);
    for (const [key, kind] of [
      ["check", "skill"],
      ["save", "save"],
    ]) {
      bonus(`${path}.bonuses.${key}`, `${name} ${key} bonus`, { kind, ability });
      rolling(`${path}.${key}.roll`, `${name} ${key}s`, { kind, ability });
    }
  }

  const { skills } = lookup(rules);
  const toolName = (key: string): string | undefined =>
    TOOLS.get(key) ??
    GROUPS.find(([keys]) => keys.test(key))?.[1] ??
    Object.keys(rules.tools).find((name) => name.toLowerCase().startsWith(`${key}'`));
  for (const group of ["skills", "tools"]) {
    for (const [key, entry] of Object.entries<Loose>(actor.get(group) ?? {})) {
      const name = group === "skills" ? SKILLS.get(key) : toolName(key);
      const level = Number(entry?.value ?? 0);
      const usual = name && skills.find(name)?.value;
      if (!name || !(usual || rules.proficiency.fields)) {
        if (level > 0) actor.unread.push(`proficiency in "${key}"`);
        continue;
      }
      const when = { skill: [name] };
      if (level >= 1 && !training.proficient.includes(name)) training.proficient.push(name);
      if (level >= 2) training.expertise.push(name);
      if (level === 0.5) effect("half proficiency", when, { proficiency: 0.5 });
      // Foundry files a new tool under INT whatever it is, so only a skill's ability is taken as meant.
      if (group === "skills" && usual && entry?.ability && entry.ability !== usual)
        effect(`${name} ability`, when, { ability: entry.ability });
      bonus(`${group}.${key}.bonuses.check`, `${name} bonus`, when);
      rolling(`${group}.${key}.roll`, name, when);
    }
  }

  for (const { name, system } of actor.of("tool")) {
    const skill = skills.find(`${name}`)?.name;
    const amount = actor.formula(system.bonus, name);
    if (skill && amount) effect(`${name}`, { skill: [skill] }, { bonus: amount });
    if (skill && system.proficient >= 1 && !training.proficient.includes(skill)) training.proficient.push(skill);
    if (!skill && (amount || system.proficient >= 1)) actor.unread.push(`${name}`);
  }

  for (const [key, skill, field] of [
    ["init", INITIATIVE, "bonus"],
    ["death", DEATH_SAVE, "bonuses.save"],
    ["concentration", CONCENTRATION, "bonuses.save"],
  ] as const) {
    const [path, when] = [`attributes.${key}`, { skill: [skill] }];
    bonus(`${path}.${field}`, `${skill} bonus`, when);
    rolling(`${path}.roll`, skill, when);
    const ability = actor.get(`${path}.ability`);
    if (ability && ability !== { init: "dex", death: "", concentration: "con" }[key])
      effect(`${skill} ability`, when, { ability });
  }
  if (flag("initiativeAdv")) effect(INITIATIVE, { skill: [INITIATIVE] }, { advantage: true });
  if (flag("initiativeAlert") && !actor.items.some((item) => stockFor(item, rules) === "Alert"))
    effect("Alert", { skill: [INITIATIVE] }, actor.isModern ? { proficiency: 1 } : { bonus: 5 });

  bonus("bonuses.abilities.check", "check bonus", { kind: "skill" });
  bonus("bonuses.abilities.save", "save bonus", { kind: "save" });
  bonus("bonuses.abilities.skill", "skill bonus", {
    skill: [...SKILLS.values()].filter((name) => rules.proficiency.fields || skills.find(name)),
  });
  for (const key of ["mwak", "rwak", "msak", "rsak"]) {
    const when = { kind: "attack", ranged: key[0] === "r", spell: key[1] === "s" };
    bonus(`bonuses.${key}.attack`, "attack bonus", when);
    bonus(`bonuses.${key}.damage`, "damage bonus", when, "damage");
  }

  const armor = worn(actor);
  if (has(armor?.system.properties, "stealthDisadvantage"))
    effect(`${armor.name}`, { skill: ["Stealth"] }, { disadvantage: true });
  if (flag("elvenAccuracy"))
    effect("Elven Accuracy", { kind: "attack", ability: ["dex", "int", "wis", "cha"] }, { advantageDice: 3 });
  for (const [name, spell] of [
    ["weaponCriticalThreshold", false],
    ["spellCriticalThreshold", true],
  ] as const) {
    if (Number(flag(name)) < 20) effect("critical range", { kind: "attack", spell }, { criticalFrom: flag(name) });
  }
  for (const [name, stock] of STOCK_FLAGS) {
    if (flag(name) && lookup(rules).features.find(stock)) training.effects.push(stock);
    else if (flag(name)) actor.unread.push(name);
  }
  actor.unread.push(
    ...Object.keys(actor.data.flags?.dnd5e ?? {}).filter(
      (name) => !KNOWN_FLAGS.test(name) && flag(name) && typeof flag(name) !== "object",
    ),
  );
  training.effects.push(...inline);
  return training;
}
