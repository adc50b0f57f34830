// Real dice and cards, typed into the page at a real table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, REAL_TABLE } from "./support/game.js";
import { Table } from "./support/page.js";
import { assertVerifies, serve } from "./support/server.js";

async function realTable(t, scenario) {
  return Table.of(t, await Game.begin(await serve(t), scenario, { settings: REAL_TABLE }));
}

/**
 * Goes on to a throw that `fits`, types the `answer` to it, and has the rest of that order rolled.
 * Gives the throw, and what the record and the log then hold.
 */
async function enter(table, fits, answer) {
  const { game, page } = table;
  const asked = await game.playUntil((scene) => scene.throw && fits(scene.throw) && scene.throw);
  const [steps, beats] = [game.save.steps.length, game.scene.beats.length];
  await page.reload();
  await table.sitDown();
  assert.equal(await table.text(".prompt b"), asked.text);
  await table.type(answer(asked));
  assert.equal(await page.locator(".refusal").count(), 0);
  assert.equal(await page.locator(".say input").inputValue(), "");
  while (game.save.steps.length === steps) await table.press("Roll all for this order");
  const lines = game.scene.beats.slice(beats - 1).flatMap((beat) => beat.lines);
  return { asked, dice: game.save.steps[steps].dice, casts: lines.flatMap((line) => line.throws) };
}

/** Faces that the computer is unlikely to have rolled by chance, if there are several. */
const descending = ({ dice, sides }) =>
  Array.from({ length: dice }, (_, die) => sides - (die % sides));

async function assertTakesFaces(table, fits) {
  const { asked, dice } = await enter(table, fits, (asked) => descending(asked).join(" "));
  assert.match(` ${dice.join(" ")} `, new RegExp(` ${descending(asked).join(" ")} `));
  assert.ok((await table.page.locator(".log .die").count()) >= asked.dice);
}

/** Types the rarest thing that one die may come to, and finds a face that gives it. */
async function assertTakesResult(table) {
  const faces = ({ on }) => on.split("–").map(Number);
  const width = (result) => faces(result).at(-1) - faces(result)[0];
  const rarest = ({ results }) => results.toSorted((a, b) => width(a) - width(b))[0];
  const first = () => table.game.save.notes.pending.answers.length === 0;
  const fits = ({ dice, results }) => dice === 1 && results.length > 1 && first();
  const { asked, dice } = await enter(table, fits, (asked) => rarest(asked).name);
  const [span, face] = [faces(rarest(asked)), asked.sides === 10 ? dice[0] % 10 : dice[0]];
  assert.ok(face >= span[0] && face <= span.at(-1), `${face} is not ${rarest(asked).name}`);
}

test("Scruby takes faces and results, and refuses a face that the die lacks", async (t) => {
  const table = await realTable(t, "scruby-outpost");
  const { game, page } = table;
  await table.press("Set up for me");
  assert.match(await table.text(".tape"), /place .* in square/);
  const saved = game.saveText;
  await table.type("7");
  assert.match(await table.text(".refusal"), /not a throw of 1D6/);
  assert.equal(game.saveText, saved);
  await table.type("2");
  await table.click(
    page.getByRole("group", { name: "The face" }).getByRole("button", { name: "5" }),
  );
  assert.deepEqual((await page.locator(".log .die").allTextContents()).slice(0, 2), ["2", "5"]);
  await assertTakesResult(table);
  await assertVerifies(game.file);
});

test("Tafelblitz takes faces and results", async (t) => {
  const table = await realTable(t, "tafelblitz-crossroads");
  await assertTakesFaces(table, () => true);
  await assertTakesResult(table);
  await assertVerifies(table.game.file);
});

test("a game by cards takes a card, faces, and a number of hits", async (t) => {
  const table = await realTable(t, "sword-skirmish");
  const card = await enter(
    table,
    ({ cards }) => cards,
    () => "queen of hearts",
  );
  assert.equal(card.casts.find((cast) => cast.card).card, "QH");
  assert.equal(await table.text(".log .playing-card"), "Q♥");

  await assertTakesFaces(table, ({ kind, dice }) => kind === "dice" && dice > 1);

  const volley = ({ results }) => results.some(({ name }) => name === "7 hits");
  const { casts } = await enter(table, volley, () => "7 hits");
  const { faces, hits_on } = casts.find((cast) => cast.hits_on !== null);
  assert.equal(faces.filter((face) => face <= hits_on).length, 7);
  await assertVerifies(table.game.file);
});

test("an empty line rolls nothing, and `sheet` and `undo` are taken while dice are awaited", async (t) => {
  const table = await realTable(t, "scruby-outpost");
  const { game, page } = table;
  await table.press("Set up for me");
  const [saved, first] = [game.saveText, game.scene.throw.text];
  await table.type("");
  assert.equal(game.saveText, saved);
  const [sheet] = await Promise.all([page.context().waitForEvent("page"), table.type("sheet")]);
  assert.match(await sheet.locator("article").last().textContent(), /as infantry within 3"/);
  await sheet.close();
  await table.type("6 1");
  assert.equal(table.status, "decide");
  await table.type("undo");
  assert.notEqual(game.scene.throw.text, first);
  assert.deepEqual(game.save.notes.pending.answers[0].faces, [6]);
});

test("percentile dice and a close combat's handfuls can be entered on the keypad", async (t) => {
  const keyIn = async (scenario, fits, keys) => {
    const table = await realTable(t, scenario);
    const { game, page } = table;
    const asked = await game.playUntil(({ throw: asked }) => asked && fits(asked) && asked);
    await page.reload();
    await table.sitDown();
    const keypad = page.getByRole("group", { name: "Each die" });
    for (const name of keys(asked)) await keypad.getByRole("button", { name, exact: true }).click();
    await table.press("Enter");
    return game.save.notes.pending.answers.at(-1).faces;
  };
  const percentile = ({ sides, then }) => sides === 100 && then.length > 0;
  assert.deepEqual(await keyIn("scruby-outpost", percentile, () => "64⌫5"), [65]);
  const handfuls = ({ kind, then }) => kind === "handful" && then.length > 0;
  const faces = await keyIn("sword-skirmish", handfuls, ({ dice }) => "4".repeat(dice));
  assert.ok(faces.length > 1 && faces.every((face) => face === 4));
});

test("faces that are entered before their throw is shown wait in the box", async (t) => {
  const table = await realTable(t, "sword-skirmish");
  const { game, page } = table;
  await table.press("Set up for me");
  await table.type("black black red");
  await page.evaluate(async () => {
    const enter = (words) => {
      document.querySelector(".say input").value = words;
      document.querySelector(".say").requestSubmit();
    };
    localStorage.setItem("speed", "slow");
    enter("1 2 3");
    while (document.querySelector(".game").dataset.status === "sending")
      await new Promise((done) => setTimeout(done, 5));
    enter("6 6 6");
  });
  await table.rest();
  assert.equal(await page.locator(".say input").inputValue(), "6 6 6");
  assert.deepEqual(
    game.save.steps.findLast(({ dice }) => dice.length >= 3).dice.slice(0, 3),
    [1, 2, 3],
  );
  assert.deepEqual(game.save.notes.pending.answers, []);
});
