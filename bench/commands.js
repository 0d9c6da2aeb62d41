import { statSync } from "node:fs";
import { gameOf, PLAYERS } from "./games.js";
import { BIN, figure, node, peakMegabytes, processes, row } from "./measure.js";

const sheet = ["Athletics", "--as", "test/fixtures/sheets/brann.yaml", "--dc", "15"];
const times = processes({
  node: ["-e", "0"],
  roll: [BIN, "roll", "4d6kh3"],
  check: [BIN, "check", ...sheet],
  odds: [BIN, "odds", "100d6"],
  "check --odds": [BIN, "check", ...sheet, "--odds", "--offers"],
});
row("node -e 0", `${figure(times.node)} ms`);
for (const [name, most] of [["roll", 2], ["check", 4], ["odds"], ["check --odds"]]) {
  const ratio = times[name] / times.node;
  row(
    name,
    `${figure(times[name])} ms: ${figure(ratio)}× node${most ? ` (at most ${most})` : ""}`,
    most && ratio <= most,
  );
}

const [small, large] = [100, 100_000].map(gameOf);
const stored = statSync(large).size / 100_000;
row("a stored check, with its share of the file", `${figure(stored / 1000)} kB (at most 1.4)`, stored <= 1400);
const inGame = (game) => [BIN, "check", "Athletics", "--as", PLAYERS[0], "--dc", "15", "--game", game];
const games = processes({ small: inGame(small), large: inGame(large) });
const ratio = games.large / games.small;
row(
  "check --game, 100 and 100,000 entries",
  `${figure(games.small)} and ${figure(games.large)} ms: ${figure(ratio)}× (at most 1.5)`,
  ratio <= 1.5,
);
const peak = peakMegabytes(inGame(large));
row("its peak memory at 100,000", `${figure(peak)} MB (under 150)`, peak < 150);
for (const args of [["export"], ["log", "--markdown"]]) {
  const start = performance.now();
  const memory = peakMegabytes([BIN, ...args, "--game", large]);
  row(`${args.join(" ")} at 100,000`, `${figure((performance.now() - start) / 1000)} s, ${figure(memory)} MB`);
}
const start = performance.now();
node([BIN, "undo", "--game", large]);
row("undo at 100,000", `${figure(performance.now() - start)} ms`);
