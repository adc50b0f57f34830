//! Garbled input for each reader that is our own. It may be refused, but must not panic or hang.
//!
//! Cases are seeded. `SANDTABLE_FUZZ` multiplies their number, for a longer search. A failure writes
//! its input to a file, and what it finds is kept as a test beside the reader's others.

mod garble;
mod lobby;
mod readers;
mod scenarios;

use rayon::prelude::*;
use sandtable_engine::{Menu, Rng, RuleSet, SeededDice};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// Far more than any case takes, on the busiest machine.
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_STEPS: usize = 2_000_000;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

/// `read` says whether it took its input. A fuzzer whose cases all fare alike tests little, so some
/// must be taken and some refused.
fn fuzz(
    name: &str,
    cases: u64,
    make: impl Fn(&mut Rng) -> Vec<u8> + Sync,
    read: fn(&[u8]) -> bool,
) {
    let cases = cases * std::env::var("SANDTABLE_FUZZ").map_or(1, |times| times.parse().unwrap());
    let case = |seed| {
        let input = make(&mut Rng::new(seed));
        let ((sender, receiver), copy) = (mpsc::channel(), input.clone());
        std::thread::spawn(move || sender.send(read(&copy)));
        receiver.recv_timeout(PATIENCE).map_err(|why| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}"));
            std::fs::write(&path, input).unwrap();
            format!("{}: {why}", path.display())
        })
    };
    let results: Vec<_> = (0..cases).into_par_iter().map(case).collect();
    let failures = Vec::from_iter(results.iter().filter_map(|result| result.as_ref().err()));
    assert!(failures.is_empty(), "these inputs cause a panic or a hang: {failures:#?}");
    let taken = results.iter().filter(|result| **result == Ok(true)).count();
    println!("{name}: {taken} of {cases} taken");
    assert!(0 < taken && taken < results.len());
}

fn play_out<G: RuleSet>(mut game: G) {
    let (mut menu, mut rng, mut dice) = (Menu::new(), Rng::new(1), SeededDice::new(1));
    for _ in 0..MOST_STEPS {
        if game.to_act().is_none() {
            return assert!(game.outcome().is_some());
        }
        game.menu(&mut menu);
        game.step(&menu[rng.below(menu.len())].order, &mut dice, &mut ()).unwrap();
    }
    panic!("the game does not end");
}
