// Two players at one screen, the guided battle, and a record opened for replay.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { Table } from "./support/page.js";
import { newFolder, run, serve } from "./support/server.js";

test("two players pass the screen behind a curtain, and an ambush stays hidden", async (t) => {
  const game = await Game.begin(await serve(t), "scruby-outpost", { players: ["human", "human"] });
  const table = await Table.of(t, game);
  const [curtain, AMBUSHER] = [table.page.locator(".curtain"), 5];
  const isDrawn = async () => AMBUSHER in (await table.counters());
  const passTo = async (side) => {
    await table.press("Pass the screen");
    assert.ok(await curtain.isVisible());
    assert.equal(await isDrawn(), false);
    await table.press(`I command ${side}`);
    assert.equal(await curtain.isVisible(), false);
  };
  await table.press("I command British");
  await table.press("Set up for me");
  await passTo("Zulu");
  await table.click(table.page.locator('.tray [data-key="Z2"]'));
  await table.click(table.page.locator('[data-intent="hide"]', { hasText: "the donga" }));
  await table.click(table.page.locator(".bubble").getByRole("button", { name: "Confirm" }));
  assert.equal(await isDrawn(), true);
  assert.match(await table.text(".log"), /uDloko.*the donga/);

  while (table.status === "decide") await table.key("a");
  await passTo("British");
  assert.equal(await isDrawn(), false);
  assert.doesNotMatch(await table.text(".sidebar"), /uDloko[^.]*the donga/);
});

test("the guided battle is coached, step by step", async (t) => {
  const table = await Table.open(t, await serve(t));
  await table.seedNewGames("1");
  await table.page.getByRole("button", { name: "guided battle" }).click();
  await table.sitDown();
  assert.equal(await table.text("#coach h3"), "Set up");
  await table.clickAt([1600, 600]);
  assert.equal(await table.text("#coach h3"), "Now confirm");
  await table.confirm();
  await table.clickAt([1600, 3000]);
  assert.equal(await table.text("#coach h3"), "The rules said no");
});

test("replay opens a record with its reasons, and never writes it", async (t) => {
  const file = join(newFolder(), "battle.json");
  await run("battle", "sword-skirmish", "doctrine", "doctrine", "--record", file);
  const onDisk = () => [readFileSync(file, "utf8"), statSync(file).mtimeMs];
  const before = onDisk();
  const server = await serve(t, { args: ["replay", file] });
  const table = await Table.open(t, server);
  const { game, page } = await table.sitDown();
  await page.locator("#review").waitFor();
  assert.ok((await page.locator(".log .reason").count()) > 0);
  await table.button("To the start").click();
  assert.deepEqual(await table.counters(), {});
  await table.button("One order on").click();
  assert.equal(Object.keys(await table.counters()).length, 1);

  for (const act of [{ act: "undo" }, { act: "settings", measure: "centimetres", dice: "all" }]) {
    assert.equal((await game.send("act", act)).status, 422);
  }
  assert.deepEqual(readdirSync(server.folder), []);
  await table.button("as British").click();
  await page.locator('.game[data-status="decide"]').waitFor();
  assert.equal(readdirSync(server.folder).length, 1, "playing on is a game of its own");
  assert.deepEqual(onDisk(), before);
});
