//! Declaring fire and close assaults (13, 16, 19).

use super::event::{Method, OwnEvent};
use super::parts::{Tafelblitz, Umpire};
use super::state::Attack;
use super::types::{Army, Class, Shell, Trait};
use crate::geometry::{Distance, Point};
use crate::{Refusal, UnitId};

pub(super) const NO_TARGET: Refusal =
    Refusal::new(13, "the target must be an enemy unit on the table");
const UNARMED: Refusal = Refusal::new(13, "it has no weapon of that type");
pub(super) const OUT_OF_RANGE: Refusal = Refusal::new(13, "that is out of range");
pub(super) const NO_SIGHT: Refusal = Refusal::new(13, "it has no line of sight");
const NO_SPOTTER: Refusal = Refusal::new(13, "no friend but a truck can see the target");
const NO_EFFECT: Refusal = Refusal::new(13, "its fire cannot harm an AFV at that range");
pub(super) const CARRYING: Refusal =
    Refusal::new(10, "a German AFV does not fire while it carries troops");
pub(super) const SMOKE_BARS: Refusal = Refusal::new(28, "an AFV cannot attack through smoke");
const NOT_INFANTRY: Refusal = Refusal::new(19, "only infantry can make a close assault");
const TOO_FAR: Refusal = Refusal::new(19, "the target is too far for a close assault");
const HARMLESS: Refusal = Refusal::new(19, "it has no attack against that target");
const SCREENED: Refusal =
    Refusal::new(24, "an AFV in a supporting screen cannot be close assaulted");

impl Tafelblitz {
    #[inline]
    pub(super) fn is_encumbered(&self, unit: UnitId) -> bool {
        let profile = self.profile(unit);
        (profile.class, profile.army) == (Class::Afv, Army::German)
            && self.state[unit].lift.is_some()
    }

    /// Whether two units see each other. Those near enough to find each other always do.
    #[inline]
    pub(super) fn sees(&self, (a, from): (UnitId, Point), (b, to): (UnitId, Point)) -> bool {
        self.state.rulings.sight(from, to).unwrap_or_else(|| {
            self.fixed.board.terrain.sees(from, to)
                || self.base(a).at(from).within(self.base(b).at(to), self.fixed.chart.near)
        })
    }

    /// Whether a unit on the table could do anything in the fire phase.
    #[inline]
    pub(super) fn has_shot(&self, unit: UnitId) -> bool {
        let profile = self.profile(unit);
        // A spotter may be hidden, so whether there is one is left for the order to settle.
        let attacks = |target| {
            self.judge_fire(unit, target, None)
                .map_or_else(|refusal| refusal == NO_SPOTTER, |_| true)
                || self.judge_close_assault(unit, target).is_ok()
                || self.judge_demolish(unit, target).is_ok()
        };
        let reach = profile.stats.range.max(self.fixed.chart.near);
        self.may_smoke(unit).is_ok()
            || self.bridges_to_blow(unit).next().is_some()
            || (profile.class != Class::Truck && self.enemies_within(unit, reach).any(attacks))
    }

    #[inline]
    pub(super) fn enemies_within(
        &self,
        unit: UnitId,
        reach: Distance,
    ) -> impl Iterator<Item = UnitId> {
        let base = self.base(unit);
        self.standing_ids(!self.side(unit)).filter(move |&enemy| {
            match self.state.rulings.range(base.centre, self.centre(enemy)) {
                Some(range) => range <= reach,
                None => base.within(self.base(enemy), reach),
            }
        })
    }

    /// The range between two units, were they at these points.
    #[inline]
    fn range(&self, (a, from): (UnitId, Point), (b, to): (UnitId, Point)) -> Distance {
        let ruled = self.state.rulings.range(from, to);
        ruled.unwrap_or_else(|| self.base(a).at(from).gap(self.base(b).at(to)))
    }

    /// A unit's attack between two points, leaving sight aside. With no `shell`, it takes its best.
    #[inline]
    pub(super) fn aim(
        &self,
        (unit, from): (UnitId, Point),
        (target, at): (UnitId, Point),
        shell: Option<Shell>,
    ) -> Result<Attack, Refusal> {
        let (chart, stats, class) =
            (&self.fixed.chart, &self.profile(unit).stats, self.class(target));
        let (range, waive) =
            (self.range((unit, from), (target, at)), self.state.rulings.waive(unit));
        let (factor, shell) = match shell {
            Some(shell) => {
                let weapon = stats.weapons().find(|weapon| weapon.shell == shell).ok_or(UNARMED)?;
                OUT_OF_RANGE.when_over(range, weapon.range).or_else(waive)?;
                (chart.attack(weapon, class, range.min(weapon.range)), shell)
            }
            None => {
                OUT_OF_RANGE.when_over(range, stats.range).or_else(waive)?;
                chart.best_attack(stats, class, range.min(stats.range)).unwrap_or_default()
            }
        };
        NO_EFFECT.when(factor == 0)?;
        let through_smoke = self.smoke_between(from, at);
        SMOKE_BARS.when(through_smoke && self.class(unit) == Class::Afv)?;
        let from_above = self.plot(from).commands(&self.plot(at));
        Ok(Attack {
            by: unit,
            at: target,
            factor,
            manner: Method::Fire,
            shell,
            through_smoke,
            from_above,
        })
    }

    #[inline]
    pub(super) fn judge_fire(
        &self,
        unit: UnitId,
        target: UnitId,
        shell: Option<Shell>,
    ) -> Result<Attack, Refusal> {
        NO_TARGET.when(!self.is_enemy(unit, target))?;
        CARRYING.when(self.is_encumbered(unit))?;
        let (from, at) = (self.centre(unit), self.centre(target));
        let attack = self.aim((unit, from), (target, at), shell)?;
        if self.sees((unit, from), (target, at)) || self.state.rulings.allows(unit) {
            return Ok(attack);
        }
        NO_SIGHT.when(!self.profile(unit).kind.is(Trait::Lobs))?;
        let mut friends = self.units_of(self.side(unit));
        let spotted = friends.any(|(friend, body)| {
            body.is_placed() && self.spots(friend) && self.sees((friend, body.at()), (target, at))
        });
        NO_SPOTTER.when(!spotted)?;
        Ok(Attack { manner: Method::Indirect, ..attack })
    }

    pub(super) fn judge_close_assault(
        &self,
        unit: UnitId,
        target: UnitId,
    ) -> Result<Attack, Refusal> {
        NOT_INFANTRY.when(self.class(unit) != Class::Infantry)?;
        NO_TARGET.when(!self.is_enemy(unit, target))?;
        let (from, to) = ((unit, self.centre(unit)), (target, self.centre(target)));
        TOO_FAR
            .when_over(self.range(from, to), self.fixed.chart.near)
            .or_else(self.state.rulings.waive(unit))?;
        SCREENED.when(self.class(target) == Class::Afv && self.is_screened(target))?;
        let factor = self.profile(unit).stats.plain_attack(self.class(target));
        HARMLESS.when(factor == 0)?;
        Ok(Attack {
            through_smoke: self.smoke_between(from.1, to.1),
            from_above: self.plot(from.1).commands(&self.plot(to.1)),
            ..Attack::plain(unit, target, factor, Method::CloseAssault, Shell::I)
        })
    }

    /// Adds a unit to the attack on its target, which is resolved when the phase ends.
    pub(super) fn declare(&mut self, attack: Attack, umpire: &mut Umpire) {
        let Attack { by: unit, at: target, manner, shell, .. } = attack;
        self.act(unit, umpire);
        self.state.attacks.push(attack);
        umpire.tell(OwnEvent::Declared { unit, target, manner, shell });
    }
}
