// The site has all that the binary's page has, and plays the same games.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, REAL_TABLE } from "../../app/tests/browser/support/game.js";
import { assertVerifies, newFolder, run, until } from "../../app/tests/browser/support/server.js";
import { browserNamed, inEachBrowser, visitor } from "./support/site.js";

const BATTLES = [
  ["scruby-outpost", "commander:level=3", "zero:level=1"],
  ["tafelblitz-crossroads", "policy", "commander:level=2"],
  ["sword-skirmish", "commander:level=2", "mcts:level=1"],
  ["random:shieldwall:1", "doctrine", "commander:level=1"],
  ["random:musket:1", "greedy", "policy"],
  ["patrol-convoy", "commander:level=2", "random"],
];

inEachBrowser("one seed gives the binary's game, in every rule set", async (t, { open }) => {
  const [tab, seed] = [await open(), "18446744073709551615"];
  for (const [scenario, ...players] of BATTLES) {
    const game = await Game.begin(tab, scenario, { players, seed });
    const save = await tab.call(`${game.path}/export`, {});
    const { stdout } = await run("--json", "battle", scenario, ...players, "--seed", seed);
    assert.equal(JSON.parse(save).digest, JSON.parse(stdout).digest, scenario);
    const file = join(newFolder(), "game.json");
    writeFileSync(file, save);
    await assertVerifies(file);
  }
});

inEachBrowser(
  "a battle is played from the lobby to its review and report",
  async (t, { open, host }) => {
    const { page, table } = await open();
    await page
      .locator(".thumb img[src]")
      .first()
      .evaluate((image) => image.decode());
    await page.locator('a[href="#/battle/scruby-outpost"]').click();
    await table.button("Begin the battle").click();
    await table.sitDown();
    await table.press("Set up for me");
    const { hints, reason } = await table.game.ask({ ask: "hint" });
    assert.ok(hints.length > 0 && reason);
    await table.button("Rules").click();
    await page.locator(".rule h3").first().waitFor();
    await table.press("Close");
    await table.game.playOut();
    await page.locator('#review[data-done="true"]').waitFor();
    assert.match((await table.game.ask({ ask: "report" })).html, /<svg/);
    const fetched = [...host.sent.values()].reduce((sum, bytes) => sum + bytes);
    assert.ok(fetched < 5e6, `${fetched} bytes were fetched`);
  },
);

inEachBrowser("the editor checks a draft, tests its balance and plays it", async (t, { open }) => {
  const { page, table } = await open("#/editor/sword-skirmish");
  await page.getByText("No faults").waitFor();
  await table.button("Test balance").click();
  await page.getByText(/scored \d+% in \d+ games/).waitFor();
  await table.button("Close").click();
  await table.button("Play").click();
  await table.button("Begin the battle").click();
  await table.sitDown();
  assert.equal(table.status, "decide");
});

inEachBrowser(
  "a campaign's battle is fought and taken up, and its diary opens",
  async (t, { open, context }) => {
    const tab = await open();
    const terms = {
      ticket: "t",
      campaign: "sword-valley",
      players: ["human", "doctrine"],
      seed: "1",
    };
    const { id } = await tab.call("campaigns", terms);
    let screen = await tab.call(`campaigns/${id}/screen`);
    const act = async (act) =>
      (screen = await tab.call(`campaigns/${id}/act`, { version: screen.version, ...act }));
    while (screen.due.kind === "march") await act({ act: "march", units: screen.due.advice });
    await act({ act: "fight", settings: {} });
    await (await Game.open(tab, screen.game.id)).playOut();
    assert.equal((await act({ act: "take-up" })).course.length, 1);

    const { page } = await open(`#/campaign/${id}`);
    const opened = context.waitForEvent("page");
    await page.getByRole("link", { name: "Read the diary" }).click();
    const diary = await opened;
    await until("the diary", () => diary.url().startsWith("blob:"));
    await diary.getByText(screen.course[0].title).first().waitFor();
  },
);

/** Whether the page is no wider than its screen. */
const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

test("a tablet plays by touch", async (t) => {
  const tablet = { viewport: { width: 1080, height: 810 }, hasTouch: true, isMobile: true };
  const { page, table } = await (await visitor(t, await browserNamed("Chromium"), tablet)).open();
  await page.getByRole("button", { name: "guided battle" }).tap();
  await table.button("To the table").tap();
  await table.sitDown();
  const before = table.game.placed(0).length;
  await page.touchscreen.tap(...(await table.pixelOf([1600, 600])));
  await page.locator("#confirm").tap();
  await table.rest();
  assert.equal(table.game.placed(0).length, before + 1);
  assert.ok(await fits(page));
});

inEachBrowser(
  "a phone runs a real table",
  async (t, { open }) => {
    const lobby = await open();
    assert.ok(await fits(lobby.page));
    const game = await Game.begin(lobby, "scruby-outpost", { settings: REAL_TABLE });
    await game.playUntil(({ status }) => status === "throw");
    const { page, table } = await open(`#/game/${game.id}`);
    await table.sitDown();
    assert.ok(await fits(page));
    const { width } = await page.locator(".book").boundingBox();
    assert.ok(width > 340, "the checklist has the whole width");
    await table.press("All done");
    assert.ok(table.game.scene.checklist.every(({ done }) => done));
    const lines = table.game.log.length;
    while (table.status === "throw") await table.type("roll");
    assert.ok(table.game.log.length > lines);
  },
  { viewport: { width: 375, height: 667 } },
);

test("it can be put on a home screen", async (t) => {
  const { open, context } = await visitor(t, await browserNamed("Chromium"));
  const tools = await context.newCDPSession((await open()).page);
  const { errors, data } = await tools.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  // The test's own browser is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
