// Two games that differ only in where the enemy hides must get the same replies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./support/game.js";
import { differences, hiddenUnits, replies } from "./support/replies.js";
import { serve } from "./support/server.js";

const both = (twins, deed) => Promise.all(twins.map(deed));

/** Sets up the next of the enemy's units: alike in both games, unless it can hide. */
async function setUpEnemy(twins) {
  const { next, choices: general } = twins[0].scene.decision;
  const listed = await both(twins, (game) => (next === null ? general : game.choicesOf(next)));
  const lairs = listed.map((choices) => choices.filter(({ intent }) => intent === "hide"));
  const chosen = lairs.every((some) => some.length > 1)
    ? [lairs[0][0], lairs[1].at(-1)]
    : [listed[0][0], listed[0][0]];
  await both(twins, (game, which) => game.give(chosen[which].order));
}

/** The enemy lies low, and the player's doctrine advances on it. */
function playOn(twins) {
  const { viewer, decision } = twins[0].scene;
  if (viewer === 1 && decision && twins[0].turn === 0) return setUpEnemy(twins);
  const holds = viewer === 1 && decision?.can_hold;
  return both(twins, (game) => (holds ? game.act({ act: "finish", how: "hold" }) : game.step()));
}

/** The same position, against the computer. */
function solo(game) {
  return Game.plant(game.server, { ...game.save, players: ["human", "doctrine"] });
}

for (const scenario of ["scruby-outpost", "tafelblitz-crossroads", "sword-pass"]) {
  test(`replies in ${scenario} do not depend on where the enemy hides`, async (t) => {
    const server = await serve(t);
    const twins = await both([0, 1], () =>
      Game.begin(server, scenario, { players: ["human", "human"] }),
    );
    const deciding = () => twins[0].scene.viewer === 0 && twins[0].scene.decision;
    while (twins[0].turn === 0 || !deciding()?.ready?.length) await playOn(twins);

    const hidden = () => twins.map((game) => hiddenUnits(game.save, 1));
    const ambush = hidden();
    assert.notDeepEqual(ambush[0], ambush[1]);
    const probes = {
      targets: ambush[0].map((unit) => unit.id),
      points: ambush.map((units) => units[0].at),
    };
    const compare = async (games) =>
      differences(...(await both(games, (game) => replies(game, probes))));
    const alone = await both(twins, solo);
    assert.deepEqual(await compare(alone), []);

    const compared = new Set();
    const unsprung = () => hidden().every((units) => units.length === ambush[0].length);
    while (twins[0].turn <= 3 && unsprung()) {
      const { status, viewer, decision } = twins[0].scene;
      const moment = `${twins[0].turn} ${status} ${decision?.kind}`;
      if (viewer !== 1 && !compared.has(moment)) {
        assert.deepEqual(await compare(twins), [], moment);
        compared.add(moment);
      }
      await playOn(twins);
    }
    assert.ok(compared.size >= 3, "the ambush was sprung too soon to show much");

    await both(alone, (game) => game.act({ act: "concede" }));
    const told = (await compare(alone)).map(({ asked }) => asked);
    assert.ok(told.includes("scene") && told.includes("position.svg"), "the end tells them apart");
  });
}
