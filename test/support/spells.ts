import { Game } from "../../src/index.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { lookup } from "../../src/rules/lookup.ts";

export const RULES = { 5.1: "srd-2014", 5.2: "srd-2024" };

/** Every d20 shows `d20`, and every other die its highest face but one, so that none explodes. */
const loaded = (d20) => ({ typed: 0, roll: (sides) => (sides === 20 ? d20 : Math.max(sides - 1, 1)) });

function factsOf(edition, name, higher, saved) {
  const { level, offer, when, choices = {}, act = {} } = lookup(rulesOf(RULES[edition])).spells.get(name).written;
  const game = Game.create(RULES[edition]);
  const run = (command) => game.run(command, { random: loaded(10) }).facts;
  const bonus = saved ? 30 : -30;
  const effects = [{ name: "fate", when: { kind: "save" }, bonus }];
  const caster = {
    name: "Caster",
    level: higher ? 11 : 1,
    spellcasting: "int",
    abilities: { int: 16 },
    spells: [name],
  };
  const body = { ac: 5, hp: 900, effects, weapons: ["stick +0 to hit 1 bludgeoning"] };
  run({
    type: "add",
    sheets: [
      { ...caster, ...body },
      { name: "Other", ...body },
    ],
  });
  const slot = level > 0 ? { level: level + (higher ? 2 : 0) } : {};
  const does = JSON.stringify(act.does ?? "");
  if (/raise|stabilise/.test(does)) run({ type: "damage", who: "Other", amount: does.includes("raise") ? 1800 : 900 });
  const defends = (offer === "damaged" && !JSON.stringify(when ?? {}).includes("dealt")) || offer === "after-roll";
  const [who, vs] = defends ? ["Other", "Caster"] : ["Caster", "Other"];
  if (offer) return run({ type: "check", who, vs, check: "stick", use: `Caster:${name}`, ...slot });
  const [choose, deed] =
    Object.entries(choices).find(([, way]) => way.save || way.damage) ?? Object.entries(choices)[0] ?? [];
  const cured = deed?.does?.[0].end;
  if (cured) run({ type: "effect", who: "Other", effect: cured });
  return run({
    type: "act",
    who,
    action: name,
    choose,
    vs: { ...act, ...deed }.targets === "self" ? who : vs,
    ...slot,
  });
}

function diceIn(facts) {
  const parts = facts.flatMap((fact) => (fact.type === "damage-rolled" ? fact.parts : []));
  const dice = parts
    .flatMap(({ dice: all, type }) => all.map(({ notation }) => `${notation} ${type}`))
    .filter((text) => text !== "1 bludgeoning");
  const healing = facts.flatMap((fact) => (fact.type === "healed" && fact.dice ? `${fact.dice.notation} healing` : []));
  const temp = facts.flatMap((fact) => (fact.type === "temp-hp-set" ? `${fact.amount} temporary` : []));
  return [...dice, ...healing, ...temp].join(", ");
}

/**
 * What casting a spell comes to, with a spellcasting modifier of +3: its level, its roll, its dice, those two levels
 * higher (for a cantrip, at character level 11), and what it leaves.
 */
export function castingOf(edition, name) {
  const [failed, higher, saved] = [
    [false, false],
    [true, false],
    [false, true],
  ].map((how) => factsOf(edition, name, ...how));
  const reports = failed.flatMap((fact) =>
    fact.type === "checked" && !/stick|Concentration/.test(fact.report.title) ? fact.report : [],
  );
  const half = saved.some((fact) => fact.type === "damage-rolled" && fact.parts[0].cuts);
  const [report] = reports;
  const roll =
    report?.kind === "save" ? `${report.title.slice(0, 3).toLowerCase()}${half ? " half" : ""}` : report?.kind;
  const given = failed.flatMap((fact) => (fact.type === "effect-gained" ? fact : []));
  const left = given.map(
    ({ effect, rounds }) => `${effect.spell ? effect.key : effect.name}${rounds ? ` ${rounds}` : ""}`,
  );
  return [
    lookup(rulesOf(RULES[edition])).spells.get(name).written.level,
    roll ?? "",
    diceIn(failed),
    diceIn(higher),
    left.join(", "),
  ];
}
