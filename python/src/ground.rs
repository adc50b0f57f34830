//! The ground where a unit stands or would stand, and what it could give and take there.

use crate::observation::squash;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::terrain::TerrainKind::{self, *};
use sandtable_engine::{Presence, UnitInfo, View, Wargame};

#[rustfmt::skip]
pub(crate) const GROUND: [&str; 12] = [
    "cover", "high", "rough", "road", "cover_near", "barred_near", "in_sight", "shot", "under_fire",
    "charged", "on_objective", "march_left",
];

/// What is near is looked for at this distance, in eight directions.
const NEAR: Distance = Distance::inches(4);

/// `units` are all that the view has.
pub(crate) fn ground<G: Wargame>(
    view: View<G>,
    unit: &UnitInfo,
    units: &[UnitInfo],
) -> [f32; GROUND.len()] {
    let (board, at) = (view.board(), unit.footprint.centre);
    let (terrain, enemies) = (
        &board.terrain,
        units.iter().filter(|it| it.side != unit.side && it.presence == Presence::OnTable),
    );
    let nearest = enemies
        .clone()
        .map(|enemy| enemy.footprint.centre)
        .min_by_key(|&enemy| at.distance_squared(enemy));
    let ring = [0, 45, 90, 135, 180, 225, 270, 315]
        .map(|bearing| at + Facing::from(bearing).offset(Distance::ZERO, NEAR));
    let kinds = ring.map(|point| terrain.table().contains(point).then(|| terrain.at(point)));
    let share = |test: fn(&Option<TerrainKind>) -> bool| {
        kinds.into_iter().filter(test).count() as f32 / 8.0
    };
    let (mut given, mut taken, mut chargers) = (0.0_f32, 0.0, Vec::new());
    for enemy in enemies {
        let (ours, theirs) = (unit.gap(enemy), enemy.gap(unit));
        let firing = [ours <= unit.range && view.bears(unit, enemy), theirs <= enemy.range];
        if firing[0] || firing[1] {
            let volleys = view.volleys([unit, enemy], firing);
            (given, taken) = (given.max(volleys[0]), taken + volleys[1]);
        }
        chargers.extend(Some((enemy, view.reach(enemy, theirs))).filter(|it| it.1 > 0.0));
    }
    let wanted =
        || board.fought_for().filter(|&(number, _)| view.holder(number) != Some(unit.side));
    let goal = |goals: &mut dyn Iterator<Item = Point>| {
        goals.min_by_key(|&goal| at.distance_squared(goal))
    };
    let goal = goal(&mut wanted().map(|(_, it)| it.at))
        .or_else(|| goal(&mut board.fought_for().map(|(_, it)| it.at)));
    let is_on = [
        wanted().any(|(_, it)| it.contains(at)),
        board.fought_for().any(|(_, it)| it.contains(at)),
    ];
    [
        1.0 - view.exposure(nearest.unwrap_or(board.expected_place(!unit.side)), &unit.footprint),
        f32::from(terrain.height(at) > 0),
        f32::from(!matches!(terrain.at(at), Open | Hill | Road | Bridge)),
        f32::from(matches!(terrain.at(at), Road | Bridge)),
        share(|kind| matches!(kind, Some(Rough | Fort | Woods | Jungle | Building))),
        share(|kind| matches!(kind, None | Some(River | Cliff))),
        f32::from(nearest.is_some_and(|enemy| terrain.sees(at, enemy))),
        squash(given, 1.0),
        squash(taken / f32::from(unit.strength.max(1)), 0.25),
        squash(view.onset(&chargers, unit) / unit.points().max(1.0), 0.25),
        0.5 * (f32::from(is_on[0]) + f32::from(is_on[1])),
        goal.map_or(0.0, |goal| squash(view.march(unit.id, at, goal).to_inches(), 20.0)),
    ]
}
