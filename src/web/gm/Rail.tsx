import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../base/text.ts";
import type { LogItem, WaitingView } from "../../game/views/shapes.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { send } from "../api.ts";
import { Gifts, Interruptions } from "../asking/Interruptions.tsx";
import type { Live } from "../live.ts";
import { Challenges } from "../parts/Challenges.tsx";
import { Button, Fold } from "../parts/controls.tsx";
import { DiceBox } from "../parts/DiceBox.tsx";
import { Log } from "../parts/Log.tsx";
import { Claims } from "./Invite.tsx";
import { causeOf, GmQuestion, isSave, Saves } from "./Question.tsx";
import { Rides } from "./Rides.tsx";
import { Tally } from "./Tally.tsx";

const MOST_TALLIES = 2;

interface Props {
  live: Live;
  real: NextRoll["real"];
  onAmend(item: LogItem): void;
}

/** Questions have a place of their own, with the log beneath them. */
export function Rail({ live, real, onAmend }: Props): JSX.Element {
  const isAway = (who: string | null): boolean => !live.hosting?.online.includes(who ?? "");
  const isGms = ({ die, prompts }: WaitingView): boolean => (die ? [die] : prompts).some(({ who }) => isAway(who));
  const saves = live.waiting.filter(isSave);
  const waiting = live.waiting
    .filter((each) => !isSave(each))
    .sort(
      (a, b) =>
        Number(isGms(b)) - Number(isGms(a)) ||
        Number(b.die !== null) - Number(a.die !== null) ||
        (b.began ?? 0) - (a.began ?? 0),
    );
  const tallies = live.requests
    .toReversed()
    .map((request) => <Tally key={request.id} live={live} request={request} real={real} />);
  const newest = live.log.flatMap(({ items }) => items).findLast(({ roll }) => roll !== null);
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, 0), [waiting[0]?.id]);
  const { unplaced } = live.table;
  const older = live.requests.slice(0, -MOST_TALLIES);
  return (
    <div class="rail">
      <section ref={list} class="stack close scrolls questions" aria-label="Questions">
        <Claims live={live} />
        {live.waiting.length > 1 && (
          <div class="spread">
            <h2>{live.waiting.length} waiting</h2>
            <Button kind="quiet" onClick={() => send({ type: "move-on" })}>
              Move on from all
            </Button>
          </div>
        )}
        {waiting.map((each, place) => (
          <GmQuestion key={each.id} waiting={each} urgent={isGms(each) && place === 0} />
        ))}
        {[...new Set(saves.map(causeOf))].map((cause) => (
          <Saves key={cause} cause={cause} all={saves.filter((each) => causeOf(each) === cause)} real={real} />
        ))}
        {unplaced.length > 0 && (
          <Button onClick={() => send({ type: "check", who: unplaced, check: INITIATIVE, real: real && true })}>
            Roll initiative for {counted(unplaced.length, "newcomer")}
          </Button>
        )}
        <Interruptions live={live} />
        <Gifts live={live} />
        <Challenges challenges={live.challenges} />
        {tallies.slice(0, MOST_TALLIES)}
        {older.length > 0 && (
          <Fold title={counted(older.length, "older request")}>
            <Button onClick={() => Promise.all(older.map(({ id }) => send({ type: "withdraw", request: id })))}>
              Withdraw them
            </Button>
            {tallies.slice(MOST_TALLIES)}
          </Fold>
        )}
      </section>
      <Rides live={live} />
      <div class="stack close scrolls">
        <Fold title="Roll any dice">
          <DiceBox />
        </Fold>
        <Log
          live={live}
          actions={(item) => <LastWord item={item} shown={item.secret || item === newest} onAmend={onAmend} />}
        />
      </div>
    </div>
  );
}

/** The GM's buttons under a result. Those of older ones come with their explanation. */
function LastWord({
  item,
  shown,
  onAmend,
}: { item: LogItem; shown: boolean } & Pick<Props, "onAmend">): JSX.Element | null {
  const { roll, secret, kind, judged, outcome } = item;
  const others = (["failure", "success"] as const).filter((each) => judged && each !== outcome);
  return roll === null ? null : (
    <div class={`row actions ${shown ? "is-shown" : ""}`}>
      {secret && (
        <Button kind="quiet" onClick={() => send({ type: "reveal", roll })}>
          Reveal
        </Button>
      )}
      {kind === "check" && (
        <Button kind="quiet" onClick={() => onAmend(item)}>
          Amend
        </Button>
      )}
      {others.map((other) => (
        <Button key={other} kind="quiet" onClick={() => send({ type: "amend", roll, outcome: other })}>
          Overrule to {other}
        </Button>
      ))}
    </div>
  );
}
