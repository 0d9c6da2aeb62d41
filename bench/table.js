import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { WebSocket } from "ws";
import { gameOf, PLAYERS } from "./games.js";
import { BIN, figure, folder, quantile, row } from "./measure.js";
import { partysSave } from "./solver-cases.js";

const children = [];
process.on("exit", () => children.map((child) => child.kill()));

async function start(args) {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, CHECKWRIGHT_HOME: join(folder, `${children.length}`) },
    stdio: ["ignore", "pipe", "inherit"],
  });
  children.push(child);
  const { port, hash } = new URL(/http\S+/.exec(await once(child.stdout, "data"))[0]);
  return { port, gm: hash.slice(1) };
}

async function open({ port }, path, token, body) {
  const headers = { Authorization: `Bearer ${token}` };
  const sent = request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET" }).end(
    body && JSON.stringify(body),
  );
  const [response] = await once(sent, "response");
  if (response.statusCode !== 200) throw new Error(`${path}: ${await buffer(response)}`);
  return response;
}

/** A stream whose `until(text)` resolves once that text has come. */
async function watch(server, token) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/live`, ["checkwright", token]);
  const stream = { seen: "", close: () => socket.terminate() };
  let wanted;
  const look = () => wanted && stream.seen.includes(wanted.text) && wanted.done();
  socket.on("message", (message) => {
    stream.seen += message;
    look();
  });
  stream.until = (text) =>
    new Promise((done) => {
      wanted = { text, done };
      look();
    });
  await stream.until('"table"');
  return stream;
}

async function seat(server) {
  const gm = await watch(server, server.gm);
  await gm.until("/play#");
  const invite = /play#([\w-]+)/.exec(gm.seen)[1];
  gm.close();
  const tokens = PLAYERS.map(() => randomUUID());
  for (const [place, token] of tokens.entries())
    await buffer(await open(server, "/api/join", invite, { token, character: PLAYERS[place] }));
  return tokens;
}

/** Milliseconds from a tap until the last stream has it. */
async function tap(server, streams, token, command, text) {
  const id = randomUUID();
  for (const stream of streams) stream.seen = "";
  const began = performance.now();
  const answer = open(server, "/api/command", token, { id, command }).then(buffer);
  await Promise.all(streams.map((stream) => stream.until(text ?? id)));
  const time = performance.now() - began;
  await answer;
  return time;
}

const [small, large] = await Promise.all(
  [100, 100_000].map((size) => start([BIN, "serve", gameOf(size), "--port", "0"])),
);
const echo = await start(["bench/echo.js", join(folder, "echo.log")]);
const [tokens, largeTokens] = [await seat(small), await seat(large)];

const joins = [[], []];
for (let round = 0; round < 120; round++) {
  for (const [place, [server, seats]] of [
    [small, tokens],
    [large, largeTokens],
  ].entries()) {
    const began = performance.now();
    const stream = await watch(server, seats[round % 8]);
    joins[place].push(performance.now() - began);
    stream.close();
  }
}
const [few, many] = joins.map((times) => quantile(times, 0.5));
row(
  "join at 100 and 100,000 entries",
  `${figure(few)} and ${figure(many)} ms: ${figure(many / few)}× (at most 1, within 10% noise)`,
  many / few <= 1.1,
);

const streams = await Promise.all(tokens.map((token) => watch(small, token)));
const echoes = await Promise.all(tokens.map((token) => watch(echo, token)));
const roll = (round) => ({ type: "check", who: PLAYERS[round % 8], check: "Stealth" });
const [ours, bare] = [[], []];
for (let round = 0; round < 900; round++) {
  const times = [await tap(small, streams, tokens[round % 8], roll(round)), await tap(echo, echoes, "", roll(round))];
  if (round >= 300) for (const [place, list] of [ours, bare].entries()) list.push(times[place]);
}
const [p95, floor] = [quantile(ours, 0.95), quantile(bare, 0.95)];
row(
  "a tap to 8 clients, p95",
  `${figure(p95)} ms; bare echo ${figure(floor)} ms: ${figure(p95 / floor)}× (at most 3)`,
  p95 <= 3 * floor,
);
row("the same, median", `${figure(quantile(ours, 0.5))} ms; bare echo ${figure(quantile(bare, 0.5))} ms`);

const answers = [];
for (let round = 0; round < 160; round++) {
  const request = randomUUID().slice(0, 8) + round;
  await buffer(
    await open(small, "/api/command", small.gm, {
      id: request,
      command: { type: "request", who: PLAYERS, check: "Athletics", dc: 15 },
    }),
  );
  answers.push(await tap(small, streams, small.gm, { type: "check", who: PLAYERS[round % 8], request }));
  await buffer(
    await open(small, "/api/command", small.gm, { id: randomUUID(), command: { type: "withdraw", request } }),
  );
}
row("a tap on a request to all 8, p95", `${figure(quantile(answers, 0.95))} ms`);

const crowd = [];
for (let client = 0; client < 200; client++) crowd.push(await watch(large, largeTokens[client % 8]));
const crowded = [];
for (let round = 0; round < 100; round++) crowded.push(await tap(large, crowd, largeTokens[round % 8], roll(round)));
row("a tap to 200 clients, p95", `${figure(quantile(crowded, 0.95))} ms; all 200 held`, true);

const send = async (server, command) =>
  buffer(await open(server, "/api/command", server.gm, { id: randomUUID(), command }));
const monsters = Array.from({ length: 300 }, (_, place) => ({
  name: `Goblin ${place}`,
  role: "monster",
  ac: 15,
  hp: 7,
}));
const requests = Array.from({ length: 50 }, (_, place) => ({
  type: "request",
  who: PLAYERS,
  check: "Athletics",
  dc: 5 + (place % 25),
}));
const scenes = { plain: [], "300 monsters": [{ type: "add", sheets: monsters }], "50 requests": requests };
const tables = [];
for (const [place, [name, commands]] of Object.entries(scenes).entries()) {
  const server = await start([BIN, "serve", gameOf(101 + place), "--port", "0"]);
  const watching = await Promise.all([...(await seat(server)), server.gm].map((token) => watch(server, token)));
  for (const command of commands) await send(server, command);
  tables.push({ name, server, watching, times: [], bytes: 0 });
}
await setTimeout(2000);
for (let round = 0; round < 600; round++) {
  for (const table of tables) {
    const who = PLAYERS[round % 8];
    const time = await tap(table.server, table.watching, table.server.gm, { type: "damage", who, amount: 1 });
    if (round >= 200) table.times.push(time);
    table.bytes = Math.max(table.bytes, ...table.watching.map(({ seen }) => Buffer.byteLength(seen)));
    await tap(table.server, table.watching, table.server.gm, { type: "heal", who, amount: 1 });
  }
}
for (const { name, times, bytes } of tables) {
  const [median, plain] = [quantile(times, 0.5), quantile(tables[0].times, 0.5)];
  const text = `${figure(median)} ms: ${figure(median / plain)}× (at most 1, within 10% noise); ${bytes} bytes to a seat`;
  row(`a point of damage, ${name}`, text, median / plain <= 1.1 && bytes < 2000);
}

const advised = await start([BIN, "serve", gameOf(99), "--port", "0"]);
const advisedTokens = await seat(advised);
const advisedStreams = await Promise.all(advisedTokens.map((token) => watch(advised, token)));
const [hero, ...helpers] = PLAYERS;
await buffer(
  await open(advised, "/api/gm/rules", advised.gm, { id: randomUUID(), text: JSON.stringify(partysSave.rules) }),
);
for (const [place, sheet] of [partysSave.as, ...partysSave.allies].entries()) {
  const name = PLAYERS[place];
  await send(advised, { type: "edit", who: name, sheet: { ...sheet, name } });
  await send(advised, { type: "set", who: name, inspiration: sheet.inspiration });
}
await send(advised, { type: "add", sheets: partysSave.foes });
await send(advised, { type: "effect", who: hero, effect: "bless" });

/** Until the roller has the result or the question. The bonus's name differs, so that nothing is answered from memory. */
async function advisedTaps(meanwhile) {
  const times = [[], []];
  for (let round = 0; round < 450; round++) {
    await meanwhile(round);
    const command = {
      type: "check",
      who: hero,
      check: "wis save",
      dc: 18 + (round % 12),
      adv: true,
      bonus: [`omen ${round}=1`],
    };
    const pair = [
      await tap(advised, advisedStreams.slice(0, 1), advised.gm, command, `omen ${round}`),
      await tap(echo, echoes.slice(0, 1), "", command),
    ];
    if (round >= 150) for (const [place, time] of pair.entries()) times[place].push(time);
    await send(advised, { type: "undo" });
    // Any quicker, and the table would refuse the GM for too many requests.
    await setTimeout(5);
  }
  return times.map((each) => quantile(each, 0.95));
}

const costly = (round) => ({ who: helpers[2], check: "STR", dc: 300 + round, bonus: [`dice ${round}=40d20kh20`] });
let asking = false;
const loads = {
  "a tap with a DC and the party's offers, p95": () => {},
  "the same, while the GM asks for the costliest odds": (round) => {
    if (asking) return;
    asking = true;
    open(advised, "/api/gm/preview", advised.gm, costly(round))
      .then(buffer)
      .then(() => {
        asking = false;
      });
  },
};
for (const [name, meanwhile] of Object.entries(loads)) {
  const [time, bareTime] = await advisedTaps(meanwhile);
  row(
    name,
    `${figure(time)} ms; bare echo ${figure(bareTime)} ms: ${figure(time / bareTime)}× (at most 3)`,
    time <= 3 * bareTime,
  );
}

const page = await buffer(await open(small, "/play", ""));
const assets = await Promise.all(
  [...`${page}`.matchAll(/"(\/assets\/[^"]+)"/g)].map(async ([, path]) => buffer(await open(small, path, ""))),
);
const size = [page, ...assets].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1000;
row("the player's first load, gzipped", `${figure(size)} kB (under 100)`, size < 100);
process.exit(0);
