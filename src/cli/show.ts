import { refuse } from "../base/error.ts";
import { named } from "../base/names.ts";
import { joinSpans, type Line, signed, span } from "../base/text.ts";
import { totalText } from "../check/total-text.ts";
import { standingTotals, totalsOf, totalUnder } from "../check/totals.ts";
import type { References } from "../dice/references.ts";
import { type GameState, newState } from "../game/state.ts";
import { actionViews } from "../game/views/actions.ts";
import { atAGlance } from "../game/views/at-a-glance.ts";
import { shownOf, summaryOf } from "../game/views/summary.ts";
import { challengeText } from "../game/views/words.ts";
import { writeYaml } from "../import/yaml.ts";
import { effectsOf, givenEffects, newCharacter } from "../resolve/character.ts";
import type { Character } from "../resolve/world.ts";
import { abilityNamed, TIERS } from "../rules/abilities.ts";
import { referencesOf } from "../rules/numbers.ts";
import { loadRules, loadSheets } from "./files.ts";
import type { Shared } from "./options.ts";
import { print, printJson, printText, table } from "./output.ts";
import { chanceLines } from "./runs.ts";
import { isFile } from "./specs.ts";

interface Flags extends Shared {
  rules?: string;
  yaml?: boolean;
}

interface Found {
  character: Character;
  notes: string[];
}

async function find(specs: string[], flags: Flags): Promise<[Found[], GameState]> {
  const fromFile = (spec: string, { rules }: GameState): Found[] =>
    loadSheets(spec, rules).map(({ sheet, notes }) => ({ character: newCharacter(sheet, rules), notes }));
  if (!flags.game) {
    if (specs.length === 0) refuse("invalid", "Name a sheet file, or a game with --game.");
    const state = newState(loadRules(flags.rules));
    return [specs.flatMap((spec) => fromFile(spec, state)), state];
  }
  const { inGame, characterId } = await import("./in-game.ts");
  return inGame(flags, ({ state }): [Found[], GameState] => {
    const joined = (character: Character | undefined): Found => ({ character: character as Character, notes: [] });
    if (specs.length === 0)
      return [
        Object.values(state.characters)
          .sort((a, b) => a.joined - b.joined)
          .map(joined),
        state,
      ];
    return [
      specs.flatMap((spec) =>
        isFile(spec) ? fromFile(spec, state) : joined(state.characters[characterId(state, spec)]),
      ),
      state,
    ];
  });
}

export async function referencesFor(spec: string, flags: Flags): Promise<References> {
  const [[found, other], { rules }] = await find([spec], flags);
  if (other) refuse("file", `${spec} holds several sheets. Pick one with ${spec}#Name.`);
  return referencesOf((found as Found).character.sheet, rules);
}

export async function show(specs: string[], flags: Flags): Promise<void> {
  const [found, state] = await find(specs, flags);
  // What is worked out for a sheet is kept as long as the sheet is, which for thousands would fill the memory.
  const passing = ({ character, notes }: Found): Found => ({
    character: { ...character, sheet: { ...character.sheet } },
    notes,
  });
  const asJson = ({ character, notes }: Found): object => ({ ...shownOf(character, state), notes });
  if (flags.json) printJson(found.map((each) => asJson(passing(each))));
  else if (flags.yaml) {
    const documents = found.map(
      ({ character, notes }) =>
        notes.map((note) => `# ${note.replace(/\s+/g, " ")}\n`).join("") + writeYaml(character.sheet),
    );
    printText(documents.join("---\n"));
  } else {
    for (const [place, each] of found.entries()) print([...(place ? [[]] : []), ...described(passing(each), state)]);
    if (specs.length === 0) print(situation(state));
  }
}

function described({ character, notes }: Found, state: GameState): Line[] {
  const { sheet } = character;
  const given = givenEffects(character, state.rules);
  const totals = totalsOf(state.rules)(sheet).map((total) => totalUnder(total, given, sheet, state.rules));
  const row = (label: string, items: readonly string[] | undefined) =>
    items?.length ? [[span(`  ${label}`, "faint"), span(items.join(", "))]] : [];
  const listed = (wanted: (total: (typeof totals)[number]) => boolean): string[] =>
    totals.filter(wanted).map((total) => `${total.name} ${totalText(total)}`);
  const isAbility = (name: string): boolean => abilityNamed(name) !== undefined || TIERS.some((tier) => tier === name);
  const attacks = totals
    .filter(({ kind }) => kind === "attack")
    .map((total) => `${total.name} ${totalText(total)}${total.damage ? ` (${total.damage})` : ""}`);
  const alone = { ...state, characters: { "": character } };
  const facts = atAGlance(summaryOf(character, state)).map((fact) => [span(fact)]);
  return [
    joinSpans(
      [[span(sheet.name, "strong")], ...(sheet.role && sheet.role !== "pc" ? [[span(sheet.role)]] : []), ...facts],
      " · ",
    ),
    ...table([
      ...row(
        "checks",
        listed(({ name }) => isAbility(name)),
      ),
      ...row(
        "saves",
        listed(({ kind }) => kind === "save").map((text) => text.replace(" save", "")),
      ),
      ...row(
        "skills",
        listed(({ kind, name, proficient }) => kind === "skill" && proficient && !isAbility(name)),
      ),
      ...row(
        "also",
        standingTotals(sheet, state.rules, effectsOf(character, state)).map(
          ({ name, total }) => `${name} ${name === "initiative" ? signed(total) : total}`,
        ),
      ),
      ...row("proficient", state.rules.proficiency.fields ? sheet.proficient : []),
      ...row("attacks", attacks),
      ...row(
        "has",
        sheet.effects?.map((effect) => (typeof effect === "string" ? effect : effect.name)),
      ),
      ...row(
        "spells",
        sheet.spells?.map((spell) => (typeof spell === "string" ? spell : spell.name)),
      ),
      ...(sheet.actions || sheet.weapons?.some(({ rider }) => rider) ? actionViews(alone, "") : []).flatMap(
        ({ name, text }) => (named(sheet.actions, name) || named(sheet.weapons, name)?.rider ? row(name, [text]) : []),
      ),
      ...row("resists", sheet.resists),
      ...row("immune", sheet.immune),
      ...row("vulnerable", sheet.vulnerable),
    ]),
    ...notes.map((note) => [span(`  ! ${note}`, "faint")]),
  ];
}

function situation(state: GameState): Line[] {
  const nameOf = (who: string): string => state.characters[who]?.sheet.name ?? who;
  const order = state.order.filter((who) => who in state.characters);
  const waiting = state.waiting.length;
  return [
    [],
    [
      span(
        `Rules: ${state.rules.name}${state.turn ? `. Round ${state.turn.round}: ${nameOf(state.turn.who)}'s turn` : ""}.`,
        "faint",
      ),
    ],
    ...(order.length > 0 ? [[span(`Order: ${order.map(nameOf).join(", ")}`, "faint")]] : []),
    ...state.rides.map(({ who, task, report }) => [
      span(`Rides: ${nameOf(who)} · ${task} · ${report.outcome ?? report.result}`),
    ]),
    ...state.challenges.flatMap((each) => [[span(challengeText(each))], ...chanceLines(state, each.id)]),
    ...(waiting ? [[span(`Waiting for an answer: ${waiting}. The next turn, rest or scene moves on.`)]] : []),
  ];
}
