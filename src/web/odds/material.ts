import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";

/** The table's rules, and the sheets that this seat may read. */
export interface Material {
  rules: Ruleset;
  sheets: Sheet[];
}
