//! The table is the truth: a player's corrections.

use super::correction::{Correction, Deferred, truly};
use super::notes::Pending;
use super::trial_step::Deed;
use super::{Objection, Table, Thrower};
use sandtable_engine::{
    Entry, Happening, Presence, Record, Refusal, RuleSet, Ruling, ScriptedDice, Side, UnitId,
};

pub(super) const SAY_WHERE: &str = "Say where: a square such as `F4`, or a point such as `20,14`.";
const DEFERRED: &str =
    "Noted. The dice in hand stand, and the correction takes effect as soon as they are settled.";

impl<G: RuleSet> Table<G> {
    pub(super) fn require_a_real_table(&self) -> Result<(), &'static str> {
        self.settings()
            .real_table
            .then_some(())
            .ok_or("Corrections are for a game at a real table.")
    }

    /// Makes a correction. May give a remark on what else comes of it.
    pub(crate) fn correct(
        &mut self,
        side: Side,
        correction: Correction,
    ) -> Result<Option<String>, Objection> {
        self.require_a_real_table()?;
        let ruling = self.ruling_for(side, correction)?;
        let remark = match correction.changes() {
            Some(unit) => self.change(side, unit, correction, ruling)?,
            None => {
                self.taking_back(|table| table.wholly(|table| table.overrule_measure(ruling)))?
            }
        };
        self.note_correction(correction);
        Ok(remark.map(String::from))
    }

    /// Puts a unit right before the step under way or, if that would undo any of it, after it.
    fn change(
        &mut self,
        side: Side,
        unit: UnitId,
        said: Correction,
        ruling: Ruling,
    ) -> Result<Option<&'static str>, Objection> {
        let state = |game: &G| {
            let stands = truly(game, unit).map(|it| (it.presence, it.footprint, it.strength));
            (stands, game.badge(unit, side).map(|badge| badge.status))
        };
        let fallen = |table: &Self| {
            let thrown = table.half_done.iter().flat_map(|half| &half.thrown);
            Vec::from_iter(thrown.map(|it| (it.throw, it.faces.clone())))
        };
        let (in_hand, waits) =
            (fallen(self), self.notes.deferred.iter().any(|it| it.said.changes() == Some(unit)));
        if !waits && state(self.shown()) == state(self.record.game()) {
            let mut spoils_dice = false;
            let made = self.wholly(|table| {
                table.rule_before_pending(ruling)?;
                spoils_dice = !fallen(table).starts_with(&in_hand);
                if spoils_dice { Err(DEFERRED.into()) } else { Ok(None) }
            });
            if !spoils_dice {
                return made;
            }
        }
        let (view, board) = (self.shown().view(side), self.shown().board());
        let now = view
            .unit(unit)
            .filter(|it| matches!(it.presence, Presence::OnTable | Presence::Aboard));
        let now = now.ok_or("That unit is not on the table: make the throw first, or undo it.")?;
        match said {
            Correction::Strength { strength, .. }
                if view.badge(unit).is_some_and(|it| strength > it.full) =>
            {
                return Err("Not allowed: that is more than the unit began with.".into());
            }
            Correction::Place { at: Some(at), .. } if !board.terrain.table().contains(at) => {
                return Err("Not allowed: that is off the table.".into());
            }
            _ => {}
        }
        let (at, strength) = (now.footprint.centre, now.strength);
        self.notes.deferred.retain(|earlier| !said.replaces(earlier.said));
        self.notes.deferred.push(Deferred { said, at, strength });
        Ok(Some(DEFERRED))
    }

    /// One that can no longer be made is dropped, and the checklist then shows the difference.
    pub(super) fn make_deferred_corrections(&mut self) {
        while self.half_done.is_none() && !self.notes.deferred.is_empty() {
            let Some(correction) = self.notes.deferred.remove(0).correction(self.shown()) else {
                continue;
            };
            let owner = correction.changes().map(|unit| self.shown().board().side_of(unit));
            if let Some(Ok(ruling)) = owner.map(|owner| self.ruling_for(owner, correction)) {
                let _ = self.rule(ruling);
            }
        }
    }

    /// An attack of the computer's that the ruling bears on is taken back and decided again.
    fn overrule_measure(&mut self, ruling: Ruling) -> Result<Option<&'static str>, Objection> {
        let disputed = self.disputed(ruling);
        if let Some(reopened) = self.reopened(ruling).filter(|_| disputed.is_none()) {
            self.rewind_to(reopened);
            return Ok(Some("That brings back a step that had been passed over."));
        }
        if let Some(entries) = disputed {
            self.drop_pending();
            self.earlier(entries).into_iter().for_each(|earlier| self.rewind_to(earlier));
        }
        self.rule_before_pending(ruling)?;
        Ok(disputed.map(|_| "The attack is taken back, and decided again."))
    }

    fn rule_before_pending(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        let pending = self.drop_pending();
        self.rule(ruling)?;
        if let Some(pending) = pending.filter(|_| self.half_done.is_none()) {
            // An order that the ruling has made illegal is decided again.
            let _ = self.perform(pending);
        }
        Ok(())
    }

    pub(super) fn rule(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        self.perform(Pending::of(Deed::Ruling(ruling)))
    }

    /// The game with the ruling made before the last order, if that order then stops sooner. The
    /// engine passes over a step of fire in which it sees no target, and the ruling may supply one.
    fn reopened(&self, ruling: Ruling) -> Option<Record<G>> {
        let Entry::Step(last) =
            self.record.entries().last().filter(|_| self.half_done.is_none())?
        else {
            return None;
        };
        let mut record = self.earlier(self.entries() - 1).ok()?;
        record.rule(ruling, &mut ScriptedDice::new(&[])).ok()?;
        let again = record.repeat(last).ok()?;
        let no_further = last.events.starts_with(&again.events);
        let moment = |game: &G| (game.standing().turn, game.to_act(), game.prompt());
        (no_further && moment(record.game()) != moment(self.record.game())).then_some(record)
    }

    /// The entries before the first attack that a ruling bears on, among the computer's orders
    /// since the player's last.
    fn disputed(&self, ruling: Ruling) -> Option<usize> {
        let (game, [first, second]) = (self.record.game(), ruling.units());
        let bears_on = |event: &G::Event| {
            let gist = game.gist(event);
            let parties = [gist.unit, gist.target];
            matches!(gist.kind, Happening::Fire | Happening::Melee)
                && gist.target.is_some()
                && parties.contains(&Some(second))
                && if first == second {
                    gist.target == Some(first)
                } else {
                    parties.contains(&Some(first))
                }
        };
        let entries: Vec<_> = self.record.entries().enumerate().collect();
        let recent = entries.iter().rev().take_while(|(_, entry)| match entry {
            Entry::Step(step) => {
                !self.is_human(step.side) || step.reason == super::standing_orders::STANDING_ORDER
            }
            Entry::Ruled(_) => false,
        });
        // An attack for which the player has thrown stands.
        let recent = recent.take_while(|(_, entry)| {
            entry.dice().is_empty() || self.settings().dice != Thrower::All
        });
        let recorded = recent.filter(|(_, entry)| entry.events().iter().any(bears_on)).last();
        let computers = game.to_act().is_some_and(|side| !self.is_human(side));
        let under_way = self.notes.pending.as_ref().filter(|_| computers).is_some_and(|pending| {
            let Deed::Order(order) = pending.deed else { return false };
            let parties = [G::unit_of(&order), game.forecast(&order).target];
            parties.contains(&Some(first)) && parties.contains(&Some(second))
        });
        recorded.map(|&(number, _)| number).or(under_way.then_some(entries.len()))
    }

    fn is_in_reserve(&self, unit: UnitId) -> bool {
        let rulings = || self.record.rulings().iter().map(|ruled| ruled.ruling);
        rulings().any(|ruling| ruling == Ruling::Withhold { unit })
            && !rulings()
                .any(|ruling| matches!(ruling, Ruling::Arrive { unit: come, .. } if come == unit))
    }

    fn ruling_for(&self, side: Side, correction: Correction) -> Result<Ruling, String> {
        let view = self.shown().view(side);
        let info = |id: UnitId| view.units().find(|unit| unit.id == id);
        let centre = |id| {
            let unit = info(id)
                .filter(|unit| matches!(unit.presence, Presence::OnTable | Presence::Aboard));
            unit.map(|unit| unit.footprint.centre)
                .ok_or(format!("{} is not on the table.", view.board().tag(id)))
        };
        let centres = |[a, b]: [UnitId; 2]| match [centre(a)?, centre(b)?] {
            _ if a == b => Err("Name two different units.".to_owned()),
            both => Ok(both),
        };
        Ok(match correction {
            Correction::Place { unit, .. } if self.is_in_reserve(unit) => {
                return Err(format!("{} is still in reserve.", view.board().tag(unit)));
            }
            Correction::Place { unit, .. } if self.record.has_departed(unit) => {
                let tag = view.board().tag(unit);
                return Err(format!(
                    "{tag} has left the field, and was not lost. Only `undo` brings it back."
                ));
            }
            Correction::Place { unit, at, facing } => {
                let now = info(unit)
                    .filter(|unit| unit.presence == Presence::OnTable)
                    .map(|unit| unit.footprint);
                let at = at.or(now.map(|now| now.centre)).ok_or(SAY_WHERE)?;
                Ruling::Place {
                    unit,
                    at,
                    facing: facing.or(now.map(|now| now.facing)).unwrap_or_default(),
                }
            }
            Correction::Strength { unit, strength } => {
                centre(unit).map(|_| Ruling::Strength { unit, strength })?
            }
            Correction::Morale { morale, .. } if !self.shown().rules().morale.contains(&morale) => {
                return Err(format!("No unit is ever {} under these rules.", morale.name()));
            }
            Correction::Morale { unit, morale, holds } => {
                centre(unit).map(|_| Ruling::Morale { unit, morale, holds })?
            }
            Correction::Range { units, range } => {
                Ruling::Range { units, at: centres(units)?, range }
            }
            Correction::Sight { units, sees } => Ruling::Sight { units, at: centres(units)?, sees },
            Correction::Cover { unit, ground } => Ruling::Cover { unit, at: centre(unit)?, ground },
        })
    }
}
