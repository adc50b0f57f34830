//! Opportunity fire at a moving enemy (3).
//!
//! While a side has any armed unit hidden, it is asked about every move, and declines with one
//! order however many could have fired. So a hidden unit that lets a target go leaves no trace.

use super::course::Course;
use super::defence::Volley;
use super::fire::CARRYING;
use super::state::{Attack, March};
use super::survival::{Contest, Fate};
use super::turn::{ABOARD, PINNED, SPENT};
use super::{Event, Manner, Tafelblitz};
use crate::geometry::Point;
use crate::{Dice, Presence, Refusal, Sink, Throw, UnitId};

const NOT_READY: Refusal =
    Refusal::new(3, "only a unit that neither moved nor fired in its last turn may fire now");
const NO_SHOT: Refusal =
    Refusal::new(3, "it has no shot at any point of the move that the other firers share");

impl Tafelblitz {
    #[inline]
    fn snap_shot(&self, unit: UnitId, mover: UnitId, at: Point) -> Option<Attack> {
        let from = self.state[unit].at;
        let attack = self.aim((unit, from), (mover, at), None).ok()?;
        self.sees((unit, from), (mover, at))
            .then_some(Attack { manner: Manner::Opportunity, ..attack })
    }

    /// The posts of a march, up to the stage `end`, at which every firer so far has a shot: the
    /// number of each, and its stage.
    #[inline]
    fn open_posts(march: &March, course: &Course, end: u16) -> impl Iterator<Item = (usize, u16)> {
        let stretch = march.reached..=end;
        course
            .posts()
            .enumerate()
            .filter(move |(post, stage)| march.posts >> post & 1 == 1 && stretch.contains(stage))
    }

    /// The numbers of those posts at which `unit` has one too.
    #[inline]
    fn shots(
        &self,
        unit: UnitId,
        march: &March,
        course: &Course,
        end: u16,
    ) -> impl Iterator<Item = usize> {
        let in_range = self.state[unit].is_ready()
            && !self.is_encumbered(unit)
            && self.muster(unit).stats.is_armed()
            && course.nears(
                self.muster(march.unit).half,
                self.base(unit),
                self.muster(unit).stats.range,
            );
        let posts =
            Self::open_posts(march, course, end).take(if in_range { usize::MAX } else { 0 });
        posts.filter_map(move |(post, stage)| {
            self.snap_shot(unit, march.unit, course.point(stage)).map(|_| post)
        })
    }

    /// Whether the enemy might fire, for all the mover can tell.
    #[inline]
    pub(super) fn enemy_may_react(&self, march: &March, course: &Course) -> bool {
        let enemies = self.bodies(!self.state.side);
        let lurks = |(unit, body): (UnitId, &super::Body)| {
            body.is_hidden() && self.muster(unit).stats.is_armed()
        };
        let aims = |(unit, _)| self.shots(unit, march, course, course.stages).next().is_some();
        !march.fired_on && (enemies.clone().any(lurks) || enemies.clone().any(aims))
    }

    /// The units that could join the fire at a march.
    pub(super) fn opportunists(&self, march: &March) -> impl Iterator<Item = UnitId> {
        let course = self.course(march);
        let (end, _) = self.stretch(march, &course);
        self.troops(!self.state.side)
            .filter(move |&unit| self.shots(unit, march, &course, end).next().is_some())
    }

    /// Gives the posts that the firers would share with `unit` among them.
    pub(super) fn judge_opportunity(&self, unit: UnitId, march: &March) -> Result<u64, Refusal> {
        let (body, course) = (&self.state[unit], self.course(march));
        ABOARD.when(body.presence == Presence::Aboard)?;
        PINNED.when(body.pinned > 0)?;
        SPENT.when(body.spent)?;
        NOT_READY.when(!body.is_ready())?;
        CARRYING.when(self.is_encumbered(unit))?;
        let (end, _) = self.stretch(march, &course);
        NO_SHOT.when(self.shots(unit, march, &course, end).next().is_none())?;
        // Where the stretch ends may be a secret, so the posts beyond it are kept too.
        Ok(self.shots(unit, march, &course, course.stages).fold(0, |posts, post| posts | 1 << post))
    }

    pub(super) fn take_opportunity(
        &mut self,
        unit: UnitId,
        posts: u64,
        events: &mut impl Sink<Event>,
    ) {
        let Some(mut march) = self.state.march else { return };
        if self.state[unit].is_hidden() {
            // The mover halts where it would have found the firer. A truck gets as far as its base.
            let reach =
                if self.spots(march.unit) { self.fixed.chart.near } else { self.fixed.chart.touch };
            let met = self.course(&march).meets(
                march.reached,
                self.muster(march.unit).half,
                self.base(unit),
                reach,
            );
            march.stops_at = march.stops_at.into_iter().chain(met).min();
        }
        self.reveal(unit, events);
        self.state[unit].spent = true;
        self.state.march = Some(March { posts, ..march });
        let (target, shell) = (march.unit, self.muster(unit).kind.shell.unwrap_or_default());
        // Its factor depends on the point, which is chosen when all have declared.
        self.state.attacks.push(Attack::plain(unit, target, 0, Manner::Opportunity, shell));
        events.emit(Event::Declared { unit, target, manner: Manner::Opportunity, shell });
    }

    /// The stage that is best for the firers so far and for `extra`, and their attack there.
    pub(super) fn best_post(
        &self,
        march: &March,
        course: &Course,
        end: u16,
        extra: Option<UnitId>,
    ) -> Option<(u16, Contest)> {
        let declared =
            self.state.attacks.iter().filter(|attack| attack.manner == Manner::Opportunity);
        let firers = declared.map(|attack| attack.by).chain(extra);
        firers.clone().next()?;
        let contests = Self::open_posts(march, course, end).filter_map(|(_, stage)| {
            let at = course.point(stage);
            let add =
                |volley: Volley, unit| Some(volley.with(&self.snap_shot(unit, march.unit, at)?));
            let volley = firers.clone().try_fold(Volley::NONE, add)?;
            Some((stage, self.contest_on_the_move(&volley, march.unit, at)))
        });
        contests.min_by_key(|&(_, contest)| {
            let strength = u64::from(contest.attack) * 100 / u64::from(contest.defence.max(1));
            std::cmp::Reverse((self.fixed.chart.survival.tenths(contest), strength.min(99)))
        })
    }

    /// Resolves the fire that has been declared, if any: its stage, and what it did.
    pub(super) fn resolve_opportunity(
        &mut self,
        march: &March,
        course: &Course,
        end: u16,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<Option<(u16, Fate)>, Throw> {
        let best = self.best_post(march, course, end, None);
        self.state.attacks.retain(|attack| attack.manner != Manner::Opportunity);
        let Some((stage, contest)) = best else { return Ok(None) };
        Ok(Some((stage, self.roll_for(march.unit, course.point(stage), contest, dice, events)?)))
    }
}
