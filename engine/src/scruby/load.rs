//! These rules' own keys in a scenario, and the start of a game.

use super::chart::{Chart, Remainders};
use super::parts::{OwnFixed, Role, Scruby, ScrubyRules};
use super::state::{OwnState, Phase};
use super::troops::Troop;
use super::turn;
use crate::battlefield::keys::{Given, choice, flag};
use crate::battlefield::{Bounded, Draft, Enlisting, Formation, Loading, Recruit, UnitType};
use crate::terrain::{Gait, Going, Rates};
use crate::{Arm, Hiding, Side, TableValues, UnitId, keys};

keys! {
    pub struct Options {
        /// What becomes of points too few for a kill (rule 7).
        remainders: Given<Remainders> = choice("option", Remainders::NAMES),
    }
}

keys! {
    pub struct UnitKeys {
        /// A gun cannot move.
        fixed: bool = flag(false),
    }
}

impl Enlisting for ScrubyRules {
    type Type = Troop;
    type Options = Options;
    type UnitKeys = UnitKeys;

    const HIDING: &[Hiding] = &[Hiding::Ambush, Hiding::BehindHill, Hiding::OffTable];

    fn types() -> impl Iterator<Item = (&'static str, Troop)> {
        Troop::ALL.into_iter()
    }

    fn formations(troop: Troop) -> &'static [Formation] {
        troop.formations()
    }
}

impl Loading for ScrubyRules {
    const NAME: &str = "scruby";
    const TABLES: &str = include_str!("tables.toml");
    const TERRAIN: &str = include_str!("terrain.toml");
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "move", "range", "fire_per_kill", "melee_per_kill", "fire_ranks", "melee_ranks",
        "fire_morale", "melee_morale",
    ];

    /// A row for each formation, and its points.
    fn tables_of(values: &TableValues, own: &UnitType<Troop>, like: &str) -> TableValues {
        let row =
            |(word, _)| (format!("{}:{word}", own.name), values[&format!("{like}:{word}")].clone());
        let points = (own.name.clone(), [("points".to_owned(), values["points"][like])].into());
        Formation::named(own.like.formations()).map(row).chain([points]).collect()
    }

    fn open(mut draft: Draft<Self>) -> Scruby {
        let chart =
            Chart::new(&draft.tables, draft.types, draft.options.remainders.or(Remainders::Dice));
        for side in Side::BOTH {
            enlist(&mut draft, side, &chart);
        }
        // Native foot make nothing of hard going.
        let gait = |hard| Gait::new(Rates::on_land(hard), draft.setting.board.landmarks());
        draft.goings = Going::for_each(&draft.ground, &[chart.hard_going, Rates::OPEN].map(gait));
        // A body charges one enemy, and each contact is two blows; a square fires four times.
        let volleys =
            |recruit: &Recruit<Self>| if recruit.profile.troop.is_drilled_foot() { 4 } else { 1 };
        let attacks =
            draft.recruits.iter().map(volleys).sum::<usize>().max(2 * draft.recruits.len());
        let state = OwnState {
            phase: Phase::SetUp,
            to_act: Side::First,
            first: Side::First,
            next: None,
            suspect: draft.sites.places[0] | draft.sites.places[1],
            attacks: Bounded::new(attacks),
        };
        let mut game = draft.into_battle(OwnFixed { chart }, state);
        turn::find_next(&mut game);
        game
    }
}

/// A side's units, then a body for the runners of each that can split.
fn enlist(draft: &mut Draft<ScrubyRules>, side: Side, chart: &Chart) {
    let units = draft.enlist_side(side, |entry| {
        let (troop, kind, fixed) = (entry.kind.like, entry.kind.number, entry.keys.fixed);
        entry.place.faults([
            (entry.keys.may_hide && troop != Troop::Spearmen, "only spearmen may hide"),
            (fixed && troop.arm() != Arm::Gun, "only guns can be fixed"),
        ]);
        let (stands, points) =
            (entry.size(troop.usual_stands()), chart.kinds[usize::from(kind)].points);
        let mut recruit = entry.recruit(stands, points, Role { troop, kind, fixed, twin: None });
        recruit.profile.gait = troop.is_native_foot().into();
        recruit
    });
    for index in units {
        if draft.recruits[index].profile.troop.splits() {
            let runners = draft.add_part(index, "r", "Party from");
            draft.recruits[index].profile.own.twin = Some(runners);
            draft.recruits[runners.index()].profile.own.twin = Some(UnitId(index as u16));
        }
    }
}
