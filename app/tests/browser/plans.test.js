// The computer's plan is shown after the game and not before, and a hint shows the commander's.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { Table } from "./support/page.js";
import { newFolder, serve, until } from "./support/server.js";

const SAMPLE = new URL("../../../engine/tests/samples/plan-1.toml", import.meta.url);
const NAME = "<b>horn</b> & co";

test("the opponent's plan is drawn when the game is over, and serves a rematch", async (t) => {
  const file = join(newFolder(), "hook.toml");
  writeFileSync(file, readFileSync(SAMPLE, "utf8").replace("the horn", NAME));
  const args = ["play", "scruby-outpost", "--seed", "4", "--opponent", `plan:${file}`];
  const server = await serve(t, { args });
  rmSync(file);
  const game = await Game.open(server, server.link.hash.split("/")[2]);
  await game.playUntil(() => game.turn === 2);
  for (const path of ["scene", "position.svg?plans=999"])
    assert.doesNotMatch(
      (await server.request(`${game.path}/${path}`)).text,
      /Left hook|the chest|the loins/,
    );

  await game.act({ act: "concede" });
  const table = await Table.of(t, game);
  const arrows = table.page.locator(".stage .plan .shaft");
  assert.match(await table.text("#plans"), /ZuluSet-upLeft hook. It was given this plan./);
  assert.equal(await table.text("#plans li b"), NAME);
  assert.equal(await table.text(".stage .plan .task"), `${NAME}: march`);
  assert.ok((await arrows.count()) >= 2);
  await table.click(table.page.getByLabel("Arrows on the map"));
  assert.equal(await arrows.count(), 0);

  const rematch = async (side) => {
    const { id } = await server.call(`${game.path}/again`, { ticket: `side ${side}`, side });
    return (await Game.open(server, id)).scene.players;
  };
  assert.deepEqual(await rematch(0), ["human", `plan:${file}`]);
  assert.deepEqual(await rematch(1), ["commander:level=4", "human"]);
});

test("a hint is the commander's order for the unit in hand, with its reason and plan", async (t) => {
  const game = await Game.begin(await serve(t), "scruby-outpost");
  await game.playUntil((scene) => game.turn === 1 && scene.decision?.kind === "move");
  const unit = game.scene.decision.ready.at(-1);
  assert.notEqual(unit, game.scene.decision.next);
  const { hints, reason, plan } = await game.ask({ ask: "hint", unit });
  assert.ok(hints.every(({ choice }) => choice.unit === unit));
  assert.ok(reason && plan.side === 0 && plan.groups.length > 0);
  await game.give(hints[0].choice.order);

  const table = await Table.of(t, game);
  await table.key("i");
  assert.match(await table.text("#hints"), /The commander’s choice: .*Its plan: /);
  assert.ok((await table.page.locator(".stage .plan .task").count()) > 0);
});

test("the review sets a player who never fires against the commander", async (t) => {
  const game = await Game.begin(await serve(t), "scruby-outpost");
  await game.playUntil(() => game.turn === 1);
  while (game.scene.decision) {
    const { next, choices } = game.scene.decision;
    await game.give((next === null ? choices : await game.choicesOf(next))[0].order);
  }
  const { mistakes } = await until("the review", async () => {
    const review = await game.server.call(`${game.path}/review`);
    return review.mistakes && review;
  });
  assert.ok(mistakes.every(({ played, better, why }) => played !== better && why));
  assert.ok(mistakes[0].cost > mistakes[0].margin && mistakes[0].margin > 0);
});
