// Malformed and absurd requests are refused. None breaks the server or changes a game.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, REAL_TABLE } from "./support/game.js";
import { newFolder, serve } from "./support/server.js";

const [MOST, LEAST] = [2 ** 31 - 1, -(2 ** 31)];
const FAR = [
  [MOST, MOST],
  [LEAST, LEAST],
  [MOST, LEAST],
  [1e6, 0],
];
const NO_POINTS = [[1e30, 0], [0.5, 0], [1], "F4", { x: "1" }];
const NO_UNITS = [999, 65535, 65536, -1, "B1"];
const NO_OBJECTS = ["", "{", "null", "[]", "7", "{}", "[".repeat(20000), "\u0000"];

const isRefused = (status) => status >= 400 && status < 500;

/** Sends each body, and lists those whose status does not pass. */
async function misanswered(bodies, send, passes = isRefused) {
  const wrong = [];
  for (const body of bodies) {
    const { status } = await send(body);
    if (!passes(status)) wrong.push(`${status} ${JSON.stringify(body).slice(0, 200)}`);
  }
  return wrong;
}

/** `model` with one of its fields replaced by each of `values`. */
const varied = (model, field, values) => values.map((value) => ({ ...model, [field]: value }));

function absurdClicks(move, tag) {
  const { unit } = move;
  const orders = [
    ...varied(move, "unit", NO_UNITS),
    ...varied(
      move,
      "path",
      [...FAR, ...NO_POINTS].map((point) => [point]),
    ),
    ...varied(move, "path", [FAR, Array(500).fill([100, 100]), null]),
    ...varied(move, "order", ["teleport", null]),
    ...NO_UNITS.map((target) => ({ order: "fire", unit, target })),
    null,
    "hold",
  ];
  const words = [
    ...["1e30,1e30", "99999999999,0", "-21474836,21474836", "NaN,inf", "ZZZ999999999999"].flatMap(
      (point) => [`${tag} move ${point}`, `${tag} move ${point} anyway`, `place ${tag} ${point}`],
    ),
    `${tag} move 1e30 toward nowhere`,
    `strength ${tag} 255`,
    `strength ${tag} -1`,
    `range ${tag} ${tag} 1e30`,
    "Q99 hold",
    "place",
    "é💣 ",
    "",
  ];
  return [
    ...orders.flatMap((order) => varied({ act: "order", order }, "overrule", [false, true])),
    ...varied({ act: "say" }, "text", [...words, 7, null]),
    ...varied({ act: "say", text: "hold" }, "unit", NO_UNITS),
    ...varied({ act: "group", by: [0, 100] }, "units", [[], ...NO_UNITS.map((id) => [id]), 3]),
    ...varied({ act: "group", units: [unit] }, "by", NO_POINTS),
    ...varied({ act: "react", reaction: "fire" }, "unit", NO_UNITS),
    { act: "react", reaction: "flee" },
    { act: "finish", how: "somehow" },
    { act: "settings", measure: "cubits", dice: "all" },
    { act: "win" },
    { act: "concede", version: 3 },
  ];
}

function absurdInquiries(unit) {
  const points = [...FAR, ...NO_POINTS];
  return [
    ...varied({ ask: "sight" }, "at", points),
    ...varied({ ask: "sketch", unit }, "to", points),
    ...varied({ ask: "sketch", unit, to: [100, 100] }, "via", [FAR, FAR.slice(0, 1), 3]),
    ...varied({ ask: "sketch", unit }, "facing", [65535, -1, 1e30, "up"]),
    ...varied({ ask: "sketch", unit, to: [100, 100] }, "verb", ["", "fire", "smoke", "💣"]),
    ...varied({ ask: "sketch", to: [100, 100] }, "unit", NO_UNITS),
    ...varied({ ask: "unit" }, "unit", NO_UNITS),
    ...varied({ ask: "target", unit }, "target", [unit, ...NO_UNITS]),
    ...varied({ ask: "target", target: unit }, "unit", NO_UNITS),
    { ask: "seed" },
  ];
}

for (const scenario of ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"]) {
  test(`absurd requests in ${scenario} break nothing`, async (t) => {
    const settings = { ...REAL_TABLE, dice: "computer" };
    const game = await Game.begin(await serve(t), scenario, { settings });
    const { order } = await game.playUntil(() =>
      game.findChoice((choice) => choice.order.order === "move" && choice.path),
    );
    const [before, raw] = [
      game.saveText,
      (what) => (body) => game.server.request(`${game.path}/${what}`, body),
    ];
    // An inquiry may be answered with an objection.
    const answered = (status) => status < 500;
    const click = async (body) => {
      const reply = await game.send("act", body);
      if (reply.status === 200) await game.settle();
      return reply;
    };
    const wrong = [
      ...(await misanswered(NO_OBJECTS, raw("act"))),
      ...(await misanswered(NO_OBJECTS, raw("ask"))),
      ...(await misanswered(
        absurdInquiries(order.unit),
        (body) => game.send("ask", body),
        answered,
      )),
      ...(await misanswered(absurdClicks(order, game.unit(order.unit).tag), click)),
    ];
    assert.deepEqual(wrong, []);
    assert.equal(game.saveText, before);
    await game.give(order);
  });
}

test("a new game takes only the scenarios and players on offer", async (t) => {
  const server = await serve(t);
  const model = { ticket: "t", scenario: "sword-skirmish", players: ["human", "doctrine"] };
  const opponents = ["nobody", "mcts:sims=999999999", "mcts:level=6", "../doctrine", null];
  const bodies = [
    ...NO_OBJECTS,
    ...varied(model, "scenario", ["", "given", "random:", "random:chess:1", "random:sword:-1", 3]),
    ...varied(model, "players", [[], ["human"], ...opponents.map((name) => ["human", name])]),
    ...varied(model, "seed", ["-1", "x", "18446744073709551616", 1]),
    ...varied(model, "settings", [{ dice: "loaded" }, "real"]),
    { ...model, players: ["human", "human"], secrets: { entry: true } },
    { ...model, save: "elsewhere.json" },
  ];
  assert.deepEqual(await misanswered(bodies, (body) => server.request("/api/games", body)), []);
  assert.deepEqual(readdirSync(server.folder), []);
  await server.call("/api/games", model);
});

test("no name in a request is taken for a path", async (t) => {
  const outside = newFolder();
  const folder = join(outside, "games");
  mkdirSync(folder);
  const server = await serve(t, { folder });
  const game = await Game.begin(server, "sword-skirmish");
  copyFileSync(game.file, join(outside, "other.json"));
  writeFileSync(join(outside, "other.toml"), game.save.scenario);
  const ways = (file) => [`../${file}`, `..\\${file}`, join(outside, file), `${file}\u0000`];
  const paths = [
    ...ways("other").map((id) => `/api/games/${encodeURIComponent(id)}/scene`),
    ...ways("other.toml").map((name) => `/api/scenarios/${encodeURIComponent(name)}/about`),
    "/api/games/../other/scene",
    "/../Cargo.toml",
    "/%2e%2e/Cargo.toml",
    `/${join(outside, "other.json")}`,
    "/api/rules/..%2F..%2FREADME/0",
    "/api/rules/scruby/255",
    "/api/rules/scruby/-1",
    `${game.path}/scene?beats=-1`,
    `${game.path}/save`,
  ];
  assert.deepEqual(await misanswered(paths, (path) => server.request(path)), []);
  const model = { ticket: "t", players: ["human", "doctrine"] };
  const games = varied(model, "scenario", ways("other.toml"));
  assert.deepEqual(await misanswered(games, (body) => server.request("/api/games", body)), []);
});

test("a finished game has no third side, and no moment beyond its end", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  await game.playOut();
  const bodies = [
    ...varied({ ticket: "t" }, "side", [2, -1, "British"]),
    ...varied({ ticket: "t", side: 0 }, "entries", [1e9, -1, 1e30]),
  ];
  const again = (body) => game.server.request(`${game.path}/again`, body);
  assert.deepEqual(await misanswered(bodies, again), []);
  assert.equal(readdirSync(game.server.folder).length, 1);
});
