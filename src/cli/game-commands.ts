import type { Command as Program } from "commander";
import { repeated, setting, whole, withAmendment, withDice, withGame } from "./options.ts";

const DESPITE_DEATH = "go ahead even if it leads to death";

/**
 * Most of these are a game command as typed: the arguments and flags carry its field names, and the library checks it.
 * `fields` names the arguments, and `fixed` adds whatever is not typed.
 */
function direct(root: Program, usage: string, description: string, fields: string[], fixed: object = {}): Program {
  const command = withGame(root.command(usage).description(description));
  return command.action(async () => {
    const given = fields.map((field, place) => [field, command.processedArgs[place]]);
    const { game, json, seed, yes, ...flags } = command.opts();
    const typed = {
      type: command.name(),
      ...Object.fromEntries(given),
      ...flags,
      ...(yes ? { confirm: true } : {}),
      ...fixed,
    };
    await (await import("./play.ts")).play(typed, { game, json, seed });
  });
}

export function addGameCommands(root: Program): void {
  const files = () => import("./game-files.ts");
  root
    .command("new <file>")
    .description("start a game; never overwrites")
    .option("--rules <id|file>", "the ruleset (default: heroic)")
    .option("--json", "output for programs")
    .action(async (file, flags) => (await files()).create(file, flags));
  withGame(root.command("add <sheet...>"))
    .description("add characters from files or folders of any kind")
    .option("--replace", "edit: replace the sheets of characters of the same name")
    .option("--name <name>", "add one sheet under another name")
    .option("--copies <count>", "add this many of each, numbered on from those in the game", whole)
    .option("--offstage", "keep monsters unknown to the players until they act")
    .action(async (sheets, flags) => (await files()).add(sheets, flags));
  direct(root, "remove <name>", "take a character out of the game", ["who"]);

  direct(root, "inspire <name>", "grant a charge of inspiration", ["who"]).option(
    "--destiny",
    "confirm their Destiny's source",
  );
  withDice(direct(root, "spend <name> <option>", "buy an option, feature or ability", ["who", "option"]))
    .option("--level <number>", "the spell's level", whole)
    .option("--hit-dice <count>", "how many hit dice", whole)
    .option("--others <name>", "whom it is for, saves or takes along; repeatable", repeated)
    .option("--yes", DESPITE_DEATH);
  withDice(direct(root, "damage <name> <amount>", 'deal damage: 7, or "8d6 fire"', ["who", "amount"]))
    .option("--magical", "it overcomes resistance to nonmagical damage")
    .option("--critical", "it came from a critical hit")
    .option("--use <[name:]option>", "an answer to the damage, such as defy-death; repeatable", repeated)
    .option("--yes", DESPITE_DEATH);
  withDice(direct(root, "heal <name> [amount]", "heal, or spend hit dice in a short rest", ["who", "amount"]))
    .option("--hit-dice <count>", "how many hit dice", whole)
    .option("--temp", "as temporary hit points");
  direct(root, "cast <name>", "cast a spell", ["who", "level"])
    .argument("<level>", "0 for a cantrip", whole)
    .option("--use <option>", "cast-without-slots or rapid-cast; repeatable", repeated)
    .option("--yes", DESPITE_DEATH);
  direct(root, "effect <name> <effect>", "give an effect or condition", ["who", "effect"])
    .option("--rounds <count>", "how long it lasts", whole)
    .option("--by <name>", "who gives it, such as the grappler")
    .option("--remove", "end it instead");
  direct(root, "repair <name> <item>", "restore durability", ["who", "item"]).option(
    "--points <count>",
    "how much (default: all)",
    whole,
  );
  direct(root, "renew <name> <item>", "replace a worn or destroyed item with a new one like it", ["who", "item"]);

  withDice(direct(root, "turn [name]", "begin the next turn, or this character's", ["who"]))
    .option("--order <names...>", "begin a fight in this order")
    .option("--initiative", "begin a fight again, in the order of initiative");
  withDice(direct(root, "rest <short|long> [name...]", "take a rest", ["length", "who"]));
  direct(root, "scene [title]", "a new scene: ends the fight and lifts every riding result", ["title"]);
  direct(root, "challenge <task>", "count every check on a task, until it is won or lost", ["task"])
    .option("--until <successes:failures>", "4:3 is won with 4 successes before 3 failures")
    .option("--secret", "keep it from the players")
    .option("--end", "call it off");
  direct(root, "lift [task]", "circumstances have changed: a task, or any, can be tried again", ["task"]).option(
    "--who <name>",
    "only for this character",
  );

  const entry = (command: Program): Program =>
    command
      .option("--entry <number>", "which entry of the log (default: the last that fits)", whole)
      .option("--who <name>", "whose roll, where an entry holds several")
      .option("--nth <number>", "which of those rolls, from 1", whole);
  entry(withDice(withAmendment(direct(root, "amend", "correct a check, keeping the dice already rolled", [])))).option(
    "--yes",
    DESPITE_DEATH,
  );
  entry(
    withDice(direct(root, "overrule <success|failure>", "overrule a check's outcome", ["outcome"], { type: "amend" })),
  );
  entry(direct(root, "reveal", "show a secret roll, and let it take effect", []));
  direct(root, "set <name>", "correct what the game tracks", ["who"])
    .option("--hp <number>", "hit points; this also revives", whole)
    .option("--inspiration <number>", "charges", whole)
    .option("--exhaustion <number>", "levels", whole)
    .option("--pools <name=count>", "what is left in a pool; repeatable", setting)
    .option("--temp-hp <number>", "temporary hit points", whole)
    .option("--stable", "no longer dying")
    .option("--offstage", "hide from the players")
    .option("--no-offstage", "show to the players");
  direct(root, "settings", "change how the table plays", [])
    .option("--track-hp", "track hit points")
    .option("--no-track-hp", "keep hit points on paper")
    .option("--typed-dice", "let players type in real dice")
    .option("--no-typed-dice", "forbid that");
  withGame(root.command("adopt <id|file>"))
    .description("change the game's rules from now on")
    .action(async (rules, flags) => (await files()).adopt(rules, flags));
  direct(root, "undo", "take back the last command", []);

  withGame(root.command("log"))
    .description("show what has happened")
    .option("--last <count>", "how many entries (default: 30 as text, otherwise all)", whole)
    .option("--markdown", "as a note for an Obsidian vault")
    .option("--players", "only what the players have seen")
    .action(async (flags) => (await files()).log(flags));
  withGame(root.command("export"))
    .description("print the whole game as JSON Lines")
    .action(async (flags) => (await files()).exportGame(flags));
  withGame(root.command("import <export>"))
    .description("make the new game file that --game names from an export")
    .action(async (file, flags) => (await files()).importGame(file, flags));
}
