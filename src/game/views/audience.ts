import { isKnown } from "../../resolve/secrecy.ts";
import type { Fact } from "../facts.ts";

/** Whether players are told of a fact at all. What they see of a check or its damage, resolve/secrecy.ts says. */
export function isForPlayers(fact: Fact): boolean {
  if ("secret" in fact && fact.secret) return false;
  switch (fact.type) {
    case "checked":
      return true;
    case "damage-rolled":
      return fact.check !== null || isKnown(false, fact.to) || (fact.from?.sight === "open" && isKnown(true, fact.to));
    case "fell":
    case "died":
    case "revived":
    case "entered":
    case "left":
    case "turn-began":
    case "carried":
    case "voided":
      return isKnown(true, fact.who);
    case "reminded":
      return isKnown(fact.aloud === true, fact.who);
    case "acted":
      return isKnown(true, fact.by, ...fact.targets);
    case "waking-set":
    case "withheld":
      return false;
    case "redirected":
      return isKnown(true, fact.who, fact.from);
    case "arrived":
      return isKnown(true, ...fact.all.slice(0, 1));
    case "gift-made":
    case "gift-withdrawn":
      return isKnown(false, fact.who) && isKnown(true, fact.to);
    case "undone":
      return fact.shown !== null && isForPlayers(fact.shown);
    case "challenge-set":
      return !fact.challenge.secret && !fact.challenge.checks.at(-1)?.secret;
    case "group-set":
      return fact.group?.unseen === 0;
    case "rules-set":
      return !fact.update;
    case "amended":
    case "stood":
    case "approximated":
    case "turn-moved":
    case "left-over":
    case "triggers-stopped":
      return false;
    default:
      return !("who" in fact) || isKnown(false, fact.who);
  }
}
