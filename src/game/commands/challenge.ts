import { refuse } from "../../base/error.ts";
import { refuseUnknown } from "../../base/names.ts";
import { untilIn } from "../../resolve/series.ts";
import { challengeOn, openChallenge, tallyOf } from "../challenges.ts";
import type { Of } from "../command.ts";
import type { Play } from "../play.ts";
import { isCalled } from "../rides.ts";

const MOST_CHALLENGES = 20;

/** Begins a challenge, or with `end` takes one off the table. */
export function challenge(play: Play, { task, until, secret = false, end }: Of<"challenge">): void {
  const { challenges } = play.world;
  const old = challengeOn(play.world, task);
  if (end && (until !== undefined || secret)) refuse("invalid", "A challenge that is ended takes nothing else.");
  if (!end && openChallenge(play.world, task))
    play.forbid("rule", `"${old?.task}" is already under way. End it first.`);
  if (old) play.record({ type: "challenge-closed", id: old.id });
  if (end) {
    const ended =
      old ??
      refuseUnknown(
        "challenge",
        task,
        challenges.map((each) => each.task),
      );
    const news = tallyOf(ended).outcome ? "put away" : "called off";
    play.record({ type: "challenge-told", task: ended.task, secret: ended.secret, news });
    return;
  }
  if (play.world.challenges.length >= MOST_CHALLENGES)
    refuse("limit", `There are ${MOST_CHALLENGES} challenges. End some first.`);
  const length = untilIn(
    until ??
      refuse("invalid", "Say how many successes it takes, before how many failures, as in 4:3.", { path: ["until"] }),
  );
  // M3: it is a new circumstance.
  for (const ride of play.world.rides) if (isCalled(ride, task)) play.record({ type: "ride-ended", id: ride.id });
  play.record({
    type: "challenge-set",
    challenge: { id: play.idFor("challenge"), seq: play.circumstances.seq, task, ...length, secret, checks: [] },
  });
}
