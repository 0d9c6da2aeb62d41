import type { ComponentChildren, JSX } from "preact";
import { titleOf } from "../../rules/labels.ts";
import { isGm } from "../api.ts";
import { Button, Chip, Chips, Input } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { spoken } from "../words.ts";
import type { Aimed, Targeting } from "./aiming.ts";
import type { NextRoll } from "./next-roll.tsx";
import { NextRollChips } from "./next-roll.tsx";

interface Props {
  aimed: Aimed;
  next: NextRoll;
  /** The targets, where they are not on cards beside it. */
  children?: ComponentChildren;
}

function namesOf({ targets, candidates }: Aimed): string {
  const distinct = [...new Set(targets)];
  const names = distinct.map((id) => candidates.find((each) => each.id === id)?.name);
  return distinct.length > 2 ? `${distinct.length} targets` : names.join(" and ");
}

function hintFor({ most, single, action }: Aimed): string {
  const where = isGm ? "their cards" : "their names";
  if (single) return `Tap the target${isGm ? "'s card" : ""}.`;
  return action.aim === "attack"
    ? `Tap one target for all ${most}, or one for each.`
    : `Tap ${where}${most < 50 ? `: up to ${most}` : ""}.`;
}

/** An action that has been picked: at what level, in which way, and at whom. */
export function AimBar({ aimed, next, children }: Props): JSX.Element {
  const { action, text, targets, side, most, level, choose, amount, set, go, cancel } = aimed;
  const { name, price, obstacle, levels, choices, rolls, asCheck, waivers } = action;
  const verb = action.level !== null ? "Cast" : action.aim === "attack" ? "Attack" : "Use";
  const whom = targets.length > 0 ? `${verb === "Attack" ? "" : " on"} ${namesOf(aimed)}` : "";
  return (
    <section class="stack aim" aria-label={`Aiming ${titleOf(name)}`}>
      <div>
        <h2>{titleOf(name)}</h2>
        <p class="faint small">
          {spoken([text, levels.length === 0 && price && `Costs ${price}.`].filter(Boolean).join(" "))}
        </p>
      </div>
      {waivers[0] && <p class="banner small">{`This has to be bought with ${waivers.map(titleOf).join(" and ")}.`}</p>}
      {levels.length > 1 && (
        <Chips label="Slot level">
          {levels.map((each) => (
            <Chip
              key={each.level}
              label={`Level ${each.level}`}
              on={each.level === level}
              onClick={() => set({ level: each.level })}
            >
              {each.level}
            </Chip>
          ))}
        </Chips>
      )}
      {choices.length > 1 && (
        <Chips label="With">
          {choices.map((each) => (
            <Chip key={each} on={each === choose} onClick={() => set({ choose: each })}>
              {titleOf(each)}
            </Chip>
          ))}
        </Chips>
      )}
      {action.amount && (
        <Input
          label="How much"
          value={amount}
          placeholder="as needed"
          numeric
          onInput={(typed) => set({ amount: typed })}
        />
      )}
      {rolls && <NextRollChips next={next} />}
      {most > 0 && (
        <div class="spread">
          <p class="hint">{hintFor(aimed)}</p>
          {side.length > 0 && (
            <Button onClick={() => set({ targets: side.map(({ id }) => id), kept: false })}>
              {side[0]?.players ? "The party" : isGm ? "All monsters" : "All foes"}
            </Button>
          )}
          {(asCheck || action.awaits) && <Button onClick={() => go([])}>No target</Button>}
        </div>
      )}
      {children}
      <div class="footer stack">
        <Fault text={obstacle && spoken(obstacle)} />
        <div class="row">
          <Button onClick={cancel}>Back</Button>
          <Button
            kind="primary grow"
            disabled={obstacle !== null || (most > 0 && targets.length === 0)}
            onClick={() => go()}
          >
            {verb}
            {whom}
          </Button>
        </div>
      </div>
    </section>
  );
}

/** How often a creature has been picked, where that is more than once. */
export function timesPicked({ targets }: Targeting, id: string): string {
  const count = targets.filter((each) => each === id).length;
  return count > 1 ? ` ×${count}` : "";
}
