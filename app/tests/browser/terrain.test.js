// Every kind of terrain is drawn, and fought over, under every rule set.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, distance } from "./support/game.js";
import { Table } from "./support/page.js";
import { assertVerifies, serve } from "./support/server.js";

const GROUND = readFileSync(new URL("../cases/every-terrain.toml", import.meta.url), "utf8");
const KINDS = [...GROUND.matchAll(/kind = "(\w+)"/g)].map(([, kind]) => kind);

const side = (name, zone, type) =>
  `[[sides]]\nname = "${name}"\nzone = ${zone}\nunits = [{ type = "${type}", count = 2 }]\n`;

for (const [rules, own, enemy] of [
  ["scruby", "askaris", "spearmen"],
  ["tafelblitz", "panzer-4", "t34-c"],
  ["sword", "british", "zulu"],
]) {
  test(`${rules} is played on every kind of terrain`, async (t) => {
    const server = await serve(t);
    const sides =
      side("Attackers", "[[10, 1], [38, 10]]", own) +
      side("Defenders", "[[10, 38], [38, 47]]", enemy);
    const { name } = await server.call("/api/editor/play", {
      toml: `rules = "${rules}"\n${GROUND}${sides}`,
    });
    const game = await Game.begin(server, name);
    await game.playUntil(({ decision }) => ["move", "card"].includes(decision?.kind));
    const table = await Table.of(t, game);
    for (const kind of KINDS) assert.ok(await table.page.locator(`.stage .${kind}`).count(), kind);

    const { id, piece } = game.unit(game.scene.decision.next);
    const bridge = [2400, 2400];
    await table.drag(piece.at, bridge);
    await table.confirm();
    assert.ok(distance(game.unit(id).piece.at, bridge) < distance(piece.at, bridge));
    while (table.status !== "over") await table.press("Auto");
    await assertVerifies(game.file);
  });
}
