// At a real table, the table is the truth, and the record notes each correction.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, REAL_TABLE } from "./support/game.js";
import { assertVerifies, serve } from "./support/server.js";

for (const [scenario, spot] of [
  ["scruby-outpost", [3400, 2200]],
  ["tafelblitz-crossroads", [500, 300]],
  ["sword-skirmish", [4000, 1800]],
]) {
  test(`each kind of correction in ${scenario} is noted, and the record verifies`, async (t) => {
    const settings = { ...REAL_TABLE, dice: "computer" };
    const game = await Game.begin(await serve(t), scenario, { settings });
    await game.playToKind("move");
    const [own, enemy] = [game.unit(game.scene.decision.next), game.placed(1)[0]];
    const noted = async (text, expected) => {
      const [rulings, lines] = [game.save.rulings?.length ?? 0, game.log.length];
      await game.say(text);
      const { ruling } = game.save.rulings[rulings];
      assert.deepEqual(ruling, { ...ruling, ...expected }, text);
      assert.match(game.log[lines], /^(Corrected|Overruled|Ruled)/);
    };

    const [units, inches] = [[own.id, enemy.id], spot.map((length) => length / 100)];
    await noted(`place ${own.tag} ${inches}`, { ruling: "place", unit: own.id, at: spot });
    assert.deepEqual(game.unit(own.id).piece.at, spot);
    await noted(`range ${own.tag} ${enemy.tag} 7`, { ruling: "range", units, range: 700 });
    await noted(`cover ${enemy.tag} woods`, { ruling: "cover", unit: enemy.id, ground: "woods" });
    const strength = enemy.piece.strength - 1;
    await noted(`strength ${enemy.tag} ${strength}`, { ruling: "strength", strength });
    assert.equal(game.unit(enemy.id)?.piece.strength ?? 0, strength);

    const shot = await game.playUntil(() => game.findChoice(({ intent }) => intent === "fire"));
    const [firer, target] = [shot.unit, shot.target].map((id) => game.unit(id).tag);
    await noted(`sight ${firer} ${target} no`, { ruling: "sight", sees: false });
    const refused = await game.send("act", { act: "order", order: shot.order });
    assert.deepEqual([refused.status, refused.json.error?.can_overrule], [422, true]);
    const steps = game.save.steps.length;
    await noted(`${firer} fire ${target} anyway`, { ruling: "allow", unit: shot.unit });
    const { order, unit } = game.save.steps[steps].order;
    assert.deepEqual([order, unit], ["fire", shot.unit]);

    await game.playOut();
    await assertVerifies(game.file);
  });
}
