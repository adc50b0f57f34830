// A whole game of each rule set, in the browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, distance } from "./support/game.js";
import { Table } from "./support/page.js";
import { assertVerifies, serve } from "./support/server.js";

/** A drop is true to a pixel or two, and a pixel is about a tenth of an inch. */
const SLIP = 40;
const ROOM = 700;

/** The order that a click has just added to the record. */
async function recorded(table, click) {
  const before = table.game.save.steps.length;
  await click();
  return table.game.save.steps.slice(before).find((step) => step.order.order !== "activate")?.order;
}

async function setUpByDragging(table) {
  const { game, page } = table;
  const { unit, ghost } = await game.findChoice((choice) => choice.ghost);
  await table.drag(page.locator(`.tray [data-key="${game.unit(unit).tag}"]`), ghost.centre);
  await table.confirm();
  assert.ok(distance((await table.counters())[unit], ghost.centre) < SLIP);
  return true;
}

async function moveByDragging(table) {
  const { game } = table;
  const from = ({ unit }) => game.unit(unit).piece?.at;
  const shortOf = (choice) =>
    from(choice).map((length, axis) => length + 0.8 * (choice.path[0][axis] - length));
  // A drop on top of another unit would be moved to the nearest room.
  const counters = Object.entries(await table.counters());
  const isClear = (choice) =>
    counters.every(
      ([id, at]) => Number(id) === choice.unit || distance(at, shortOf(choice)) > ROOM,
    );
  const choice = await game.findChoice(
    (choice) =>
      choice.order.order === "move" &&
      choice.path?.length === 1 &&
      game.unit(choice.unit).piece.presence === "on-table" &&
      distance(from(choice), choice.path[0]) > 190 &&
      isClear(choice),
  );
  if (!choice) return false;
  const start = from(choice);
  const to = shortOf(choice);
  await table.drag(start, to);
  const order = await recorded(table, () => table.confirm());
  assert.deepEqual([order.order, order.unit], ["move", choice.unit]);
  assert.ok(distance(order.path.at(-1), to) < SLIP);
  assert.notDeepEqual((await table.counters())[choice.unit], start);
  return true;
}

async function fireByClicking(table) {
  const { game, page } = table;
  const shot = await game.findChoice(({ intent, target }) => intent === "fire" && target !== null);
  if (!shot) return false;
  await table.clickAt(game.unit(shot.unit).piece.at);
  await table.clickAt(game.unit(shot.target).piece.at);
  const offered = page.locator('.box-out [data-intent="fire"]').first();
  assert.match(await offered.textContent(), /\d/, "the odds are shown first");
  if ((await offered.getAttribute("aria-pressed")) !== "true") await table.click(offered);
  const order = await recorded(table, () => table.confirm());
  assert.deepEqual([order.order, order.unit, order.target], ["fire", shot.unit, shot.target]);
  return true;
}

async function reload(table) {
  const shown = async () => [
    await table.counters(),
    await table.text("#turn"),
    await table.text(".score"),
    await table.text(".prompt b"),
    await table.text(".log p:last-of-type"),
  ];
  const before = await shown();
  await table.page.reload();
  await table.rest();
  assert.deepEqual(await shown(), before);
  return true;
}

/** Does each thing by hand at the first chance, and leaves the other orders to the Auto button. */
async function playThrough(table) {
  const { game, page } = table;
  const left = new Map([
    [setUpByDragging, (kind) => kind === "set-up"],
    [moveByDragging, (kind) => ["move", "card"].includes(kind)],
    [fireByClicking, (kind) => ["move", "fire", "card"].includes(kind)],
    [reload, () => game.turn >= 3],
  ]);
  const byHand = async () => {
    for (const [deed, isDue] of left) {
      if (isDue(game.scene.decision.kind) && (await deed(table))) return left.delete(deed);
    }
  };
  while (table.status !== "over") {
    const { version } = game.scene;
    if (await byHand()) continue;
    await table.click(page.locator(".prompt button", { hasText: /^(Auto|Set up for me)$/ }));
    assert.notEqual(game.scene.version, version, "the click was lost");
  }
  assert.deepEqual([...left.keys()], [], "the battle gave no chance for these");

  assert.equal(game.scene.result.forfeit, null);
  const verdict = { 0: /^You won/, 1: /^You lost/, null: /^A draw/ }[game.scene.result.winner];
  assert.match(await table.text("#review h2"), verdict);
  assert.ok((await page.locator(".log .reason").count()) > 0, "the opponent's reasons are shown");
  await page.locator("#review .chart").waitFor();
  const end = await table.counters();
  await page.getByRole("button", { name: "To the start" }).click();
  assert.equal(await table.text("#turn"), "Set-up");
  await page.getByRole("button", { name: "To the end" }).click();
  assert.deepEqual(await table.counters(), end);
  await assertVerifies(game.file);
}

test("a Scruby battle is begun in the lobby and played to its review", async (t) => {
  const table = await Table.open(t, await serve(t));
  await table.seedNewGames("1");
  await table.page.getByRole("link", { name: "The Outpost at the Drift" }).click();
  await table.page.getByLabel("Commander of Zulu").selectOption("doctrine");
  await table.button("Begin the battle").click();
  await playThrough(await table.sitDown());
  assert.deepEqual(table.game.save.players, ["human", "doctrine"]);
});

test("a Tafelblitz battle is begun on the command line and played to its review", async (t) => {
  const args = ["play", "tafelblitz-crossroads", "--opponent", "doctrine", "--seed", "1"];
  const table = await Table.open(t, await serve(t, { args }));
  await playThrough(await table.sitDown());
});

test("a battle by cards is played to its review", async (t) => {
  await playThrough(await Table.of(t, await Game.begin(await serve(t), "sword-skirmish")));
});

for (const scenario of ["shieldwall-open-field", "musket-crossroads", "patrol-hamlet"]) {
  test(`${scenario} is played to its review`, async (t) => {
    await playThrough(await Table.of(t, await Game.begin(await serve(t), scenario)));
  });
}
