//! Minefields (20).

use super::defence::Volley;
use super::event::{Method, OwnEvent};
use super::movement::PINNED;
use super::parts::{Tafelblitz, Umpire};
use super::state::Attack;
use super::survival::{Contest, Fate};
use super::types::{Shell, Trait};
use super::{defence, losses};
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

    /// Each field that a course enters after the stage `after`, with the stage at which it does.
    #[inline]
    pub(super) fn fields_on(
        &self,
        unit: UnitId,
        course: &Course,
        after: u16,
    ) -> impl Iterator<Item = (u16, UnitId)> {
        let laid = self.fields().filter(move |&field| is_live(self, field, unit));
        laid.filter_map(move |field| Some((self.mine_stage(unit, course, after, field)?, field)))
    }

    /// A side that sends a unit across its own secret mines gives them away with the order.
    pub(super) fn own_up_to_mines(&mut self, unit: UnitId, course: &Course, umpire: &mut Umpire) {
        for field in self.fixed.ranks[self.side(unit)].fields.clone().map(UnitId) {
            if self.mine_stage(unit, course, 0, field).is_some() {
                uncover(self, field, umpire);
            }
        }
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
                    losses::pin(self, unit, umpire);
                    return Ok(false);
                }
                Fate::Destroyed => return losses::destroy(self, unit, umpire).map(|()| false),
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
            if is_live(self, field, unit)
                && self.mine_stage(unit, course, after, field) == Some(stage)
            {
                uncover(self, field, umpire);
                umpire.tell(OwnEvent::Declared {
                    unit: field,
                    target: unit,
                    manner: Method::Mines,
                    shell: body.shell,
                });
                let at = course.point(stage);
                let fate = losses::roll_for(
                    self,
                    unit,
                    at,
                    mine_contest(self, body.shell, unit, at),
                    umpire,
                )?;
                if fate != Fate::Unharmed {
                    return Ok(fate);
                }
            }
        }
        Ok(Fate::Unharmed)
    }
}

#[inline]
fn field_at(game: &Tafelblitz, centre: Point, facing: Facing) -> Footprint {
    let [half_width, half_depth] = game.fixed.chart.field;
    Footprint { centre, facing, half_width, half_depth }
}

/// Whether a field can attack a unit. One of its own side's has been owned up to by then.
#[inline]
fn is_live(game: &Tafelblitz, field: UnitId, unit: UnitId) -> bool {
    game.state[field].on_table()
        || (game.state[field].is_hidden() && game.side(field) != game.side(unit))
}

/// Judges the place and type of a field, by what its side knows.
fn judge_field(
    game: &Tafelblitz,
    field: UnitId,
    at: Point,
    facing: Facing,
    shell: Shell,
) -> Result<Footprint, Refusal> {
    let (side, ground) = (game.side(field), field_at(game, at, facing));
    WRONG_TYPE
        .when(shell == Shell::I || game.profile(field).shell.is_some_and(|only| only != shell))?;
    BAD_GROUND.when(!ground.lies_in(game.table()) || game.plot(at).kind == TerrainKind::River)?;
    let mined = game.fields_known_to(side).any(|other| game.field(other).overlaps(&ground));
    let friends = game.units_of(side).filter(|(_, body)| body.is_placed()).map(|(unit, _)| unit);
    let trodden = |unit| ground.within(game.centre(unit), game.tread(unit));
    OVERLAPS.when(mined || friends.chain(game.standing_ids(!side)).any(trodden))?;
    Ok(ground)
}

/// Judges laying a field in set-up.
pub(super) fn judge_mining(
    game: &Tafelblitz,
    field: UnitId,
    at: Point,
    facing: Facing,
    shell: Shell,
) -> Result<Footprint, Refusal> {
    let ground = judge_field(game, field, at, facing, shell)?;
    OUTSIDE_ZONE
        .when(!ground.lies_in(game.profile(field).zone.unwrap_or(game.table())))
        .map(|()| ground)
}

/// The next field that the scenario lets `unit` lay in play.
#[inline]
pub(super) fn mines_in_hand(game: &Tafelblitz, unit: UnitId) -> impl Iterator<Item = UnitId> {
    let fields = game.fixed.ranks[game.side(unit)].fields.clone().map(UnitId);
    let sapper = game.profile(unit).kind.is(Trait::Engineers);
    fields.filter(move |&field| sapper && game.state[field].presence == Presence::Waiting)
}

/// Gives the field that engineers would lay, and its ground.
pub(super) fn judge_lay_in_play(
    game: &Tafelblitz,
    unit: UnitId,
    at: Point,
    facing: Facing,
    shell: Shell,
) -> Result<(UnitId, Footprint), Refusal> {
    let fits = |&field: &UnitId| game.profile(field).shell.is_none_or(|only| only == shell);
    let field = mines_in_hand(game, unit)
        .find(fits)
        .or(mines_in_hand(game, unit).next())
        .ok_or(NO_MINES)?;
    PINNED.when(game.state[unit].pinned > 0)?;
    let ground = judge_field(game, field, at, facing, shell)?;
    NOT_BESIDE.when_over(ground.gap(&game.base(unit).footprint()), game.fixed.chart.near)?;
    Ok((field, ground))
}

/// In set-up `unit` is the field itself, and it is secret. Engineers lay one in plain sight.
pub(super) fn lay(
    game: &mut Tafelblitz,
    unit: UnitId,
    field: UnitId,
    ground: Footprint,
    shell: Shell,
    umpire: &mut Umpire,
) {
    (game.state[field].footprint, game.state[field].shell) = (ground, shell);
    if unit == field {
        return game.hide_here(field, false, umpire);
    }
    game.state[field].presence = Presence::Hidden;
    game.act(unit, umpire);
    umpire.tell(OwnEvent::Laid { unit, field });
    uncover(game, field, umpire);
}

pub(super) fn uncover(game: &mut Tafelblitz, field: UnitId, umpire: &mut Umpire) {
    let body = &mut game.state[field];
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

pub(super) fn mine_contest(game: &Tafelblitz, shell: Shell, unit: UnitId, at: Point) -> Contest {
    let factor = game.fixed.chart.mine_attack(shell, game.class(unit));
    defence::contest_on_the_move(
        game,
        &Volley::NONE.with(&Attack::plain(unit, unit, factor, Method::Mines, shell)),
        unit,
        at,
    )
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
