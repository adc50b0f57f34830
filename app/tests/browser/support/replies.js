// Everything that a player can get from the server at one moment, and the secrets to look for in it.

/** What a save calls the sides. */
export const SIDES = ["first", "second"];

/** The units of `side` that are in hiding, with their true places, from a save. */
export function hiddenUnits(save, side) {
  const own = new Set(
    save.steps
      .filter((step) => step.side === SIDES[side])
      .flatMap((step) => step.events.filter(({ event }) => event === "hid"))
      .map((event) => event.unit),
  );
  return save.state.units
    .map((body, id) => ({ id, presence: body.presence, at: body.footprint.centre }))
    .filter(({ id, presence }) => own.has(id) && presence === "hidden");
}

/** Every page of a game, and questions about the unit in hand, the `targets` and the `points`. */
export async function replies(game, { targets = [], points = [] }) {
  const unit = game.scene.decision?.next ?? game.scene.decision?.ready[0];
  const pages = ["board", "scene", "sheet", "position.svg", "position.svg?entries=9"];
  const inquiries = [
    ...points.slice(0, 1).map((at) => ({ ask: "sight", at })),
    ...(unit === undefined
      ? []
      : [
          { ask: "unit", unit },
          ...points.map((to) => ({ ask: "sketch", unit, to })),
          ...targets.map((target) => ({ ask: "target", unit, target })),
          ...targets.slice(0, 2).map((target) => ({ ask: "unit", unit: target })),
          ...targets.slice(0, 2).map((target) => ({ ask: "sketch", unit: target, facing: 90 })),
        ]),
  ];
  const all = new Map();
  for (const page of pages) all.set(page, await game.server.request(`${game.path}/${page}`));
  for (const inquiry of inquiries)
    all.set(JSON.stringify(inquiry), await game.send("ask", inquiry));
  return all;
}

/** Replies as text, without the names that tell one sitting from another. */
export function comparable(all) {
  const unnamed = (text) => text.replace(/"(version|tag|edition)":"[0-9a-f]+-[^"]*"/g, "");
  return new Map(
    [...all].map(([asked, { status, text }]) => [asked, `${status} ${unnamed(text)}`]),
  );
}

/** For each request that two games answer differently, the words at which they part. */
export function differences(one, other) {
  const [ours, theirs] = [comparable(one), comparable(other)];
  return [...ours].flatMap(([asked, text]) => {
    const twin = theirs.get(asked) ?? "";
    if (text === twin) return [];
    let at = 0;
    while (text[at] === twin[at]) at++;
    const around = (words) => words.slice(Math.max(0, at - 120), at + 120);
    return [{ asked, one: around(text), other: around(twin) }];
  });
}
