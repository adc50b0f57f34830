use super::*;
use crate::agent::Agent;
use crate::appraisal::Appraiser;
use crate::doctrine::Doctrine;
use sandtable_engine::{Menu, RuleSet, SeededDice, Side, Visitor};

fn battle(name: &str) -> Scenario {
    Scenario::load(name).unwrap()
}

/// Over so many games between doctrines, how far the appraisal misses the final lead, in squares.
struct Misses<'a>(&'a Experience, u64);

impl Visitor for Misses<'_> {
    type Output = f32;

    fn visit<G: RuleSet>(self, start: &G) -> f32 {
        let (mut appraiser, mut menu, mut misses) = (Appraiser::new(start), Menu::new(), 0.0);
        for seed in 0..self.1 {
            let mut doctrines = Side::BOTH.map(|side| Doctrine::of_side(start.view(side), None));
            let (mut game, mut dice, mut rng) =
                (start.clone(), SeededDice::new(seed), Rng::new(seed));
            let mut guesses = Vec::new();
            while let Some(side) = game.to_act() {
                guesses.extend(
                    (rng.below(8) == 0).then(|| appraiser.lead(&game, Side::First, self.0)),
                );
                game.menu(&mut menu);
                let order = doctrines[side].choose(game.view(side), &menu, &mut rng);
                game.step(&order, &mut dice, &mut ()).unwrap();
            }
            let lead = appraiser.lead(&game, Side::First, self.0);
            misses += guesses.iter().map(|guess| (guess - lead).powi(2)).sum::<f32>();
        }
        misses
    }
}

#[test]
fn the_appraisal_foresees_the_result_in_every_rule_set_and_in_a_rescue() {
    for name in ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish", "bungstarter"] {
        let [learnt, raw] = [Experience::built_in(false), &Experience::raw(1)]
            .map(|it| battle(name).visit(Misses(it, 40)));
        assert!(learnt < 0.85 * raw, "{name}: {learnt} {raw}");
    }
}

#[test]
fn the_instinct_beats_its_doctrine_on_battles_that_it_never_practised() {
    let names = ["scruby", "tafelblitz", "sword"]
        .into_iter()
        .flat_map(|rules| (1..5).map(move |seed| format!("random:{rules}:{seed}")));
    let battles = Vec::from_iter(names.filter_map(|name| Scenario::load(&name).ok()));
    let scores = battles.iter().map(|battle| examine(Experience::built_in(false), battle, 25, 1));
    let score = scores.sum::<f32>() / battles.len() as f32;
    assert!(battles.len() == 12 && score > 0.54, "{score}");
}

#[test]
fn practice_teaches_the_appraisal_and_one_seed_gives_one_result() {
    let battles = [battle("scruby-outpost")];
    let practise = |threads, steps| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut practice = Practice::new(Experience::raw(1), &battles, 7);
        pool.install(|| (0..steps).for_each(|_| practice.step(40.0)));
        practice.experience
    };
    assert!(practise(1, 2).to_bytes() == practise(2, 2).to_bytes());
    let [learnt, raw] =
        [practise(2, 30), Experience::raw(1)].map(|it| battles[0].visit(Misses(&it, 40)));
    assert!(learnt < 0.9 * raw, "{learnt} {raw}");
}
