// What the page calls the choices that the server knows by keys.

export const LEVELS = ["Recruit", "Sergeant", "Captain", "Colonel", "General"];

export const MEASURES = [
  ["inches", "inches"],
  ["centimetres", "centimetres"],
  ["millimetres", "millimetres"],
  ["cm-per-inch", "a small table: 1 cm for each inch"],
  ["mm-per-inch", "a tiny table: 1 mm for each inch"],
];

export const THROWERS = [
  ["all", "I throw for both sides"],
  ["own", "I throw my own"],
  ["computer", "the computer rolls"],
];

export const REACTIONS = [
  ["ask", "ask me"],
  ["good-odds", "fire at good odds"],
  ["fire", "fire at any odds"],
  ["hold", "hold fire"],
];

const TOOLS = new Map([
  ["smoke", { label: "Smoke", deed: "put its smoke" }],
  ["lay", { label: "Lay mines", deed: "be laid" }],
]);

/**
 * The button of a verb that is aimed at a point, and what its unit is to do there.
 * @param {string} verb
 */
export function toolWords(verb) {
  return TOOLS.get(verb) ?? { label: verb[0].toUpperCase() + verb.slice(1), deed: verb };
}

/** @param {string} agent */
export function playerName(agent) {
  const level = /^commander:level=(\d)$/.exec(agent);
  if (level) return `${LEVELS[Number(level[1]) - 1]} (level ${level[1]})`;
  if (/^doctrine:[^=]*$/.test(agent)) return `${agent.slice(9).replaceAll("-", " ")} doctrine`;
  /** @type {Map<string, string>} */
  const names = new Map([
    ["human", "a person"],
    ["secret", "a secret doctrine"],
    ["doctrine", "the usual doctrine"],
    ["mcts", "search without the network"],
    ["policy", "the network without search"],
    ["zero", "search with the network"],
    ["commander", "the usual commander"],
  ]);
  return names.get(agent) ?? agent;
}

/**
 * @param {number} number
 * @param {string} thing
 */
export function count(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}
