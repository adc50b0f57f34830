//! The result of a search.

/// What search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The place on the menu of the best action.
    pub best: usize,
    /// Its worth to the searcher, from 0 to 1.
    pub value: f32,
    /// The share of the simulations that each action on the menu had.
    pub policy: Vec<f32>,
    /// The worth of each action that was a candidate, judged against the best on the luck that they shared.
    pub values: Vec<Option<f32>>,
    /// The simulations that were run.
    pub simulations: u32,
}

impl Verdict {
    pub(super) fn new(best: usize, value: f32, visits: &[u32]) -> Self {
        let simulations = visits.iter().sum();
        let share = |(action, &visits)| match simulations {
            0 => f32::from(action == best),
            _ => visits as f32 / simulations as f32,
        };
        let policy = visits.iter().enumerate().map(share).collect();
        Self { best, value, policy, values: vec![None; visits.len()], simulations }
    }
}
