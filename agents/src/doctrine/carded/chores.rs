//! What only games of cards ask of a unit: rallying, its wounded, its volleys, scouts and gates.

use super::{Council, Subject};
use crate::doctrine::massed::{gap, scale};
use crate::doctrine::role::{Role, THROWN};
use crate::doctrine::situation::tens;
use crate::doctrine::terms::{Term, Terms};
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{
    Arm, Forecast, Goal, Intent, Key, MarkKind, Presence, Trade, UnitInfo, Wargame,
};

/// Work that costs a unit none of its move is done first, or not at all, so it is measured as
/// this much more or less than any move.
pub(super) const FREE: f32 = 100.0;
/// In choosing a unit for a card, such work counts only for this.
const FOR_A_CARD: f32 = 0.3;
/// What a chance is worth that takes another card to use.
const FOR_ANOTHER_CARD: f32 = 0.4;
/// An escort this near to its charge is with it.
const WITH: f32 = 0.6;

pub(super) fn discount_free_work(terms: &mut Terms) {
    if terms[Term::Chore] > 0.5 * FREE {
        terms[Term::Chore] = FOR_A_CARD;
    }
}

impl<G: Wargame> Council<'_, G> {
    /// Merits of the place that an order leaves a unit in.
    pub(super) fn habits(
        &self,
        subject: &Subject,
        intent: Intent,
        forecast: &Forecast,
        terms: &mut Terms,
    ) {
        let Some(after) = &forecast.after else { return };
        let (view, at) = (self.view, after.footprint.centre);
        let shelter =
            view.exposure(self.situation.enemy_centre, &after.footprint).min(after.profile);
        // A shot that it would not spend a volley on is no reason to be there, and without turns one
        // that it would still needs a card.
        terms[Term::Fire] = (terms[Term::Fire] - self.price_of_a_volley(subject)).max(0.0);
        if view.board().turnless {
            for term in [Term::Fire, Term::Poise, Term::Shelter] {
                terms[term] *= FOR_ANOTHER_CARD;
            }
        }
        terms[Term::Snipe] = terms[Term::Fire] * (1.0 - shelter);
        // Lying down or getting up is not standing still.
        terms[Term::Steady] *= f32::from(after.profile == subject.unit.profile);
        if subject.kit.trade == Trade::Scout {
            let searching = !self.situation.unseen.is_empty();
            terms[Term::Wary] = 0.0;
            terms[Term::Chore] =
                f32::from(intent == if searching { Intent::Scout } else { Intent::Rejoin });
        } else if subject.kit.parent.is_some() && self.rescue.is_none() {
            terms[Term::Chore] = f32::from(matches!(intent, Intent::Rejoin | Intent::Follow)) * 0.5;
        }
        let trains = self
            .situation
            .friends
            .iter()
            .filter(|friend| friend.arm == Arm::Train && friend.id != after.id);
        if let Some(apart) = trains.map(|train| tens(train.footprint.distance(at))).reduce(f32::min)
            && subject.role != Role::Escorted
        {
            terms[Term::Guard] = -(apart - WITH).max(0.0);
            // An escort does not leave before its train.
            let exits = view.board().objectives.iter().filter(|objective| matches!(objective.goal, Goal::Exit { side, .. } if side == view.side()));
            if self.situation.turns_left > 1.0 && exits.into_iter().any(|exit| exit.contains(at)) {
                terms[Term::Occupy] = -1.0;
            }
        }
        if after.arm == Arm::Train && !self.situation.enemies.is_empty() {
            // Nor does a train go nearer to the enemy than its escort is.
            let nearest = |at: Point| {
                self.situation
                    .enemies
                    .iter()
                    .filter(|enemy| !enemy.shaken)
                    .map(|enemy| tens(enemy.footprint.distance(at)))
                    .fold(3.0, f32::min)
            };
            let escorts = self
                .situation
                .friends
                .iter()
                .filter(|friend| friend.holds_ground && friend.presence == Presence::OnTable);
            let screen = escorts.map(|escort| nearest(escort.footprint.centre)).reduce(f32::min);
            terms[Term::Guard] =
                -2.0 * screen.map_or(0.0, |screen| (screen - nearest(at)).max(0.0));
        }
        if intent == Intent::Bar || (intent == Intent::Hold && self.holds_a_gate(subject.unit)) {
            terms[Term::Gate] = self.siege(subject.unit);
        }
    }

    fn holds_a_gate(&self, unit: &UnitInfo) -> bool {
        let mut gates = self.situation.marks.iter().filter(|mark| {
            mark.kind == MarkKind::Gate && mark.side == Some(unit.side) && mark.amount > 0
        });
        unit.fire == 0.0
            && gates.any(|gate| unit.footprint.within(gate.footprint.centre, Distance::inches(2)))
    }

    /// Whether an enemy is about to come in by a gate, to ground that this unit is keeping.
    fn siege(&self, unit: &UnitInfo) -> f32 {
        let mut objectives = self.view.board().objectives.iter().enumerate();
        let keeps = objectives.any(|(number, objective)| {
            self.view.holder(number) == Some(unit.side) && objective.contains(unit.footprint.centre)
        });
        f32::from(
            keeps
                && self
                    .situation
                    .enemies
                    .iter()
                    .any(|enemy| enemy.charges && gap(enemy, unit) < enemy.rush + enemy.pace),
        )
    }

    /// Merits of the order itself.
    pub(super) fn chores(
        &self,
        subject: &Subject,
        key: Key,
        forecast: &Forecast,
        terms: &mut Terms,
    ) {
        let (Subject { unit, kit, role }, weights) =
            (subject, &self.weights[subject.role as usize]);
        let wanted = match key.intent {
            Intent::Rally => {
                // Being pinned matters only to those who mean to charge.
                let matters = if unit.shaken {
                    1.0
                } else {
                    f32::from(matches!(role, Role::Warriors | Role::Horse))
                };
                terms[Term::Rally] =
                    matters * forecast.wins * (f32::from(unit.strength) / 10.0).clamp(0.3, 1.0);
                return;
            }
            Intent::Unjam => return terms[Term::Chore] = 1.0,
            Intent::Fire => return terms[Term::Thrift] = -self.price_of_a_volley(subject),
            Intent::Stow => true,
            Intent::Rejoin if forecast.rejoins => {
                kit.trade != Trade::Scout || self.situation.unseen.is_empty()
            }
            Intent::Abandon => self.cannot_carry(subject),
            Intent::Detach => {
                key.target == 1
                    && weights[Term::Scout] > 0.0
                    && unit.presence == Presence::OnTable
                    && self.situation.enemies.is_empty()
            }
            Intent::Unstow | Intent::Drop => false,
            _ => return,
        };
        terms[Term::Chore] = if wanted { FREE } else { -FREE };
    }

    /// The wounded are left only when carrying them takes most of the rifles, with the enemy at hand.
    fn cannot_carry(&self, Subject { unit, kit, .. }: &Subject) -> bool {
        let nursed = || {
            self.situation
                .friends
                .iter()
                .any(|friend| self.view.kit(friend.id).trade == Trade::Nurse)
        };
        let pressed = || {
            self.situation.enemies.iter().any(|enemy| {
                !enemy.shaken && gap(enemy, unit) < enemy.range.max(enemy.rush + enemy.pace)
            })
        };
        kit.trade == Trade::Fighter
            && unit.arm != Arm::Train
            && 5 * kit.wounded >= 2 * unit.strength
            && pressed()
            && !nursed()
    }

    /// What a counted volley might do later: the fewer that are left, the better a shot must be.
    /// The last is kept for a charge.
    fn price_of_a_volley(&self, Subject { unit, kit, .. }: &Subject) -> f32 {
        let Some(volleys) =
            kit.volleys.filter(|&volleys| f32::from(volleys) < self.situation.turns_left + 1.0)
        else {
            return 0.0;
        };
        let share = match volleys {
            0 | 1 if unit.range > THROWN && unit.disciplined => 1.1,
            0..=2 => 0.65,
            _ => 0.45,
        };
        let enemies = self.situation.enemies.iter().chain(&self.situation.unseen);
        let cheapest = enemies.map(|enemy| enemy.worth).reduce(f32::min).unwrap_or_default();
        share * unit.fire * cheapest * scale(self.view, unit)
    }
}
