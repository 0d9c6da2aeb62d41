import type { JSX } from "preact";
import type { LogItem, WaitingView } from "../../game/views/shapes.ts";
import { fatesIn } from "../../game/views/standing.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { NextRollChips } from "../acting/next-roll.tsx";
import { RealDie } from "../asking/Faces.tsx";
import { Gifts, Interruptions } from "../asking/Interruptions.tsx";
import { Offers, promptLabel, QuestionCard } from "../asking/Question.tsx";
import type { Live, Own } from "../live.ts";
import { Challenges } from "../parts/Challenges.tsx";
import { Button, Region } from "../parts/controls.tsx";
import { Result } from "../parts/Log.tsx";
import { Verdict } from "../parts/Spans.tsx";
import { Asked } from "./Requests.tsx";

interface Props extends Own {
  next: NextRoll;
  results: boolean;
}

/** Under the thumb: what has just happened, and then one thing that is asked of this player, always at the very bottom. */
export function Dock({ live, me, summary, next, results }: Props): JSX.Element {
  const asked = live.waiting
    .filter(({ prompts, die }) => prompts.length > 0 || die)
    .sort((a, b) => Number(b.own) - Number(a.own));
  const requests = live.requests.toReversed();
  const mine = requests.filter((request) => request.mine);
  const group = requests[0]?.verdict && !live.table.turn ? requests[0] : undefined;
  const [question] = asked;
  // A question about someone else's roll never holds a player's own up.
  const request = question?.own
    ? undefined
    : (mine[0] ?? requests.find(({ rows }) => rows.some(({ help }) => help[0])));
  const offered = live.interruptions.at(-1);
  const more = asked.length + mine.length - Number(question !== undefined) - Number(Boolean(request?.mine));
  return (
    <aside class="dock" aria-label="For you now">
      {results && !(question?.own && offered) && (
        <Latest live={live} name={summary.name} brief={Boolean(question ?? request?.mine)} />
      )}
      <div key={offered?.id} class="stack close scrolls aside">
        <Interruptions live={live} />
        <Gifts live={live} />
        <Challenges challenges={live.challenges} />
        {group && (
          <p class="small">
            {group.title}: <Verdict outcome={group.verdict} />
          </p>
        )}
        {live.waiting
          .filter((waiting) => !asked.includes(waiting))
          .map(({ id, awaited }) => (
            <p key={id} class="faint small">
              Your roll waits for {awaited.join(", ")} to decide…
            </p>
          ))}
      </div>
      <div class="stack close scrolls asked" aria-live="polite">
        {more > 0 && <p class="faint small">{more} more after this</p>}
        {question && <Question key={question.id} waiting={question} next={next} />}
        {request && <Asked key={request.id} request={request} who={me.id} next={next} />}
      </div>
    </aside>
  );
}

function Question({ waiting, next }: { waiting: WaitingView; next: NextRoll }): JSX.Element {
  const { id, at, prompts, die } = waiting;
  const rolls = prompts.filter(({ roll, name }) => roll && !next.use.includes(name));
  return (
    <QuestionCard waiting={waiting} urgent={waiting.own}>
      <RealDie waiting={waiting} />
      {rolls.length > 0 && <NextRollChips next={next} lit />}
      {rolls.length > 0 && (
        <div class="row even big">
          {rolls.map((prompt) => (
            <Button
              key={prompt.key}
              kind={prompt.name ? undefined : "primary"}
              onClick={() => next.roll({ type: "answer", waiting: id, at, take: prompt.key })}
            >
              {promptLabel(prompt)}
            </Button>
          ))}
        </div>
      )}
      {!die && rolls.length === 0 && <Offers waiting={waiting} prompts={prompts} />}
    </QuestionCard>
  );
}

/** This player's own last roll stays in sight, with whatever is newest. */
function Latest({ live, name, brief }: { live: Live; name: string; brief: boolean }): JSX.Element {
  const fateOf = fatesIn(live.log);
  const entries = live.log
    .map(({ id, items }) => ({ id, items: items.filter((_, place) => !fateOf(id, place)) }))
    .filter(({ items }) => items[0]);
  const isRoll = ({ kind, whose }: LogItem): boolean => whose === name && kind !== "note";
  const [own, newest] = [entries.findLast(({ items }) => items.some(isRoll)), entries.at(-1)];
  const ownFirst = (items: LogItem[]): LogItem[] => {
    const theirs = items.filter(({ whose }) => whose === name);
    // All that came of their own action is theirs to see, and of anyone else's what touched them.
    return items[0]?.whose === name || theirs.length === 0 ? items : theirs;
  };
  const isOwnDeed =
    newest === own || (newest?.items[0]?.whose === name && newest.items.some(({ kind }) => kind !== "note"));
  const shown = [
    ...(own && (!isOwnDeed || brief) ? [{ ...own, items: own.items.filter(isRoll).slice(-1) }] : []),
    ...(newest && !brief ? [{ ...newest, items: ownFirst(newest.items) }] : []),
  ];
  return (
    <Region key={newest?.id} class={`latest ${brief ? "is-brief" : ""}`} label="Latest">
      {shown.flatMap(({ id, items }) =>
        items.map((item, place) => <Result key={`${id} ${place}`} item={item} fresh={live.fresh.includes(id)} />),
      )}
    </Region>
  );
}
