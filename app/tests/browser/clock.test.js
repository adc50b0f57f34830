// The server keeps a move's time limit, for as long as a page shows the player the decision.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Game } from "./support/game.js";
import { Table } from "./support/page.js";
import { serve, until } from "./support/server.js";

const TIMED = fileURLToPath(new URL("../cli/timed.toml", import.meta.url));

async function timedMove(t) {
  const server = await serve(t, { args: ["play", TIMED] });
  const { scenarios } = await server.call("/api/lobby");
  const begun = await Game.begin(server, scenarios.find(({ title }) => title === "timed").name);
  await begun.playUntil((scene) => scene.clock);
  return begun;
}

test("when the time is up the rest stand, and a late click is stale", async (t) => {
  const begun = await timedMove(t);
  const { server } = begun;
  await begun.say("S1 move 5,10");
  const { save } = begun;
  const limit = 60 * save.state.minutes;
  assert.ok(begun.scene.clock > limit - 30 && begun.scene.clock < limit);

  const look = (game, query) => server.call(`${game.path}/scene?${query}`);
  await pause(200);
  assert.equal((await look(begun, "showing=true")).clock, begun.scene.clock);

  save.notes.clocks[0].used = { secs: limit - 2, nanos: 0 };
  const game = await Game.plant(server, save);
  const { order } = await game.findChoice((choice) => choice.path);
  const { remark } = await until("the limit", async () => {
    const scene = await look(game, "");
    return scene.remark && scene;
  });
  assert.match(remark, /Time is up/);
  assert.equal((await game.send("act", { act: "order", order })).status, 409);
  await game.settle();
  assert.equal(game.turn, 2);
  assert.deepEqual(game.unit(1).piece.at, [1000, 500]);
  assert.ok(game.scene.clock > 30, "the next move has its own minutes");
});

test("the page counts the time down", async (t) => {
  const table = await Table.of(t, await timedMove(t));
  const clock = table.page.getByRole("timer");
  const shown = await until("the clock", () => clock.textContent());
  assert.match(shown, /^\d:\d\d left$/);
  await until("a tick", async () => (await clock.textContent()) < shown);
});
