import { nameKey, sameName } from "../base/names.ts";
import type { Cost } from "../check/plan.ts";
import { changeDamage } from "../check/planning/attack.ts";
import { offerId } from "../check/planning/offers.ts";
import { numbersOf, priced, slotLevelIn } from "../check/price.ts";
import type { Participant } from "../check/scene.ts";
import { folded } from "../dice/fold.ts";
import { withReferences } from "../dice/references.ts";
import type { Changes, Effect, Offer } from "../rules/kinds.ts";
import { isPlayers, withHoldersNumbers } from "../rules/numbers.ts";
import { keepUp } from "./acting/upkeep.ts";
import { type Candidate, choose, sameWay } from "./choices.ts";
import { withhold } from "./consequences.ts";
import { damageToDrop, hasLostTarget, partsTaken, totalOf, wouldDrop } from "./damage.ts";
import { hitAdvice } from "./damage-odds.ts";
import { killsOutright } from "./health.ts";
import { interrupt } from "./interruptions.ts";
import { participantsIn } from "./participants.ts";
import { slotLevels } from "./pools.ts";
import { buy, costsOf, isFatal } from "./prices.ts";
import { bearsOn, isWasted, needsGame, operationsFor, partiesTo, termsOf } from "./reach.ts";
import type { Resolver } from "./resolver.ts";
import { isKnown } from "./secrecy.ts";
import type { OperationStep } from "./steps.ts";
import {
  DEEPEST,
  type Harm,
  type Id,
  isOnlyTold,
  type Occasion,
  type Step,
  tells,
  type WindowStep,
  windowStep,
} from "./steps.ts";

/* A window outside a check: its triggers run, then its offers are taken or declined, and then what follows it begins. */

interface Open {
  offer: Id;
  die: number;
  holder: Participant;
  effect: Effect;
  rule: Offer;
  costs: Cost[];
  /** It is taken without asking. */
  sure: boolean;
}

/** Whether damage that came to nothing would show, by what this holder is then not offered. */
function feelsNothing(resolver: Resolver, { window, occasion: { harm } }: WindowStep, holder: Participant): boolean {
  if (window !== "damaged" || !harm?.to || totalOf(harm.parts) > 0) return false;
  return !isPlayers(holder.sheet) || isKnown(false, resolver.who(harm.to));
}

function triggered(resolver: Resolver, step: WindowStep, holders: readonly Participant[]): OperationStep[] {
  // What only ends an effect comes first, or it would end the one that this very moment gives anew.
  const [endings, steps]: [OperationStep[], OperationStep[]] = [[], []];
  for (const holder of holders) {
    if (feelsNothing(resolver, step, holder)) continue;
    // Nothing is kept of a guest, so only what is told can come of their triggers.
    if (resolver.isGuest(holder.id) && !tells(resolver.rules)) continue;
    for (const effect of holder.effects) {
      for (const rule of effect.rules) {
        if (
          rule.kind === "trigger" &&
          rule.window === step.window &&
          bearsOn(resolver, effect, rule, holder, step.occasion)
        )
          (rule.does.every(({ end }) => end) ? endings : steps).push(
            ...operationsFor(step.id, holder.id, effect, rule, step.occasion),
          );
      }
    }
  }
  return [...endings, ...steps];
}

/** A hidden roll counts at once, but what would only show how it fell waits until it is revealed. */
function keepingHidden(resolver: Resolver, check: Id, steps: OperationStep[]): Step[] {
  const shows = ({ operation }: OperationStep): boolean =>
    Boolean(operation.gain ?? operation.lose ?? operation.exhaustion ?? operation.grant) || isOnlyTold(operation);
  const kept = steps.filter((step) => shows(step) && !resolver.isGuest(step.holder));
  if (kept.length > 0) withhold(resolver, check, kept, [...new Set(kept.map(({ source }) => source))]);
  return steps.filter((step) => !kept.includes(step));
}

/** Whether there is anything here for these changes to change. */
function wouldMatter(resolver: Resolver, changes: Changes, occasion: Occasion): boolean {
  const { resists, share, reduce, redirect, prevent, stayAt } = changes;
  const { harm, moment } = occasion;
  if (!harm) return true;
  if (redirect) return !harm.redirected;
  if (prevent) return harm.parts.length > 0 || moment.traits?.kind === "attack";
  if (stayAt) return harm.stayAt === null;
  if (!resists && !reduce && share === undefined) return true;
  return (
    (reduce ? 0 : totalOf(partsTaken(resolver, occasion, harm, changes))) <
    totalOf(partsTaken(resolver, occasion, harm))
  );
}

/** What was named beforehand may since have been spent on something else. */
function giveUp(resolver: Resolver, step: WindowStep, holder: Id, { key, name }: Effect): void {
  step.settled = [...step.settled, offerId(holder, key)];
  resolver.record({ type: "unused", who: resolver.who(holder), name });
}

/** H2: of one holder's offers from one source, a window takes one. */
function sourceId({ id }: Participant, { source }: Offer): Id {
  return `${offerId(id, nameKey(source))} as a source`;
}

function isTaken({ takes }: Resolver, who: Id, effect: Effect): boolean {
  return takes.some(({ holder, name }) => holder === who && name === effect.name);
}

/** An offer that grows with its slot is asked once for each level that could pay for it. */
function atEachLevel(resolver: Resolver, open: Open): Open[] {
  const { holder, rule, costs, sure } = open;
  const least = !sure && JSON.stringify([rule.changes, rule.does]).includes("@slot") ? slotLevelIn(costs) : undefined;
  const levels = least === undefined ? undefined : slotLevels(resolver.character(holder.id), least, resolver.world);
  if (!levels?.length) return [open];
  return levels.map((level) => ({ ...open, die: level, costs: costsOf(resolver, holder.id, rule.price, { level }) }));
}

function openOffers(resolver: Resolver, step: WindowStep, holders: readonly Participant[]): Open[] {
  const { occasion } = step;
  const open: Open[] = [];
  for (const holder of holders) {
    for (const effect of holder.effects) {
      const rule = effect.rules[0];
      if (rule.kind !== "offer" || rule.window !== step.window) continue;
      const offer = offerId(holder.id, effect.key);
      if (step.settled.includes(offer) || open.some((known) => known.offer === offer)) continue;
      if ((resolver.isGuest(holder.id) && needsGame(rule)) || feelsNothing(resolver, step, holder)) continue;
      const wanted = occasion.involved.wanted.find(
        (use) => use.holder === holder.id && sameName(use.name, effect.name),
      );
      // C4: whoever names an offer for damage that no check led to vouches for what did.
      const moment =
        wanted && !occasion.check && !occasion.result && occasion.harm
          ? { outright: occasion.moment.outright }
          : occasion.moment;
      if (!bearsOn(resolver, effect, rule, holder, occasion, moment) || !wouldMatter(resolver, rule.changes, occasion))
        continue;
      const isWaste = isWasted(resolver, holder.id, rule, occasion, wanted);
      const costs =
        isWaste ||
        step.settled.includes(sourceId(holder, rule)) ||
        termsOf(resolver, holder, effect, rule, occasion, wanted?.level);
      if (!Array.isArray(costs)) {
        const isMissed = wanted?.throughout ? !isWaste && !isTaken(resolver, holder.id, effect) : wanted;
        if (isMissed && !occasion.check?.secret) giveUp(resolver, step, holder.id, effect);
        continue;
      }
      const shows = isPlayers(holder.sheet) && (costs.length > 0 || rule.does.length > 0 || rule.price.exhaustion > 0);
      const sure = wanted !== undefined || rule.automatic;
      const isSecret =
        occasion.check?.secret || (occasion.check?.hidden && step.window === "checked" && isPlayers(holder.sheet));
      if (!isSecret || (sure && !shows))
        open.push(...atEachLevel(resolver, { offer, die: -1, holder, effect, rule, costs, sure }));
    }
  }
  return open;
}

function candidateFor(resolver: Resolver, { window, occasion }: WindowStep, subject: Id, open: Open): Candidate {
  const { offer, die, holder, effect, rule, costs } = open;
  const { harm, involved } = occasion;
  const knows = !isPlayers(holder.sheet) || isKnown(false, resolver.who(subject));
  const fatal = isFatal(resolver, holder.id, rule.price.exhaustion, rule.does);
  return {
    question: {
      about: "offer",
      offer,
      die,
      holder: holder.id,
      text: effect.text,
      ...priced(effect, costs, rule.price.exhaustion),
      face: null,
      odds: null,
      subject: holder.id === subject ? null : subject,
      damage:
        harm?.parts.length && knows && window !== "checked" ? totalOf(partsTaken(resolver, occasion, harm)) : null,
      fatal,
      ...(harm && window === "hit" && hitAdvice(resolver, occasion, harm, changed(resolver, occasion, harm, open))),
    },
    bystander: ![subject, involved.who, involved.vs].includes(holder.id),
    unsure: fatal,
  };
}

function changed(resolver: Resolver, { moment }: Occasion, harm: Harm, { holder, effect, rule, costs }: Open): Harm {
  const changes = withReferences(rule.changes, { margin: moment.margin ?? 0, ...numbersOf(effect, rule.price, costs) });
  const { resists = [], share, reduce, redirect, prevent = false, stayAt = null } = changes;
  const dice = [...harm.dice];
  changeDamage(dice, changes, rule.when, holder.sheet, resolver.rules);
  const less = reduce && folded(withHoldersNumbers(reduce, holder.sheet, resolver.rules));
  const earlier = harm.cuts?.filter(({ by }) => !redirect || by === undefined);
  const cuts =
    less || share !== undefined ? [...(earlier ?? []), { source: effect.name, share, less, by: holder.id }] : earlier;
  const kept = redirect ? { to: holder.id, redirected: true, resists } : { resists: [...harm.resists, ...resists] };
  return { ...harm, ...kept, dice, cuts, prevented: prevent, stayAt: stayAt ?? harm.stayAt };
}

/** Dice that lessen damage are rolled once their offer is settled, since a real die may have to be waited for. */
function rollCuts(resolver: Resolver, step: WindowStep): void {
  const { harm } = step.occasion;
  if (!harm?.cuts?.some(({ less }) => typeof less === "string")) return;
  const cuts = harm.cuts.map((cut) =>
    typeof cut.less === "string"
      ? { ...cut, less: Math.max(resolver.roll(step.id, cut.source, cut.less, cut.by ?? null, cut.source).total, 0) }
      : cut,
  );
  step.occasion = { ...step.occasion, harm: { ...harm, cuts } };
}

function take(resolver: Resolver, step: WindowStep, subject: Id, open: Open): Step[] {
  const { offer, holder, effect, rule, costs } = open;
  const { occasion } = step;
  const id = `${step.id}/${offer}`;
  buy(resolver, id, holder.id, effect, costs, rule.price.exhaustion, occasion.check);
  const operations = operationsFor(step.id, holder.id, effect, rule, occasion, costs);
  const act = rule.does.find((operation) => operation.act)?.act;
  if (operations[0]?.use?.held) keepUp(resolver, effect, operations[0].use, act ?? {});
  const { redirect } = rule.changes;
  const byHand = !(occasion.harm?.parts.length || occasion.result) || undefined;
  if (redirect)
    resolver.record({ type: "redirected", id, who: resolver.who(holder.id), from: resolver.who(subject), byHand });
  const harm = occasion.harm && changed(resolver, occasion, occasion.harm, open);
  const settled = redirect ? [offer] : [...step.settled, offer, sourceId(holder, rule)];
  const rest = { ...step, occasion: { ...occasion, harm }, settled };
  // A2: a save that a hit forces comes after its damage.
  const later = operations.filter(
    ({ operation }) => step.window === "hit" && operation.act && operation.to === "other",
  );
  return [...operations.filter((each) => !later.includes(each)), rest, ...later];
}

function closed(resolver: Resolver, { window, occasion }: WindowStep): Step[] {
  const { harm } = occasion;
  if (!harm || (window !== "hit" && window !== "before-damage" && window !== "dropping")) return [];
  if (window === "before-damage" && harm.to !== null && wouldDrop(resolver, occasion, harm)) {
    const final = partsTaken(resolver, occasion, harm);
    const outright =
      totalOf(final) - (damageToDrop(resolver, harm.to) ?? 0) >= killsOutright(resolver, resolver.character(harm.to));
    return [
      windowStep(harm.id, "dropping", {
        ...occasion,
        moment: { ...occasion.moment, outright },
        harm: { ...harm, final },
      }),
    ];
  }
  const next = window === "hit" ? "roll-damage" : "deal-damage";
  return [{ do: next, id: harm.id, harm, occasion: { ...occasion, harm: null } }];
}

export function runWindow(resolver: Resolver, step: WindowStep): Step[] {
  rollCuts(resolver, step);
  const { id, window, occasion } = step;
  const { harm, involved, depth } = occasion;
  const [subject, other] = partiesTo(window, occasion);
  if (!resolver.has(subject)) return [];
  const past = window === "dropping" && harm && !wouldDrop(resolver, occasion, harm);
  if (past || harm?.prevented || hasLostTarget(resolver, step)) return closed(resolver, step);

  // Whoever has got straight up again, as a zombie may, has not dropped for anyone else.
  if (step.others && !step.triggered && damageToDrop(resolver, subject)) return [];

  const present = participantsIn(resolver, involved, [subject, other], [window]);
  const holders = step.others === undefined ? present : present.filter((each) => (each.id !== subject) === step.others);
  if (!step.triggered) {
    step.triggered = true;
    const all = triggered(resolver, step, holders);
    const steps =
      occasion.check?.hidden && window === "checked" ? keepingHidden(resolver, occasion.check.id, all) : all;
    if (steps.length > 0 && depth < DEEPEST) return [...steps, step];
    if (steps.length > 0) resolver.record({ type: "triggers-stopped", depth });
  }
  for (;;) {
    const all = depth < DEEPEST ? openOffers(resolver, step, holders) : [];
    if (all.length === 0) return closed(resolver, step);
    // Whoever would take the damage in its target's place speaks first, or the target might pay for nothing.
    const first = all.filter(({ holder }) => (holder.id === subject) !== (window === "before-damage"));
    const open = first.length > 0 ? first : all;
    const sure = open.find((each) => each.sure);
    const weigh = (): Candidate[] => open.map((each) => candidateFor(resolver, step, subject, each));
    const verdict = sure ? { take: sure } : choose(resolver, id, open, weigh, `${subject} ${open === first}`);
    if ("take" in verdict)
      return open.flatMap((each) => (sameWay(each, verdict.take) ? take(resolver, step, subject, each) : []));
    step.settled = [...step.settled, ...verdict.decline];
    interrupt(resolver, step, verdict.passed);
  }
}
