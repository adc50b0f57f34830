//! An estimate of how a close combat will go (11), from its mean losses round by round.

use super::chart::Chart;

/// Throwing ties again makes each point on a die worth this much.
const WITH_TIES_THROWN_AGAIN: f32 = 1.17;
/// A logistic curve this steep is nearly the normal one.
const STEEPNESS: f32 = 1.65;
/// The most of a winning side that is beaten in its duels, on average.
const COST_OF_VICTORY: f32 = 0.7;
/// The mean losses are followed for this many rounds, or until a side has this little left.
const ROUNDS: usize = 12;
const SPENT: f32 = 0.3;

/// About the chance that a normal variable is less than this many `deviations` above its mean.
fn chance_within(deviations: f32) -> f32 {
    // Squaring stands in for `exp`, whose last bits differ from one platform to another.
    let start = 1.0 + (STEEPNESS * deviations.abs()).min(30.0) / 64.0;
    let odds = (0..6).fold(start, |odds, _| odds * odds);
    if deviations < 0.0 { 1.0 / (1.0 + odds) } else { odds / (1.0 + odds) }
}

/// One side of a close combat. `added` and `ties` are summed over its figures.
#[derive(Clone, Copy, Default)]
pub(super) struct Host {
    pub(super) figures: f32,
    /// How many of them can fight at once.
    pub(super) front: f32,
    pub(super) added: f32,
    /// The side whose figures rank higher here wins ties.
    pub(super) ties: f32,
}

/// For each face of a figure's die, the chance that it beats one opponent's.
#[derive(Clone, Copy)]
struct Duel([f32; 6]);

impl Duel {
    /// `ties` is 1 for a figure that wins them, and −1 for one that loses them.
    fn new(ahead: f32, ties: f32) -> Self {
        let point = WITH_TIES_THROWN_AGAIN + (1.0 - WITH_TIES_THROWN_AGAIN) * ties.abs();
        let edge = ahead * point + 0.5 * ties;
        Self(std::array::from_fn(|face| ((face as f32 + 0.5 + edge) / 6.0).clamp(0.0, 1.0)))
    }

    fn twice(self) -> Self {
        Self(self.0.map(|wins| wins * wins))
    }

    /// The chances that the figure is beaten, and that it is beaten on one of the `deadly` faces.
    fn toll(self, deadly: usize) -> [f32; 2] {
        [6, deadly].map(|faces| self.0[..faces].iter().map(|wins| 1.0 - wins).sum::<f32>() / 6.0)
    }
}

impl Host {
    pub(super) fn join(&mut self, other: Self) {
        self.figures += other.figures;
        self.front += other.front;
        self.added += other.added;
        self.ties += other.ties;
    }

    /// What is left when this many have been shot down.
    pub(super) fn less(self, lost: f32) -> Self {
        let part = (1.0 - lost / self.figures.max(SPENT)).max(0.0);
        let [figures, added, ties] = [self.figures, self.added, self.ties].map(|sum| sum * part);
        Self { figures, added, ties, ..self }
    }

    /// The chance that it beats `enemy`, and the casualties that it takes and inflicts.
    pub(super) fn against(self, enemy: Self, chart: &Chart) -> (f32, f32, f32) {
        if self.figures <= 0.0 || enemy.figures <= 0.0 {
            return (f32::from(self.figures > 0.0), 0.0, 0.0);
        }
        let [[ours, our_fallen], [theirs, their_fallen]] = self.mean_losses(enemy, chart);
        // Each duel beats one figure. It wins if enough of them are the enemy's.
        let share = (theirs / (ours + theirs)).clamp(0.001, 0.999);
        let duels = (self.figures + enemy.figures - 1.0).max(1.0);
        let lead = duels * (share - 0.5) + 0.5 * (self.figures - enemy.figures);
        let deviations = lead / (duels * share * (1.0 - share)).sqrt();
        let wins = chance_within(deviations);
        let beaten = |own: Self, other: Self, wins: f32, share: f32| {
            let most = COST_OF_VICTORY * (own.figures - 1.0).max(0.0);
            wins * (other.figures * (1.0 - share) / share).min(most) + (1.0 - wins) * own.figures
        };
        (
            wins,
            beaten(self, enemy, wins, share) * our_fallen / ours.max(f32::EPSILON),
            beaten(enemy, self, 1.0 - wins, 1.0 - share) * their_fallen / theirs.max(f32::EPSILON),
        )
    }

    /// For each side, the figures that are beaten in an average fight, and those of them that fall.
    fn mean_losses(self, enemy: Self, chart: &Chart) -> [[f32; 2]; 2] {
        let ahead = self.added / self.figures - enemy.added / enemy.figures;
        let ties = (self.ties / self.figures - enemy.ties / enemy.figures).clamp(-1.0, 1.0);
        let deadly = chart.melee.wounded_up_to.max(chart.melee.killed).into();
        let help = f32::from(i8::from(chart.house.outnumbering) * chart.melee.outnumbering);
        let (hosts, mut losses, mut weary) = ([self, enemy], [[0.0; 2]; 2], [0.0; 2]);
        for _ in 0..ROUNDS {
            let left = [0, 1].map(|side| hosts[side].figures - losses[side][0]);
            let engaged = [0, 1].map(|side| left[side].min(hosts[side].front.max(1.0)));
            let fewer = engaged[0].min(engaged[1]);
            if fewer < SPENT && losses[0][0] + losses[1][0] > 0.0 {
                break;
            }
            let doubled = engaged[0].max(engaged[1]).min(2.0 * fewer) - fewer;
            let ahead = ahead - weary[0] + weary[1];
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let duel = |help: f32| Duel::new(sign * ahead + help, sign * ties);
                let single = duel(0.0).toll(deadly);
                let (count, toll) = if engaged[side] > fewer {
                    (2.0 * doubled, duel(help).toll(deadly))
                } else {
                    let toll = duel(-help).twice().toll(deadly);
                    let held_off = doubled * (1.0 - toll[0]);
                    let standing = left[side] - doubled * toll[0] - (fewer - doubled) * single[0];
                    weary[side] += f32::from(chart.melee.weary) * held_off / standing.max(SPENT);
                    (doubled, toll)
                };
                for kind in [0, 1] {
                    losses[side][kind] += (fewer - doubled) * single[kind] + count * toll[kind];
                }
            }
        }
        losses
    }
}
