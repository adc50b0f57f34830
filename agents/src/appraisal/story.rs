//! What a scenario's own victories add to a lead in points.

use sandtable_engine::{Side, View, Wargame};

/// In telling leads: what a whole win is worth, and a victory that is all but won.
const A_WIN: f32 = 1.5;
const NEARLY_WON: f32 = 1.0;

/// How near a side is to a victory of its own, and how near its enemy is, if it knows of any.
pub(crate) fn nearness<G: Wargame>(view: View<G>) -> Option<[f32; 2]> {
    let nearest = |winner| {
        let theirs = view.victories().filter(|victory| victory.winner() == Some(winner));
        theirs.map(|victory| view.nearness(victory)).fold(0.0, f32::max)
    };
    view.victories().next().map(|_| [view.side(), !view.side()].map(nearest))
}

/// A side's `lead` in points, in telling leads, with what it has made of the victories that it knows of.
/// Where there are any, the points may have nothing to do with the result.
pub(crate) fn with_victories<G: Wargame>(game: &G, side: Side, lead: f32) -> f32 {
    let Some([own, enemy]) = nearness(game.view(side)) else { return lead };
    let (tilt, lead) = (own - enemy, lead.clamp(-3.0, 3.0));
    match game.payoff(side) {
        Some(payoff) => A_WIN * (2.0 * payoff - 1.0) + 0.2 * lead + 0.5 * tilt,
        None => 0.4 * lead + NEARLY_WON * tilt,
    }
}
