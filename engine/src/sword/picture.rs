//! The game in the terms that doctrines use.

use super::advice::rescue::{Rescue, mission};
use super::advice::trade::Trade;
use super::advice::{chores, estimates};
use super::chart::Chart;
use super::parts::{Body, Order, Sword, SwordRules};
use super::state::Phase;
use super::troops::{Class, Weapon};
use super::{
    advantage, boats, fire, forecast, gates, helpless, melee, rescue, stride, targets, victory,
    wounded,
};
use crate::battlefield::{Formation, Picturing};
use crate::geometry::{Distance, Face, Facing, Footprint, Point};
use crate::mechanisms::handful::Handful;
use crate::{
    Action, Chore, Errand, Errands, Forecast, Kit, Mark, MarkKind, Mission, Picture, Side, UnitId,
    UnitInfo,
};

/// What each point added to a die multiplies a figure's weight in close combat by.
const FOR_EACH_POINT: f32 = 1.45;
/// What a figure counts for that must wait to step in, and so cannot help to outnumber anybody.
const STEPPING_IN: f32 = 0.75;
/// The casualties that one figure of ordinary weight inflicts in an even close combat.
const TOLL_OF_A_FIGURE: f32 = 0.4;

/// A figure's weight in close combat, with this much added to its die.
#[inline]
fn weight(added: i8) -> f32 {
    let factor = if added < 0 { 1.0 / FOR_EACH_POINT } else { FOR_EACH_POINT };
    (0..added.unsigned_abs()).fold(1.0, |weight, _| weight * factor)
}

fn spot(centre: Point, radius: Distance) -> Footprint {
    Footprint { centre, facing: Facing::NORTH, half_width: radius, half_depth: radius }
}

/// The part of fire that tells on a target of this class, as an ordinary rifle has it.
#[inline]
fn share_that_tells(game: &Sword, class: u8) -> f32 {
    let hits = game.chart().common_bands(Weapon::Rifle)[0].hits;
    f32::from(hits[usize::from(class)]) / f32::from(hits[0].max(1))
}

impl Picturing for SwordRules {
    #[inline]
    fn info(game: &Sword, unit: UnitId, body: &Body) -> UnitInfo {
        let (chart, profile, play) = (game.chart(), game.profile(unit), &game.state.play);
        let (troop, strength) = (&profile.troop, body.strength.total());
        let silent = body.jammed
            || body.gate.is_some()
            || (body.hurried && troop.class == Class::Gun)
            || (body.prone && body.lift.is_some());
        let weapon = profile.weapon.filter(|_| game.state[profile.main].volleys != Some(0));
        let fire = weapon.filter(|_| !silent).map_or(0.0, |weapon| {
            let figures = fire::front_ranks(
                game,
                unit,
                &body.footprint,
                body.formation,
                (Face::Front, u8::MAX),
            );
            chart.shots(troop, weapon, profile.marksmen, figures, Distance::ZERO, 0).mean()
        });
        let loose = body.formation == Formation::Open && troop.charges() && body.lift.is_none();
        let front = f32::from(melee::frontage(game, unit, body.formation));
        let waiting =
            f32::from(game.state[unit].strength.total() - wounded::stretcher_bearers(game, unit))
                - front;
        let might = (front + STEPPING_IN * waiting)
            * weight(
                advantage::prowess(game, unit) + i8::from(body.prone) * chart.melee.prone_or_behind,
            )
            * if loose { 0.85 } else { 1.0 };
        let stride = |charging| match troop.is_boat() {
            true => game.boat_stride(unit).mean(),
            false => Handful::of(stride::dice(game, unit, body.formation, charging)).mean(),
        };
        let stake = f32::from(profile.cargo)
            + if game.fixed.rescuers == Some(profile.side) {
                rescue::prize(game, unit) as f32
            } else {
                0.0
            };
        let waiting = !body.done && !body.engaged;
        UnitInfo {
            arm: troop.arm(),
            worth: f32::from(profile.points) + stake / f32::from(strength.max(1)),
            pace: stride(false),
            rush: stride(true),
            range: weapon.map_or(Distance::ZERO, |weapon| chart.range(troop, weapon, body.hurried)),
            fire,
            profile: share_that_tells(
                game,
                body.lift.map_or(Chart::class_of(body.formation, body.prone), |boat| {
                    boats::class_aboard(game, boat)
                }),
            ),
            shock: TOLL_OF_A_FIGURE * might,
            resolve: might,
            disciplined: troop.is_regular(),
            charges: troop.charges(),
            shaken: body.shaken,
            yet_to_move: play.phase == Phase::SetUp
                || (waiting && matches!(play.phase, Phase::Movement | Phase::Turnless)),
            yet_to_fire: waiting && play.phase == Phase::Fire,
            holds_ground: victory::holds_ground(game, unit),
            ..game.outline(unit, body)
        }
    }

    #[inline]
    fn forecast(game: &Sword, order: &Order) -> Forecast {
        forecast::expect(game, order)
    }

    fn sees(game: &Sword, (_, from): (UnitId, Point), to: Point) -> bool {
        game.state
            .rulings
            .sight(from, to)
            .unwrap_or_else(|| targets::has_sight(game, from, to, from.distance(to)))
    }

    /// Going aboard takes a move, and so does making for the gunwale.
    fn handling(game: &Sword, carrier: UnitId, passenger: UnitId) -> Option<f32> {
        (game.state[passenger].lift == Some(carrier)
            || boats::may_board(game, passenger, carrier).is_ok())
        .then_some(2.0)
    }

    #[inline]
    fn exposure(game: &Sword, firer: Point, target: &Footprint) -> f32 {
        share_that_tells(game, targets::cover(game, &spot(firer, game.chart().base), target))
    }

    fn firepower(
        game: &Sword,
        side: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        let [ours, theirs] =
            [firer, target].map(|unit| game.info(unit, &game.known_to(side, unit)));
        let place = theirs.footprint.at(at);
        let range = place.distance(from) - ours.footprint.half_depth;
        let bears = range <= ours.range && targets::has_sight(game, from, place.centre, range);
        if bears { ours.fire * Self::exposure(game, from, &place).min(theirs.profile) } else { 0.0 }
    }

    #[inline]
    fn bears(_game: &Sword, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        estimates::bears(unit, enemy)
    }

    #[inline]
    fn onset(game: &Sword, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        estimates::onset(game, chargers, target)
    }

    #[inline]
    fn mission(game: &Sword) -> Option<Mission> {
        mission(game)
    }

    #[inline]
    fn errands(game: &Sword, picture: &Picture, unit: &UnitInfo) -> Errands {
        Rescue::new(game, picture).map_or(Errands::new(), |rescue| rescue.errands(unit))
    }

    #[inline]
    fn to_go(
        game: &Sword,
        picture: &Picture,
        errand: &Errand,
        unit: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        Rescue::new(game, picture).map_or(0.0, |rescue| rescue.to_go(errand, unit, forecast))
    }

    #[inline]
    fn chore(
        game: &Sword,
        picture: &Picture,
        errand: Option<&Errand>,
        action: &Action<Order>,
        forecast: &Forecast,
    ) -> Option<Chore> {
        chores::chore(game, picture, errand, action, forecast)
    }

    fn marks(game: &Sword, _: Side) -> impl Iterator<Item = Mark> {
        let (field, play, small) = (&game.fixed.field, &game.state.play, Distance(50));
        let mark = |kind, footprint, side, amount| Mark { kind, footprint, side, id: None, amount };
        let rescue = field.station.into_iter().flat_map(move |station| {
            let kind = if play.relieved { MarkKind::RelievedStation } else { MarkKind::Station };
            [
                (kind, spot(station.at, station.radius)),
                (MarkKind::Landing, spot(station.landing, small)),
            ]
        });
        let rescue =
            rescue.map(move |(kind, footprint)| mark(kind, footprint, game.fixed.rescuers, 0));
        let woodlot =
            field.woodlot.map(|at| mark(MarkKind::Woodlot, spot(at, small), None, play.woodlot));
        let loads = game.state.fallen.iter().map(move |fallen| {
            mark(
                MarkKind::Load,
                spot(fallen.at, small),
                None,
                rescue::load_points(game, fallen.load)[0] as u8,
            )
        });
        let gates = (0..).zip(&game.fixed.ground.gates).map(move |(gate, &(a, b))| {
            let kind =
                if gates::is_smashed(game, gate) { MarkKind::SmashedGate } else { MarkKind::Gate };
            let footprint = Footprint {
                centre: game.fixed.ground.gate_middle(gate),
                facing: Facing::between(a, b).turned(90),
                half_width: a.distance(b) / 2,
                half_depth: Distance(10),
            };
            let holders = gates::holder_of_gate(game, gate)
                .map_or(0, |unit| game.state[unit].strength.total());
            mark(kind, footprint, gates::keeper_of_gate(game, gate), holders)
        });
        rescue.chain(woodlot).chain(loads).chain(gates)
    }

    #[inline]
    fn kit(game: &Sword, unit: UnitId) -> Kit {
        let (body, profile) = (&game.state[unit], game.profile(unit));
        let (trade, rescue) = (Trade::of(game, unit), game.fixed.rescuers.is_some());
        Kit {
            shoulder: None,
            scouts: trade == Trade::Scout,
            noncombatant: !matches!(trade, Trade::Fighter | Trade::Scout),
            importance: if rescue { trade.importance(profile.troop.is_regular()) } else { 0.0 },
            parent: Some(profile.card_of).filter(|&parent| parent != unit),
            volleys: game.state[profile.main].volleys,
            wounded: body.wounded.total().saturating_add(helpless::helpless_with(game, unit)),
            supplies: body.logs,
            damage: body.damage,
            room: if profile.troop.is_boat() {
                boats::room_aboard(game, unit).clamp(0, 255) as u8
            } else {
                0
            },
            prize: if rescue { rescue::prize(game, unit) as f32 } else { 0.0 },
            pinned: body.pinned,
            prone: body.prone,
        }
    }
}
