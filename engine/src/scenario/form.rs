//! What each key of a scenario file takes and means. The schema, the comments of `new` and the
//! editor's forms are all made from this, and a test holds it to the keys that are read.

use crate::DoctrineSettings;
use crate::tables::Defaults;

/// What a key takes.
#[derive(Clone)]
pub(crate) enum Kind {
    Text,
    Prose,
    Number,
    Length,
    /// `true` or `false`, and this unless given.
    Flag(bool),
    Point,
    Area,
    Points,
    Bearing,
    Side,
    Choice(Vec<&'static str>),
    Ground,
    /// One of these, or a type that the scenario adds.
    Type(Vec<&'static str>),
    /// Numbers under any keys.
    Numbers,
    /// The rule set's tables, and those of added types.
    Tables(Defaults),
    /// A weight for each role and term.
    Weights,
    List(Box<Kind>),
    Table(Vec<Key>),
}

impl Kind {
    pub(crate) fn choice<T>(named: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        Self::Choice(named.into_iter().map(|(name, _)| name).collect())
    }

    pub(crate) fn list(self) -> Self {
        Self::List(Box::new(self))
    }
}

#[derive(Clone)]
pub(crate) struct Key {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) about: &'static str,
    pub(super) required: bool,
}

/// A key that may be left out.
pub(crate) fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, kind, about, required: false }
}

impl Key {
    pub(crate) fn required(self) -> Self {
        Self { required: true, ..self }
    }
}

/// The part of a file that is a rule set's own.
pub(crate) struct Form {
    /// The kinds of hiding place, if it has any.
    pub(crate) hiding: Vec<&'static str>,
    /// The types that an added one may be like. The first can fight.
    pub(crate) types: Vec<&'static str>,
    /// What else a unit's `type` may be.
    pub(crate) stores: &'static [&'static str],
    pub(crate) options: Vec<Key>,
    /// The keys of a unit, beyond its type, name and count.
    pub(crate) unit: Vec<Key>,
    pub(crate) defaults: Defaults,
}

impl Form {
    /// The keys at the top of a file, in the order in which they are best written.
    pub(super) fn keys(&self, rules: &'static str) -> Vec<Key> {
        use Kind::*;
        let mut keys = vec![
            key("format", Number, "The version of this file's format.").required(),
            key("rules", Choice(vec![rules]), "The rule set.").required(),
            key("name", Text, "A short name, for results and saves.").required(),
            key("title", Text, "What the players see it called."),
            key("briefing", Prose, "What the players are told before they begin."),
            key("turns", Number, "How long it lasts, from 1 to 200.").required(),
            key("table", Point, "Width and depth, in inches or as \"120 cm\". A point is [x, y] from the south-west corner.").required(),
            key("terrain", Table(self.feature()).list(), "Where the ground is not open. Each feature has one shape."),
            key("objectives", Table(objective()).list(), "What is fought for, besides the enemy's losses."),
            key("hiding_places", Table(self.hiding_place()).list(), "Where troops may hide. Give more than there are hidden units, or there is no secret."),
            key("options", Table(self.options.clone()), "Switches for the rules."),
            key("types", Table(self.own_type()).list(), "Unit types of your own."),
            key("tables", Tables(self.defaults), "Numbers in place of the rule set's: by key, or as a row of a chart."),
            key("sides", Table(self.side()).list(), "The two sides. The first sets up first.").required(),
        ];
        keys.retain(|key| key.name != "hiding_places" || !self.hiding.is_empty());
        keys
    }

    fn feature(&self) -> Vec<Key> {
        use Kind::*;
        let mut keys = vec![
            key("kind", Ground, "What it is.").required(),
            key("name", Text, "What it is called."),
            key("at", Point, "The middle of a circle."),
            key("radius", Length, "The radius of a circle."),
            key("rectangle", Area, "Two opposite corners."),
            key("polygon", Points, "Three corners or more."),
            key("line", Points, "Two points or more."),
            key("width", Length, "The width of a line: 2 unless given."),
        ];
        keys.push(key("held_by", Side, "The side that a fort belongs to."));
        keys
    }

    fn hiding_place(&self) -> Vec<Key> {
        use Kind::*;
        vec![
            key("name", Text, "What it is called.").required(),
            key("side", Side, "Who may use it.").required(),
            key("kind", Choice(self.hiding.clone()), "How it hides them.").required(),
            key("at", Point, "Where they wait, or come on.").required(),
            key("radius", Length, "An enemy this near has moved into it: 3 unless given."),
        ]
    }

    fn own_type(&self) -> Vec<Key> {
        vec![
            key("name", Kind::Text, "What units give as their type.").required(),
            key("like", Kind::Choice(self.types.clone()), "The type whose rules it follows.")
                .required(),
            key(
                "numbers",
                Kind::Numbers,
                "The numbers in which it differs, by their keys in that type's tables.",
            ),
        ]
    }

    fn side(&self) -> Vec<Key> {
        use Kind::*;
        let mut unit = vec![
            key("type", Type([&self.types[..], self.stores].concat()), "What it is.").required(),
            key("name", Text, "What it is called."),
            key("count", Number, "That many alike."),
        ];
        unit.extend(self.unit.iter().cloned());
        vec![
            key("name", Text, "What it is called.").required(),
            key("zone", Area, "Where it sets up, as two opposite corners."),
            key("facing", Bearing, "The way it looks: toward the middle unless given."),
            key(
                "doctrine",
                Choice(DoctrineSettings::DOCTRINES.to_vec()),
                "How the computer fights when it has this side.",
            ),
            key("weights", Weights, "Changes to that doctrine, as ROLE.TERM = WEIGHT."),
            key("units", Table(unit).list(), "Its troops.").required(),
        ]
    }
}

fn objective() -> Vec<Key> {
    use Kind::*;
    vec![
        key("name", Text, "What it is called.").required(),
        key("at", Point, "Its middle.").required(),
        key("radius", Length, "A unit whose centre is this near is on it.").required(),
        key(
            "points",
            Number,
            "Paid to its holder at the end or, at an exit, for each stand, unit or figure.",
        ),
        key("each_turn", Number, "Paid to its holder every turn."),
        key("held_by", Side, "Who holds it at the start."),
        key("exit_for", Side, "Makes it that side's way off the table."),
    ]
}
