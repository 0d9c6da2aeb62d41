import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { Bonus } from "../check/scene.ts";
import { refuseIdleFlags } from "./check-flags.ts";
import { addGameCommands } from "./game-commands.ts";
import { once, repeated, whole, withAmendment, withDice, withGame } from "./options.ts";
import { harmless } from "./output.ts";

/* Each command's code is loaded only when it runs, which keeps `roll` close to a bare start of Node. */

const EXAMPLES = `
Examples:
  checkwright serve
  checkwright check --bonus 5 --dc 15
  checkwright check "Intimidation (Strength)" --as brann.yaml --dc hard --adv help
  checkwright roll 4d6kh3
  checkwright odds 2d20kh1+5 --target 15`;

export function program(): Command {
  const root = new Command("checkwright")
    .description("Rules engine for d20 checks, with exact odds and a live table.")
    .version(manifest.version)
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: (text, write) => write(harmless(text.replace(/^error:/, "checkwright:"))) })
    .exitOverride()
    .commandsGroup("Commands:");

  root
    .command("serve")
    .description("open the live table")
    .argument("[file]", "a game file; otherwise games are kept in your data folder")
    .option("--port <number>", "the port (default: 4620); 0 picks a free one", whole)
    .option("--lan", "open it to phones on your network")
    .option("--url <address>", "the https:// address of your proxy or tunnel, for players elsewhere")
    .option("--no-open", "do not start a browser")
    .action(async (file, flags) => (await import("./serve.ts")).serve(file, flags));
  addCheck(root);
  addAct(root);
  addDice(root);

  withGame(root.command("show"), true)
    .description("show sheets, or the characters in a game")
    .argument("[file|name...]", "files or folders of any kind (FILE#Name for one of many), or names in the game")
    .option("--rules <id|file>", "the ruleset (default: heroic)")
    .option("--yaml", "print our own sheet, to save and edit")
    .action(async (names, flags) => (await import("./show.ts")).show(names, flags));
  root
    .command("bestiary")
    .description('search the monsters that every game can use; elsewhere, name one as "bestiary#Goblin"')
    .argument("[name|challenge...]", "words of a name, a challenge such as 1/4 or 3-5, or both")
    .option("--add <file...>", "keep the monsters and NPCs in these files or folders")
    .option("--forget <file...>", "take out files or folders that were added")
    .option("--rules <id|file>", "the ruleset to read them under (default: heroic)")
    .option("--json", "output for programs")
    .action(async (words, flags) => (await import("./bestiary.ts")).bestiary(words, flags));
  withGame(root.command("rules"), true)
    .description("list the rulesets and stock house rules, or print one (or the game's), a feature or a spell")
    .argument("[id|file|name...]")
    .option("--rules <id|file>", "whose feature or spell is meant (default: heroic, or the game's)")
    .option("--list", "name every feature, spell and effect")
    .option("--words", "say the rules in plain words")
    .option("--markdown", "the same, as Markdown")
    .action(async (words, flags) => (await import("./rules.ts")).showRules(words.join(" ") || undefined, flags));
  withGame(root.command("compare"), true)
    .description("show what other rules would change for a party")
    .argument("<id|file>", "stock house rules to add, a file of house rules, or another ruleset")
    .option("--rules <id|file>", "the rules now (default: heroic, or the game's)")
    .option("--as <file>", "a file of the party's sheets, in place of the game's; repeatable", repeated)
    .option("--sources <n>", "sources of advantage on every check, or below zero of disadvantage", whole)
    .action(async (spec, flags) => (await import("./compare.ts")).compare(spec, flags));
  addGameCommands(root.commandsGroup("In a game (--game FILE, or CHECKWRIGHT_GAME):"));
  return root;
}

function addCheck(root: Command): void {
  const command = root
    .command("check")
    .description("resolve a check, or give its exact odds")
    .argument("[check...]", 'a skill, tool, ability, "dex save", weapon, "spell attack" or "passive perception"')
    .option("--rules <id|file>", "the ruleset (default: heroic, or the game's)")
    .option("--as <sheet|name>", "the actor; repeat it for a group check, or a run in turns", repeated)
    .option("--vs <sheet|name>", "the target, caster or opponent");
  // Bonus dice are rolled in the order listed, whichever of the two flags listed them.
  const listed: (string | { bonus: Bonus })[] = [];
  command.on("option:with", (effect: string) => listed.push(effect));
  command.on("option:bonus", (bonus: string) => listed.push({ bonus }));
  withAmendment(command)
    .option("--with <[name:]effect>", "an effect that the actor, or the one named, has; repeatable", repeated)
    .option("--ally <sheet|name>", "someone who can see the actor and may help; repeatable", repeated)
    .option("--foe <sheet|name>", "someone else who may hinder; repeatable", repeated)
    .option("--opposed <check>", "the opponent's check")
    .option("--defend <ability>", "the defender's ability against a magic attack")
    .option("--task <text>", "what is being tried, for a challenge or Let it Ride")
    .option("--secret", "in a game: hide the roll, and hold its consequences until it is revealed")
    .option("--hidden", "in a game: hide the DC from the players")
    .option("--yes", "in a game: go ahead even if an offer's price leads to death")
    .option("--odds", "the exact chance, with nothing rolled; --dc may be a range such as 5..25")
    .option("--until <s:f>", "with --odds: a run that is won with s successes before f failures")
    .option("--offers", "with --odds: what each available offer is worth")
    .option("--compare <id|file>", "with --odds: the same check under other rules; repeatable", repeated);
  withGame(withDice(command), true).action(async (words: string[], flags) => {
    refuseIdleFlags(flags);
    const run = flags.game ? (await import("./check-in-game.ts")).checkInGame : (await import("./check.ts")).checkAlone;
    await run(words.join(" "), { ...flags, bonus: undefined, with: listed });
  });
}

function addAct(root: Command): void {
  const command = root
    .command("act")
    .description("take an action: a spell, a breath, a multiattack or a trap")
    .argument("[action...]", "one of the actor's, or a name for a hazard")
    .option("--rules <id|file>", "the ruleset (default: heroic, or the game's)")
    .option("--as <sheet|name>", "the actor")
    .option("--vs <sheet|name>", "a target; repeatable", repeated)
    .option("--choose <way>", "which way to use it, or which weapon", once)
    .option("--amount <number>", "how much of a pool to spend, as for Lay on Hands", whole);
  withAmendment(command)
    .option("--with <[name:]effect>", "an effect that the actor, or the one named, has; repeatable", repeated)
    .option("--ally <sheet>", "with no game: someone else who is there; repeatable", repeated)
    .option("--defend <ability>", "the defender's ability against a magic attack")
    .option("--save <ability>", "a hazard's save, against --dc")
    .option("--damage <dice>", 'a hazard\'s damage, such as "4d6 fire"')
    .option("--half", "a successful save takes half")
    .option("--magical", "the hazard is magical")
    .option("--effect <effect>", "what a hazard gives; repeatable", repeated)
    .option("--rounds <count>", "how long that lasts", whole)
    .option("--repeat", "the save is repeated as each of the target's turns ends")
    .option("--hidden", "in a game: hide the DC from the players")
    .option("--yes", "in a game: go ahead even if a price leads to death")
    .option("--odds", "each target's mean damage and chance to drop, with nothing rolled");
  withGame(withDice(command), true).action(async (words: string[], flags) =>
    (await import("./act.ts")).runAct(words.join(" "), flags),
  );
}

function addDice(root: Command): void {
  const withNotation = (command: Command): Command =>
    command
      .option("--dialect <name>", "foundry (the default), roll20 or avrae")
      .option("--as <sheet|name>", "whose numbers @str and the like mean")
      .option("--rules <id|file>", "the ruleset for that sheet");
  withGame(withDice(withNotation(root.command("roll"))), true)
    .description("roll dice notation")
    .argument("<notation...>")
    .option("--times <count>", "roll it several times", whole)
    .option("--secret", "in a game: hide the roll from the players")
    .action(async (words: string[], flags) => (await import("./roll.ts")).runRoll(words.join(" "), flags));
  withGame(withNotation(root.command("odds")), true)
    .description("the exact distribution of dice notation; several are compared")
    .argument("<notation...>")
    .option("--target <total>", "the chance to reach this", whole)
    .option("--depth <count>", "how often a die may explode before the rest is left out (default: 10)", whole)
    .option("--csv", "output for spreadsheets")
    .action(async (notations, flags) => (await import("./odds.ts")).runOdds(notations, flags));
}
