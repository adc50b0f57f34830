// Games outlast a closed tab, a second tab, a full store, a lost network and a new version of the site.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchFirefox } from "../../app/tests/browser/support/browsers.js";
import { Game } from "../../app/tests/browser/support/game.js";
import { newFolder, until } from "../../app/tests/browser/support/server.js";
import { SITE } from "./support/host.js";
import { browserNamed, inEachBrowser, visitor } from "./support/site.js";

const sample = (name) =>
  readFileSync(new URL(`../../app/tests/samples/${name}`, import.meta.url), "utf8");
const saveOf = (game) => game.server.call(`${game.path}/export`, {});

/** A game that has had a few decisions. */
async function played(tab) {
  const game = await Game.begin(tab, "sword-skirmish");
  await game.playUntil(() => game.turn > 1);
  return game;
}

const isKept = (page) =>
  until("the service worker", () => page.evaluate(() => !!navigator.serviceWorker.controller));

inEachBrowser("a game outlasts its tab, and goes on with no network", async (t, { open, host }) => {
  const first = await open();
  const game = await played(first);
  const save = await saveOf(game);
  await isKept(first.page);
  await first.page.close();
  host.stop();

  const { page, table } = await open();
  await page.locator(".card.saved a").click();
  await table.sitDown();
  assert.equal(await saveOf(table.game), save);
  await table.game.playOut();
});

inEachBrowser(
  "two tabs take turns at one game, and begin games of their own",
  async (t, { open }) => {
    const [one, two] = [await open(), await open()];
    const game = await played(one);
    const twin = await Game.open(two, game.id);
    await twin.step();
    assert.equal((await game.send("act", { act: "finish", how: "auto" })).status, 409);
    await game.settle();
    assert.deepEqual(game.log, twin.log);
    await game.step();
    assert.equal(await saveOf(twin), await saveOf(game));

    const begun = await Promise.all([one, two].map((tab) => Game.begin(tab, "sword-skirmish")));
    assert.equal(new Set([game, ...begun].map(({ id }) => id)).size, 3);
    const { saved } = (await one.call("lobby")).games.find(({ id }) => id === game.id);
    await one.call(`${game.path}/delete`, { saved });
    assert.equal((await two.request(`${game.path}/scene`)).status, 404);
  },
);

/** Fills the store with scenarios until the page says so, plays on, makes room, and finds the moves stored. */
async function overfill({ open }) {
  const tab = await open();
  const [game, alarm] = [await played(tab), tab.page.locator("#alarm")];
  const { toml } = await tab.call("scenarios/sword-skirmish/file");
  // A browser checks its quota only now and then, so it may refuse a file and later take it.
  const save = await until("a move that is not stored", async () => {
    const text = `${toml}\n# ${randomBytes(700_000).toString("base64")}\n`;
    await tab.call("files", { files: [{ name: "big.toml", text }] });
    if (await alarm.isHidden()) return;
    await game.step();
    const save = await saveOf(game);
    return (await alarm.isVisible()) && save;
  });
  assert.match(await alarm.textContent(), /store is full/);
  const stored = async () => saveOf(await Game.open(await open(), game.id));
  assert.notEqual(await stored(), save);

  for (const { name, saved } of (await tab.call("lobby")).scenarios.filter(({ own }) => own))
    await tab.call(`scenarios/${name}/delete`, { saved });
  await until("room", async () => (await game.settle()) && alarm.isHidden());
  assert.equal(await stored(), save);
}

test("a full store loses nothing (Chromium)", async (t) => {
  const visit = await visitor(t, await browserNamed("Chromium"));
  const tools = await visit.context.newCDPSession(await visit.context.newPage());
  await tools.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(visit.host.link).origin,
    quotaSize: 9e6,
  });
  await overfill(visit);
});

test("a full store loses nothing (Firefox)", async (t) => {
  const browser = await launchFirefox({ "dom.quotaManager.temporaryStorage.fixedLimit": 16_000 });
  const visit = await visitor(t, browser);
  t.after(() => browser.close());
  await overfill(visit);
});

inEachBrowser("a new version takes over whole, with the games", async (t, { open, host }) => {
  const old = await open();
  const game = await played(old);
  await isKept(old.page);

  const [folder, version] = [newFolder(), readdirSync(SITE).find((name) => name.startsWith("v-"))];
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, version), join(folder, "v-1"));
  for (const file of ["index.html", "offline.js"].map((name) => join(folder, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(version, "v-1"));
  host.folder = folder;
  await old.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until("the new version", () =>
    old.page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting),
  );
  // The old tab can still start a worker, though the host no longer has its files.
  assert.ok((await game.ask({ ask: "hint" })).hints.length > 0);
  const save = await saveOf(game);
  await old.page.close();

  const tab = await until("it to take over", async () => {
    const tab = await open();
    const isNew = await tab.page.evaluate(() => document.scripts[0].src.includes("/v-1/"));
    return isNew ? tab : tab.page.close();
  });
  assert.equal(await saveOf(await Game.open(tab, game.id)), save);
  assert.equal((await tab.page.evaluate(() => caches.keys())).length, 1);
});

inEachBrowser("a store of format 1 opens whole", async (t, { open, host, context }) => {
  const { format, files } = JSON.parse(sample("store-1.json"));
  const texts = files.map((file) => ({ ...file, text: sample(file.sample) }));
  const blank = await context.newPage();
  await blank.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await blank.goto(host.link);
  const plant = ([format, texts]) =>
    new Promise((done) => {
      const request = indexedDB.open("sandtable", format);
      request.onupgradeneeded = () => {
        const [files, dates] = ["files", "dates"].map((name) =>
          request.result.createObjectStore(name),
        );
        for (const { path, text, written } of texts) {
          files.put(new TextEncoder().encode(text), path);
          dates.put(written, path);
        }
      };
      request.onsuccess = () => done(request.result.close());
    });
  await blank.evaluate(plant, [format, texts]);

  const tab = await open();
  const [{ games, scenarios }, { saved }] = [await tab.call("lobby"), await tab.call("campaigns")];
  const own = scenarios.filter(({ own }) => own);
  assert.deepEqual(
    [...games, ...saved, ...own].map(({ saved }) => saved),
    files.map(({ written }) => written),
  );
  for (const { id } of games) assert.ok((await Game.open(tab, id)).log.length > 0);
  await tab.call(`campaigns/${saved[0].id}/screen`);
  await tab.call(`scenarios/${own[0].name}/about`);
});

inEachBrowser(
  "a book's battle goes by a link to a stranger, and a save by a file",
  async (t, { open }, name) => {
    const book = readFileSync(new URL("../../engine/tests/samples/book-1.toml", import.meta.url));
    const author = await open();
    await author.table.openFiles({ "own.toml": book });
    await author.table.button("Share").click();
    const link = new URL(await author.page.locator("textarea.shared").inputValue());

    const stranger = await (await visitor(t, await browserNamed(name))).open(link.hash);
    await stranger.page.getByText("Retinue").first().waitFor();
    await stranger.table.button("Begin the battle").click();
    await stranger.table.sitDown();
    await stranger.table.game.step();

    const [save, reader] = [await saveOf(stranger.table.game), await open()];
    await reader.table.openFiles({ "theirs.json": save });
    await reader.table.sitDown();
    assert.deepEqual(reader.table.game.log, stranger.table.game.log);
  },
);
