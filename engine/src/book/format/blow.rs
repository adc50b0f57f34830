//! One attack with all its modifiers, ready for the dice: what each fall of them does, and its exact odds.
//! Play and the odds both go through here, so they cannot disagree.

use super::attack::{Fighting, Method};
use super::condition::Clash;
use super::harm::{Harm, Outcomes};
use super::throw::Roll;
use crate::battlefield::MOST_STRENGTH;
use crate::mechanisms::hits::{binomial, none_of};
use crate::mechanisms::ratio;

/// One kill, in parts that every usual "per kill" divides, even when it is halved twice.
pub(in crate::book) const KILL: u32 = 4 * 55_440;
/// The most dice in one handful.
const MOST_DICE: f64 = 60.0;

/// What a pool of shares does to a target: `sure` kills, and a `chance` in 100 of one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) struct Kills {
    pub(in crate::book) sure: u8,
    pub(in crate::book) chance: u8,
}

impl Kills {
    #[inline]
    pub(in crate::book) fn mean(self) -> f32 {
        f32::from(self.sure) + f32::from(self.chance) * 0.01
    }

    /// Each number of kills that can come of it, with its probability.
    #[inline]
    pub(in crate::book) fn outcomes(self) -> impl Iterator<Item = (u8, f32)> + Clone {
        let more = f32::from(self.chance) * 0.01;
        [(self.sure, 1.0 - more), (self.sure + 1, more)].into_iter().filter(|&(_, odds)| odds > 0.0)
    }
}

#[derive(Clone, Copy)]
pub(in crate::book) enum Form<'a> {
    /// Parts of a kill.
    Share(u32),
    /// A save of more than `sides` is none.
    Handful {
        dice: u8,
        sides: u8,
        needs: u8,
        save: u8,
        per_loss: u8,
    },
    Total {
        roll: &'a Roll,
        add: f64,
        times: f64,
    },
    /// What the attacker and its target each add, the results that are open against the other, and the
    /// target's own modifiers.
    Opposed {
        sides: u8,
        adds: [i32; 2],
        results: &'a Outcomes,
        open: [u64; 2],
        theirs: u32,
    },
    Odds {
        roll: &'a Roll,
        column: Option<i32>,
        add: i32,
        results: &'a Outcomes,
        open: u64,
    },
}

#[derive(Clone, Copy)]
pub(in crate::book) struct Blow<'a> {
    pub(in crate::book) form: Form<'a>,
    /// A bit for each modifier that made a difference.
    pub(in crate::book) applied: u32,
    /// They leave it less than its whole weight.
    pub(in crate::book) is_lessened: bool,
    on_hit: Harm,
}

/// What a blow can be expected to do to its target, and to the attacker.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::book) struct Expected {
    pub(in crate::book) losses: [f32; 2],
    /// See [`Harm::setback`].
    pub(in crate::book) setbacks: [f32; 2],
}

/// The parts of a kill that each stand is worth.
#[inline]
pub(super) fn share_each(per_kill: f64) -> u32 {
    (f64::from(KILL) / per_kill).ceil() as u32
}

impl Fighting {
    /// The blow of so many `stands`. Only if it `is_answered` can an opposed throw harm the attacker.
    #[inline]
    pub(in crate::book) fn blow(&self, clash: &Clash, stands: u8, is_answered: bool) -> Blow<'_> {
        let (sum, count) = (self.modifiers.sum(clash), f64::from(stands));
        let form = match &self.method {
            Method::PerKill { stands: per_kill } => {
                let share = u32::from(stands) * share_each(per_kill.of_row(clash.own.row));
                Form::Share((f64::from(share) * sum.times) as u32)
            }
            &Method::Handfuls {
                sides,
                ref dice,
                ref hits_on,
                limits: [best, worst],
                ref saves_on,
                ref hits_per_loss,
            } => {
                // A hair is taken off, so that a third of three is one die and not two.
                let dice = ((dice.at(clash) * count + sum.dice) * sum.times - 1e-9).ceil();
                let needs =
                    (sum.main(hits_on, clash) - sum.add).round().clamp(best.into(), worst.into());
                let save =
                    Some(saves_on.at(clash)).filter(|&it| it > 0.0).unwrap_or(f64::from(sides + 1));
                Form::Handful {
                    dice: if stands > 0 { dice.clamp(0.0, MOST_DICE) as u8 } else { 0 },
                    sides,
                    needs: needs as u8,
                    save: (save - sum.save).round().clamp(2.0, f64::from(sides + 1)) as u8,
                    per_loss: hits_per_loss.at(clash).max(1.0) as u8,
                }
            }
            Method::OneDie { roll, add } => Form::Total {
                roll,
                add: sum.main(add, clash) + sum.add,
                times: sum.times * f64::from(stands > 0),
            },
            &Method::Opposed { sides, ref factor, ref against, ref results } => {
                let (back, ours) =
                    (clash.reversed(), (sum.main(factor, clash) + sum.add).round() as i32);
                let reply = (!self.is_fire).then(|| self.modifiers.sum(&back));
                let theirs =
                    reply.map_or(against.at(clash), |reply| reply.main(factor, &back) + reply.add);
                let open =
                    [results.open_to(clash), if is_answered { results.open_to(&back) } else { 0 }];
                let (adds, theirs) =
                    ([ours, theirs.round() as i32], reply.map_or(0, |it| it.applied));
                Form::Opposed { sides, adds, results, open, theirs }
            }
            Method::Odds { roll, attack, defence, results } => {
                let strengths = [sum.main(attack, clash) * count * sum.times, defence.at(clash)];
                let [attack, defence] = strengths.map(|it| (it * 100.0).round() as u32);
                let column = ratio::column(attack, defence).map(|it| it.clamp(-99, 99));
                Form::Odds {
                    roll,
                    column,
                    add: sum.add.round() as i32,
                    results,
                    open: results.open_to(clash),
                }
            }
        };
        Blow { form, applied: sum.applied, is_lessened: sum.times < 1.0, on_hit: self.on_hit }
    }
}

/// The chance that a die shows this or more.
#[inline]
fn chance_of(needs: u8, sides: u8) -> f64 {
    f64::from((sides + 1).saturating_sub(needs.max(1))) / f64::from(sides)
}

impl Blow<'_> {
    /// What so many hits do, when `unsaved` of them tell.
    #[inline]
    pub(in crate::book) fn of_hits(&self, hits: u8, unsaved: u8) -> Harm {
        let per_loss = if let Form::Handful { per_loss, .. } = self.form { per_loss } else { 1 };
        Harm { loses: unsaved / per_loss, ..Harm::NONE }.and(if hits > 0 {
            self.on_hit
        } else {
            Harm::NONE
        })
    }

    /// The hits that a total scores, rounded up.
    #[inline]
    pub(in crate::book) fn hits_of(&self, total: i32) -> u8 {
        let Form::Total { add, times, .. } = self.form else { return 0 };
        ((f64::from(total) + add) * times - 1e-9).ceil().clamp(0.0, MOST_STRENGTH.into()) as u8
    }

    /// What the attacker's and the target's dice do to the target, and to the attacker.
    #[inline]
    pub(in crate::book) fn of_faces(&self, faces: [i32; 2]) -> [Harm; 2] {
        match self.form {
            Form::Opposed { adds, results, open, .. } => {
                let totals = [faces[0] + adds[0], faces[1] + adds[1]];
                [0, 1].map(|winner| match [totals[winner], totals[1 - winner]] {
                    [high, low] if high > low && open[winner] != 0 => Harm {
                        beaten: true,
                        ..results.result(open[winner], high - low, high >= 2 * low, 0)
                    },
                    _ => Harm::NONE,
                })
            }
            Form::Odds { column: Some(column), add, results, open, .. } => {
                [results.result(open, faces[0] + add, false, column), Harm::NONE]
            }
            Form::Total { .. } => {
                let hits = self.hits_of(faces[0]);
                [self.of_hits(hits, hits), Harm::NONE]
            }
            _ => [Harm::NONE; 2],
        }
    }

    /// Gives `each` every result for the target and the attacker, with its chance. A share is taken alone,
    /// with its remainder diced for.
    #[inline]
    pub(in crate::book) fn each_result(&self, mut each: impl FnMut([Harm; 2], f64)) {
        match self.form {
            Form::Share(share) => {
                let sure = (share / KILL).min(MOST_STRENGTH.into()) as u8;
                let more = f64::from(share % KILL) / f64::from(KILL);
                each([self.of_hits(0, sure), Harm::NONE], 1.0 - more);
                each([self.of_hits(0, sure + 1), Harm::NONE], more);
            }
            Form::Handful { dice, sides, needs, save, .. } => {
                let hit = chance_of(needs, sides);
                let misses = none_of(dice, hit);
                each([Harm::NONE; 2], misses);
                for (unsaved, chance) in
                    (0..).zip(binomial(dice, hit * (1.0 - chance_of(save, sides))))
                {
                    let chance = if unsaved == 0 { (chance - misses).max(0.0) } else { chance };
                    each([self.of_hits(1, unsaved), Harm::NONE], chance);
                }
            }
            Form::Total { roll, .. } | Form::Odds { roll, .. } => {
                roll.totals().for_each(|(total, chance)| each(self.of_faces([total, 0]), chance));
            }
            Form::Opposed { sides, .. } => {
                let (faces, chance) =
                    (1..=i32::from(sides), 1.0 / f64::from(sides) / f64::from(sides));
                for ours in faces.clone() {
                    faces.clone().for_each(|theirs| each(self.of_faces([ours, theirs]), chance));
                }
            }
        }
    }

    /// Against a target and an attacker of these strengths.
    #[inline]
    pub(in crate::book) fn expected(&self, strengths: [u8; 2]) -> Expected {
        let mut sum = Expected::default();
        self.each_result(|harms, chance| {
            for party in [0, 1] {
                let (harm, chance) = (harms[party], chance as f32);
                sum.losses[party] += chance * f32::from(harm.loses.min(strengths[party]));
                sum.setbacks[party] +=
                    chance * harm.setback() * f32::from(harm.loses < strengths[party]);
            }
        });
        sum
    }

    /// Its mean losses, as parts of a kill.
    #[inline]
    pub(in crate::book) fn mean_share(&self, strength: u8) -> u32 {
        match self.form {
            Form::Share(share) => share,
            _ => (self.expected([strength, 0]).losses[0] * KILL as f32) as u32,
        }
    }
}
