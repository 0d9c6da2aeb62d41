import { refuse } from "../../base/error.ts";
import { named, refuseUnknown, sameName } from "../../base/names.ts";
import { beginAct } from "../../resolve/acting/act.ts";
import { actionNamed } from "../../resolve/acting/repertoire.ts";
import { type Purchase, purchase, refuseIdle } from "../../resolve/actions.ts";
import { cast as castSpell } from "../../resolve/casting.ts";
import { trackedHp } from "../../resolve/character.ts";
import { keyOf } from "../../resolve/choices.ts";
import { participantIn } from "../../resolve/participants.ts";
import { costsOf, obstacleTo } from "../../resolve/prices.ts";
import { start } from "../../resolve/run.ts";
import { type Id, involving, type Question, unsaid } from "../../resolve/steps.ts";
import { choiceIn, type Offer } from "../../rules/kinds.ts";
import { answerTo } from "../answering.ts";
import type { Of } from "../command.ts";
import { setUpGift } from "../giving.ts";
import { lateOrigin } from "../late.ts";
import type { Play } from "../play.ts";

/* H21, K1 to K12: buying an option, a Destiny's feature or an ability by its name. */

type Bought = Purchase & { rule: Offer; level?: number };

/** Takes the offer where it is being asked, or has been left as an interruption. The newest is the one meant. */
function takeOpen(play: Play, { who, effect, others: [other], level }: Bought): boolean {
  const { waiting, interruptions } = play.world;
  const asked = waiting.map(({ id, seq, need, queue: [step] }) => {
    const subject = step?.do === "check" ? step.call.who : who;
    return { id, seq, subject, questions: need?.type === "choice" ? need.questions : [] };
  });
  for (const { id, subject, questions } of [...interruptions, ...asked].sort((a, b) => b.seq - a.seq)) {
    const isMeant = (question: Question): boolean =>
      question.holder === who &&
      sameName(question.name, effect.name) &&
      (level === undefined || (question.about === "offer" && question.die === level)) &&
      (other === undefined || other === (("subject" in question && question.subject) || subject));
    const question = questions.find(isMeant);
    if (!question) continue;
    answerTo(play, id, { take: keyOf(question), holder: who });
    return true;
  }
  return false;
}

function takeOffer(play: Play, bought: Bought): void {
  const { who, effect, rule, others, confirm, level } = bought;
  const [other] = others;
  const { effects } = participantIn(play, involving(who), who);
  const unpaid = obstacleTo(play, who, effect, costsOf(play, who, rule.price, { level }), effects);
  if (unpaid) play.forbid("offer", unpaid, who);
  if (play.live && takeOpen(play, bought)) return;
  if (rule.window === "before-roll") {
    if (level !== undefined) refuse("invalid", `${effect.name} takes its level when it is named with the check.`);
    if (!other)
      refuse(
        "offer",
        `${effect.name} is spent before a roll: name it with the check, or say whose next roll it is for.`,
      );
    setUpGift(play, { holder: who, name: effect.name, to: other, confirm });
    return;
  }
  // Where the hit points are on paper, the game never sees the damage that this answers.
  const subject = rule.changes.redirect ? other : who;
  const answersDamage = rule.window === "before-damage" || rule.window === "dropping";
  const onPaper = answersDamage && subject !== undefined && trackedHp(play.character(subject), play.world) === null;
  // Reopening a check is the GM's to do: a player could otherwise probe a hidden DC for free.
  if (play.live && play.seat === "gm" && (!onPaper || rule.changes.redirect)) {
    const origin = lateOrigin(play.history, who, rule, other);
    if (origin) {
      play.kept.amends = { ...origin, wanted: [{ holder: who, name: effect.name, level }], confirmed: confirm };
      return;
    }
  }
  const reopen = play.seat === "gm" ? "" : " Only the GM can go back to a question that was declined.";
  if (!onPaper) play.forbid("offer", `${effect.name} does not apply now: there is nothing for it to answer.${reopen}`);
  purchase(play, play.idFor("spend"), bought);
}

export function spend(play: Play, command: Of<"spend">): void {
  const { level, hitDice, confirm } = command;
  const who = play.find(command.who);
  const options = participantIn(play, involving(who), who).effects.flatMap((effect) => {
    const rule = choiceIn(effect);
    return rule ? [{ name: effect.name, effect, rule }] : [];
  });
  const { effect, rule } =
    named(options, command.option) ??
    refuseUnknown(
      `option in ${play.rules.name}:`,
      command.option,
      options.map(({ name }) => name),
    );
  const others: Id[] = [...new Set(command.others?.map((name) => play.find(name)))].filter((other) => other !== who);
  const bought = { who, effect, others, hitDice, confirm };
  if (rule.kind === "action" && rule.act) {
    const targets = command.others?.map((name) => play.find(name)) ?? [];
    const [id, said] = [
      play.idFor("act"),
      { ...unsaid(0), depth: undefined, confirmed: confirm, byPlayer: play.seat !== "gm" || undefined },
    ];
    if (play.seat !== "gm" && command.dice?.length)
      refuse("forbidden", `${effect.name} is an action: a player types its dice with "act".`);
    if (hitDice !== undefined) refuse("invalid", `${effect.name} takes no count of hit dice.`);
    start(
      play,
      id,
      beginAct(play, id, {
        who,
        chosen: actionNamed(play.character(who), play.world, effect.name),
        targets,
        level,
        said,
      }),
    );
    return;
  }
  refuseIdle({ ...bought, rule }, level);
  if (rule.kind === "action") purchase(play, play.idFor("spend"), { ...bought, rule });
  else if (rule.window === "casting")
    start(play, play.idFor("cast"), castSpell(play, play.idFor("cast"), { who, level, use: [effect.name], confirm }));
  else takeOffer(play, { ...bought, rule, level });
}

export function cast(play: Play, { who, level, use = [], confirm }: Of<"cast">): void {
  const id = play.idFor("cast");
  start(play, id, castSpell(play, id, { who: play.find(who), level, use, confirm }));
}
