//! Times one position through each shipped network, on one thread: ours against tch.
//!
//! The three take turns, and each figure is the median of the rounds. tch is given its tensors ready made.

use sandtable_agents::network::{Model, Pass, playthrough};
use sandtable_engine::{MENU_CAP, Scenario};
use sandtable_training::learner::{Batch, Net};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 9;

/// The microseconds that `work` takes for each item.
fn time<T>(items: &[T], work: impl FnMut(&T)) -> f64 {
    let began = Instant::now();
    items.iter().for_each(work);
    began.elapsed().as_secs_f64() * 1e6 / items.len() as f64
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    tch::set_num_threads(1);
    let _no_gradients = tch::no_grad_guard();
    for name in
        ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish", "tafelblitz-kampfgruppe"]
    {
        let scenario = Scenario::load(name)?;
        let model = Model::shipped();
        let (net, positions) = (Net::new(&model, tch::Device::Cpu), playthrough(&scenario, 1879));
        let batches = Vec::from_iter(positions.iter().map(Batch::of));
        let ours = |mut pass: Pass| {
            time(&positions, |position| {
                black_box(pass.run(&model, position, black_box(&mut [0.0; MENU_CAP])));
            })
        };
        let theirs = || time(&batches, |batch| drop(black_box(net.forward(batch))));
        let rounds =
            [(); ROUNDS].map(|()| [ours(Pass::default()), ours(Pass::portable()), theirs()]);
        let [fast, portable, tch] = std::array::from_fn(|column| {
            let mut times = rounds.map(|round| round[column]);
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!(
            "{name}: {fast:.1} µs, portable {portable:.1}, tch {tch:.1}: {:.0} times, portable {:.0}",
            tch / fast,
            tch / portable
        );
    }
    Ok(())
}
