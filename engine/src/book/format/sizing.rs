//! What agents are told of each row of a book, found by trying it against every type.

use super::{Chart, Clash, KILL, Row, Trait};
use crate::geometry::{Distance, Face};
use crate::terrain::Cover;

/// The power of a book's middling unit. The published games' units are about as strong.
const USUAL_POWER: f32 = 16.0;

/// What a pin or a recoil is worth, beside a loss.
const SETBACK: f32 = 0.15;

impl Chart {
    /// Whether agents play it by the general school. Scruby's comparison of totals has a school of its own.
    #[inline]
    pub(in crate::book) fn is_general(&self) -> bool {
        self.morale.totals.melee.is_none()
    }

    /// Works out what agents are told of each row, by trying it against every type.
    pub(super) fn size_up(&mut self) {
        let (fire, melee, types) =
            (&self.fire.fighting, &self.melee.fighting, self.kinds.len() as f32);
        let weight = |fighting: &super::Fighting, clash: &Clash, stands| {
            let expected = fighting.blow(clash, stands, false).expected([clash.other.strength, 0]);
            expected.losses[0] + SETBACK * expected.setbacks[0] * f32::from(clash.other.strength)
        };
        let shots = |own: &Row, cover| {
            let stands = own.firing(own.size, Face::Front).max(1);
            let each = self
                .usual_rows()
                .map(|other| weight(fire, &self.trial_shot(own, other, cover), stands));
            if own.range > Distance::ZERO {
                each.sum::<f32>() / types / f32::from(stands)
            } else {
                0.0
            }
        };
        let exposure =
            [Cover::None, Cover::Light, Cover::Heavy].map(|cover| match self.rows.first() {
                Some(any) if fire.is_per_kill() => {
                    let mut clash = self.trial_shot(any, any, cover);
                    (clash.own.traits, clash.other.traits) = (0, 0);
                    fire.modifiers.sum(&clash).times as f32
                }
                _ => self.usual_rows().map(|own| shots(own, cover)).sum(),
            });
        let sized = |row: &Row| {
            let stands = row.fighters(row.size);
            let blows = || {
                self.usual_rows().map(|other| weight(melee, &self.trial_charge(row, other), stands))
            };
            let [fire_share, melee_share] = [
                if fire.is_per_kill() {
                    row.fire_share
                } else {
                    (shots(row, Cover::None) * KILL as f32) as u32
                },
                if melee.is_per_kill() {
                    row.melee_share
                } else {
                    (blows().sum::<f32>() / types / f32::from(stands) * KILL as f32) as u32
                },
            ];
            let takes =
                |step: &super::Step| step.who.as_ref().is_none_or(|who| who.has(row.traits));
            let may_charge =
                |other| self.charges.bans.judge(0, || self.trial_charge(row, other)).is_ok();
            let mut moved = self.trial_shot(row, row, Cover::None);
            moved.own.traits |= Trait::Moved.bit();
            let flights = &self.morale.flights;
            let at = |range| {
                weight(fire, &Clash { range, ..self.trial_shot(row, row, Cover::None) }, stands)
            };
            let mut ranges = (1..=12).rev().map(|part| row.range * part / 12);
            Row {
                fire_share: if row.range > Distance::ZERO { fire_share } else { 0 },
                melee_share,
                good_range: ranges
                    .find(|&range| at(range) >= 0.9 * at(row.range / 4))
                    .unwrap_or(row.range),
                longest_pace: self
                    .rows
                    .iter()
                    .filter(|it| it.kind == row.kind)
                    .map(|it| it.pace)
                    .max()
                    .unwrap_or_default(),
                charges: self.turn.has(|step| step.charges && takes(step))
                    && self.usual_rows().any(may_charge),
                disciplined: match flights.is_empty() {
                    true if self.is_general() => self.wins_by_fire(row),
                    true => row.range > Distance::inches(10),
                    false => flights.iter().any(|flight| flight.from.has(row.traits)),
                },
                fires_or_moves: row.range > Distance::ZERO
                    && (self.fire.bans.judge(0, || moved).is_err()
                        || !self.turn.has(|step| {
                            takes(step) && step.fires && (!step.moves || step.then_fire)
                        })),
                ..row.clone()
            }
        };
        self.rows = self.rows.iter().map(sized).collect();
        if self.is_general() {
            self.weigh_rows();
        }
        self.exposure = exposure
            .map(|weight| if exposure[0] > 0.0 { (weight / exposure[0]).min(1.0) } else { 1.0 });
    }

    /// The parts of their strength that a shot, and a blow in a melee, cost one row's target.
    fn tolls(&self, own: &Row, other: &Row) -> [f32; 2] {
        let toll = |is_fire, clash: Clash, stands| {
            let expected =
                self.fighting(is_fire).blow(&clash, stands, false).expected([other.size, 0]);
            expected.losses[0] / f32::from(other.size) + SETBACK * expected.setbacks[0]
        };
        let shot = || {
            toll(true, self.trial_shot(own, other, Cover::None), own.firing(own.size, Face::Front))
        };
        let blow = || toll(false, self.trial_charge(own, other), own.fighters(own.size));
        [
            if own.range > Distance::ZERO { shot() } else { 0.0 },
            if self.melee.is_given { blow() } else { 0.0 },
        ]
    }

    /// The mean of those over every type: what a row gives, and what it takes.
    fn exchange(&self, row: &Row) -> [[f32; 2]; 2] {
        let all = self.usual_rows().map(|other| [self.tolls(row, other), self.tolls(other, row)]);
        let types = self.kinds.len() as f32;
        all.fold([[0.0; 2]; 2], |sum, one| {
            [0, 1].map(|way| [0, 1].map(|kind| sum[way][kind] + one[way][kind] / types))
        })
    }

    /// Whether a row does better by a shot than by a charge, in which it is struck back.
    fn wins_by_fire(&self, row: &Row) -> bool {
        let [[shot, blow], [_, answer]] = self.exchange(row);
        row.range > Distance::ZERO && shot >= blow - 0.7 * answer
    }

    /// Gives each row its might. By Lanchester's square law, that goes with the root of what it gives over
    /// what it takes.
    fn weigh_rows(&mut self) {
        let quality = |row: &Row| {
            let [given, taken] = self.exchange(row).map(|[shot, blow]| shot + 0.5 * blow + 0.01);
            (given / taken).sqrt()
        };
        let usual = self.usual_rows().map(quality).sum::<f32>() / self.kinds.len() as f32;
        // A change of formation leaves it what it was.
        let qualities = Vec::from_iter(self.usual_rows().map(quality));
        for row in &mut self.rows {
            let power = USUAL_POWER * qualities[row.kind] / usual;
            row.might = Some(power / f32::from(row.size));
        }
    }
}
