//! The battle in the terms that agents use, and the questions that a commander asks of it.

use super::{Battle, Concealing, Deploying, Moving, Order, Sequencing, Unit};
use crate::geometry::{Distance, Footprint, Point};
use crate::terrain::{Cover, TerrainKind};
use crate::{
    Action, Arm, Board, Chore, Errand, Errands, Forecast, Kit, Mark, Mission, Picture, Posture,
    Presence, Side, Toll, UnitId, UnitInfo, estimate,
};

/// A march that no route can make is reckoned this much longer than the straight line.
const NO_WAY: Distance = Distance::inches(200);
/// A carrier is looked for a place to stop within this many inches of a point that it cannot reach.
const LONGEST_WALK: i32 = 24;
/// The most inches between a carrier and where its passengers get on or off.
const GANGWAY: i32 = 2;

/// What a rule set tells agents of its units and its attacks.
pub trait Picturing: Concealing + Deploying + Moving + Sequencing {
    /// A unit that stands as `body` does. Begin with [`Battle::outline`].
    fn info(game: &Battle<Self>, unit: UnitId, body: &Unit<Self>) -> UnitInfo;

    /// What an order of the side to act is expected to do. [`Battle::expect_placing`] answers for those that
    /// only place a unit. Holding in place of a move needs [`Battle::expect_standing`], or agents cannot
    /// weigh the one against the other.
    fn forecast(game: &Battle<Self>, order: &Order<Self>) -> Forecast;

    /// The part of fire from `firer` that would tell on troops standing at `target`, for their cover.
    fn exposure(game: &Battle<Self>, firer: Point, target: &Footprint) -> f32 {
        if game.has_cover(firer, target, Distance::inches(1)) { 0.5 } else { 1.0 }
    }

    /// Whether two units would see each other, standing at these points on the table.
    fn sees(game: &Battle<Self>, (_, from): (UnitId, Point), to: Point) -> bool {
        game.state.rulings.sight(from, to).unwrap_or_else(|| game.has_line_of_sight(from, to))
    }

    /// The weight of a turn's fire by one unit at another, were they at these points on the table.
    fn firepower(
        game: &Battle<Self>,
        side: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        let ours = game.info(firer, &game.known_to(side, firer));
        let theirs = game.state[target].footprint.at(at);
        let bears = theirs.within(from, ours.range + ours.footprint.half_depth)
            && game.fixed.board.terrain.sees(from, at);
        if bears { ours.fire * Self::exposure(game, from, &theirs) } else { 0.0 }
    }

    /// What fire of this weight does to one target.
    fn toll(_game: &Battle<Self>, weight: f32) -> Toll {
        Toll { kills: weight, pins: 0.0 }
    }

    /// What `side` knows or suspects to be on the table, besides units and terrain.
    fn marks(_game: &Battle<Self>, _side: Side) -> impl Iterator<Item = Mark> {
        std::iter::empty()
    }

    /// What a unit has with it.
    fn kit(_game: &Battle<Self>, _unit: UnitId) -> Kit {
        Kit::default()
    }

    /// The turns that it takes `passenger` to get on and off `carrier`, if that can ever take it.
    fn handling(_game: &Battle<Self>, _carrier: UnitId, _passenger: UnitId) -> Option<f32> {
        None
    }

    /// Whether a unit that stands as pictured has an enemy within its arc of fire.
    #[inline]
    fn bears(_game: &Battle<Self>, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        unit.faces(enemy)
    }

    /// The chance that a unit is free to charge, and would cover `gap`.
    #[inline]
    fn reach(_game: &Battle<Self>, unit: &UnitInfo, gap: Distance) -> f32 {
        estimate::reach(unit, gap)
    }

    /// The strength that each of two units should cost the other in a turn, if it is `firing`.
    #[inline]
    fn volleys(
        game: &Battle<Self>,
        _side: Side,
        pair: [&UnitInfo; 2],
        firing: [bool; 2],
    ) -> [f32; 2] {
        estimate::volleys(&game.fixed.board.terrain, pair, firing, |from, at| {
            Self::exposure(game, from, at)
        })
    }

    /// The points that charges on one unit should gain, each with its chance of arriving.
    #[inline]
    fn onset(game: &Battle<Self>, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        estimate::onset(&game.fixed.board.terrain, chargers, target)
    }

    /// See [`Wargame::is_general`](crate::Wargame::is_general).
    #[inline]
    fn is_general(_game: &Battle<Self>) -> bool {
        false
    }

    /// The prize that the battle is about, if it is about more than ground and losses.
    #[inline]
    fn mission(_game: &Battle<Self>) -> Option<Mission> {
        None
    }

    /// The places where a unit of the picture's side is wanted. With none, it fights for objectives.
    #[inline]
    fn errands(_game: &Battle<Self>, _picture: &Picture, _unit: &UnitInfo) -> Errands {
        Errands::new()
    }

    /// How far a unit would be from the end of an errand after an order, in tens of inches.
    #[inline]
    fn to_go(
        game: &Battle<Self>,
        _picture: &Picture,
        errand: &Errand,
        unit: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        errand.way_left(unit, forecast, |from| game.march_length(unit.id, from, errand.goal))
    }

    /// The work that an action does, for a unit that has taken on `errand`.
    #[inline]
    fn chore(
        _game: &Battle<Self>,
        _picture: &Picture,
        _errand: Option<&Errand>,
        _action: &Action<Order<Self>>,
        _forecast: &Forecast,
    ) -> Option<Chore> {
        None
    }
}

impl<R: Picturing> Battle<R> {
    /// What the battlefield knows of a unit that stands as `body` does. It is steady, unarmed foot with no
    /// move, until the rule set says more.
    #[inline(always)]
    pub fn outline(&self, unit: UnitId, body: &Unit<R>) -> UnitInfo {
        let profile = self.profile(unit);
        UnitInfo {
            id: unit,
            side: profile.side,
            arm: Arm::Foot,
            presence: body.presence,
            footprint: body.footprint,
            posture: body.formation.posture(),
            strength: body.size(),
            worth: profile.points.into(),
            pace: Distance::ZERO,
            rush: Distance::ZERO,
            by_dice: R::THROWN_MOVES,
            fires_or_moves: false,
            range: Distance::ZERO,
            fire: 0.0,
            profile: 1.0,
            shock: 0.0,
            resolve: body.size().into(),
            might: None,
            skittishness: 0.0,
            disciplined: true,
            charges: false,
            engaged: body.engaged,
            shaken: false,
            yet_to_move: !body.done,
            moves_again: false,
            yet_to_fire: false,
            holds_ground: true,
            engineer: false,
            digging_left: None,
            lift: body.lift,
        }
    }

    /// A unit that stands as `body` does, with no more range than it can see and no fire that it has no
    /// ammunition for.
    #[inline(always)]
    pub fn info(&self, unit: UnitId, body: &Unit<R>) -> UnitInfo {
        let mut info = R::info(self, unit, body);
        if self.state.tale.is_some() {
            let sight = self.state.sky.sight.filter(|_| info.arm != Arm::Mortar);
            info.range = info.range.min(sight.unwrap_or(info.range));
            if self.judge_ammunition(unit).is_err() {
                (info.range, info.fire) = (Distance::ZERO, 0.0);
            }
        }
        info
    }

    /// Whether troops at `target` have any cover from a firer: of their ground, or of a wall or fence within
    /// `reach` of them.
    #[inline]
    pub fn has_cover(&self, firer: Point, target: &Footprint, reach: Distance) -> bool {
        let (ground, terrain) = (&self.fixed.ground, &self.fixed.board.terrain);
        let shelters = |kind| ground.rows[kind].cover > Cover::None;
        self.state.rulings.cover(target.centre).map_or_else(
            || {
                ground.cover_at(target.centre) > Cover::None
                    || (terrain.wall_shields(firer, target, reach) && shelters(TerrainKind::Wall))
                    || (ground.fence_shields(firer, target, reach)
                        && shelters(TerrainKind::Palisade))
            },
            shelters,
        )
    }

    /// The best grade of such cover that they have.
    pub fn grade_of_cover(&self, firer: Point, target: &Footprint, reach: Distance) -> Cover {
        let (ground, terrain) = (&self.fixed.ground, &self.fixed.board.terrain);
        if let Some(kind) = self.state.rulings.cover(target.centre) {
            return ground.rows[kind].cover;
        }
        let lines = [
            (TerrainKind::Wall, terrain.wall_shields(firer, target, reach)),
            (TerrainKind::Palisade, ground.fence_shields(firer, target, reach)),
        ];
        let grades = lines.into_iter().filter(|line| line.1).map(|line| ground.rows[line.0].cover);
        grades.fold(ground.cover_at(target.centre), Cover::max)
    }

    /// The forecast of setting up, hiding, or a move that gets to its end. It is empty for other orders, and
    /// for those that are nonsense.
    #[inline(always)]
    pub fn expect_placing(&self, order: &Order<R>) -> Forecast {
        let places = &self.fixed.board.hiding_places;
        let (unit, at, facing, formation, hidden) = match *order {
            Order::Move { unit, ref path, facing, formation, .. } => {
                (unit, path.end(), facing, formation, false)
            }
            Order::Deploy { unit, at, facing, formation } => {
                (unit, at, facing, formation, R::hides_at(self, unit, at))
            }
            Order::Hide { unit, place } if usize::from(place) < places.len() => {
                (unit, self.hiding_place(place).at, None, None, true)
            }
            _ => return Forecast::default(),
        };
        let (facing, formation) = self.stance(unit, facing, formation);
        if self.judge_formation(unit, formation).is_err() || !self.table().contains(at) {
            return Forecast::default();
        }
        let (presence, footprint) = (
            if hidden { Presence::Hidden } else { Presence::OnTable },
            self.footprint(unit, at, facing, formation),
        );
        self.expect_standing(unit, &Unit { presence, footprint, formation, ..self.state[unit] })
    }

    /// The forecast that a unit would come to stand as `body` does, with its move made.
    #[inline(always)]
    pub fn expect_standing(&self, unit: UnitId, body: &Unit<R>) -> Forecast {
        Forecast {
            after: Some(UnitInfo { yet_to_move: false, ..self.info(unit, body) }),
            ..Forecast::default()
        }
    }

    /// Every unit in play, as `side` knows it. A passenger is where its carrier is.
    #[inline]
    pub(super) fn picture(&self, side: Side) -> impl Iterator<Item = UnitInfo> {
        let all = self.ids_of(Side::First).chain(self.ids_of(Side::Second));
        all.filter(|&unit| self.state[unit].in_play()).map(move |unit| self.portrait(side, unit))
    }

    /// Any unit as `side` knows it, in play or not.
    #[inline]
    pub(super) fn portrait(&self, side: Side, unit: UnitId) -> UnitInfo {
        match self.state[unit] {
            ref body @ Unit { presence: Presence::Aboard, lift: Some(carrier), .. } => {
                let footprint = body.footprint.at(self.known_to(side, carrier).at());
                self.info(unit, &Unit { footprint, ..*body })
            }
            Unit { presence: Presence::Hidden, .. } => self.info(unit, &self.known_to(side, unit)),
            ref body => self.info(unit, body),
        }
    }

    /// See [`Wargame::retouch`](crate::Wargame::retouch).
    #[inline]
    pub(super) fn retouch_units(&self, side: Side, units: &mut Vec<UnitInfo>, afresh: bool) {
        let drawn = |unit| match self.is_troops(unit) && self.state[unit].in_play() {
            true => self.portrait(side, unit),
            false => self.outline(unit, &Unit::absent(self.state[unit].formation)),
        };
        if afresh || units.len() != self.state.units.len() {
            units.clear();
            return units.extend(self.ids().map(drawn));
        }
        for troops in &self.fixed.troops {
            let range = usize::from(troops.start)..usize::from(troops.end);
            for (info, body) in units[range.clone()].iter_mut().zip(&self.state.units[range]) {
                let same = (info.presence, info.engaged, info.lift)
                    == (body.presence, body.engaged, body.lift)
                    && info.strength == body.size()
                    && info.posture == body.formation.posture();
                if !same && (body.in_play() || info.presence != Presence::Absent) {
                    *info = drawn(info.id);
                } else if body.on_table() || (body.is_hidden() && info.side == side) {
                    info.footprint = body.footprint;
                }
            }
        }
    }

    /// A unit as it would be in a posture, if it has a formation for that.
    pub(super) fn drawn_up_as(
        &self,
        side: Side,
        unit: UnitId,
        posture: Posture,
    ) -> Option<UnitInfo> {
        let formation = self.is_troops(unit).then(|| self.formation_in(unit, Some(posture)))?;
        let body = self.known_to(side, unit);
        let footprint = self.footprint(unit, body.at(), body.footprint.facing, formation);
        (formation.posture() == posture)
            .then(|| self.info(unit, &Unit { formation, footprint, ..body }))
    }

    /// Whether the enemy of a hiding place's owner must still reckon with troops in it.
    pub(super) fn is_suspect(&self, place: usize) -> bool {
        let Board { hiding_places, .. } = &self.fixed.board;
        hiding_places.get(place).is_some_and(|own| {
            self.state.turn == 0 || self.suspected_places(own.side) >> place & 1 == 1
        })
    }

    /// About how much movement a unit, which may be any, would spend between two points.
    #[inline]
    pub(super) fn march_length(&self, unit: UnitId, from: Point, to: Point) -> Distance {
        let (from, to) = (self.table().clamp(from), self.table().clamp(to));
        if !self.is_troops(unit) {
            return from.distance(to);
        }
        let fare = self.fare(unit);
        let goal = fare.reachable(from, to);
        let way = fare.way(from, goal).unwrap_or_else(|| from.distance(goal) + NO_WAY);
        if goal == to { way } else { way + goal.distance(to) }
    }

    pub(super) fn time_on_foot(&self, unit: UnitId, from: Point, to: Point) -> Option<f32> {
        let fare =
            (self.is_troops(unit) && self.table().contains(from) && self.table().contains(to))
                .then(|| self.fare(unit))?;
        let (way, pace) = (
            fare.way(from, to).filter(|_| fare.admits(to))?,
            self.info(unit, &self.state[unit]).pace,
        );
        (way == Distance::ZERO || pace > Distance::ZERO)
            .then(|| way.0 as f32 / pace.0.max(1) as f32)
    }

    /// The carrier and its passenger meet at the nearest place to the passenger that the carrier can reach.
    /// They part at the nearest to the goal, or wherever else near it makes the whole quickest.
    pub(super) fn time_carried(
        &self,
        side: Side,
        (unit, carrier): (UnitId, UnitId),
        to: Point,
    ) -> Option<f32> {
        let own = |unit| self.is_troops(unit) && self.side(unit) == side;
        let handling = (own(unit) && own(carrier)).then(|| R::handling(self, carrier, unit))??;
        let (depot, aboard) = (self.centre(carrier), self.state[unit].lift == Some(carrier));
        // The best stop near a point, and the time through it, given the two legs.
        let stop = |near: Point, time: &dyn Fn(Point) -> Option<f32>| {
            let places = Footprint { centre: near, ..Footprint::default() }
                .places_around(self.table(), LONGEST_WALK);
            let timed = places.filter_map(|place| Some((place.centre, time(place.centre)?)));
            timed.take(64).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        // A passenger steps off on to the nearest ground that bears it: for a boat, the bank.
        let beside = |at: Point| {
            let mut places = Footprint { centre: at, ..Footprint::default() }
                .places_around(self.table(), GANGWAY);
            places.find(|place| self.fare(unit).admits(place.centre)).map(|place| place.centre)
        };
        let meet = |at| {
            Some(self.time_on_foot(carrier, depot, at)?.max(self.time_on_foot(
                unit,
                self.centre(unit),
                beside(at)?,
            )?))
        };
        let (from, fetching) = if aboard { (depot, 0.0) } else { stop(self.centre(unit), &meet)? };
        let (_, riding) = stop(to, &|at| {
            Some(self.time_on_foot(carrier, from, at)? + self.time_on_foot(unit, beside(at)?, to)?)
        })?;
        Some(fetching + riding + if aboard { handling / 2.0 } else { handling })
    }

    /// The units whose places `side` knows, on either side, that can see a point.
    pub(super) fn watchers_of(&self, side: Side, point: Point) -> impl Iterator<Item = UnitId> {
        let point = self.table().clamp(point);
        let all = self.units_of(Side::First).chain(self.units_of(Side::Second));
        let known = all.filter(move |&(unit, body)| {
            self.is_target(body) || (body.is_hidden() && self.side(unit) == side)
        });
        known
            .filter(move |&(unit, body)| R::sees(self, (unit, body.at()), point))
            .map(|(unit, _)| unit)
    }
}
