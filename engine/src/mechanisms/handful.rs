//! A handful of D6 for a move, and its exact odds.

use crate::geometry::Distance;
use arrayvec::ArrayVec;
use std::sync::LazyLock;

/// The most D6 in one movement throw.
pub(crate) const MOST_DICE: usize = 6;
const MOST_INCHES: usize = 6 * MOST_DICE;

/// Some D6, less the highest few and perhaps the lowest. One die always remains.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handful {
    pub(crate) dice: u8,
    pub(crate) high: u8,
    pub(crate) low: bool,
}

/// For one handful: the chance of each total or more, and the mean total.
type Spread = ([f32; MOST_INCHES + 1], Distance);

static SPREADS: LazyLock<[[[Spread; 2]; MOST_DICE]; MOST_DICE]> = LazyLock::new(|| {
    std::array::from_fn(|fewer| {
        std::array::from_fn(|high| {
            [false, true]
                .map(|low| Handful { dice: fewer as u8 + 1, high: high as u8, low }.count())
        })
    })
});

impl Handful {
    #[inline]
    pub(crate) fn of(dice: u8) -> Self {
        Self { dice, high: 0, low: false }
    }

    #[inline]
    pub(crate) fn less_highest(self) -> Self {
        Self { high: self.high + 1, ..self }
    }

    #[inline]
    pub(crate) fn kept(self) -> u8 {
        self.dice.saturating_sub(self.high + u8::from(self.low)).max(1)
    }

    /// The total of the dice that are kept, from faces in rising order.
    #[inline]
    pub(crate) fn total(self, sorted: &[u8]) -> u8 {
        let skipped = u8::from(self.low).min(self.dice - self.kept());
        sorted.iter().skip(skipped.into()).take(self.kept().into()).sum()
    }

    #[inline]
    pub(crate) fn most(self) -> Distance {
        Distance::inches(6 * i32::from(self.kept()))
    }

    fn count(self) -> Spread {
        /// Tallies every throw that begins with `faces`, in rising order, by the `orders` that it can fall in.
        fn tally(
            handful: Handful,
            faces: &mut ArrayVec<u8, MOST_DICE>,
            orders: u32,
            ways: &mut [u32],
        ) {
            if faces.len() == usize::from(handful.dice) {
                return ways[usize::from(handful.total(faces))] += orders;
            }
            for face in faces.last().copied().unwrap_or(1)..=6 {
                faces.push(face);
                let alike = faces.iter().filter(|&&other| other == face).count();
                tally(handful, faces, orders * faces.len() as u32 / alike as u32, ways);
                faces.pop();
            }
        }
        let (all, mut ways) = (6_u32.pow(self.dice.into()), [0; MOST_INCHES + 1]);
        tally(self, &mut ArrayVec::new(), 1, &mut ways);
        let at_least: [f32; MOST_INCHES + 1] =
            std::array::from_fn(|total| ways[total..].iter().sum::<u32>() as f32 / all as f32);
        (at_least, Distance((100.0 * at_least[1..].iter().sum::<f32>()) as i32))
    }

    #[inline]
    fn spread(self) -> &'static Spread {
        let high = usize::from(self.high).min(MOST_DICE - 1);
        &SPREADS[usize::from(self.dice) - 1][high][usize::from(self.low)]
    }

    /// The chance that it covers `distance`.
    #[inline]
    pub(crate) fn chance(self, distance: Distance) -> f32 {
        self.spread().0.get((distance.0.max(0) as usize).div_ceil(100)).copied().unwrap_or(0.0)
    }

    #[inline]
    pub(crate) fn mean(self) -> Distance {
        self.spread().1
    }
}

/// The chance that a D6 is at most `needs`.
#[inline]
pub(crate) fn chance_of(needs: i8) -> f32 {
    f32::from(needs.clamp(0, 6)) / 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_of_a_throw_are_those_counted_by_hand() {
        assert_eq!(Handful::of(2).chance(Distance(1050)), 3.0 / 36.0);
        assert_eq!(Handful::of(3).chance(Distance::inches(11)), 0.5);
        assert_eq!(Handful::of(2).less_highest().chance(Distance::inches(5)), 4.0 / 36.0);
        assert_eq!(
            Handful { low: true, ..Handful::of(2) }.chance(Distance::inches(6)),
            11.0 / 36.0
        );
        assert!((Handful::of(6).mean().0 - 2100).abs() <= 1);
    }
}
