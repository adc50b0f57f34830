//! Faults of a book as a whole: a rule that needs another, and a game that cannot end.

use super::chart::Chart;
use super::combat::Strikers;
use super::glossary::Trait;
use super::morale::Trigger;
use super::row::Row;
use super::troops::Muster;
use crate::scenario::{Field, Sheet};

/// A key inside a section, or the section if it lacks that.
fn inside<'a>(section: &Field<'a>, key: &'static str) -> Field<'a> {
    section.table(|sheet| {
        sheet.skip_the_rest();
        sheet.key(key).given().unwrap_or(section.clone())
    })
}

/// Reports each rule that is of no use without another.
pub(super) fn report_loose_ends(chart: &Chart, book: &mut Sheet) {
    let (turn, is_sound) = (book.key("turn"), book.is_sound());
    if !is_sound || !turn.is_given() {
        return;
    }
    let [fire, melee, movement, morale, hiding] =
        ["fire", "melee", "movement", "morale", "hiding"].map(|key| book.key(key));
    let has = |so: fn(&super::Step) -> bool| chart.turn.has(so);
    inside(&turn, "steps").faults([
        (
            has(|it| it.fires) && !fire.is_given(),
            "a step has fire, but there is no `[fire]` to say how it works",
        ),
        (
            has(|it| it.charges || it.melee) && !melee.is_given(),
            "a step has charges or melee, but there is no `[melee]` to say how it works",
        ),
        (
            has(|it| it.rallies) && chart.morale.rally.is_none(),
            "a step has rallying, but there is no `[morale.rally]`",
        ),
        (
            has(|it| it.second_moves) && chart.movement.split.is_nobody(),
            "a step has second moves, but `[movement]` has no `split`",
        ),
    ]);
    let shoots = chart.rows.iter().any(|row| row.range.0 > 0);
    fire.faults([
        (
            fire.is_given() && !has(|it| it.fires) && chart.fire.reaction.is_none(),
            "no step has \"fire\"; add it to the `do` of one",
        ),
        (fire.is_given() && !shoots, "no troops have a `range`; give it to those who fire"),
    ]);
    melee.faults([(
        melee.is_given() && !has(|it| it.charges),
        "no step has \"charge\"; add it to the `do` of one",
    )]);
    hiding.faults([(
        hiding.is_given() && !melee.is_given(),
        "an ambush is a melee, so this needs `[melee]`",
    )]);
    inside(&movement, "split").faults([(
        !chart.movement.split.is_nobody() && !has(|it| it.second_moves),
        "no step is for the rest of a split move; add `{ do = \"second-move\" }`",
    )]);
    let wants_leaders =
        chart.asks.traits & Trait::Led.bit() != 0 && chart.morale.leaders.is_nobody();
    morale.faults([(
        wants_leaders,
        "a condition speaks of `led`, but there are no leaders; add `[morale.leaders]`",
    )]);
    let carries_carriers =
        chart.rows.iter().any(|row| row.is_carrier && chart.movement.passengers.has(row.traits));
    inside(&movement, "transport")
        .faults([(carries_carriers, "a carrier cannot be a passenger too")]);
}

/// Whether anything can come of a later round of melee, in which one row has charged another.
fn can_harm(chart: &Chart, own: &Row, other: &Row, attacks: bool) -> bool {
    let mut clash = chart.trial_charge(own, other);
    let [attacker, defender] =
        [attacks, !attacks].map(|so| Trait::Attacking.when(so) | Trait::Engaged.bit());
    (clash.own.traits, clash.other.traits) = (own.traits | attacker, other.traits | defender);
    let (blow, mut can) = (chart.melee.fighting.blow(&clash, own.fighters(own.size), true), false);
    blow.each_result(|harms, chance| {
        can |=
            chance > 0.0 && harms.iter().any(|harm| harm.loses > 0 || harm.recoils || harm.retires);
    });
    can
}

/// Reports two types that would be locked in a melee for ever.
pub(super) fn report_deadlocks(chart: &Chart, muster: &Muster, book: &mut Sheet) {
    let (melee, morale) = (&chart.melee, &chart.morale);
    let parts = morale.tests.iter().any(|test| {
        test.triggers
            & (Trigger::Turn.when(true) | Trigger::Beaten.when(melee.fighting.is_opposed()))
            != 0
            && test.results.harms().any(|harm| harm.loses > 0 || harm.recoils || harm.retires)
    });
    if !melee.is_given || melee.breaks_off || morale.totals.melee.is_some() || parts {
        return;
    }
    let answers = melee.strikers == Strikers::Both || chart.turn.in_turn;
    let pairs = chart.rows.iter().flat_map(|own| chart.usual_rows().map(move |other| (own, other)));
    let mut charges = pairs.filter(|&(own, other)| {
        let clash = chart.trial_charge(own, other);
        own.charges
            && chart.charges.bans.judge(0, || clash).is_ok()
            && !melee.gives_way.as_ref().is_some_and(|it| it.holds(&clash))
    });
    let is_stuck = |&(own, other): &(&Row, &Row)| {
        !(can_harm(chart, own, other, true) || answers && can_harm(chart, other, own, false))
    };
    if let Some((own, other)) = charges.find(is_stuck).filter(|_| muster.is_whole) {
        book.key("melee").fault(format_args!(
            "a melee of `{}` against `{}` can never end, as neither can harm the other; change their numbers, forbid the charge, or add `break_off = true`",
            own.name, other.name
        ));
    }
}
