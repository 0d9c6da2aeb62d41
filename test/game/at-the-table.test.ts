import { describe, expect, test } from "vitest";
import { fatesIn } from "../../src/game/views/standing.ts";
import { entryFor } from "../../src/index.ts";
import { SAMPLES } from "../../src/server/samples.ts";
import { table, textOf } from "../support/table.ts";

const KNIGHT = "Barrow Knight";
const RAT = { name: "Rat", role: "monster", ac: 10, hp: 3 };

/** The sample party, with every command sent as the table sends it. */
function sample() {
  const played = table("heroic-expanded", ...SAMPLES["heroic-expanded"].filter(({ name }) => name !== "Goblin"));
  const run = (type, fields, options) => played.run(type, fields, { asking: "late", seed: 1, ...options });
  const turn = (fields) => /Round.*turn/.exec(textOf(run("turn", fields)))[0];
  return {
    ...played,
    run,
    turn,
    strike: (vs, ...dice) => run("check", { who: KNIGHT, check: "grave blade", vs, dice }),
    order: () => played.view().table.order.map((id) => played.game.state.characters[id].sheet.name),
  };
}

describe("an entry is not a check", () => {
  test.each([{ outcome: "success" }, { bonus: 50 }])("%j touches the one that was named", (change) => {
    const { game, run, view } = sample();
    const { id: request } = run("request", { party: true, check: "Stealth", dc: 40 });
    run("check", { request });
    run("turn");
    run("scene");
    const log = () => game.entries.flatMap((entry) => entryFor(entry, "gm") ?? []);
    const checks = () => log().flatMap(({ items }) => items.filter(({ kind }) => kind === "check"));
    const tamsins = checks().find(({ summary }) => summary[0].text === "Tamsin");
    expect(textOf(run("amend", { roll: tamsins.roll, ...change }))).toMatch(/^Tamsin · Stealth.*SUCCESS/);
    const fateOf = fatesIn(log());
    const struck = log().flatMap(({ id, items }) => items.filter((_, place) => fateOf(id, place)));
    expect(struck.map(({ roll }) => roll)).toEqual([tamsins.roll]);
    expect([checks().length, view().waiting]).toEqual([5, []]);
  });
  test("an entry with several checks is refused until one is named", () => {
    const { run, refused } = table("heroic", { name: "Ann" }, { name: "Bo" });
    const { seq: entry } = run("check", { party: true, check: "STR", dc: 30 });
    expect(refused("amend", { entry, dc: 1 })).toContain("Say whose: Ann, Bo");
    expect(textOf(run("amend", { entry, who: "Ann", dc: 1 }))).toMatch(/^Ann · /);
  });
});

describe("A12: declining one question declines that question", () => {
  const hit = (defying) => {
    const game = sample();
    game.run("set", { who: "Isaude", hp: 5, inspiration: 3 });
    game.run("prefer", { who: "Isaude", offer: "defy-death", choice: defying });
    game.run("prefer", { who: "Tamsin", offer: "heroic-save", choice: "ask" });
    game.strike("Isaude", 15, 9);
    return game;
  };
  test("an automatic offer still fires", () => {
    const { run, of, asked } = hit("automatic");
    expect(asked()).toEqual([expect.stringContaining("heroic-save")]);
    run("move-on");
    expect(of("Isaude")).toMatchObject({ hp: 1, inspiration: 0 });
  });
  test("a later one is still asked, whoever else leaves", () => {
    const { run, asked } = hit("usual");
    run("move-on");
    run("add", { sheets: [RAT] });
    run("remove", { who: "Rat" });
    expect(asked()).toEqual([expect.stringContaining("defy-death")]);
  });
});

describe("what comes while a blow waits lands after it", () => {
  const struck = () => {
    const game = sample();
    game.run("set", { who: "Isaude", hp: 5 });
    game.strike("Isaude", 15, 5);
    return game;
  };
  test.each([
    [0, { hp: 0, inspiration: 0, deathFailures: 0 }],
    [undefined, { hp: 0, inspiration: 3, deathFailures: 1 }],
  ])("a second blow, with answer %s", (choice, after) => {
    const { strike, answer, view, of } = struck();
    expect([textOf(strike("Isaude", 15, 1)), view().waiting.length]).toEqual([
      expect.stringContaining("earlier blow"),
      1,
    ]);
    answer(choice);
    expect([of("Isaude"), view().waiting]).toMatchObject([after, []]);
  });
  test("healing, even if the scene ends first", () => {
    const { run, of } = struck();
    run("heal", { who: "Isaude", amount: 15 });
    run("scene");
    expect(of("Isaude").hp).toBe(15);
  });
  test("healing from the command, which asks nothing itself", () => {
    const { run, answer, of } = struck();
    run("heal", { who: "Isaude", amount: 6 }, { asking: "none" });
    answer(0);
    expect(of("Isaude").hp).toBe(7);
  });
  test("a resistance, which is too late to keep her up", () => {
    const { run, of } = struck();
    run("effect", { who: "Isaude", effect: "petrified" });
    run("move-on");
    expect(of("Isaude").hp).toBe(0);
  });
  test("and a question that has lost its point settles itself", () => {
    const { run, of, view } = struck();
    run("set", { who: "Isaude", hp: 20 });
    expect([of("Isaude").hp, view().waiting]).toEqual([12, []]);
  });
});

describe("A11: a bystander's offer is an interruption", () => {
  test("the hit lands at once, and pressing the button moves it", () => {
    const { strike, view, press, of } = sample();
    const [isaude, tamsin] = [of("Isaude"), of("Tamsin")];
    strike("Isaude", 15, 9);
    expect([view().waiting, of("Isaude").hp, view("Tamsin").interruptions.length]).toEqual([[], isaude.hp - 12, 1]);
    press("Tamsin");
    expect([of("Isaude").hp, of("Tamsin").hp, of("Tamsin").inspiration]).toEqual([
      isaude.hp,
      tamsin.hp - 6,
      tamsin.inspiration - 2,
    ]);
    expect(view("Oren").interruptions).toEqual([]);
  });
  test("what the actor has turned down is not counted on, or asked again", () => {
    const { run, asked, view } = sample();
    const save = (dc, face) => run("check", { who: "Isaude", check: "str save", dc, dice: [face] });
    save(30, 2);
    expect(asked()).toEqual([expect.stringContaining("legendary-resistance")]);
    run("move-on");
    expect(view("Tamsin").interruptions.flatMap(({ prompts }) => prompts[0].name)).toEqual(["heroic-save"]);
    run("scene");
    save(10, 3);
    run("move-on");
    const { id, prompts } = view("Tamsin").interruptions.find((each) => each.prompts[0].name === "stand-fast");
    const pressed = run("answer", { waiting: id, take: prompts[0].key }, { seed: 2, seat: { character: "Tamsin" } });
    expect([textOf(pressed), asked()]).toEqual([expect.stringMatching(/FAILURE.*stand-fast/s), []]);
  });
  test("the GM can still spend it straight after moving on", () => {
    const { run, strike, of } = sample();
    run("prefer", { who: "Tamsin", offer: "heroic-save", choice: "ask" });
    const { hp } = of("Isaude");
    strike("Isaude", 15, 9);
    run("move-on");
    run("spend", { who: "Tamsin", option: "heroic-save", others: ["Isaude"] });
    expect([of("Isaude").hp, of("Tamsin").inspiration]).toEqual([hp, 1]);
  });
  test("it goes when its holder falls", () => {
    const { run, strike, view } = sample();
    strike("Isaude", 15, 9);
    run("set", { who: "Tamsin", hp: 0 });
    expect([view("Tamsin").interruptions.length, view("Oren").interruptions.length]).toEqual([0, 1]);
  });
  test("nobody is offered one against an opponent who is offstage", () => {
    const { run, view } = sample();
    run("effect", { who: "Pell", effect: "cutting-words" });
    run("set", { who: KNIGHT, offstage: true });
    run("check", { who: "Tamsin", check: "Stealth", vs: KNIGHT, opposed: "Perception", dice: [19, 2] });
    run("move-on");
    expect(view("Pell").interruptions).toEqual([]);
  });
  test("it holds up no monster's roll, and lapses with the turn", () => {
    const { run, strike, view } = sample();
    run("effect", { who: "Pell", effect: "cutting-words" });
    strike("Isaude", 9, 1);
    const buttons = view("Pell").interruptions.map(({ prompts }) => prompts[0].name);
    expect([view().waiting, buttons.sort()]).toEqual([[], ["cutting-words", "heroic-save"]]);
    run("turn");
    expect(view().interruptions).toEqual([]);
  });
  test.each(["usual", "ask"])("spending it by name moves the damage of whom it names (%s)", (choice) => {
    const { run, strike, of, seat } = sample();
    run("prefer", { who: "Tamsin", offer: "heroic-save", choice });
    const [isaude, pell] = [of("Isaude").hp, of("Pell").hp];
    strike("Isaude", 15, 9);
    strike("Pell", 15, 1);
    run("spend", { who: "Tamsin", option: "heroic-save", others: ["Isaude"] }, seat("Tamsin"));
    run("move-on");
    expect([of("Isaude").hp, of("Pell").hp]).toEqual([isaude, pell - 4]);
  });
  test("with no blow to take it costs nothing, and an amendment that cannot be paid for is refused", () => {
    const { run, refused, seat } = sample();
    expect(refused("spend", { who: "Tamsin", option: "heroic-save", others: ["Pell"] }, seat("Tamsin"))).toContain(
      "nothing for it to answer",
    );
    run("set", { who: "Oren", inspiration: 0 });
    run("check", { who: "Oren", check: "STR", dc: 20, dice: [2] });
    expect(refused("amend", { use: "legendary-resolve" })).toContain("Oren has 0");
  });
});

test("an attack that waits for its target still lands when its maker leaves", () => {
  const { run, strike, asked, of } = sample();
  run("effect", { who: "Tamsin", effect: "cutting-words" });
  const { hp } = of("Tamsin");
  strike("Tamsin", 19, 4);
  run("remove", { who: KNIGHT });
  expect(asked()).toEqual([expect.stringContaining("cutting-words")]);
  run("move-on");
  expect(of("Tamsin").hp).toBe(hp - 7);
});

test("faces that a waiting roll never needed are reported, and a name is in the order once", () => {
  const { run, strike, refused } = sample();
  run("set", { who: "Isaude", hp: 5 });
  strike("Isaude", 15, 9, 7, 7);
  expect(textOf(run("move-on"))).toContain("left over, and not used: 7, 7");
  expect(refused("turn", { order: ["Pell", "Oren", "Pell"] })).toContain("Pell is in the order twice");
});

test("overruling a miss on someone who has left holds nothing up", () => {
  const { run, strike, view } = sample();
  strike("Isaude", 2);
  run("remove", { who: "Isaude" });
  expect(textOf(run("amend", { outcome: "success" }))).toContain("HIT");
  for (const type of ["move-on", "turn"]) run(type);
  run("rest", { length: "short" });
  expect([view().waiting, view().interruptions]).toEqual([[], []]);
});

describe("A10: the turn order", () => {
  const fight = () => {
    const game = sample();
    for (const [who, face] of Object.entries({ Oren: 20, [KNIGHT]: 15, Tamsin: 10, Isaude: 5, Pell: 2 }))
      game.run("check", { who, check: "initiative", dice: [face] }, { asking: "none" });
    return game;
  };
  test("it follows initiative however that was rolled, and a newcomer takes their place", () => {
    const { run, turn, order } = fight();
    expect(turn()).toBe("Round 1: Oren's turn");
    run("add", { sheets: [RAT] });
    expect(order().at(-1)).toBe("Rat");
    run("check", { who: "Rat", check: "initiative", dice: [18] });
    expect([turn(), order()]).toEqual(["Round 1: Rat's turn", ["Oren", "Rat", KNIGHT, "Tamsin", "Isaude", "Pell"]]);
  });
  test("a second initiative counts from 1, and ages no effect", () => {
    const { run, turn, of } = fight();
    for (let count = 0; count < 6; count++) turn();
    run("effect", { who: "Pell", effect: "bless", rounds: 1 });
    run("check", { party: true, check: "initiative" }, { asking: "none" });
    expect([turn({ initiative: true }), of("Pell").effects]).toEqual([expect.stringContaining("Round 1"), ["bless"]]);
  });
  test("whoever is offstage stays there, and one undo ends a fight that has just begun", () => {
    const { run, turn, of, view } = fight();
    turn({ initiative: true });
    run("undo");
    expect(view().table).toMatchObject({ turn: null, order: [] });
    turn();
    run("set", { who: KNIGHT, offstage: true });
    expect([turn(), of(KNIGHT).offstage]).toEqual(["Round 1: Tamsin's turn", true]);
  });
  test("removing someone passes their turn on, and durations from their place run on", () => {
    const { run, turn, of } = fight();
    turn();
    turn();
    run("effect", { who: "Pell", effect: "frightened", rounds: 1 });
    expect(textOf(run("remove", { who: KNIGHT }))).toContain("Round 1: Tamsin's turn");
    const later = [1, 2, 3, 4].map(() => [turn(), of("Pell").effects.length]);
    expect(later.slice(2)).toEqual([
      ["Round 2: Oren's turn", 1],
      ["Round 2: Tamsin's turn", 0],
    ]);
  });
  test("a dying character's turn asks for their death save", () => {
    const { run, turn, view } = fight();
    run("set", { who: "Oren", hp: 0 });
    turn();
    expect(view("Oren").requests).toMatchObject([{ title: "death save", mine: { chance: 0.55 } }]);
  });
});

test("a death save for the party is for the dying, and a command on several is all or nothing", () => {
  const { run, refused } = sample();
  run("set", { who: "Pell", hp: 0 });
  expect(refused("check", { who: ["Pell", "Oren"], check: "death save" })).toContain("Oren is not at 0");
  expect(textOf(run("check", { party: true, check: "death save", dice: [12] }, { asking: "none" }))).toMatch(/^Pell/);
});

test("F4: an older ride binds the party once the rules say so, and anyone can be given a new task", () => {
  const { run, check } = table("five-hacks", { name: "Ann" }, { name: "Bo" });
  check("Ann", "STR", { task: "the door", dice: [3] });
  run("rules", { rules: { extends: "five-hacks", ride: { binds: "party" } } });
  expect(check("Bo", "STR", { task: "the door" }).rides).toBe(true);
  expect(check("Bo", "STR", { task: "the door", afresh: true, dice: [18] }).outcome).toBe("success");
});

test("an offer that was named, and whose price has gone by the time it could act, is said to be unused", () => {
  const { run, waiting } = sample();
  run("set", { who: "Isaude", hp: 5 });
  run("prefer", { who: "Tamsin", offer: "heroic-save", choice: "ask" });
  run("check", { who: KNIGHT, check: "grave blade", vs: "Isaude", use: "defy-death", dice: [15, 9] });
  run("set", { who: "Isaude", inspiration: 0 });
  const said = textOf(run("answer", { waiting: waiting().id }));
  expect(said.match(/can no longer use defy-death/g)).toHaveLength(1);
  expect(said).toContain("Isaude falls");
});

test("initiative cannot be overruled from the log, and a destroyed weapon has no button", () => {
  const { run } = sample();
  const judged = (check) => entryFor(run("check", { who: "Pell", check }, { asking: "none" }), "gm").items[0].judged;
  expect([judged("initiative"), judged("Stealth")]).toEqual([false, true]);

  const delve = table("five-hacks", ...SAMPLES["five-hacks"]);
  const hasSling = () => delve.view("Wren").me.totals.some(({ name }) => name === "sling");
  expect(hasSling()).toBe(true);
  delve.check("Wren", "sling", { dc: 12, dice: [1] });
  expect(hasSling()).toBe(false);
});

describe("someone who cannot act", () => {
  const options = {
    "last-word": { offer: "dropped", cost: 1, does: [{ revive: 2 }] },
    riposte: { offer: "damaged", cost: 1, does: [{ damage: 3, to: "other" }] },
    mend: { offer: "turn-start", cost: 1, does: [{ heal: 3 }] },
  };
  const LATE = { asking: "late" };
  const began = () =>
    table({ extends: "heroic", options }, { name: "Ada", ac: 12, hp: 20, inspiration: 2, effects: ["shield"] }, RAT);

  test("is asked about their own fall, and about nothing else", () => {
    const { run, asked, answer } = began();
    run("damage", { who: "Ada", amount: 20 }, LATE);
    expect(asked()).toEqual([expect.stringContaining("last-word")]);
    answer();
    run("turn", { who: "Ada" }, LATE);
    expect(asked()).toEqual([]);
  });

  test("pays for nothing once dead", () => {
    const { run, of } = began();
    expect(textOf(run("damage", { who: "Ada", amount: 45, use: "last-word" }))).toContain("can no longer use");
    expect(of("Ada")).toMatchObject({ dead: true, inspiration: 2 });
  });

  test.each([
    ["shield", "check", { who: "Rat", check: "attack", vs: "Ada", dice: [13] }],
    ["riposte", "act", { who: "Rat", vs: "Ada", damage: 1 }],
  ])("is no longer waited for about %s", (offer, type, fields) => {
    const { run, asked } = began();
    run(type, fields, LATE);
    expect(asked()).toEqual([expect.stringContaining(offer)]);
    run("effect", { who: "Ada", effect: "stunned" }, LATE);
    expect(asked()).toEqual([]);
  });
});

test("an offer on a death save goes once its maker is up again", () => {
  const { run, strike, view } = sample();
  run("set", { who: "Isaude", hp: 5, inspiration: 0 });
  const { seq: entry } = strike("Isaude", 16, 6);
  run("check", { who: "Isaude", check: "death save", dice: [7] });
  const offered = () => view("Tamsin").interruptions.flatMap(({ prompts }) => prompts.map(({ name }) => name));
  expect(offered()).toContain("stand-fast");
  run("amend", { entry, outcome: "failure" });
  expect(offered()).toEqual([]);
});

test("the GM is told when an overruling changes whose turn it is", () => {
  const { run, turn } = sample();
  run("set", { who: KNIGHT, hp: 1 });
  turn({ order: ["Tamsin", KNIGHT, "Pell", "Oren"] });
  run("check", { who: "Tamsin", check: "longsword", vs: KNIGHT, dice: [2] }, { asking: "none" });
  expect([turn(), turn()].at(-1)).toContain("Pell");
  const overruled = run("amend", { outcome: "success" });
  expect(textOf(overruled)).toMatch(/Oren's turn.*To go on with Pell, give them the turn/s);
  expect(textOf(overruled, { character: "Pell" })).not.toContain("To go on");
});

test("a hit still lands when its maker is removed while asked about it", () => {
  const smiter = { name: "Ada", weapons: ["club"], effects: [{ name: "smite", offer: "hit", uses: 1, damage: "1d6" }] };
  const { run, of } = table("heroic", smiter, RAT);
  run("check", { who: "Ada", check: "club", vs: "Rat", dice: [15, 2] }, { asking: "late" });
  run("remove", { who: "Ada" });
  expect(of("Rat").hp).toBe(1);
});

test("a player whose critical has decided the check is not asked to add to it, though the AC is hidden", () => {
  const { run, asked } = table("heroic", ...SAMPLES.heroic);
  const strike = (face) =>
    run("check", { who: "Pell", check: "rapier", vs: "Goblin", dice: [face] }, { asking: "late" });
  strike(20);
  expect(asked()).toEqual([]);
  strike(19);
  // The GM, who knows the AC, is told more than the player.
  expect(asked()).toEqual(["Spend 1 inspiration on grit? It cannot help."]);
});
