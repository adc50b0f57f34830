// After a battle: the results, swapping sides, and playing on from a moment.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { assertVerifies, serve } from "./support/server.js";

async function again(game, terms) {
  const { id } = await game.server.call(`${game.path}/again`, { ticket: "again", ...terms });
  return Game.open(game.server, id);
}

const results = async (server) => (await server.call("/api/lobby")).results;

test("results are tallied by scenario, side and opponent", async (t) => {
  const server = await serve(t);
  const concede = async (scenario, players) => {
    const game = await Game.begin(server, scenario, { players });
    await game.playUntil((scene) => scene.decision);
    await game.act({ act: "concede" });
  };
  const won = await Game.begin(server, "sword-skirmish", { players: ["human", "random"] });
  await won.playOut();
  assert.equal(won.scene.result.winner, 0, "a doctrine beats random orders with this seed");
  await concede("sword-skirmish", ["human", "random"]);
  await concede("sword-skirmish", ["human", "doctrine"]);
  await concede("sword-skirmish", ["human", "doctrine"]);
  await concede("sword-skirmish", ["doctrine", "human"]);
  await concede("sword-pass", ["human", "doctrine"]);
  // Neither of these counts.
  await concede("sword-skirmish", ["human", "human"]);
  await Game.begin(server, "sword-skirmish");

  const row = ({ title, side, opponent, won, drawn, lost }) =>
    `${title}, ${side}, ${opponent}: ${won} ${drawn} ${lost}`;
  assert.deepEqual((await results(server)).map(row), [
    "The Mission at the Drift, British, doctrine: 0 0 2",
    "The Mission at the Drift, British, random: 1 0 1",
    "The Mission at the Drift, Zulu, doctrine: 0 0 1",
    "The Sangars above the Pass, Indian Army, doctrine: 0 0 1",
  ]);
});

test("swapping sides begins the same battle afresh", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish", { players: ["human", "greedy"] });
  await game.act({ act: "concede" });
  const swapped = await again(game, { side: 1 });
  assert.deepEqual(swapped.scene.players, ["greedy", "human"]);
  assert.deepEqual([swapped.scene.viewer, swapped.scene.decision.kind], [1, "set-up"]);
  assert.equal(swapped.save.scenario, game.save.scenario);
  assert.notEqual(swapped.save.seed, game.save.seed);
  assert.equal((await again(game, { side: 1 })).id, swapped.id);
});

test("playing on from a moment keeps all before it, and counts for no result", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  await game.playUntil(() => game.turn === 3);
  const { steps, state } = game.save;
  await game.playOut();
  const [finished, tally] = [game.saveText, await results(game.server)];

  const branch = await again(game, { side: 0, entries: steps.length });
  assert.deepEqual([branch.save.steps, branch.save.state], [steps, state]);
  assert.deepEqual([branch.scene.status, branch.scene.umpire], ["decide", false]);
  await branch.playOut();
  await assertVerifies(branch.file);
  assert.equal(game.saveText, finished);
  assert.deepEqual(await results(game.server), tally);
});
