export { CheckwrightError, type ErrorCode } from "./base/error.ts";
export { type Line, plain, type Span } from "./base/text.ts";
export { phrase } from "./check/advice.ts";
export { explain } from "./check/explain.ts";
export type { CheckOdds } from "./check/odds.ts";
export type { CheckReport } from "./check/report.ts";
export { explainRoll, type RollReport, reportRoll } from "./dice/explain.ts";
export { type Odds, type OddsOptions, odds } from "./dice/odds/odds.ts";
export { type Die, type Roll, type RollOptions, roll } from "./dice/roll.ts";
export { type ActOptions, type ActReport, act, actOdds, actOddsInGame } from "./game/acts.ts";
export type { Command } from "./game/command.ts";
export type { RunOptions } from "./game/decide.ts";
export type { Entry } from "./game/entry.ts";
export type { Fact } from "./game/facts.ts";
export { Game } from "./game/game.ts";
export { type GroupReport, groupIn } from "./game/groups.ts";
export type { GameState, Seat } from "./game/state.ts";
export { entryFor } from "./game/views/log.ts";
export type { LogEntry, View } from "./game/views/shapes.ts";
export { viewFor } from "./game/views/view.ts";
export type { Imported } from "./import/draft.ts";
export type { ImportedFolder, SourceFile } from "./import/folder.ts";
export { readRules } from "./import/rules.ts";
export { searchOf } from "./import/search.ts";
export { readFolder, readSheets } from "./import/sheets.ts";
export type { ActOdds } from "./resolve/acting/odds.ts";
export { type Compared, type CompareOptions, compareRules } from "./resolve/comparison.ts";
export type { OfferWorth } from "./resolve/odds.ts";
export type { RunOdds } from "./resolve/series.ts";
export {
  answerCheck,
  beginCheck,
  type CheckOptions,
  check,
  checkOdds,
  type OpenCheck,
  offerOdds,
  type Question,
  type RunOddsOptions,
  runOdds,
} from "./resolve/standalone.ts";
export type { Ruleset } from "./rules/ruleset.ts";
export type { Sheet } from "./rules/sheet.ts";
export { type RulesSection, rulesInWords } from "./rules/words/ruleset.ts";
