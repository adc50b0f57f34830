// A rule book of one's own, in the browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Table } from "./support/page.js";
import { newFolder, run, serve } from "./support/server.js";

const SAMPLE = readFileSync(new URL("../../../engine/tests/samples/book-1.toml", import.meta.url));

/** Writes a book and a battle for it, and gives their paths. */
async function files() {
  const folder = newFolder();
  const [book, battle] = ["own.toml", "battle.toml"].map((name) => join(folder, name));
  const words = "<img src=x onerror=alert(1)> ![x](http://localhost/x) range";
  writeFileSync(book, String(SAMPLE).replace("long range", words));
  const { stdout } = await run("new", `random:${book}:4`);
  writeFileSync(battle, stdout.replace(/^rules = .*$/m, 'rules = "own.toml"'));
  return { book, battle };
}

test("its rules page is written from it, and its words stay text", async (t) => {
  const args = ["play", (await files()).battle, "--side", "South", "--opponent", "doctrine"];
  const table = await (await Table.open(t, await serve(t, { args }))).sitDown();
  await table.button("Rules").click();
  await table.page.getByRole("heading", { name: "3. Command" }).waitFor();
  assert.match(await table.text(".rule"), /<img src=x onerror/);
  assert.equal(await table.page.locator(".rule img, .rule a").count(), 0);
});

test("the lobby offers new battles under it, generated or drawn", async (t) => {
  const server = await serve(t, { args: ["play", (await files()).battle] });
  const table = await Table.open(t, server, { hash: "#/" });
  const section = table.page.locator("section", { hasText: "Retinue" });
  await section.getByRole("link", { name: "A new battle" }).click();
  await table.page.getByText("Retinue").first().waitFor();
  await table.button("Begin the battle").waitFor();
  await table.page.goBack();
  await section.getByRole("link", { name: "Your own battle" }).click();
  await table.page.getByText("No faults").waitFor();
});

test("the editor has the given scenario's book, and a page can name no other file", async (t) => {
  const { book, battle } = await files();
  const server = await serve(t, { args: ["play", battle] });
  const toml = readFileSync(battle, "utf8");
  const draft = await server.call("/api/editor/draft", { toml });
  assert.deepEqual([draft.faults, draft.toml], [[], toml]);
  assert.ok((await server.call("/api/editor/army", { rules: "own.toml" })).armies.length);
  assert.match(JSON.stringify(await server.call("/api/editor/schema")), /men-at-arms/);

  const named = toml.replace('"own.toml"', JSON.stringify(book));
  const { faults } = await server.call("/api/editor/draft", { toml: named });
  assert.match(faults[0].text, /not at hand/);
  const generated = encodeURIComponent(`random:${book}:1`);
  for (const [path, body] of [
    ["/api/editor/army", { rules: book }],
    [`/api/scenarios/${generated}/about`],
    [`/api/campaign-offers/${generated}/screen`],
    [`/api/rules/${encodeURIComponent(book)}/0`],
  ])
    assert.ok((await server.request(path, body)).status >= 400, path);
});
