import fc from "fast-check";

/* One made-up monster, written as each source would write it. */

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const LONG = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const sign = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const modifier = (score) => Math.floor((score - 10) / 2);
const some = (min, max) => fc.integer({ min, max });

const attack = fc
  .record({ toHit: some(-1, 15), count: some(1, 4), plus: some(1, 9), modern: fc.boolean() })
  .map((each) => {
    const { toHit, count, plus, modern } = each;
    const aim = modern
      ? `Melee Attack Roll: ${sign(toHit)}, reach 5 ft.`
      : `Melee Weapon Attack: ${sign(toHit)} to hit, reach 5 ft., one target.`;
    return {
      text: `${aim} Hit: ${count * 4 + plus} (${count}d8 + ${plus}) slashing damage.`,
      is: { toHit, damage: `${count}d8+${plus} slashing` },
    };
  });
const save = some(8, 22).map((dc) => ({
  text: `Each creature in a 15-foot cone must make a DC ${dc} Constitution saving throw, taking 10 (3d6) cold damage on a failed save, or half as much damage on a successful one.`,
  is: { save: "con", dc, damage: "3d6 cold", half: true },
}));
const riddle = fc.constantFrom(
  { text: "Ataque cuerpo a cuerpo: +4 al golpear. Impacto: 6 (1d8+2) de daño perforante." },
  { text: "The creature folds itself flat and slides away." },
);
const NAMES = ["Hook", "Rime Gust", "Kiss of the Fen", "Thorn-Whip", "Warden's Maul"];

export const monsters = fc.record({
  name: fc.constantFrom("Fen Warden", "Large Marge", "Swarm of Eels"),
  ac: some(5, 25),
  hp: some(1, 400),
  scores: fc.array(some(3, 30), { minLength: 6, maxLength: 6 }),
  stealth: some(1, 12),
  wis: some(11, 15),
  width: some(30, 200),
  actions: fc
    .array(fc.oneof(attack, save, riddle), { minLength: 1, maxLength: NAMES.length })
    .map((all) => all.map((action, place) => ({ ...action, name: NAMES[place] }))),
});

const wrapped = (lines, width) =>
  lines.map((line) => line.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n").trimEnd()).join("\r\n");
const scored = (scores) => scores.map((score) => `${score} (${sign(modifier(score))})`);
const described = (actions) => actions.map(({ name, text }) => ({ name, desc: text }));
const DEFENCES = "cold; bludgeoning, piercing, and slashing from nonmagical attacks";

function brew({ name, ac, hp, scores, stealth, wis, actions }, label) {
  return [
    `## ${name}`,
    "*Medium fey, neutral evil*",
    "___",
    label("Armor Class", `${ac} (natural armor)`),
    label("Hit Points", `${hp} (6d8 + 6)`),
    "___",
    "|STR|DEX|CON|INT|WIS|CHA|",
    "|:---:|:---:|:---:|:---:|:---:|:---:|",
    `|${scored(scores).join("|")}|`,
    "___",
    label("Saving Throws", `Wis +${wis}`),
    label("Skills", `Stealth +${stealth}`),
    label("Damage Resistances", DEFENCES),
    label("Condition Immunities", "charmed, prone"),
    label("Challenge", "1/2 (100 XP)"),
    "___",
    "### Actions",
    ...actions.flatMap((action) => [`***${action.name}.*** ${action.text.replace(/^.*?:|Hit:/g, "*$&*")}`, ""]),
  ];
}

const AFTERWARDS = "\n\n\\page\n## The Fen\nA path (DC 12 Wisdom saving throw) leads on.";

export const WRITERS = {
  "2014.txt": ({ name, ac, hp, scores, stealth, wis, actions, width }) =>
    wrapped(
      [
        name,
        "Medium fey, neutral evil",
        `Armor Class ${ac} (natural armor)`,
        `Hit Points ${hp} (6d8 + 6)`,
        "Speed 30 ft.",
        ...(width % 2
          ? ABILITIES.flatMap((each, place) => [each.toUpperCase(), scored(scores)[place]])
          : ["STR DEX CON INT WIS CHA", scored(scores).join(" ")]),
        `Saving Throws Wis +${wis}`,
        `Skills Stealth +${stealth}`,
        `Damage Resistances ${DEFENCES}`,
        "Condition Immunities charmed, prone",
        `Senses darkvision 60 ft., passive Perception ${5 + Math.floor(scores[4] / 2)}`,
        "Challenge 1/2 (100 XP) Proficiency Bonus +2",
        "ACTIONS",
        ...actions.map((action) => `${action.name}. ${action.text}`),
      ],
      width,
    ),
  "2024.txt": ({ name, ac, hp, scores, stealth, wis, actions, width }) =>
    wrapped(
      [
        name,
        "Medium Fey, Neutral Evil",
        `AC ${ac}`,
        `HP ${hp} (6d8 + 6)`,
        "MOD SAVE MOD SAVE MOD SAVE",
        ...scores.map(
          (score, place) =>
            `${ABILITIES[place]} ${score} ${sign(modifier(score))} ${sign(place === 4 ? wis : modifier(score))}`,
        ),
        `Skills Stealth +${stealth}`,
        `Resistances ${DEFENCES}`,
        "Immunities Charmed, Prone",
        "CR 1/2 (XP 100; PB +2)",
        "Actions",
        ...actions.map((action) => `${action.name}. ${action.text}`),
      ],
      width,
    ),
  "homebrewery.md": (monster) =>
    `# A brew\n{{monster,frame\n${brew(monster, (label, value) => `**${label}** :: ${value}`).join("\n")}}}${AFTERWARDS}`,
  "binder.md": (monster) =>
    `___\n${brew(monster, (label, value) => `- **${label}** ${value}`)
      .map((line) => `> ${line}`)
      .join("\n")}${AFTERWARDS}`,
  "obsidian.md": ({ name, ac, hp, scores, stealth, wis, actions }) =>
    `\`\`\`statblock\nname: ${name}\nac: ${ac}\nhp: ${hp}\ncr: 1/2\nstats: [${scores}]\nsaves:\n  - wisdom: ${wis}\nskillsaves:\n  - stealth: ${stealth}\ndamage_resistances: ${DEFENCES}\ncondition_immunities: [[Charmed]], [[rules/prone|Prone]]\nactions: ${JSON.stringify(described(actions))}\n\`\`\``,
  "open5e-1.json": ({ name, ac, hp, scores, stealth, wis, actions }) =>
    JSON.stringify({
      count: 1,
      results: [
        {
          slug: "a",
          name,
          armor_class: ac,
          hit_points: hp,
          challenge_rating: "1/2",
          ...Object.fromEntries(LONG.map((each, place) => [each, scores[place]])),
          strength_save: null,
          wisdom_save: wis,
          perception: null,
          skills: { stealth },
          damage_resistances: DEFENCES,
          condition_immunities: "charmed, prone",
          actions: described(actions),
        },
      ],
    }),
  "open5e-2.json": ({ name, ac, hp, scores, stealth, wis, actions }) =>
    JSON.stringify({
      key: "a",
      name,
      armor_class: ac,
      hit_points: hp,
      challenge_rating: 0.5,
      ability_scores: Object.fromEntries(LONG.map((each, place) => [each, scores[place]])),
      saving_throws: { wisdom: wis },
      skill_bonuses: { stealth },
      resistances_and_immunities: {
        damage_resistances_display: DEFENCES,
        condition_immunities: [{ name: "Charmed" }, { name: "Prone" }],
      },
      actions: described(actions)
        .map((each, place) => ({ ...each, action_type: "ACTION", order_in_statblock: place }))
        .reverse(),
    }),
  "5etools.json": ({ name, ac, hp, scores, stealth, wis, actions }) =>
    JSON.stringify({
      _meta: {},
      monster: [
        {
          name,
          source: "Ours",
          ac: [{ ac, from: ["natural armor"] }],
          hp: { average: hp, formula: "6d8 + 6" },
          cr: "1/2",
          ...Object.fromEntries(ABILITIES.map((each, place) => [each, scores[place]])),
          save: { wis: `+${wis}` },
          skill: { stealth: `+${stealth}` },
          resist: ["cold", { resist: ["bludgeoning", "piercing", "slashing"], note: "from nonmagical attacks" }],
          conditionImmune: ["charmed", "prone"],
          action: actions.map((action) => ({
            name: action.name,
            entries: [
              action.text
                .replace(/Melee Weapon Attack: \+?(\S+)/, "{@atk mw} {@hit $1}")
                .replace("Melee Attack Roll:", "{@atkr m}")
                .replace("Hit: ", "{@h}")
                .replace(/\((\dd[^)]*)\)/, "({@damage $1})")
                .replace(/DC (\d+)/, "{@dc $1}"),
            ],
          })),
        },
      ],
    }),
};
