import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { percent } from "../../base/text.ts";
import type { Preview } from "../../game/views/preview.ts";
import { ABILITIES } from "../../rules/abilities.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import { api, command } from "../api.ts";
import type { Live } from "../live.ts";
import { Chip, Chips, Form, facesIn, Input, Select, Switch, toggled } from "../parts/Form.tsx";
import { CheckChips, DcChips } from "./Choices.tsx";
import { BLANK, callOf, type Draft } from "./draft.ts";
import { useCharacter } from "./use-character.ts";

const MOST_OFFSTAGE = 12;
const NOTHING: Preview = { rows: [], kind: null, opposed: null, opposers: [], fault: null };

function usePreview(live: Live, call: ReturnType<typeof callOf>): Preview {
  const [preview, setPreview] = useState(NOTHING);
  useEffect(() => {
    let current = true;
    const fetchOdds = (): unknown =>
      api<Preview>("gm/preview", call).then(
        (found) => current && setPreview(found),
        () => {},
      );
    const timer = call.check ? setTimeout(fetchOdds, 80) : void setPreview(NOTHING);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(call), live.characters, live.rides]);
  return preview;
}

/** Asks for a check, or rolls it: who, what and how hard, with the odds before anyone commits. */
export function Composer({ live }: { live: Live }): JSX.Element {
  const [picked, setPicked] = useState<string[]>([]);
  const [draft, setDraft] = useState(BLANK);
  const [hidden, setHidden] = useState(false);
  const set = (changes: Partial<Draft>): void => setDraft((before) => ({ ...before, ...changes }));
  const { has, dc } = live.outline;

  const bestiary = live.characters.filter(({ offstage }) => offstage).length > MOST_OFFSTAGE;
  const present = live.characters.filter(({ offstage, condition }) => condition !== "dead" && !(offstage && bestiary));
  const chosen = present.filter(({ id }) => picked.includes(id));
  const who = chosen.map(({ id }) => id);
  const asksPlayers = chosen.every(({ players }) => players);
  const [details] = useCharacter(live, chosen[0]?.id);
  const targets = present.filter(({ id, players }) => !picked.includes(id) && (chosen.length > 0 || !players));
  const target = targets.find(({ id }) => id === draft.vs);

  const call = callOf(draft, who, target?.id);
  const { rows, kind, opposed, opposers, fault } = usePreview(live, call);

  const submit = async (_: unknown, button: string): Promise<void> => {
    const dice = who.length === 1 ? facesIn(draft.dice) : undefined;
    const asked = { ...call, hidden, afresh: button === "afresh" };
    if (asksPlayers && !dice && (button === "ask" || button === "afresh")) await command({ type: "request", ...asked });
    else await command({ type: "check", ...asked, secret: button === "secret", dice });
    setDraft(BLANK);
    setPicked([]);
  };
  const pick = (id: string, players: boolean): void =>
    setPicked(
      toggled(
        chosen.filter((other) => other.players === players).map((other) => other.id),
        id,
      ),
    );
  const input = (key: keyof Draft, label: string, placeholder?: string, list?: string): JSX.Element => (
    <Input
      label={label}
      value={draft[key]}
      placeholder={placeholder}
      list={list}
      required={key === "check"}
      onInput={(value) => set({ [key]: value })}
    />
  );
  const asked =
    chosen.length === 1
      ? chosen[0]?.name
      : chosen.length > 1
        ? `${chosen.length} players`
        : rows.some(({ id }) => live.characters.some((each) => each.id === id && !each.players))
          ? "everyone"
          : "the party";

  return (
    <section class="card composer" aria-label="Call for a check">
      <Form onSubmit={submit}>
        <h2>Call for a check</h2>
        <Chips label="Who">
          <Chip on={chosen.length === 0} onClick={() => setPicked([])}>
            The party
          </Chip>
          {present.map(({ id, name, players, offstage }) => (
            <Chip key={id} on={picked.includes(id)} onClick={() => pick(id, players)}>
              {offstage ? `${name} (offstage)` : name}
            </Chip>
          ))}
        </Chips>
        <CheckChips
          outline={live.outline}
          details={details}
          value={draft.check}
          onChange={(check) => set(check === INITIATIVE ? { ...BLANK, check } : { check })}
        />
        {targets.length > 0 && (
          <Chips label="Against">
            {targets.map(({ id, name }) => (
              <Chip key={id} on={target?.id === id} onClick={() => set({ vs: target?.id === id ? "" : id })}>
                {name}
              </Chip>
            ))}
          </Chips>
        )}
        {target && opposers.length > 0 && (
          <Chips label={`${target.name} opposes with`}>
            {opposers.map((tier) => (
              <Chip key={tier} on={opposed === tier} onClick={() => set({ opposed: tier })}>
                {tier}
              </Chip>
            ))}
          </Chips>
        )}
        <DcChips outline={live.outline} value={draft.dc} onChange={(value) => set({ dc: value })} />
        <div class="fields">
          {input("check", "Check", has.fields ? "tactics (INT)" : "Intimidation (STR)", "checks")}
          {input("dc", "DC", `${dc.default ?? "none"}`)}
          {input("task", "Task", "open the vault")}
          {input("adv", "Advantage from", "help, rope")}
          {input("dis", "Disadvantage from", "rain")}
          {input("bonus", "Bonus", "crowbar=2")}
          {target && !draft.dc && input("opposed", "Contest: they roll", opposed ?? undefined, "checks")}
          {target && has.defences && kind === "attack" && (
            <Select
              label="Magic is resisted by"
              none="Resistance"
              value={draft.defend}
              options={ABILITIES.map((ability) => ability.toUpperCase())}
              onChange={(defend) => set({ defend })}
            />
          )}
          {who.length === 1 && input("dice", "Real dice", "4 17")}
        </div>
        <div class="commit stack">
          <p class="preview" role="status">
            {target && opposed && <span class="tag">{`against ${target.name}'s ${opposed}`}</span>}
            {fault ??
              rows.map(({ id, name, chance, rides }) => (
                <span key={id} class="tag">
                  {name} <b>{rides ? "rides" : typeof chance === "number" ? percent(chance, 0) : "no DC"}</b>
                </span>
              ))}
          </p>
          <div class="row">
            {asksPlayers && (
              <button type="submit" value="ask" class="primary grow">
                Ask {asked}
              </button>
            )}
            <button type="submit" value="roll" class={asksPlayers ? "" : "primary grow"}>
              {asksPlayers ? "Roll for them" : "Roll openly"}
            </button>
            {rows.some(({ rides }) => rides) && (
              <button type="submit" value="afresh">
                A new task: roll afresh
              </button>
            )}
            <button type="submit" value="secret">
              Roll in secret
            </button>
            <Switch label="Hide the DC" on={hidden} onChange={setHidden} />
          </div>
        </div>
      </Form>
    </section>
  );
}
