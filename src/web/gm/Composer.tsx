import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { percent } from "../../base/text.ts";
import type { Preview } from "../../game/views/preview.ts";
import { ABILITIES, ABILITY_NAMES } from "../../rules/abilities.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import { titleOf } from "../../rules/labels.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { api, command } from "../api.ts";
import type { Live } from "../live.ts";
import { characterIn } from "../live.ts";
import { Chip, Chips, Input, Select, Switch } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";
import { toggled } from "../typed.ts";
import { labelled } from "../words.ts";
import { CheckChips, DcChips } from "./CheckChips.tsx";
import { BLANK, callOf, type Draft } from "./draft.ts";
import { useCharacter } from "./use-character.ts";
import { asChoice, Who } from "./Who.tsx";

const MOST_ODDS = 8;
const NOTHING: Preview = { rows: [], opposed: null, opposers: [], defended: false, group: null, fault: null };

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
export function Composer({ live, real }: { live: Live; real: NextRoll["real"] }): JSX.Element {
  const [picked, setPicked] = useState<string[]>([]);
  const [draft, setDraft] = useState(BLANK);
  const [hidden, setHidden] = useState(false);
  const [spent, setSpent] = useState<string[]>([]);
  // What an opponent rolls or resists with belongs to one check against one opponent.
  const set = (changes: Partial<Draft>): void =>
    setDraft((before) => ({
      ...before,
      ...(("check" in changes || "vs" in changes) && { opposed: "", defend: "" }),
      ...changes,
    }));

  const { has, dc } = live.outline;
  const challenges = live.challenges.flatMap(({ task, outcome }) => (outcome ? [] : task));
  const newest = challenges.at(-1);
  useEffect(() => set({ task: newest ?? "" }), [newest]);
  const present = live.characters.filter(({ condition }) => condition !== "dead");
  const chosen = present.filter(({ id }) => picked.includes(id));
  const who = chosen.map(({ id }) => id);
  const [details] = useCharacter(live, who[0]);
  const targets = present.filter(({ id, players }) => !picked.includes(id) && (chosen.length > 0 || !players));
  const target = targets.find(({ id }) => id === draft.vs);
  const call = callOf(draft, who, target?.id);
  const { rows, opposed, opposers, defended, group, fault } = usePreview(live, call);
  const offers = who.length === 1 ? (rows[0]?.offers ?? []) : [];
  const use = spent.filter((name) => offers.includes(name));
  // A player who is asked chooses their own offers.
  const asks = chosen.every(({ players }) => players) && use.length === 0;

  const submit = async (_: unknown, button: string): Promise<void> => {
    const asked = { ...call, hidden, afresh: button === "afresh" };
    const isRequest = asks && (button === "ask" || button === "afresh");
    if (
      !(await command(
        isRequest ? { type: "request", ...asked } : { type: "check", ...asked, secret: button === "secret", use, real },
      ))
    )
      return;
    // A challenge takes several checks.
    setDraft({ ...BLANK, task: challenges.includes(draft.task) ? draft.task : "" });
    setPicked([]);
    setSpent([]);
  };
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
  const withMonsters = rows.some(({ id }) => !characterIn(live, id)?.players);
  const whom =
    chosen.length > 1 ? `${chosen.length} players` : (chosen[0]?.name ?? (withMonsters ? "everyone" : "the party"));

  const footer = (
    <>
      <p class="preview" role="status">
        {target && opposed && <span class="tag">{`against ${target.name}'s ${opposed}`}</span>}
        {rows.slice(0, MOST_ODDS).flatMap(({ id, name, chance, rides }) =>
          rides || chance !== null ? (
            <span key={id} class="tag">
              {name} <b>{chance === null ? "rides" : percent(chance, 0)}</b>
            </span>
          ) : (
            []
          ),
        )}
        {group !== null && (
          <span class="tag">
            At least half <b>{percent(group, 0)}</b>
          </span>
        )}
      </p>
      <div class="row">
        {asks && (
          <button type="submit" value="ask" class="primary grow">
            Ask {whom}
          </button>
        )}
        <button type="submit" value="roll" class={asks ? "" : "primary grow"}>
          {asks ? "Roll for them" : "Roll openly"}
        </button>
        <button type="submit" value="secret">
          In secret
        </button>
        {rows.some(({ rides }) => rides) && (
          <button type="submit" value="afresh">
            A new task: roll afresh
          </button>
        )}
      </div>
    </>
  );
  return (
    <Form
      class="stack close composer"
      onSubmit={submit}
      footer={footer}
      fault={fault && !(defended && !draft.defend) ? labelled(fault) : null}
    >
      <Who present={present} chosen={chosen} onChange={setPicked} />
      <CheckChips
        outline={live.outline}
        details={details}
        value={draft.check}
        onChange={(check) => set(check === INITIATIVE ? { ...BLANK, check } : { check })}
      />
      <DcChips outline={live.outline} value={draft.dc} onChange={(value) => set({ dc: value })} />
      {challenges.length > 0 && (
        <Chips label="Counts towards">
          {challenges.map((task) => (
            <Chip key={task} on={task === draft.task} onClick={() => set({ task: task === draft.task ? "" : task })}>
              {task}
            </Chip>
          ))}
        </Chips>
      )}
      {offers.length > 0 && (
        <Chips label={`${chosen[0]?.name} spends`}>
          {offers.map((name) => (
            <Chip key={name} on={use.includes(name)} onClick={() => setSpent(toggled(use, name))}>
              {titleOf(name)}
            </Chip>
          ))}
        </Chips>
      )}
      <div class="fields">
        {input("check", "Check", has.fields ? "tactics (INT)" : "Stealth (INT)", "checks")}
        {input("dc", "DC", `${dc.default ?? "none"}`)}
        <Select
          label="Against"
          none="Nobody"
          value={target?.id ?? ""}
          options={targets.map(asChoice)}
          onChange={(vs) => set({ vs })}
        />
        {input("adv", "Advantage from", "help, rope")}
        {input("dis", "Disadvantage from", "rain")}
        {input("bonus", "Bonus", "crowbar=2")}
        {has.rides && input("task", "Task", "open the vault")}
        {target &&
          (opposed || draft.opposed) &&
          opposers.length === 0 &&
          input("opposed", "They roll", opposed ?? "", "checks")}
        {target && opposed && opposers.length > 0 && (
          <Select label="They roll" value={opposed} options={opposers} onChange={(tier) => set({ opposed: tier })} />
        )}
        {defended && (
          <Select
            label="It is resisted with"
            none="Pick an ability"
            value={draft.defend}
            options={ABILITIES.map((id) => ({ id, name: ABILITY_NAMES[id] }))}
            onChange={(defend) => set({ defend })}
          />
        )}
        <Switch label="Hide the DC" on={hidden} onChange={setHidden} />
      </div>
    </Form>
  );
}
