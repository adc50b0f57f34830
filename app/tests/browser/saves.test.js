// Every decision is saved, and nothing is done twice.

import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { test } from "node:test";
import { Game, REAL_TABLE, bare } from "./support/game.js";
import { assertVerifies, serve } from "./support/server.js";

const AUTO = { act: "finish", how: "auto" };

async function killAndRestart(t, game) {
  await game.server.kill();
  return Game.open(await serve(t, { folder: game.server.folder }), game.id);
}

test("a stale or repeated click changes nothing", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  const { version } = game.scene;
  const { order } = await game.findChoice(() => true);
  const thrice = await Promise.all([1, 2, 3].map(() => game.send("act", { act: "order", order })));
  assert.deepEqual(thrice.map((reply) => reply.status).sort(), [200, 409, 409]);
  const [scene, saved] = [await game.settle(), game.saveText];
  assert.equal(game.save.steps.length, 1);
  for (const click of [{ act: "order", order }, AUTO, { act: "undo" }, { act: "concede" }]) {
    assert.equal((await game.send("act", { ...click, version })).status, 409);
  }
  assert.equal(game.saveText, saved);
  assert.deepEqual(await game.settle(), scene);
});

test("a repeated ticket makes one game, and another ticket makes another", async (t) => {
  const server = await serve(t);
  const begin = async (ticket) => (await Game.begin(server, "sword-skirmish", { ticket })).id;
  const ids = await Promise.all(["same", "same", "same"].map(begin));
  assert.deepEqual(readdirSync(server.folder), [`${ids[0]}.json`]);
  assert.equal(new Set(ids).size, 1);
  assert.notEqual(await begin("other"), ids[0]);
});

test("a killed server resumes where it was, and the game ends as it would have", async (t) => {
  const server = await serve(t);
  const unbroken = await Game.begin(server, "sword-skirmish");
  await unbroken.playOut();
  const game = await Game.begin(server, "sword-skirmish");
  await game.playUntil(() => game.turn === 3);

  const resumed = await killAndRestart(t, game);
  assert.deepEqual(bare(resumed.scene), bare(game.scene));
  const early = await resumed.send("act", { ...AUTO, version: game.scene.version });
  assert.equal(early.status, 409, "a click from before the restart is stale");
  await resumed.playOut();
  assert.deepEqual(resumed.save.steps, unbroken.save.steps);
});

test("a server killed between two typed dice keeps the first", async (t) => {
  const game = await Game.begin(await serve(t), "scruby-outpost", { settings: REAL_TABLE });
  await game.playUntil((scene) => scene.throw?.text.includes("initiative"));
  await game.say("6");
  assert.equal(game.scene.status, "throw");

  const resumed = await killAndRestart(t, game);
  assert.deepEqual(bare(resumed.scene), bare(game.scene));
  await resumed.say("1");
  assert.deepEqual(resumed.save.steps.find((step) => step.dice.length > 0).dice, [6, 1]);
  await assertVerifies(resumed.file);
});

test("a deleted save stays deleted", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  rmSync(game.file);
  assert.equal((await game.send("act", AUTO)).status, 404);
  assert.deepEqual(readdirSync(game.server.folder), []);
});

test("a game in play stays open however many others are begun", async (t) => {
  const server = await serve(t);
  const game = await Game.begin(server, "sword-skirmish");
  for (let other = 0; other < 30; other++) {
    await Game.begin(server, "sword-skirmish", { ticket: `other ${other}` });
  }
  assert.equal((await game.send("act", AUTO)).status, 200);
});

test("a draft past the limit is refused before it is read", async (t) => {
  const server = await serve(t);
  const edits = [{ path: ["turns"], value: Array(200_000).fill(1) }];
  for (const [draft, why] of [
    [{ toml: `a = [${"1,".repeat(2_400_000)}` }, /larger than the limit of 2 MB/],
    [{ toml: "", edits }, /too much to change/],
  ]) {
    const { status, json } = await server.request("/api/editor/draft", draft);
    assert.equal(status, 422);
    assert.match(json.error.text, why);
  }
});
