// What the server sends. Lengths are hundredths of an inch, and north is toward greater y.

/** @typedef {[number, number]} Point */
/** @typedef {{centre: Point, facing: number, half_width: number, half_depth: number}} Footprint */
/** @typedef {{text: string, reason: ?string, clause: number, can_overrule: boolean}} Objection */
/** @typedef {{origin: Point, cell: number, rows: string[]}} Shading */

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {string} briefing
 * @property {string} rules
 * @property {string} cloth
 * @property {string} palette
 * @property {string} game
 * @property {string} strength
 * @property {number} turns
 * @property {boolean} turnless
 * @property {Point} size
 * @property {string[]} sides
 * @property {string} terrain SVG, at the start.
 * @property {{name: string, needs_a_place: boolean}[][]} duties The verbs of each side's tasks.
 * @property {string} orders
 * @property {string} corrections
 */

/**
 * @typedef {object} Cast Dice or a card, as they fell.
 * @property {string} what
 * @property {number} side
 * @property {number[]} faces
 * @property {?string} card
 * @property {?number} hits_on
 */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {string} kind
 * @property {number} clause
 * @property {?number} unit
 * @property {?number} target
 * @property {Point[]} [path]
 * @property {{at: Point, radius: number}} [blast] Where a bombardment falls.
 * @property {boolean} minor
 * @property {Cast[]} throws
 */

/** @typedef {{id: number, at: ?Point, art: string, path: ?Point[]}} Counter */

/**
 * @typedef {object} Beat What came of one order.
 * @property {Line[]} lines
 * @property {Counter[]} counters
 * @property {string} [ground] SVG
 * @property {string} [terrain] SVG, if an event has changed it.
 * @property {string[]} [weather]
 * @property {number} turn
 * @property {number[]} points
 * @property {?number} by
 * @property {string} [reason]
 * @property {number} [entries]
 */

/**
 * @typedef {object} Plan An agent's plan, from the moment that it was taken up.
 * @property {number} side
 * @property {number} entries
 * @property {?number} turn
 * @property {string} when
 * @property {string} name
 * @property {string} why
 * @property {{name: string, units: string[], tasks: string}[]} groups
 * @property {string} toml
 * @property {string} art SVG
 */

/**
 * @typedef {object} Piece
 * @property {string} presence
 * @property {?Point} at
 * @property {?number} facing
 * @property {boolean} faces
 * @property {number} strength
 * @property {number} full
 * @property {number} range
 * @property {string[]} status
 * @property {?string} formation
 * @property {string[]} formations
 * @property {string[]} manners
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {number} side
 * @property {string} tag
 * @property {string} name
 * @property {string} kind
 * @property {string} report
 * @property {?string} reaction
 * @property {Piece} [piece] Minefields and aircraft have none.
 */

/**
 * @typedef {object} Choice A legal order.
 * @property {unknown} order Sent back as it came.
 * @property {string} text
 * @property {string} intent
 * @property {?number} unit
 * @property {?number} target
 * @property {?Footprint} ghost
 * @property {boolean} aside The ghost is a thing that it lays, and not the unit.
 * @property {?Point} spot
 * @property {?Point[]} path
 */

/** @typedef {{objection: Objection, order?: unknown, verb?: string}} Refusal */
/** @typedef {{choices: Choice[], refusals: Refusal[]}} Verdict */
/** @typedef {{choices: Choice[], tools: string[], reach: ?Shading, coach: ?Proposed}} Scope */
/** @typedef {{choice: Choice, why: string}} Proposed An order that has yet to be given. */
/** @typedef {Pick<Scene, "units" | "objectives" | "synopsis">} Forces */

/**
 * @typedef {object} Synopsis The events and the ways to win that the viewer knows of.
 * @property {?string} weather
 * @property {{name: string, words: string, standing: string, secret: boolean, pending: boolean}[]} events
 * @property {{name: ?string, words: string, standing: string, secret: boolean, side: ?string, won: boolean}[]} aims
 */

/**
 * @typedef {object} Tasks
 * @property {{name: string, units: number[], task: string}[]} groups
 * @property {string} art SVG
 * @property {Proposed[]} orders What the tasks call for now.
 * @property {?string} fault
 */

/**
 * @typedef {object} Hints
 * @property {number} games
 * @property {{choice: Choice, chance: number}[]} hints The first is the commander's.
 * @property {string} reason
 * @property {Plan} plan
 */

/**
 * @typedef {object} Decision
 * @property {"set-up"|"move"|"fire"|"card"|"reaction"|"choice"} kind
 * @property {string} prompt
 * @property {?number} next
 * @property {number[]} ready
 * @property {Choice[]} choices
 * @property {boolean} can_hold
 * @property {boolean} passed_fire A fire phase has just been passed for want of a target.
 */

/**
 * @typedef {object} Ask A throw, a handful or a run of cards.
 * @property {string} text
 * @property {"dice"|"handful"|"casualties"|"actions"} kind
 * @property {number} dice
 * @property {number} sides
 * @property {?string[]} cards
 * @property {{name: string, on: ?string}[]} results
 */

/** @typedef {Ask & {then: Ask[], example: string}} Asked All that the game waits for. */

/** @typedef {{text: string, unit: ?number, done: boolean}} Item A thing to do at a real table. */

/**
 * What a player says is so on their table. It is sent with the act `correct`.
 * @typedef {{what: "place", unit: number, at?: number[], facing?: number}
 *   | {what: "strength", unit: number, strength: number}
 *   | {what: "morale", unit: number, morale: string, holds: boolean}
 *   | {what: "range", units: number[], range: number}
 *   | {what: "sight", units: number[], sees: boolean}
 *   | {what: "cover", unit: number, ground: string}} Correction
 */

/** @typedef {{real_table: boolean, measure: string, dice: string, guided: boolean}} Settings */

/**
 * @typedef {object} Scene
 * @property {string} tag
 * @property {string} version
 * @property {string} edition
 * @property {number} from
 * @property {Beat[]} beats
 * @property {Plan[]} plans Only the umpire is told of them.
 * @property {"decide"|"throw"|"thinking"|"leave"|"curtain"|"over"|"stopped"} status
 * @property {?number} viewer
 * @property {boolean} umpire
 * @property {?number} awaited
 * @property {boolean} curtained
 * @property {string[]} players
 * @property {Settings} settings
 * @property {{name: string, per_inch: number}} ruler
 * @property {?Tasks} tasks
 * @property {Unit[]} units
 * @property {{id: number, name: string, at: Point, side: ?number, pays: string}[]} objectives
 * @property {Synopsis} synopsis
 * @property {?Decision} decision
 * @property {?Asked} throw
 * @property {Item[]} checklist
 * @property {string[]} morale The states that can be corrected.
 * @property {?{barred: ?string}} undo
 * @property {?string} reaction
 * @property {?{winner: ?number, forfeit: ?string, why: ?string, grade: ?string}} result
 * @property {?string} unsaved
 * @property {?number} [clock] The seconds left of a move that has a time limit.
 * @property {?string} [remark]
 */

/**
 * @typedef {object} Review
 * @property {boolean} done
 * @property {{entries: number, turn: number, chance: number}[]} chart
 * @property {number} games
 * @property {?{throws: number, points: number, variance: number}[]} luck
 * @property {?Mistake[]} mistakes
 */

/**
 * @typedef {object} Mistake
 * @property {number} entries
 * @property {number} turn
 * @property {number} side
 * @property {string} who
 * @property {string} played
 * @property {string} better
 * @property {string} why
 * @property {number} cost
 * @property {number} margin
 */

/**
 * @typedef {object} Listing
 * @property {{name: string, heading: string, blurb: string, own: boolean}[]} rule_sets
 * @property {{name: string, title: string, rules: string, sides: string[], own: boolean, saved: ?number}[]} scenarios
 * @property {Saved[]} games
 * @property {{title: string, edited: boolean, side: string, opponent: string, won: number, drawn: number, lost: number}[]} results
 */

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {number} saved When, in milliseconds since 1970.
 * @property {boolean} edited It is a built-in battle with changes.
 * @property {string} title
 * @property {string[]} sides
 * @property {string[]} players
 * @property {number} turn
 * @property {number} turns
 * @property {number[]} points
 * @property {?number[]} score
 * @property {string} [why] The victory or the event that ended it.
 */

/**
 * @typedef {object} About
 * @property {string} title
 * @property {string} briefing
 * @property {string} game
 * @property {number} turns
 * @property {boolean} turnless
 * @property {Point} size
 * @property {{name: string, force: [string, number][]}[]} sides
 * @property {string} palette
 * @property {string} measure
 * @property {string} usual
 * @property {Synopsis} synopsis What both sides know.
 * @property {{name: string, about: string, suits: string[]}[]} agents
 */

export {};
