//! What the ladder is made of. A change to any of it, or to how an anchor plays, makes a new suite.

use sandtable_engine::Side;

/// Ratings can be compared only within one suite.
pub const SUITE: &str = "sandtable-1";

/// One small battle of each rule set.
pub(super) const BATTLES: [&str; 6] = [
    "scruby-outpost",
    "tafelblitz-crossroads",
    "sword-skirmish",
    "shieldwall-ford",
    "musket-crossroads",
    "patrol-hamlet",
];

/// The opponents and their ratings, from `scripts/anchors.py`. `greedy` is 1000 by definition.
pub const ANCHORS: [(&str, f64); 5] = [
    ("random", 272.0),
    ("greedy", 1000.0),
    ("doctrine", 1102.0),
    ("mcts:sims=16", 1370.0),
    ("commander:level=3,threads=1,network=off", 1456.0),
];

/// A battle that one idea wins.
pub(super) struct Puzzle {
    pub(super) name: &'static str,
    pub(super) kind: &'static str,
    /// Its first line is like `# solver: first, enemy: stand`.
    pub(super) text: &'static str,
}

impl Puzzle {
    /// The solver's side, and its enemy.
    pub(super) fn terms(&self) -> (Side, &'static str) {
        let header = self.text.lines().next().unwrap_or_default();
        let side = if header.contains("solver: first") { Side::First } else { Side::Second };
        (side, header.rsplit(' ').next().unwrap_or_default())
    }
}

macro_rules! puzzles {
    ($($kind:literal: [$($name:literal,)*],)*) => {
        pub(super) const PUZZLES: &[Puzzle] = &[$($(
            Puzzle { name: $name, kind: $kind, text: include_str!(concat!("../../puzzles/", $name, ".toml")) },
        )*)*];
    };
}

puzzles! {
    "routes": [
        "deploys-on-island",
        "ford-detour",
        "river-bend",
        "sword-farther-exit",
        "sword-round-the-wall",
        "tafelblitz-round-the-guns",
    ],
    "transport": [
        "never-boards",
        "never-unloads",
        "sword-takes-the-canoes",
        "tafelblitz-fetches-the-infantry",
        "tafelblitz-shuttles",
    ],
    "timing": [
        "leaves-too-late",
        "never-finishes",
        "scruby-last-turn-grab",
        "scruby-rides-the-round",
        "sword-takes-it-and-leaves",
        "tafelblitz-attacks-before-night",
        "wait-for-the-rest",
    ],
    "restraint": [
        "holds-the-wall",
        "keeps-the-ambush",
        "scruby-holds-for-the-relief",
        "scruby-poisoned-objective",
        "scruby-runs-with-the-lead",
        "sword-gets-the-colonel-off",
        "sword-runs-with-the-lead",
        "tafelblitz-lets-them-pass",
        "train-into-fire",
    ],
    "manoeuvre": [
        "scruby-flank-attack",
        "scruby-guards-the-flank",
        "scruby-splits-the-force",
        "sword-outranges",
        "tafelblitz-sends-a-spotter",
    ],
    "works": [
        "bars-the-gate",
        "blows-own-bridge",
        "tafelblitz-blows-the-bridge",
    ],
}
