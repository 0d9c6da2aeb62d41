import { capitalised, counted } from "../../base/text.ts";
import { priceText, slotLevelIn, taking } from "../../check/price.ts";
import { tableText } from "../../resolve/reports.ts";
import { MINUTE } from "../../resolve/rests.ts";
import type { Who } from "../../resolve/secrecy.ts";
import type { Id } from "../../resolve/steps.ts";
import { CONCENTRATING, type Given, SUSTAINING } from "../../resolve/world.ts";
import { ABILITY_NAMES } from "../../rules/abilities.ts";
import { INSPIRATION, REACTION } from "../../rules/kinds.ts";
import { durationText } from "../../rules/wording.ts";
import { tallyOf } from "../challenges.ts";
import type { Fact } from "../facts.ts";
import { groupOutcome } from "../groups.ts";
import type { Challenge, Group } from "../state.ts";

/* What a fact says, in one sentence. Rolls have more to show, and are in log.ts. */

type Of<Type extends Fact["type"]> = Fact & { type: Type };

const MOST_NAMED = 12;
const DEATHS = { outright: " outright", wounds: " of their wounds", exhaustion: " of exhaustion" };
const UNTIL = {
  "short-rest": "a rest",
  "long-rest": "a long rest",
  damaged: "they are hurt",
  incapacitated: "they are incapacitated",
  unconscious: "they are unconscious",
  "giver-falls": "its giver falls",
};

/** How an effect ends, other than by time. `nameOf` says whose turn or spell that is, if it is not the holder's. */
export function untilText({ ends, repeat, held, by, from }: Given, nameOf: (id: Id) => string | undefined): string {
  const whose = (id: Id | undefined): string => {
    const name = id === undefined ? undefined : nameOf(id);
    return name ? `${name}'s` : "their";
  };
  const causes = ends.flatMap((ending) => {
    if (!("who" in ending)) return UNTIL[ending.at];
    return ending.at === "time"
      ? []
      : `${whose(ending.who)} next turn ${ending.at === "turn-start" ? "begins" : "ends"}`;
  });
  if (repeat) causes.push(`they make a ${ABILITY_NAMES[repeat.save]} save`);
  if (held) causes.push(`${whose(by)} ${from} ends`);
  return causes.length > 0 ? `until ${causes.join(", or ")}` : "";
}

/** Its name, with the skill that it is kept to or the amount that it holds. */
export function nameAsGiven({ name, skill, numbers }: Given): string {
  const detail = skill ?? numbers?.amount;
  return detail === undefined ? name : `${name} (${detail})`;
}

/** Someone is poisoned, and has bless. */
function isState(name: string): boolean {
  return /^(?:[a-z]{3,}[^e]ed|prone|unconscious|invisible|dodging|reckless|drowsy)$/.test(name);
}

function effectGained({ who, effect, rounds, giver = "the giver" }: Of<"effect-gained">): string | undefined {
  const { name, key, spell, skill } = effect;
  const lasts = rounds
    ? ` for ${spell ? "up to " : ""}${rounds > MINUTE ? durationText(rounds) : counted(rounds, "round")}`
    : "";
  if (spell) return `${key === CONCENTRATING ? "concentrates on" : "keeps up"} ${name}${lasts}`;
  const until = untilText(effect, (id) => (id === who.id ? undefined : giver));
  return skill
    ? `has ${name} for ${skill} only`
    : `${isState(name) ? "is" : "has"} ${nameAsGiven(effect)}${lasts}${until && `${lasts ? ", or" : ""} ${until}`}`;
}

function tempHp({ amount, offered }: Of<"temp-hp-set">): string {
  const points = (count: number): string => counted(count, "temporary hit point");
  if (offered === undefined) return amount > 0 ? `now has ${points(amount)}` : "has no temporary hit points left";
  return amount > offered ? `keeps ${points(amount)}, since ${offered} is fewer` : `gains ${points(offered)}`;
}

function acted(fact: Of<"acted">): string {
  const { by, name, level, targets } = fact;
  const aimed = targets.some(({ id }) => id !== by?.id) ? ` on ${names(targets)}` : "";
  if (!by) return `${capitalised(name)} strikes ${names(targets)}.`;
  const price = priceText(fact);
  return `${by.name} ${level === null ? "uses" : "casts"} ${name}${level ? ` at level ${level}` : ""}${aimed}${price && `, for ${price}`}.`;
}

function names(all: readonly Who[]): string {
  return all.length > MOST_NAMED ? `${all.length} characters` : all.map(({ name }) => name).join(", ");
}

function left({ hp, max }: { hp: number | null; max: number }): string {
  return hp === null ? "" : `: ${hp} of ${max} hit points`;
}

function deathSaves({ successes, failures, stable, needed }: Of<"death-saves">): string | undefined {
  const counts = [successes && `made ${successes}`, failures && `failed ${failures}`].filter(Boolean);
  return stable ? "is stable" : counts.length > 0 ? `has ${counts.join(" and ")} of ${needed} death saves` : undefined;
}

function gained({ pool, change, left: held, max, source, party }: Of<"gained">): string {
  const most = pool === INSPIRATION ? counted(max, "charge") : `${max}`;
  if (change <= 0) return `is already at the cap of ${most}, so the ${pool} from ${source} is lost`;
  return `gains ${change > 1 ? `${change} ` : ""}${pool}${party ? " for the party" : ""} from ${source}: ${held} of ${max}`;
}

function capped({ pool, max, lost }: Of<"capped">): string {
  return `can hold ${pool === INSPIRATION ? `${counted(max, "charge")} of` : max} ${pool}, and loses ${lost}`;
}

function countOf({ pool, left: count }: { pool: string; left: number }): string {
  const level = slotLevelIn([{ pool, amount: 1 }]);
  return level ? counted(count, `level ${level} slot`) : `${count} ${pool}`;
}

function carried({ room, companions }: Of<"carried">): string {
  const open = room - companions.length;
  const company = [
    ...companions.map(({ name }) => name),
    ...(open > 0 ? [`up to ${open} more of the player's choice`] : []),
  ];
  return `is carried to safety${company.length > 0 ? ` with ${company.join(", ")}` : " alone"} (room for ${room})`;
}

/** What follows the character's name. */
function deedIn(fact: Extract<Fact, { who: Who }>): string | undefined {
  switch (fact.type) {
    case "damaged":
      return `takes ${fact.amount} damage${fact.absorbed ? ` (${fact.absorbed} from temporary hit points)` : ""}${fact.stayed ? `, and stays up with ${counted(fact.hp ?? 0, "hit point")}` : left(fact)}`;
    case "healed":
      return `heals ${fact.amount}${fact.dice ? ` (${fact.dice.notation}: ${fact.dice.faces.join(", ")})` : ""}${left(fact)}`;
    case "hp-set":
      return fact.hp === null ? undefined : `now has ${fact.hp} of ${fact.max} hit points`;
    case "fell":
      return "falls";
    case "death-saves":
      return deathSaves(fact);
    case "died":
      return `dies${fact.cause ? DEATHS[fact.cause] : ""}`;
    case "revived":
      return "is alive";
    case "exhausted":
      return `has ${counted(fact.level, "level")} of exhaustion`;
    case "immune":
      return `is immune to ${fact.to}`;
    case "queued":
      return "has an earlier blow to answer, and this lands after it";
    case "held-back":
      return "waits for an earlier check that bears on this one";
    case "unhealed":
      return "is dead, and is not healed";
    case "outlived":
      return "is no longer dying, so the death save that was still open does not count";
    case "unrested":
      return "began the rest at 0 hit points, and gains nothing from it";
    case "taken":
      return `${taking(fact, "spends", "uses")}${fact.cost ? ` (${fact.left} left)` : ""}`;
    case "redirected":
      return `takes it in place of ${fact.from.name}${fact.byHand ? `. Its damage is the GM's to deal, or to move, to ${fact.who.name}` : ""}`;
    case "gained":
      return gained(fact);
    case "capped":
      return capped(fact);
    case "recharge-rolled":
      return `rolls ${fact.face} to recharge ${fact.pool}, which ${fact.recharged ? "is ready" : "is not ready"}`;
    case "table-rolled":
      return tableText(fact);
    case "effect-gained":
      return effectGained(fact);
    case "effect-ended":
      if (fact.key === CONCENTRATING) return `no longer concentrates on ${fact.name}`;
      if (fact.still)
        return `${isState(fact.name) ? "is still" : "still has"} ${fact.name}, though one cause of that has ended`;
      if (fact.key !== SUSTAINING && isState(fact.name)) return `is no longer ${fact.name}`;
      return `no longer ${fact.key === SUSTAINING ? "keeps up" : "has"} ${fact.name}`;
    case "temp-hp-set":
      return tempHp(fact);
    case "waking-set":
      return fact.hours === undefined ? undefined : `comes round after ${counted(fact.hours, "hour")}`;
    case "worn":
      return fact.left > 0
        ? `wears down the ${fact.name}: durability ${fact.left} of ${fact.max}`
        : `loses the ${fact.name}: it is destroyed${fact.acUnknown ? ". The sheet does not say how much AC it gave, so AC is unchanged" : ""}`;
    case "repaired":
      return `has the ${fact.name} repaired: durability ${fact.left} of ${fact.max}`;
    case "restored":
      return `now has the ${fact.name} at durability ${fact.left} of ${fact.max}`;
    case "cast": {
      if (fact.named)
        return fact.slots === null ? undefined : `has ${counted(fact.slots, `level ${fact.level} slot`)} left`;
      const spell = fact.level === null ? "a spell" : fact.level > 0 ? `a level ${fact.level} spell` : "a cantrip";
      return `casts ${spell}${fact.slots === null ? "" : ` (slots left: ${fact.slots})`}`;
    }
    case "carried":
      return carried(fact);
    case "gift-made":
      return `offers ${fact.gift.name} for ${fact.to.name}'s ${fact.gift.request ? "" : "next "}roll`;
    case "gift-withdrawn":
      return `takes back the ${fact.name} offered for ${fact.to.name}'s roll`;
    case "renewed":
      return `replaces the ${fact.name}: durability ${fact.left} of ${fact.max}`;
    case "undefended":
      return "does not get to roll: the GM named no defence";
    case "unused":
      return `can no longer use ${fact.name}, which was named for this`;
    case "entered":
      return "comes on stage";
    case "withdrew":
      return "goes offstage";
    case "left":
      return "leaves the game";
    case "sheet-changed":
      return fact.changes?.length ? `has a new sheet: ${fact.changes.join("; ")}` : "has a new sheet";
    default:
      return undefined;
  }
}

export function challengeText(challenge: Challenge): string {
  const { task, successes, failures, checks } = challenge;
  const tally = tallyOf(challenge);
  if (checks.length === 0)
    return `A challenge, "${task}": ${counted(successes, "success", "successes")} before ${counted(failures, "failure")}.`;
  const counts = `${tally.successes} of ${successes} successes, ${tally.failures} of ${failures} failures`;
  return `"${task}"${tally.outcome ? ` is ${tally.outcome === "success" ? "won" : "lost"}` : ""}: ${counts}.`;
}

const CHALLENGE_NEWS = {
  "called off": "is called off",
  "put away": "is put away",
  over: "is over, so that does not count",
  "no outcome": "counts only a check that has a DC",
};

function groupText(group: Group): string | undefined {
  const { size, successes, unseen } = group;
  const outcome = groupOutcome(group);
  const kept = unseen > 0 ? ` ${counted(unseen, "roll")} of it can still be revealed.` : "";
  return outcome
    ? `The group ${outcome === "success" ? "succeeds" : "fails"}: ${successes} of ${size} made it.${kept}`
    : undefined;
}

function settings({ trackHp, typedDice }: Of<"settings-set">): string {
  const hp = trackHp ? "The game tracks hit points." : "Hit points are kept on paper.";
  const dice = `Players may ${typedDice ? "" : "not "}type in real dice.`;
  return [trackHp !== undefined && hp, typedDice !== undefined && dice].filter(Boolean).join(" ");
}

/** Nothing, for a fact that is only bookkeeping. */
export function sentenceFor(fact: Fact): string | undefined {
  switch (fact.type) {
    case "told":
      return fact.text;
    case "acted":
      return acted(fact);
    case "reminded":
      return `${fact.aloud ? `${fact.who.name} · ` : ""}${fact.name}: ${fact.text}`;
    case "rules-set":
      return fact.update
        ? `The built-in ${fact.houseRules.base} rules are brought up to date. House rules and past results stay as they were.`
        : `The rules are ${fact.rules.name}${fact.houseRules.stock ? `, and use ${fact.houseRules.stock.join(", ")}` : ""}.${fact.drops ? ` That drops ${fact.drops.join(", ")}, and an undo brings them back.` : ""}`;
    case "settings-set":
      return settings(fact);
    case "arrived":
      return `${names(fact.all)} ${fact.all.length > 1 ? "join" : "joins"} the game.`;
    case "turn-began":
      return `Round ${fact.turn.round}: ${fact.who.name}'s turn.`;
    case "scene-began":
      return fact.title ? `New scene: ${fact.title}` : "New scene.";
    case "rested":
      return fact.length === "long" ? "A long rest." : "A short rest: hit dice can be spent.";
    case "challenge-set":
      return fact.challenge.checks.at(-1)?.secret
        ? `That counts towards "${fact.challenge.task}" once it is revealed.`
        : challengeText(fact.challenge);
    case "challenge-told":
      return `The challenge "${fact.task}" ${CHALLENGE_NEWS[fact.news]}.`;
    case "group-set":
      return fact.group ? groupText(fact.group) : undefined;
    case "lifted":
      return `Circumstances have changed: ${fact.task === null ? "any task" : `"${fact.task}"`} can be tried again.`;
    case "recounted":
      if (fact.pool === REACTION || fact.max === 0) return undefined;
      return `${fact.party ? "The party" : fact.who.name} now has ${countOf(fact)}.`;
    case "withheld":
      return (
        fact.sources &&
        `What comes of ${fact.sources.join(" and ")} would give this roll away, and waits until it is revealed.`
      );
    case "left-over":
      return `Real dice were left over, and not used: ${fact.faces.join(", ")}.`;
    case "triggers-stopped":
      return `Triggers that set each other off were stopped after ${fact.depth} in a row.`;
    case "amended":
      if (fact.lifts) return "The new numbers decide it, in place of the earlier overruling.";
      return fact.changed ? undefined : "The amendment changes nothing.";
    case "voided":
      return `${fact.who.name}'s ${fact.title} roll no longer stands.`;
    case "stood":
      return `What was done later (entry ${fact.entry}) stands, though the rules would now refuse it: ${fact.cause}`;
    case "turn-moved":
      return `The turns since then now fall differently. To go on with ${fact.from.name}, give them the turn.`;
    case "approximated":
      return `An earlier release logged what happened to ${names(fact.all)} since, and that could be added on but not played again. Check their numbers.`;
    default: {
      const deed = "who" in fact ? deedIn(fact) : undefined;
      return deed && "who" in fact
        ? `${fact.type === "capped" && fact.party ? "The party" : fact.who.name} ${deed}.${fact.type === "taken" && fact.text ? ` ${fact.text}` : ""}`
        : undefined;
    }
  }
}
