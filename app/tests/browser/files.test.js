// Saves go out to files and come in from them, and a scenario is shared with its book.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Game } from "./support/game.js";
import { Table } from "./support/page.js";
import { run, serve } from "./support/server.js";

const SAMPLES = new URL("../samples/", import.meta.url);
const sample = (name) => readFileSync(new URL(name, SAMPLES), "utf8");
const BOOK = sample("../../../engine/tests/samples/book-1.toml");
const HOSTILE = "<img src=x onerror=alert(1)>";

const upload = (files) => ({
  files: Object.entries(files).map(([name, text]) => ({ name, text })),
});
const stored = (server) =>
  readdirSync(server.folder, { recursive: true }).filter((name) => name.includes("."));

async function downloaded({ page }, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("a save goes out to a file, and comes in elsewhere however it was saved since", async (t) => {
  const game = await Game.begin(await serve(t), "sword-skirmish");
  await game.playUntil(() => game.turn > 1);
  const table = await Table.open(t, game.server);
  const [name, text] = await downloaded(
    table,
    table.page.getByRole("button", { name: /to a file/ }),
  );
  assert.deepEqual([name, text], [`${game.id}.json`, game.saveText]);

  const other = await Table.open(t, await serve(t));
  await other.openFiles({
    "copy.txt": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  await other.sitDown();
  assert.deepEqual(other.game.log, game.log);
  // The same again is the same game. A later moment of it replaces nothing.
  await other.server.call("/api/files", upload({ [name]: text }));
  assert.equal(stored(other.server).length, 1);
  await game.step();
  await other.server.call("/api/files", upload({ [name]: game.saveText }));
  assert.deepEqual([stored(other.server).length, other.game.saveText], [2, text]);
});

test("every sample of a save or a record comes in, is listed and opens", async (t) => {
  const server = await serve(t);
  const names = readdirSync(SAMPLES).filter((name) =>
    /^(?!calibration|campaign).*(save|record)-/.test(name),
  );
  await server.call(
    "/api/files",
    upload(Object.fromEntries(names.map((name) => [name, sample(name)]))),
  );
  const { games } = await server.call("/api/lobby");
  assert.equal(games.length, names.length);
  for (const { id } of games) await server.call(`/api/games/${id}/board`);
});

test("a campaign finds its battle, though the battle's name is taken", async (t) => {
  const [from, to] = [await serve(t), await serve(t)];
  const fight = async (server, seed) => {
    const { page } = await server.call(
      "/api/files",
      upload({ "mine.toml": sample("campaign-1.toml") }),
    );
    const terms = { ticket: seed, campaign: page[1], players: ["human", "doctrine"], seed };
    const path = `/api/campaigns/${(await server.call("/api/campaigns", terms)).id}`;
    let screen = await server.call(`${path}/screen`);
    while (!screen.game) {
      const { version, due } = screen;
      screen = await server.call(`${path}/act`, {
        version,
        act: due.kind,
        units: due.advice,
        settings: {},
      });
    }
    return [path, await Game.open(server, screen.game.id)];
  };
  const [[path, game], [, namesake]] = [await fight(from, "1"), await fight(to, "2")];
  assert.equal(game.id, namesake.id);
  await game.step();
  const { text } = await from.request(`${path}/export`, {});
  const { page } = await to.call("/api/files", upload({ "a.json": text, "b.json": game.saveText }));
  const screen = await to.call(`/api/campaigns/${page[1]}/screen`);
  assert.deepEqual((await Game.open(to, screen.game.id)).log, game.log);
});

test("a book is kept for new battles, until its scenario is deleted", async (t) => {
  const server = await serve(t);
  const table = await Table.open(t, server);
  const house = `extends = "own.toml"\nformat = 1\nname = "house"\ntitle = "Club rules"\n`;
  await table.openFiles({ "own.toml": BOOK, "house.toml": house });
  await table.button("Begin the battle").waitFor();

  const { page } = await Table.open(t, await serve(t, { folder: server.folder }));
  await page
    .locator("section", { hasText: "Club rules" })
    .getByRole("link", { name: "Your own battle" })
    .click();
  await page.getByText("No faults").waitFor();
  await page.getByRole("link", { name: "All battles" }).click();
  await page.getByRole("button", { name: /^Delete/ }).click();
  await page.getByRole("button", { name: "Delete for good" }).click();
  await page.getByRole("heading", { name: "Club rules" }).waitFor({ state: "detached" });
  assert.deepEqual(stored(server), []);
});

test("a campaign comes with its book", async (t) => {
  const server = await serve(t);
  const { stdout } = await run("new", "--campaign", "random:musket:1");
  const campaign = stdout.replace(/^((?:rules|scenario) = "(?:random:)?)musket/gm, "$1own.toml");
  const files = { "war.toml": campaign, "own.toml": (await run("rules", "musket")).stdout };
  const { page } = await server.call("/api/files", upload(files));
  await server.call("/api/campaigns", {
    ticket: "t",
    campaign: page[1],
    players: ["human", "doctrine"],
  });
  const { json } = await server.request("/api/files", upload({ "war.toml": campaign }));
  assert.match(json.error.text, /own\.toml` is not at hand/);
});

test("a link holds a scenario and its book but no token, and its words stay text", async (t) => {
  const server = await serve(t);
  const { stdout } = await run("new", "random:musket:1");
  const battle = stdout
    .replace(/^rules = .*$/m, 'rules = "books/own.toml"')
    .replace(/^title = .*$/m, `title = "${HOSTILE}"`);
  const table = await Table.open(t, server, { hash: "?token=secret" });
  await table.openFiles({
    "battle.toml": battle,
    "own.toml": (await run("rules", "musket")).stdout,
  });
  await table.button("Share").click();
  const link = new URL(await table.page.locator("textarea.shared").inputValue());
  const [, file] = await downloaded(table, table.button("Save to a file"));
  assert.equal(link.search, "");

  const stranger = await Table.open(t, await serve(t), { hash: link.hash });
  assert.equal(await stranger.text("h1"), HOSTILE);
  await stranger.button("Begin the battle").waitFor();
  assert.deepEqual(stored(stranger.server), [], "a link stores nothing");
  await stranger.server.call("/api/files", upload({ "alone.toml": file }));
});

test("a link of format 1 opens, and a damaged or swollen one says so", async (t) => {
  const server = await serve(t);
  const link = sample("link-1.txt").trim();
  const swollen = deflateSync(Buffer.alloc(50e6, "#")).toString("base64url");
  for (const [hash, words] of [
    [link, "Begin the battle"],
    [link.slice(0, -9), "cut short"],
    [`#/shared/1.${swollen}`, "more than 2 MB"],
    ["#/shared/2.abc", "later version"],
    [`#/shared/1.${deflateSync(sample("save-1.json")).toString("base64url")}`, "no scenario"],
  ])
    await (await Table.open(t, server, { hash })).page.getByText(words).waitFor();
});

test("files with a fault are refused with its cause, and none of them is stored", async (t) => {
  const server = await serve(t);
  const [save, scenario] = [sample("scruby-save-2.json"), sample("scenario-1.toml")];
  const modelled = {
    ...JSON.parse(save),
    players: ["human", `zero: Model =${join(server.folder, "x")}`],
  };
  for (const [files, cause] of [
    [{}, /from 1 to/],
    [{ "good.json": save, "cut.json": save.slice(0, 900) }, /cut\.json, line/],
    [{ "later.json": save.replace(/"format": ?2/, '"format": 99') }, /format 99/],
    [{ "a.json": JSON.stringify(modelled) }, /needs a model's file/],
    [{ "a.json": sample("calibration-record-1.json") }, /no table/],
    [{ "a.toml": scenario.replace(/^rules = .*$/m, 'rules = "../own.toml"') }, /not at hand/],
    [{ "a.toml": `${scenario}\n[nonsense` }, /a\.toml, line/],
    [{ "a.toml": scenario, "A.toml": scenario }, /Two of the files/],
    [{ "a.toml": "#".repeat(3e6) }, /limit of 2 MB/],
  ]) {
    const { status, json } = await server.request("/api/files", upload(files));
    assert.equal(status, 422, String(cause));
    assert.match(json.error.text, cause);
  }
  assert.deepEqual(stored(server), []);
});
