import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readFolder, readSheets, searchOf } from "checkwright";
import { BIN, figure, folder, microseconds, peakMegabytes, processes, row } from "./measure.js";

const models = JSON.parse(readFileSync("test/fixtures/imports/bestiary.json", "utf8"));

/** Every monster has its own name and numbers, so that nothing can be answered from memory. */
function bestiary(count) {
  const monsters = Array.from({ length: count }, (_, n) => {
    const text = JSON.stringify(models[n % models.length]).replace(/(\dd\d+ ?\+ ?)\d+/g, `$1${n}`);
    return { ...JSON.parse(text), name: `Monster ${n}`, hit_points: n + 1 };
  });
  return JSON.stringify(monsters, null, 2);
}

for (const count of [300, 3000, 6000]) {
  const text = bestiary(count);
  const file = join(folder, `${count}.json`);
  writeFileSync(file, text);
  const { ours, bare } = microseconds({ ours: () => readSheets(text), bare: () => JSON.parse(text) }, 1);
  const memory = peakMegabytes([BIN, "show", `${file}#Monster 7`]);
  const summary = `${figure(ours / 1000)} ms (${figure(ours / count)} µs each), peak ${figure(memory)} MB; JSON.parse ${figure(bare / 1000)} ms: ${figure(ours / bare)}×`;
  row(`${count} monsters, ${figure(text.length / 1e6)} MB`, `${summary} (at most 5)`, ours / bare <= 5);
}
const file = join(folder, "3000.json");
const times = processes({ one: [BIN, "show", `${file}#Monster 7`], all: [BIN, "show", file, "--json"] }, 3);
row("show one of 3000, and all with totals", `${figure(times.one)} and ${figure(times.all)} ms`);

const rows = Array.from(
  { length: 3000 },
  (_, n) => `Hero ${n},${(n % 20) + 1},14,12,13,10,8,15,16,${n + 1},"athletics, stealth",longsword`,
);
const csv = ["Name,Level,STR,DEX,CON,INT,WIS,CHA,AC,HP,Skills,Weapons", ...rows].join("\n");
row("3000 rows of CSV", `${figure(microseconds({ ours: () => readSheets(csv) }, 1).ours / 1000)} ms`);

const model = readFileSync("test/fixtures/imports/statblock.md", "utf8");
const KINDS = ["Hag", "Drake", "Goblin", "Wight", "Eel", "Ogre", "Sprite"];

/** One note in five is no creature, and one in five builds on the next. */
function vault(count) {
  const nameOf = (n) => `${KINDS[n % KINDS.length]} of ${n.toString(36)}`;
  return Array.from({ length: count }, (_, n) => {
    const own = model
      .replace("Reed Hag", nameOf(n))
      .replace(/^cr: .*/m, `cr: ${n % 20}`)
      .replace(/(\dd\d+ ?\+ ?)\d+/g, `$1${n}`);
    const texts = [
      `# Rumour ${n}\n${"The miller knows more than he says. ".repeat(40)}`,
      `\`\`\`statblock\nmonster: ${nameOf(n + 1)}\nname: ${nameOf(n)}\nhp: ${n}\n\`\`\``,
    ];
    return { file: `${n}.md`, text: texts[n % 5] ?? own };
  });
}

const each = [750, 3000, 12_000].map((count) => {
  const files = vault(count);
  const time = microseconds({ ours: () => readFolder(files) }, 1).ours;
  row(`a folder of ${count} notes`, `${figure(time / 1000)} ms (${figure(time / count)} µs each)`);
  return time / count;
});
row("each of 12,000 notes, over each of 750", `${figure(each[2] / each[0])}× (at most 1.5)`, each[2] / each[0] <= 1.5);
const notes = vault(3000);
mkdirSync(join(folder, "vault"));
for (const note of notes) writeFileSync(join(folder, "vault", note.file), note.text);
row(
  "show one creature of 3000 notes on disk",
  `${figure(processes({ one: [BIN, "show", `${join(folder, "vault")}#Goblin of 2`] }, 3).one)} ms`,
);
const search = searchOf(readFolder(notes).imported.map(({ sheet, challenge }) => ({ name: sheet.name, challenge })));
const slowest = Math.max(
  ...Object.values(
    microseconds(Object.fromEntries(["o", "drake of", "3-5 hag"].map((query) => [query, () => search(query)]))),
  ),
);
row("the slowest of three searches of them", `${figure(slowest / 1000)} ms (at most 16)`, slowest <= 16_000);
