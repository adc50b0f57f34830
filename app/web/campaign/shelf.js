// The lobby's campaigns: those that are saved, and those that can be begun.

/** @import {Campaigns, SavedCampaign} from "./types.js" */

import { call, complain } from "../api.js";
import { h } from "../dom.js";
import { dated, deleteButton, saveButton } from "../kept.js";
import { saveToFile } from "../files.js";
import { picture } from "../transport.js";
import { lengthInWords } from "./parts.js";

/**
 * @param {SavedCampaign[]} saved
 * @param {() => unknown} relist
 */
export function savedCampaigns(saved, relist) {
  const card = (/** @type {SavedCampaign} */ { id, title, standing, game, version, saved }) => {
    const account = () => h("p", { class: "faint" }, standing, h("br"), dated(saved));
    const loss =
      "Its rosters and its diary are deleted, but not its battles. This cannot be undone.";
    const name = encodeURIComponent(id);
    const remove = async () => {
      await call(`campaigns/${name}/act`, { act: "delete", version }).catch(complain);
      relist();
    };
    // The battle in hand has a file of its own.
    const save = async () => {
      await saveToFile(`campaigns/${name}`);
      if (game) await saveToFile(`games/${encodeURIComponent(game)}`);
    };
    return h(
      "div",
      { class: "card saved" },
      h("a", { href: `#/campaign/${name}` }, h("h3", {}, title), account()),
      h(
        "div",
        { class: "keeping" },
        saveButton(title, save),
        deleteButton(title, () => h("div", {}, account(), h("p", {}, loss)), remove),
      ),
    );
  };
  const cards = h("div", { class: "cards" }, saved.map(card));
  return saved.length > 0 && h("section", {}, h("h2", {}, "Your campaigns"), cards);
}

/**
 * @param {Campaigns["offered"]} offered
 * @param {{name: string, heading: string, own: boolean}[]} ruleSets
 */
export function offeredCampaigns(offered, ruleSets) {
  const cards = offered.map(({ name, title, sides, length }) => {
    const map = picture(`campaign-offers/${name}/map.svg`, "");
    return h(
      "a",
      { class: "card", href: `#/new-campaign/${name}` },
      h("div", { class: "thumb" }, map),
      h("h3", {}, title),
      h("p", { class: "faint" }, `${sides.join(" against ")}, in ${lengthInWords(length)}`),
    );
  });
  const link = (/** @type {{name: string, heading: string}} */ { name, heading }) => {
    const href = `#/new-campaign/random:${name}:${Math.floor(Math.random() * 1e6)}`;
    return h("p", {}, h("a", { href }, heading));
  };
  const surprise = h(
    "div",
    { class: "card" },
    h("h3", {}, "A new campaign"),
    h("p", { class: "faint" }, "Armies and battles made up for you, under these rules:"),
    // A campaign is generated only under built-in rules.
    ruleSets.filter(({ own }) => !own).map(link),
  );
  return h(
    "section",
    { id: "campaigns" },
    h("h2", {}, "Campaigns"),
    h("p", { class: "faint" }, "Linked battles. Your units carry their losses and experience on."),
    h("div", { class: "cards" }, cards, surprise),
  );
}
