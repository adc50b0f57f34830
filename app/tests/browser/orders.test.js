// The ways of giving an order on the page, and of taking one back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, distance } from "./support/game.js";
import { Table } from "./support/page.js";
import { serve } from "./support/server.js";

const north = ([x, y], length) => [x, y + length];

/** The British at the Drift, about to make their first move, with A Company in hand. */
async function firstMove(t, device) {
  const game = await Game.begin(await serve(t), "scruby-outpost");
  await game.playToKind("move");
  const { id, piece } = game.unit(game.scene.decision.next);
  return { table: await Table.of(t, game, device), game, unit: id, start: piece.at };
}

test("a move that is too long is refused with its rule, which can be read", async (t) => {
  const { table, game, start } = await firstMove(t);
  const saved = game.saveText;
  await table.drag(start, north(start, 1500));
  const [, clause] = (await table.text(".refusal")).match(/^Not allowed: .*Read rule (\d+)$/);
  await table.press(`Read rule ${clause}`);
  const rule = table.page.getByRole("dialog", { name: `Rule ${clause}` });
  assert.match(
    await rule.locator(".rule").textContent(),
    new RegExp(`^${clause}\\. .*Regulars go 3`, "s"),
  );
  assert.equal(game.saveText, saved);
});

test("Undo takes a move back", async (t) => {
  const { table, game, start } = await firstMove(t);
  const [counters, { steps }] = [await table.counters(), game.save];
  await table.drag(start, north(start, 200));
  await table.confirm();
  assert.notDeepEqual(await table.counters(), counters);
  await table.press("Undo");
  assert.deepEqual(await table.counters(), counters);
  assert.deepEqual(game.save.steps, steps);
});

test("a group moves by one drag, and comes back by one Undo", async (t) => {
  // The enemy has a battery hidden, so in a counted game the move would be a search.
  const settings = { practice: true };
  const game = await Game.begin(await serve(t), "tafelblitz-crossroads", { settings });
  // The three stand abreast on open ground, and the rest behind them.
  for (const { id, tag } of game.scene.units.filter(({ id }) =>
    game.scene.decision.ready.includes(id),
  ))
    await game.say(`${tag} move ${8 + 4 * id},${id < 3 ? 5 : 1}`);
  await game.playToKind("move");
  const table = await Table.of(t, game);
  const [before, group] = [await table.counters(), [0, 1, 2]];
  await table.press("Group");
  for (const unit of group.slice(1)) await table.clickAt(before[unit]);
  await table.drag(before[0], north(before[0], 200));
  await table.confirm();
  const after = await table.counters();
  for (const { id } of game.placed(0)) {
    const goal = north(before[id], group.includes(id) ? 200 : 0);
    assert.ok(distance(after[id], goal) < 60, `unit ${id} is at ${after[id]}, not ${goal}`);
  }
  await table.press("Undo");
  assert.deepEqual(await table.counters(), before);
});

test("orders can be given by the keyboard alone", async (t) => {
  const { table, game, unit, start } = await firstMove(t);
  const lastOrder = () => game.save.steps.at(-1).order;
  // It goes whichever way its neighbours leave it room to turn.
  const ahead = { ask: "sketch", unit, to: [start[0] + 25, start[1] + 200], facing: 15 };
  const [arrow, step] = (await game.ask(ahead)).refusals.length
    ? ["ArrowDown", -200]
    : ["ArrowUp", 200];
  await table.key(arrow, arrow, "Shift+ArrowRight", "e", "Enter");
  const { at, facing } = game.unit(unit).piece;
  assert.deepEqual(at, [start[0] + 25, start[1] + step]);
  assert.equal(facing % 15, 0);
  await table.key("u");
  assert.deepEqual((await table.counters())[unit], start);

  await table.key("n", "h");
  assert.deepEqual(lastOrder(), { order: "hold", unit: unit + 1 });
  const { turn } = game;
  await table.key("f");
  assert.ok(game.turn > turn || game.scene.decision.kind !== "move");
});

test("on a tablet, taps take up a unit, place it and confirm", async (t) => {
  const tablet = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };
  const { table, game } = await firstMove(t, tablet);
  const { page } = table;
  const { id, name, piece } = game.unit(3);
  const goal = north(piece.at, 500);
  for (const point of [piece.at, goal]) {
    await page.touchscreen.tap(...(await table.pixelOf(point)));
    await table.rest();
    assert.match(await table.text(".panel h2"), new RegExp(name));
  }
  await page.locator(".bubble").getByRole("button", { name: "Confirm" }).tap();
  await table.rest();
  assert.ok(distance(game.unit(id).piece.at, goal) < 40);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 820));
});

test("a minefield is laid by a click, and smoke is offered as a tool", async (t) => {
  const game = await Game.begin(await serve(t), "tafelblitz-breakthrough");
  const isLaid = ({ intent }) => intent === "lay";
  const { unit, ghost, aside } = await game.findChoice(isLaid);
  assert.ok(aside);
  const table = await Table.of(t, game);
  await table.click(table.page.locator(`.tray [data-key="${game.unit(unit).tag}"]`));
  await table.clickAt(ghost.centre);
  await table.confirm();
  const { order } = game.save.steps.at(-1);
  assert.deepEqual([order.order, order.unit], ["lay", unit]);
  assert.ok(distance(order.at, ghost.centre) < 40);

  const smoke = await game.playUntil(() => game.findChoice(({ intent }) => intent === "smoke"));
  assert.ok((await game.ask({ ask: "unit", unit: smoke.unit })).tools.includes("smoke"));
  const sketch = { ask: "sketch", unit: smoke.unit, verb: "smoke", to: smoke.ghost.centre };
  const [{ order: screen }] = (await game.ask(sketch)).choices;
  assert.deepEqual([screen.order, screen.at], ["smoke", smoke.ghost.centre]);
});
