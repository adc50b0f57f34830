//! A whole book, ready to play.

use super::blow::{KILL, Kills};
use super::clauses::{Numbering, Topic};
use super::combat::{Charges, Fire, Melee};
use super::condition::{Asks, Clash, Ground};
use super::glossary::{Glossary, Trait, Who};
use super::harm::Harm;
use super::losses::{self, Losses, Remainders};
use super::morale::{Flight, Morale, Runs};
use super::movement::Movement;
use super::row::Row;
use super::turn::Turn;
use super::{audit, terrain};
use crate::battlefield::Formation;
use crate::geometry::Distance;
use crate::scenario::Sheet;
use crate::terrain::{Cover, TerrainKind};

/// A type of troops.
#[derive(Debug)]
pub(in crate::book) struct Kind {
    pub(in crate::book) points: u8,
    /// The number of its class of movers.
    pub(in crate::book) gait: usize,
    pub(in crate::book) may_hide: bool,
    /// Some of its stands may run while the rest stay.
    pub(in crate::book) splits: bool,
    /// The number of its row in each formation. One that it lacks has that of its usual one.
    pub(in crate::book) rows: [u16; Formation::COUNT],
}

/// Every rule and number in force.
#[derive(Debug)]
pub struct Chart {
    /// The book's types in their order, then the scenario's.
    pub(in crate::book) kinds: Vec<Kind>,
    pub(in crate::book) rows: Vec<Row>,
    /// The numbers that the book has named for itself, with the value that each row has.
    pub(in crate::book) own_numbers: Vec<(&'static str, Vec<Option<f64>>)>,
    pub(in crate::book) turn: Turn,
    pub(in crate::book) movement: Movement,
    pub(in crate::book) fire: Fire,
    pub(in crate::book) charges: Charges,
    pub(in crate::book) melee: Melee,
    pub(in crate::book) losses: Losses,
    pub(in crate::book) morale: Morale,
    pub(in crate::book) hiders: Who,
    /// A wall this near shelters a unit.
    pub(in crate::book) wall_reach: Distance,
    /// Its own rows of terrain, as TOML.
    pub(in crate::book) terrain: String,
    pub(in crate::book) clauses: Numbering,
    pub(in crate::book) asks: Asks,
    /// The part of fire that tells on troops under each grade of cover, on average.
    pub(in crate::book) exposure: [f32; 3],
    /// No step is for melee, so a charge is fought as it is made.
    pub(in crate::book) fights_at_once: bool,
    /// No step is for rallying, so it is tried as a turn begins.
    pub(in crate::book) rallies_freely: bool,
    /// Fire may come after a melee in one turn.
    pub(in crate::book) fires_after_melee: bool,
    /// A unit may suffer one kind of attack more than once in a turn, so its throws must be counted.
    pub(in crate::book) repeats: bool,
}

impl Chart {
    pub(super) fn read(book: &mut Sheet, glossary: &Glossary) -> Self {
        let (wall_reach, terrain) = book.key("terrain").table(|sheet| {
            let reach = glossary.inches(&sheet.key("wall_reach"), 12.0, 2.0);
            (reach, terrain::rows(sheet.rest(TerrainKind::COUNT, "kinds of terrain")))
        });
        let steps = losses::counting(&book.key("losses")).1;
        let turn = glossary.turn(&book.need("turn"));
        let fire = glossary.fire(&book.key("fire"));
        let (steps_of, last_melee) =
            (turn.own_steps(), turn.steps.iter().position(|step| step.melee));
        let fights_at_once = last_melee.is_none();
        let count = |so: &dyn Fn(&super::Step) -> bool| steps_of.iter().filter(|it| so(it)).count();
        let is_twice = [true, false]
            .into_iter()
            .any(|guns| count(&|it| it.fires && it.is_artillery == guns) > 1);
        let breaks_run = steps_of.windows(2).any(|pair| pair[0].fires && !pair[1].fires)
            && count(&|it| it.fires) > 2;
        let is_loose = turn.in_turn || fights_at_once || fire.reaction.is_some();
        let mut chart = Self {
            fires_after_melee: is_loose
                || last_melee
                    .is_some_and(|at| turn.steps[at..].iter().any(|it| it.fires || it.moves)),
            repeats: is_loose
                || is_twice
                || breaks_run
                || count(&|it| it.melee) > 1
                || turn.has(|it| it.fires && !it.together),
            rallies_freely: !turn.has(|step| step.rallies),
            fights_at_once,
            turn,
            fire,
            movement: glossary.movement(&book.key("movement")),
            charges: glossary.charges(&book.key("charges")),
            melee: glossary.melee(&book.key("melee")),
            losses: glossary.losses(&book.key("losses"), steps),
            morale: glossary.morale(&book.key("morale")),
            hiders: book.key("hiding").table(|sheet| glossary.kinds(&sheet.need("who"))),
            wall_reach,
            terrain,
            kinds: Vec::new(),
            rows: Vec::new(),
            own_numbers: glossary.own_numbers(),
            clauses: Numbering::default(),
            asks: Asks::default(),
            exposure: [1.0; 3],
        };
        chart.rows =
            glossary.lines.iter().enumerate().map(|line| glossary.row(line, &chart)).collect();
        chart.kinds =
            (0..glossary.types.len()).map(|number| chart.kind(glossary, number)).collect();
        let Melee { fighting, beaten, gives_way, .. } = &chart.melee;
        let rows = fighting.results().into_iter().chain([beaten]).flat_map(|table| &table.0);
        let modifiers = fighting.modifiers.0.iter().map(|modifier| &modifier.when);
        let in_melee = modifiers
            .chain(rows.map(|row| &row.when))
            .chain(gives_way)
            .any(|when| when.asks_for_cover());
        chart.asks = Asks {
            melee_cover: in_melee || !chart.morale.tests.is_empty(),
            charges_closely: chart.charges.bans.0.iter().any(|(when, _)| when.looks_round()),
            ..glossary.asks.get()
        };
        chart.clauses = Numbering::read(&book.key("clauses"), &chart);
        chart.size_up();
        audit::report_loose_ends(&chart, book);
        chart
    }

    fn kind(&self, glossary: &Glossary, number: usize) -> Kind {
        let (own, mut rows) = (&glossary.types[number], [u16::MAX; Formation::COUNT]);
        let lines = (0..).zip(&glossary.lines).filter(|(_, line)| line.kind == number);
        lines.for_each(|(row, line)| rows[line.formation as usize] = row);
        let usual = rows[own.like.formations[0] as usize];
        let is_added = number >= glossary.muster.troops.len();
        let (table, key) = if is_added { (&*own.name, "points") } else { ("points", &*own.name) };
        let traits = own.like.traits;
        Kind {
            points: glossary.tables.whole(table, key, 0..=100),
            gait: self.movement.going.iter().position(|(who, _)| who.has(traits)).unwrap_or(0),
            may_hide: self.hiders.has(traits),
            splits: self
                .flight_of(&self.rows[usize::from(usual)])
                .is_some_and(|it| it.runs != Runs::All),
            rows: rows.map(|row| if row == u16::MAX { usual } else { row }),
        }
    }

    /// Each type in its usual formation.
    pub(in crate::book) fn usual_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.kinds
            .iter()
            .map(|kind| &self.rows[usize::from(kind.rows[Formation::Dispersed as usize])])
    }

    /// Fire at a fresh unit under some cover, from two thirds of the firer's range.
    pub(super) fn trial_shot(&self, own: &Row, other: &Row, cover: Cover) -> Clash {
        let mut clash = Clash::new(own.party(own.size), other.party(other.size), 1);
        clash.other.ground = Ground(Ground::of_cover(cover));
        Clash { range: own.range * 2 / 3, reach: own.range, ..clash }
    }

    /// A charge on a fresh unit's front.
    pub(in crate::book) fn trial_charge(&self, own: &Row, other: &Row) -> Clash {
        let mut clash = Clash::new(own.party(own.size), other.party(other.size), 1);
        clash.own.traits |= Trait::Charging.bit() | Trait::Attacking.bit();
        clash
    }

    #[inline]
    pub(in crate::book) fn fighting(&self, is_fire: bool) -> &super::Fighting {
        if is_fire { &self.fire.fighting } else { &self.melee.fighting }
    }

    /// Whether it matters which side lost more in a melee.
    #[inline]
    pub(in crate::book) fn has_winners(&self) -> bool {
        let Melee { fighting, beaten, pursuers, .. } = &self.melee;
        let is_tested = self.morale.triggers & super::Trigger::Beaten.when(true) != 0;
        !fighting.is_opposed() && (!beaten.0.is_empty() || is_tested || !pursuers.is_nobody())
    }

    /// What `share` parts of a kill do to a target of so many `stands`.
    #[inline]
    pub(in crate::book) fn kills(&self, share: u64, stands: u8) -> Kills {
        let kill = u64::from(KILL);
        let percent = match self.losses.remainders {
            Remainders::Dice => (share * 100 + kill / 2) / kill,
            Remainders::Drop => share / kill * 100,
        };
        let percent = percent.min(u64::from(stands) * 100);
        Kills { sure: (percent / 100) as u8, chance: (percent % 100) as u8 }
    }

    #[inline]
    pub(in crate::book) fn flight_of(&self, row: &Row) -> Option<&Flight> {
        row.flight.map(|number| &self.morale.flights[usize::from(number)])
    }

    /// Everything that a throw can do to a unit, taken together.
    pub(in crate::book) fn all_harm(&self) -> Harm {
        let (fire, melee) = (&self.fire.fighting, &self.melee.fighting);
        let tables =
            [fire.results(), melee.results(), Some(&self.melee.beaten)].into_iter().flatten();
        let tables = tables.chain(self.morale.tests.iter().map(|test| &test.results));
        let totals = &self.morale.totals;
        let retires = !self.morale.flights.is_empty()
            || totals.fire.is_some()
            || totals.melee.is_some()
            || self.melee.gives_way.is_some();
        let others = Harm {
            retires,
            recoils: self.melee.breaks_off,
            shaken: !self.movement.carriers.is_nobody(),
            ..Harm::NONE
        };
        tables
            .flat_map(|table| table.harms())
            .chain([fire.on_hit, melee.on_hit, self.losses.trapped])
            .fold(others, Harm::and)
    }

    pub(super) fn states_of_morale(&self) -> &'static [crate::Morale] {
        use crate::Morale::{Pinned, Shaken};
        let harm = self.all_harm();
        match (harm.shaken || harm.retires, harm.pins > 0) {
            (true, true) => &[Shaken, Pinned],
            (true, false) => &[Shaken],
            (false, true) => &[Pinned],
            (false, false) => &[],
        }
    }

    /// Whether the book has any rule on a topic.
    pub(in crate::book) fn speaks_of(&self, topic: Topic) -> bool {
        let (morale, harm) = (&self.morale, self.all_harm());
        match topic {
            Topic::Command => {
                self.turn.command.is_some()
                    || self.turn.activation.is_some()
                    || !morale.leaders.is_nobody()
            }
            Topic::Fixed => self.rows.iter().any(|row| row.arm == crate::Arm::Gun),
            Topic::Zones => self.movement.zone > Distance::ZERO,
            Topic::Transport => !self.movement.carriers.is_nobody(),
            Topic::Fire | Topic::Arcs => self.fire.is_given,
            Topic::Artillery => false,
            Topic::Reaction => self.fire.reaction.is_some(),
            Topic::Charges | Topic::Melee => self.melee.is_given,
            Topic::Evading => !self.charges.evading.is_nobody(),
            Topic::GivingWay => self.melee.gives_way.is_some(),
            Topic::Shaken => harm.setback() > 0.0,
            Topic::Tests => !morale.tests.is_empty(),
            Topic::Flight => !morale.flights.is_empty(),
            Topic::Runners => self.kinds.iter().any(|kind| kind.splits),
            Topic::Totals => morale.totals.fire.is_some() || morale.totals.melee.is_some(),
            Topic::Rally => morale.rally.is_some(),
            Topic::Hiding => !self.hiders.is_nobody(),
            Topic::Troops
            | Topic::Turn
            | Topic::Moves
            | Topic::Ground
            | Topic::Losses
            | Topic::Victory => true,
        }
    }
}
