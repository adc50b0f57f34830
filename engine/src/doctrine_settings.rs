//! How a scenario would have a side fight.
//!
//! The doctrines are the agents' own. Their names are listed here so that a file can be checked
//! whole, and a test among the agents holds the lists to theirs.

/// A side's `doctrine` and `weights`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DoctrineSettings {
    /// One of [`Self::DOCTRINES`].
    pub doctrine: Option<&'static str>,
    /// The places of a role in [`Self::ROLES`] and of a term in [`Self::TERMS`], and the weight.
    pub weights: Vec<([usize; 2], f32)>,
}

impl DoctrineSettings {
    /// A weight beyond this is surely a slip.
    pub const HEAVIEST: f32 = 1000.0;
    /// The built-in doctrines.
    pub const DOCTRINES: &[&str] = &[
        "horns",
        "rush",
        "ambush",
        "firing-line",
        "square",
        "flying-column",
        "sniping",
        "relief",
        "river-war",
        "raid",
        "laden-return",
        "deep-battle",
        "tank-riders",
        "anti-tank-front",
        "armoured-wedge",
        "elastic-defence",
    ];
    /// What a unit can be for.
    pub const ROLES: &[&str] = &[
        "line",
        "warriors",
        "skirmishers",
        "horse",
        "guns",
        "escorted",
        "armour",
        "infantry",
        "anti-tank",
        "mortars",
        "transport",
        "air",
        "mines",
    ];
    /// What a doctrine can care about.
    #[rustfmt::skip]
    pub const TERMS: &[&str] = &[
        "advance", "deadline", "occupy", "close", "fire", "shelter", "brace", "poise", "cohesion",
        "escort", "abreast", "envelop", "lurk", "wary", "cover", "steady", "rejoin", "line",
        "square", "column", "kills", "losses", "rout", "assault", "support", "restraint",
        "silence", "hazard", "seize", "dislodge", "mass", "patience", "ambush", "forgo", "tempo",
        "evade", "blind", "field", "dig", "scout", "screen", "lift", "mount", "sap", "depth",
        "reserve", "counter", "urgency", "finish", "rally", "thrift", "snipe", "chore", "guard",
        "gate", "prize", "fuel", "relieve", "embark", "raid", "waylay", "shoulder",
    ];
}
