//! Minefields (20).

use super::defence::Volley;
use super::event::{Method, OwnEvent};
use super::movement::PINNED;
use super::parts::{Tafelblitz, Umpire};
use super::state::Attack;
use super::survival::{Contest, Fate};
use super::types::{Shell, Trait};
use crate::battlefield::refusals::OUTSIDE_ZONE;
use crate::battlefield::{Secret, Site, Sites};
use crate::geometry::{Area, Course, Distance, Facing, Footprint, Path, Point};
use crate::terrain::{Ground, Surface, TerrainKind, squares};
use crate::{Board, Presence, Refusal, Side, Throw, UnitId};

const WRONG_TYPE: Refusal =
    Refusal::new(20, "a minefield is of type A or H, as the scenario allows");
const BAD_GROUND: Refusal =
    Refusal::new(20, "a minefield must lie on the table, and not in a river");
const OVERLAPS: Refusal = Refusal::new(20, "a minefield cannot lie on another, or under a unit");
const NO_MINES: Refusal =
    Refusal::new(20, "mines are laid in play only by engineers, if the scenario gives them any");
const NOT_BESIDE: Refusal = Refusal::new(20, "engineers lay mines beside them");

impl Tafelblitz {
    /// Both sides' minefields, laid or not.
    #[inline]
    pub(super) fn fields(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let [first, second] = &self.fixed.ranks;
        first.fields.clone().chain(second.fields.clone()).map(UnitId)
    }

    /// The minefields whose places `side` knows.
    #[inline]
    pub(super) fn fields_known_to(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.fields().filter(move |&field| {
            self.state[field].on_table()
                || (self.state[field].is_hidden() && self.side(field) == side)
        })
    }

    #[inline]
    pub(super) fn field_at(&self, centre: Point, facing: Facing) -> Footprint {
        let [half_width, half_depth] = self.fixed.chart.field;
        Footprint { centre, facing, half_width, half_depth }
    }

    #[inline]
    pub(super) fn field(&self, field: UnitId) -> Footprint {
        self.state[field].footprint
    }

    /// A unit is in a field when its centre is this near: half of the shorter side of its base.
    #[inline]
    pub(super) fn tread(&self, unit: UnitId) -> Distance {
        let half = self.profile(unit).half;
        Distance(half.x.min(half.y))
    }

    /// The first stage past `after` at which a field attacks a unit on this course. One that has
    /// been set down in a field is attacked as it starts to move; one that a field has stopped is not.
    #[inline]
    pub(super) fn mine_stage(
        &self,
        unit: UnitId,
        course: &Course,
        after: u16,
        field: UnitId,
    ) -> Option<u16> {
        let (ground, tread) = (self.field(field), self.tread(unit));
        let stirs = after == 0
            && course.stages > 0
            && self.state[unit].set_down
            && ground.within(course.start, tread);
        if stirs { Some(1) } else { course.enters(after, &ground, tread) }
    }

    /// Whether a field can attack a unit. One of its own side's has been owned up to by then.
    #[inline]
    fn is_live(&self, field: UnitId, unit: UnitId) -> bool {
        self.state[field].on_table()
            || (self.state[field].is_hidden() && self.side(field) != self.side(unit))
    }

    /// Each field that a course enters after the stage `after`, with the stage at which it does.
    #[inline]
    pub(super) fn fields_on(
        &self,
        unit: UnitId,
        course: &Course,
        after: u16,
    ) -> impl Iterator<Item = (u16, UnitId)> {
        let laid = self.fields().filter(move |&field| self.is_live(field, unit));
        laid.filter_map(move |field| Some((self.mine_stage(unit, course, after, field)?, field)))
    }

    /// Judges the place and type of a field, by what its side knows.
    pub(super) fn judge_field(
        &self,
        field: UnitId,
        at: Point,
        facing: Facing,
        shell: Shell,
    ) -> Result<Footprint, Refusal> {
        let (side, ground) = (self.side(field), self.field_at(at, facing));
        WRONG_TYPE.when(
            shell == Shell::I || self.profile(field).shell.is_some_and(|only| only != shell),
        )?;
        BAD_GROUND
            .when(!ground.lies_in(self.table()) || self.plot(at).kind == TerrainKind::River)?;
        let mined = self.fields_known_to(side).any(|other| self.field(other).overlaps(&ground));
        let friends =
            self.units_of(side).filter(|(_, body)| body.is_placed()).map(|(unit, _)| unit);
        let trodden = |unit| ground.within(self.centre(unit), self.tread(unit));
        OVERLAPS.when(mined || friends.chain(self.standing_ids(!side)).any(trodden))?;
        Ok(ground)
    }

    /// Judges laying a field in set-up.
    pub(super) fn judge_mining(
        &self,
        field: UnitId,
        at: Point,
        facing: Facing,
        shell: Shell,
    ) -> Result<Footprint, Refusal> {
        let ground = self.judge_field(field, at, facing, shell)?;
        OUTSIDE_ZONE
            .when(!ground.lies_in(self.profile(field).zone.unwrap_or(self.table())))
            .map(|()| ground)
    }

    /// The next field that the scenario lets `unit` lay in play.
    #[inline]
    pub(super) fn mines_in_hand(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let fields = self.fixed.ranks[self.side(unit)].fields.clone().map(UnitId);
        let sapper = self.profile(unit).kind.is(Trait::Engineers);
        fields.filter(move |&field| sapper && self.state[field].presence == Presence::Waiting)
    }

    /// Gives the field that engineers would lay, and its ground.
    pub(super) fn judge_lay_in_play(
        &self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        shell: Shell,
    ) -> Result<(UnitId, Footprint), Refusal> {
        let fits = |&field: &UnitId| self.profile(field).shell.is_none_or(|only| only == shell);
        let field = self
            .mines_in_hand(unit)
            .find(fits)
            .or(self.mines_in_hand(unit).next())
            .ok_or(NO_MINES)?;
        PINNED.when(self.state[unit].pinned > 0)?;
        let ground = self.judge_field(field, at, facing, shell)?;
        NOT_BESIDE.when_over(ground.gap(&self.base(unit).footprint()), self.fixed.chart.near)?;
        Ok((field, ground))
    }

    /// In set-up `unit` is the field itself, and it is secret. Engineers lay one in plain sight.
    pub(super) fn lay(
        &mut self,
        unit: UnitId,
        field: UnitId,
        ground: Footprint,
        shell: Shell,
        umpire: &mut Umpire,
    ) {
        (self.state[field].footprint, self.state[field].shell) = (ground, shell);
        if unit == field {
            return self.hide_here(field, false, umpire);
        }
        self.state[field].presence = Presence::Hidden;
        self.act(unit, umpire);
        umpire.tell(OwnEvent::Laid { unit, field });
        self.uncover(field, umpire);
    }

    pub(super) fn uncover(&mut self, field: UnitId, umpire: &mut Umpire) {
        let body = &mut self.state[field];
        if body.is_hidden() {
            (body.presence, body.secret) = (Presence::OnTable, Secret::default());
            umpire.tell(OwnEvent::MinesFound {
                field,
                at: body.at(),
                facing: body.footprint.facing,
                shell: body.shell,
            });
        }
    }

    /// A side that sends a unit across its own secret mines gives them away with the order.
    pub(super) fn own_up_to_mines(&mut self, unit: UnitId, course: &Course, umpire: &mut Umpire) {
        for field in self.fixed.ranks[self.side(unit)].fields.clone().map(UnitId) {
            if self.mine_stage(unit, course, 0, field).is_some() {
                self.uncover(field, umpire);
            }
        }
    }

    pub(super) fn mine_contest(&self, shell: Shell, unit: UnitId, at: Point) -> Contest {
        let factor = self.fixed.chart.mine_attack(shell, self.class(unit));
        self.contest_on_the_move(
            &Volley::NONE.with(&Attack::plain(unit, unit, factor, Method::Mines, shell)),
            unit,
            at,
        )
    }

    /// The mines between a carrier and its passenger's place on the ground attack the passenger, who
    /// suffers the result in that place. Says whether it came through unharmed.
    pub(super) fn step_through_mines(
        &mut self,
        unit: UnitId,
        [from, to]: [Point; 2],
        umpire: &mut Umpire,
    ) -> Result<bool, Throw> {
        let (course, mut reached) = (Course::new(from, Path::to(to)), 0);
        self.own_up_to_mines(unit, &course, umpire);
        while let Some(stage) = self.fields_on(unit, &course, reached).map(|(stage, _)| stage).min()
        {
            match self.cross_mines(unit, &course, reached, stage, umpire)? {
                Fate::Unharmed => reached = stage,
                Fate::Pinned => {
                    self.pin(unit, umpire);
                    return Ok(false);
                }
                Fate::Destroyed => return self.destroy(unit, umpire).map(|()| false),
            }
        }
        Ok(true)
    }

    /// Each field that the unit enters at `stage` attacks it, until one has an effect.
    pub(super) fn cross_mines(
        &mut self,
        unit: UnitId,
        course: &Course,
        after: u16,
        stage: u16,
        umpire: &mut Umpire,
    ) -> Result<Fate, Throw> {
        for field in self.fields() {
            let body = self.state[field];
            if self.is_live(field, unit)
                && self.mine_stage(unit, course, after, field) == Some(stage)
            {
                self.uncover(field, umpire);
                umpire.tell(OwnEvent::Declared {
                    unit: field,
                    target: unit,
                    manner: Method::Mines,
                    shell: body.shell,
                });
                let at = course.point(stage);
                let fate =
                    self.roll_for(unit, at, self.mine_contest(body.shell, unit, at), umpire)?;
                if fate != Fate::Unharmed {
                    return Ok(fate);
                }
            }
        }
        Ok(Fate::Unharmed)
    }
}

/// Fields that lie across a side's front, in `zone`. Those on a road or an approach weigh most.
pub(super) fn mine_sites(
    board: &Board,
    ground: &Ground,
    side: Side,
    zone: Area,
    shape: Footprint,
) -> Vec<Site> {
    let (shape, lanes) =
        (Footprint { facing: board.sides[side].facing, ..shape }, Sites::approaches(board, side));
    // Sites are kept apart in depth, so that a belt is wide before it is deep.
    let inside = zone.shrunk(shape.extent());
    let narrow = inside.min.y + 250 > inside.max.y || inside.min.x + 250 > inside.max.x;
    let suits = |&at: &Point| {
        inside.contains(at)
            && (narrow || (shape.local(at).y / 50) % 5 == 0)
            && ground.surface(at) != Surface::Deep
    };
    let site = |centre: Point| {
        let (plot, aside) =
            (ground.at(centre), lanes.iter().map(|&at| centre.distance(at).0).min().unwrap_or(0));
        let passage = plot.surface == Surface::Road || plot.kind == TerrainKind::Ford;
        let likely = (12 - aside / 100).max(0) as u16 + 6 * u16::from(passage);
        Site { ground: shape.at(centre), weight: if plot.conceals { 1 } else { 2 + likely } }
    };
    squares(inside, inside).filter(suits).map(site).collect()
}
