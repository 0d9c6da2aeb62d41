import { refuse } from "../base/error.ts";
import { extend } from "../rules/extend.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { rebuilt } from "../rules/house-rules.ts";
import { merged } from "../rules/layers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { inFile, locating, refuseOversize } from "./document.ts";
import { readDocuments } from "./json.ts";
import { writeYaml } from "./yaml.ts";

const LONGEST_CHAIN = 20;

export interface ReadRulesOptions {
  /** The file's name, for messages. */
  file?: string;
  /** What the text extends if it does not say. */
  base?: Ruleset;
  /** Fetches another file that `extends` names. Without it, only built-in rulesets can be extended. */
  load?(name: string, from: string | undefined): { file: string; text: string };
}

/** House rules from YAML or JSON text. */
export function readRules(text: string, { file, load, base }: ReadRulesOptions = {}): Ruleset {
  const read = (source: string, chain: (string | undefined)[], onto?: Ruleset): Ruleset =>
    inFile(chain.at(-1), () => {
      refuseOversize(source.length);
      const [document, second] = readDocuments(source.replace(/^\uFEFF/, ""));
      if (!document || second) refuse("file", 'Expected one ruleset, such as "extends: heroic" and what differs.');
      const loadOver = (name: string, under: Ruleset | undefined): Ruleset => {
        const parent =
          load?.(name, chain.at(-1)) ??
          refuse(
            "file",
            `${name} is a file, and here only a built-in ruleset and stock rules can be named. Paste its lines in.`,
          );
        const longer = [...chain, parent.file];
        if (chain.includes(parent.file))
          refuse(
            "file",
            `These files extend each other in a cycle: ${longer.join(" → ")}. Make one extend a built-in ruleset.`,
          );
        if (longer.length > LONGEST_CHAIN) refuse("limit", `More than ${LONGEST_CHAIN} files extend one another.`);
        return read(parent.text, longer, under);
      };
      return locating(document, () => extend(document.value, { usual: base, onto, text: source, load: loadOver }));
    });
  return read(text, [file]);
}

/** A game's house rules as a file: as they were written, or else the shortest text that gives them. */
export function writeRules({ base, stock = [], layers, text }: HouseRules): string {
  if (text !== undefined) return text;
  if (base === null) return writeYaml(rebuilt({ base, stock, layers }));
  return writeYaml(layers.reduce<unknown>(merged, { extends: stock.length > 0 ? [base, ...stock] : base }));
}
