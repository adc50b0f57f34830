//! Which doctrines suit a side, from its troops and its task at the start.

use super::role::Role;
use super::weights::{BUILT_IN, Circumstance, Mission, Style};
use sandtable_engine::{Goal, UnitInfo, View, Wargame};

/// The place of a side's army among those that the built-in doctrines belong to, if it is one.
pub(crate) fn army_number<G: Wargame>(view: View<G>) -> Option<usize> {
    let army = view.board().sides[view.side()].army?;
    BUILT_IN.styles.iter().filter_map(|style| style.army.as_ref()).position(|known| known == army)
}

fn own<G: Wargame>(view: View<G>) -> impl Iterator<Item = UnitInfo> {
    view.units().filter(move |unit| unit.side == view.side())
}

/// Whether the side has the army and the mission that a doctrine is about.
fn is_open_to<G: Wargame>(style: &Style, view: View<G>) -> bool {
    let army = army_number(view).and(view.board().sides[view.side()].army);
    let mission = view.mission().map(|mission| match mission.side == view.side() {
        true => Mission::Rescue,
        false => Mission::Prevent,
    });
    style.army.as_deref() == army && (style.mission.is_none() || style.mission == mission)
}

/// Whether the side has all that a doctrine is about.
pub(crate) fn suits<G: Wargame>(style: &Style, view: View<G>) -> bool {
    is_open_to(style, view) && own(view).any(|unit| style.needs.contains(&Role::of(&unit)))
}

fn is_in<G: Wargame>(view: View<G>, circumstance: Circumstance) -> bool {
    let (side, objectives) = (view.side(), &view.board().objectives);
    let holds = |side| (0..objectives.len()).any(|number| view.holder(number) == Some(side));
    let power = |role: Option<Role>| -> f32 {
        let units = own(view).filter(|unit| role.is_none_or(|role| Role::of(unit) == role));
        units.map(|unit| unit.power()).sum()
    };
    match circumstance {
        Circumstance::Defends => holds(side),
        Circumstance::Attacks => holds(!side) && !holds(side),
        Circumstance::BarsTheWay => objectives.iter().any(
            |objective| matches!(objective.goal, Goal::Exit { side: leaver, .. } if leaver != side),
        ),
        Circumstance::Drilled => power(Some(Role::Warriors)) <= power(Some(Role::Line)),
        Circumstance::Riflemen => power(Some(Role::Skirmishers)) > 0.5 * power(None),
        Circumstance::Riders => {
            own(view).any(|unit| Role::of(&unit) == Role::Armour && unit.lift.is_some())
        }
        Circumstance::General => view.is_general(),
        Circumstance::ByDice => own(view).any(|unit| unit.by_dice),
    }
}

/// The strongest doctrine known for a side.
pub(crate) fn usual<G: Wargame>(view: View<G>) -> &'static Style {
    let fitting = BUILT_IN.usual.iter().find_map(|choice| {
        let style = BUILT_IN.style(&choice.doctrine).filter(|style| is_open_to(style, view))?;
        choice.when.iter().all(|&circumstance| is_in(view, circumstance)).then_some(style)
    });
    fitting.unwrap_or(&BUILT_IN.styles[0])
}
