import type { CheckReport } from "../../../check/report.ts";
import type { Ask, Bonus } from "../../../check/scene.ts";
import type { RollReport } from "../../../dice/explain.ts";
import type { Run1 } from "../../../resolve/format-1.ts";
import type { Asking } from "../../../resolve/steps.ts";
import type { Outcome } from "../../../rules/conditions.ts";
import type { Nature } from "../../../rules/damage.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import type { Sheet } from "../../../rules/sheet.ts";

/* Format 1, as release 0.1.0 wrote it. The names are that format's own. */

export type Report1 = Omit<CheckReport, "dcFromTarget">;
export type Rules1 = Omit<
  Ruleset,
  "contests" | "triggers" | "pools" | "edition" | "concentration" | "features" | "spellbook" | "actions" | "contestTie"
>;

export interface Veil {
  dc: boolean;
  actor: boolean;
  target: boolean;
}

export interface Character1 {
  sheet: Sheet;
  joined: number;
  offstage: boolean;
  inspiration: number;
  hp: number | null;
  deathSuccesses: number;
  deathFailures: number;
  stable: boolean;
  dead: boolean;
  exhaustion: number;
  hitDiceSpent: number;
  reacted: boolean;
  spellsCast: number;
  slotsSpent: Record<string, number>;
  wear: Record<string, number>;
  usesSpent: Record<string, number>;
  effects: Record<string, { name: string; until: { clock: number; who: string } | null; uses: number | null }>;
  preferences: Record<string, "automatic" | "never">;
}

export interface Call1 {
  ask: Ask & { bonus?: Bonus[]; with?: (string | { bonus: Bonus })[]; use?: string[] };
  vs: string | null;
  task: string | null;
  hidden: boolean;
}

export interface CheckJob {
  kind: "check";
  run: Run1;
  parties: (string | null)[];
  against: string | null;
  veil: Veil;
  secret: boolean;
  task: string | null;
  request: string | null;
  amends: string | null;
  real: boolean;
  faces: number[];
  given: number[];
  use: string[];
}

export interface Blow {
  kind: "blow";
  target: string;
  cause: "hit" | "save" | "other";
  parts: { type: string | null; rolled: number }[];
  nature: Nature;
  critical: boolean;
  stage: number;
  use: string[];
  declined: string[];
}

export interface Waiting1 {
  incident: number;
  at: number;
  asking: Asking;
  prompts: { holder: string | null; key: string; name: string; label: string; text: string }[];
  die: { holder: string; sides: number; label: string } | null;
  job:
    | CheckJob
    | Blow
    | { kind: "escape"; who: string; room: number; companions: string[] }
    | { kind: "defence"; who: string; call: Call1; real: boolean; faces: number[] };
}

export interface Request1 extends Call1 {
  id: string;
  order: number;
  who: string[];
  answers: Record<string, Outcome | "rolled" | "rolling">;
  results: Record<string, number | null>;
  gifts: Record<string, string[]>;
}

export interface Ride1 {
  incident: number;
  who: string;
  task: string;
  report: Report1;
  veil: Veil;
  secret: boolean;
}

export interface State1 {
  rules: Rules1;
  trackHp: boolean;
  typedDice: boolean;
  clock: number;
  turn: { who: string; round: number; acted: string[] } | null;
  order: string[];
  resting: boolean;
  characters: Record<string, Character1>;
  rides: Record<string, Ride1>;
  requests: Record<string, Request1>;
  waiting: Record<string, Waiting1>;
}

export type Patch = { from: unknown; to: unknown } & (
  | { type: "table"; field: string }
  | { type: "listed"; list: "characters" | "rides" | "requests" | "waiting"; id: string }
  | { type: "tracked"; who: string; field: keyof Character1; key?: string }
);

export type Telling = { secret: boolean } & (
  | { type: "told"; text: string }
  | { type: "checked"; report: Report1; veil: Veil; job: CheckJob | null; revision: "amended" | "revealed" | null }
  | { type: "rolled"; who: string; report: RollReport }
  | { type: "struck"; blow: Blow }
  | { type: "spared"; use: string }
  | { type: "undone"; entry: string; what: string }
);

export interface Entry1 {
  seq: number;
  id: string;
  at: string;
  command: string;
  top: number;
  events: ((Patch | Telling) & { incident?: number })[];
}
