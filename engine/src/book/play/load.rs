//! A book's own keys in a scenario, and the start of a game.

use super::parts::{BookGame, BookRules, Role};
use super::sequence;
use super::state::{OwnState, Phase};
use crate::battlefield::keys::{Given, choice, flag};
use crate::battlefield::{Bounded, Draft, Enlisting, Formation, Loading, Recruit, UnitType};
use crate::book::format::{Chart, Counting, Remainders, Stage, Troop};
use crate::book::shelf;
use crate::terrain::{Gait, Going};
use crate::{Arm, Edition, Faults, Hiding, Side, Source, TableValues, UnitId, keys};

keys! {
    pub struct Options {
        /// What becomes of points too few for a kill, where so many stands make one.
        remainders: Given<Remainders> = choice("option", Remainders::NAMES),
    }
}

keys! {
    pub struct UnitKeys {
        /// A gun cannot move.
        fixed: bool = flag(false),
    }
}

impl Enlisting for BookRules {
    type Type = Troop;
    type Options = Options;
    type UnitKeys = UnitKeys;

    const SIZE_KEYS: &[&str] = Counting::KEYS;
    const HIDING: &[Hiding] = &[Hiding::Ambush, Hiding::BehindHill, Hiding::OffTable];
    const PASSENGERS: bool = true;

    fn types(edition: &'static Edition) -> impl Iterator<Item = (&'static str, Troop)> {
        edition.book.into_iter().flat_map(|book| &book.troops).map(|&troop| (troop.name, troop))
    }

    fn has_passengers(edition: &Edition) -> bool {
        edition.book.is_some_and(|book| book.chart.rows.iter().any(|row| row.is_carrier))
    }

    fn formations(troop: Troop) -> &'static [Formation] {
        troop.formations
    }
}

impl Loading for BookRules {
    fn edition(scenario: &Source) -> Result<&'static Edition, Faults> {
        shelf::edition_of(scenario)
    }

    /// A row for each formation, and its points.
    fn tables_of(values: &TableValues, own: &UnitType<Troop>, like: &str) -> TableValues {
        let row =
            |(word, _)| (format!("{}:{word}", own.name), values[&format!("{like}:{word}")].clone());
        let points = (own.name.clone(), [("points".to_owned(), values["points"][like])].into());
        Formation::named(own.like.formations).map(row).chain([points]).collect()
    }

    fn open(mut draft: Draft<Self>) -> BookGame {
        let book = draft.setting.board.rules.book.expect("a book's edition has the book");
        let mut chart = book.chart_for(&draft.tables, draft.types);
        chart.losses.remainders = draft.options.remainders.or(chart.losses.remainders);
        for side in Side::BOTH {
            enlist(&mut draft, side, &chart);
        }
        let gaits = chart.movement.going.iter();
        let gaits = gaits.map(|&(_, rates)| Gait::new(rates, draft.setting.board.landmarks()));
        draft.goings = Going::for_each(&draft.ground, &Vec::from_iter(gaits));
        // A body charges one enemy, and each contact is two blows; a square fires four times.
        let volleys = |recruit: &Recruit<Self>| {
            if recruit.profile.formations.contains(&Formation::Square) { 4 } else { 1 }
        };
        let attacks =
            draft.recruits.iter().map(volleys).sum::<usize>().max(2 * draft.recruits.len());
        let state = OwnState {
            phase: Phase { name: chart.turn.steps[0].name, stage: Stage::SET_UP },
            to_act: Side::First,
            first: Side::First,
            next: None,
            suspect: draft.sites.places[0] | draft.sites.places[1],
            attacks: Bounded::new(attacks),
            second_half: false,
            acting: Default::default(),
            command: [0, 0],
            draws: 0,
            deck: None,
        };
        let mut game = draft.into_battle(chart, state);
        sequence::find_in_order(&mut game);
        game
    }
}

/// A side's units, then a body for the runners of each that can split.
fn enlist(draft: &mut Draft<BookRules>, side: Side, chart: &Chart) {
    let hiders = match chart.hiders.is_nobody() {
        true => "nobody may hide under these rules".into(),
        false => format!("only {} may hide", chart.hiders.words),
    };
    let units = draft.enlist_side(side, |entry| {
        let (troop, fixed) = (entry.kind.like, entry.keys.fixed);
        let kind = &chart.kinds[usize::from(entry.kind.number)];
        let row = |kind: &UnitType<Troop>| {
            &chart.rows[usize::from(
                chart.kinds[usize::from(kind.number)].rows[Formation::Dispersed as usize],
            )]
        };
        let is_unfit =
            |it| !(row(entry.kind).is_carrier && chart.movement.passengers.has(row(it).traits));
        entry.place.faults([
            (entry.keys.may_hide && !kind.may_hide, &hiders),
            (fixed && troop.arm != Arm::Gun, "only guns can be fixed"),
            (
                entry.passenger.is_some_and(is_unfit),
                "under these rules, this type cannot carry that one",
            ),
            (
                entry.keys.may_hide && entry.passenger.is_some(),
                "a unit with a passenger cannot hide",
            ),
        ]);
        let size = entry.size(troop.size);
        let steps = chart.losses.steps.len() as u8;
        let fault = format!("a unit has {steps} steps at the most");
        entry.keys.size.faults([(steps > 0 && size > steps, &fault)]);
        let size = if steps > 0 { size.min(steps) } else { size };
        let mut recruit = entry.recruit(size, kind.points, Role::new(troop, kind.rows, fixed));
        recruit.profile.gait = kind.gait;
        recruit
    });
    for index in units {
        let row = &chart.rows[usize::from(draft.recruits[index].profile.rows[0])];
        if chart.kinds[row.kind].splits {
            let runners = draft.add_part(index, "r", "Party from");
            draft.recruits[index].profile.own.twin = Some(runners);
            draft.recruits[runners.index()].profile.own.twin = Some(UnitId(index as u16));
        }
    }
}
