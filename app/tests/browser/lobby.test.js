// The saved games and the results on the first screen.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { Table } from "./support/page.js";
import { run, serve } from "./support/server.js";

const listed = async (server, id) =>
  (await server.call("/api/lobby")).games.find((game) => game.id === id);
const remove = (server, { id, saved }) => server.request(`/api/games/${id}/delete`, { saved });

test("a save shows its date, and is deleted only when that is confirmed", async (t) => {
  const server = await serve(t);
  const game = await Game.begin(server, "sword-skirmish");
  const then = new Date("2025-03-04T15:06:00Z");
  utimesSync(game.file, then, then);
  const table = await Table.open(t, server, { locale: "en-GB", timezoneId: "Europe/Berlin" });
  const card = table.page.locator(".saved");
  assert.match(await card.innerText(), /4 Mar 2025, 16:06/);
  await card.getByRole("button", { name: /^Delete/ }).click();
  await table.page.keyboard.press("Enter");
  await table.page.locator("dialog").waitFor({ state: "detached" });
  assert.ok(existsSync(game.file));
  await card.getByRole("button", { name: /^Delete/ }).click();
  await table.button("Delete for good").click();
  await card.waitFor({ state: "detached" });
  assert.deepEqual(readdirSync(server.folder), []);
});

test("a game that is deleted while open stays deleted, and no other takes its name", async (t) => {
  const server = await serve(t);
  const begin = (ticket, players) =>
    server.call("/api/games", { ticket, scenario: "sword-square", players });
  const { id } = await begin("watched", ["greedy", "greedy"]);
  await server.call(`/api/games/${id}/scene`);
  while ((await remove(server, await listed(server, id))).status === 422);
  const next = await begin("next", ["human", "doctrine"]);
  assert.notEqual(next.id, id);
  assert.match((await server.request(`/api/games/${id}/scene`)).json.error.text, /deleted/);
  await new Promise((done) => setTimeout(done, 2500));
  assert.deepEqual(readdirSync(server.folder), [`${next.id}.json`]);
});

test("only a save is deleted, and only as it was listed", async (t) => {
  const server = await serve(t);
  const game = await Game.begin(server, "sword-skirmish");
  utimesSync(game.file, 1000, 1000);
  const seen = await listed(server, game.id);
  await game.playUntil(() => game.turn === 1);
  assert.match((await remove(server, seen)).json.error.text, /played on since/);
  const notes = join(server.folder, "notes.json");
  writeFileSync(notes, "{}");
  utimesSync(notes, 1000, 1000);
  for (const id of ["notes", "nothing", `.%2F${game.id}`])
    assert.equal((await remove(server, { ...seen, id })).status, 404);
  assert.deepEqual(readdirSync(server.folder).sort(), ["notes.json", `${game.id}.json`]);
});

test("an edited built-in battle has results of its own", async (t) => {
  const server = await serve(t);
  const text = (await run("new", "scruby-outpost")).stdout;
  const offer = async (toml) => (await server.call("/api/editor/play", { toml })).name;
  const lose = async (ticket, scenario, more) => {
    const game = await Game.begin(server, scenario, { ticket, ...more });
    await game.act({ act: "concede" });
  };
  await lose("original", "scruby-outpost");
  await lose("with spares", "scruby-outpost", { secrets: { strength: true } });
  await lose("with comments", await offer(text));
  await lose("edited", await offer(text.replace(/^turns = 8/m, "turns = 7")));
  // A save of this battle with the forces that it was first released with, and one with others.
  const old = JSON.parse(readFileSync(new URL("../samples/plan-save-2.json", import.meta.url)));
  for (const stands of [12, 13]) {
    const scenario = old.scenario.replaceAll(
      "stands = 10, may_hide",
      `stands = ${stands}, may_hide`,
    );
    writeFileSync(join(server.folder, `${stands}.json`), JSON.stringify({ ...old, scenario }));
  }

  const { page } = await Table.open(t, server);
  await page.locator("#results").waitFor();
  const rows = await page.locator("#results tr:has(td)").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.replace(/\t.*\t/, ", lost ")),
    ["The Outpost at the Drift, lost 3", "The Outpost at the Drift (edited), lost 1"],
  );
  assert.equal((await listed(server, "12")).edited, false);
  assert.equal((await listed(server, "13")).edited, true);
  const card = await page.locator(".saved", { hasText: /\(edited\).*You lost/ }).innerText();
  assert.match(card, /You lost.*\nBritish \d+, Zulu \d+/);
});
