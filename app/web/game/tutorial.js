// The tips of the guided battle. Each is shown when the player first has a use for it.

/** @import {Game} from "./game.js" */

import { h } from "../dom.js";

/**
 * @param {Game} game
 * @returns {?[string, string]}
 */
function tip({ scene, decision, draft, playback, reviewer }) {
  const { turn } = playback.now;
  if (reviewer.revealed)
    return [
      "That is a whole battle",
      "Step through it with the bar under the map: you now see where the enemy hid, and the log gives its reasons. Then choose a real battle under “Battles”.",
    ];
  if (scene.umpire) return null;
  if (!decision)
    return [
      "The enemy’s turn",
      "Watch the map, or press Skip. Every die goes into the log below: click one to see its rule.",
    ];
  if (draft.verdict?.refusals.length)
    return [
      "The rules said no",
      "Nothing has happened yet. The red box names the rule. For a move, the outline shows the nearest place that is allowed.",
    ];
  if (decision.kind === "set-up") {
    return draft.chosen
      ? [
          "Now confirm",
          "The outline is where the company will stand, and the arrow is its front. The shaded ground is what it could not see from there. Press Confirm.",
        ]
      : [
          "Set up",
          "Drag a company from the buttons below onto the lit ground, as near to the wall as you can. The flag marks the well, which is worth 20 points to whoever holds it at the end.",
        ];
  }
  if (decision.kind === "choice")
    return [
      "The initiative",
      "You threw higher, so you choose. Moving first gets you to the wall sooner; moving second lets you see what the enemy does.",
    ];
  if (decision.kind === "fire")
    return [
      "Fire",
      "Enemies that you can hit have a dashed outline. Click one to read the exact odds, then confirm. Both sides’ fire falls at once, and a regiment that is shot at may run.",
    ];
  if (turn <= 1)
    return [
      "Move",
      "Drag the company toward the wall. Press “open” first: open order moves 6 inches, and closed order only 3. A question mark may hide an ambush, so keep clear. Undo takes a move back.",
    ];
  if (turn === 2)
    return [
      "Close the ranks",
      "Once a company is behind the wall, press “closed”: both ranks then fire, and they fight twice as well. A company fires only to its front, so turn it with the arrows. If it is already well placed, press Stand.",
    ];
  if (turn === 3)
    return [
      "Ask for a hint",
      "Hint shows what the computer’s commander would do in your place, knowing only what you know: its order, its plan and your chances. “End phase” has all your other units stand.",
    ];
  return [
    "Hold the well",
    "It belongs to the last side to end a turn alone inside its circle. If you are attacked from two sides, try “square”.",
  ];
}

/** @param {Game} game */
export function tutorial(game) {
  const [title, text] = (game.scene.settings.guided && tip(game)) || [];
  return title && h("div", { class: "box-out coach", id: "coach" }, h("h3", {}, title), text);
}
