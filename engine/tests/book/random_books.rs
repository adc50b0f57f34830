//! Seeded books, sound or garbled, never panic or hang. `SANDTABLE_BOOKS` sets how many there are.

use crate::fixture::read;
use sandtable_engine::book::BookGame;
use sandtable_engine::{
    Edition, Game, Menu, Rng, RuleSet, Scenario, SeededDice, Source, rule_sets,
};

const MOST_DECISIONS: usize = 60_000;

/// Each `<a|b>` is one of its parts, and each `#` a digit from 1 to 6.
const PATTERN: &str = "format = 1
name = 'random'
[losses]
<counted_in = 'stands'|counted_in = 'figures'|counted_in = 'hit-points'|steps = ['fresh', 'worn', 'spent']>
<|trapped = { loses = 1 }|trapped = { effect = 'retires' }>
recoil = #
<|retire = 2|remainders = 'drop'>
[troops.foot]
move = #
<|move_dice = 1|move_dice = 2>
range = 1#
formations = <'line'|['line', 'column', 'square']|['open', 'mass']>
[troops.horse]
arm = 'horse'
move = 1#
<|range = #>
[troops.guns]
arm = <'gun'|'armour'>
move = #
range = 2#
[troops.cart]
arm = 'carrier'
move = 1#
[turn]
first = <'fixed'|'alternate'|'throw'|'choice'>
<SIDES|SHARED|SHARED|PHASES>
<||command = { add = 1 }|command = { dice = 2, group = #, costs.far = { when = { unit = 'not led' }, add = 1 } }>
<||activation = { needs = 3 }|activation = { dice = 2, at_most = 8, ends_turn = true }|activation = { needs = 4, to_charge = 5, again = true }>
[movement]
<|zone = 2> 
<|wheel = 45>
<|transport = { carriers = 'cart', passengers = 'foot' }>
<|going = [{ who = 'horse', hard = 3, barred = ['woods'] }]>
<|modifiers.slow = { when = { unit = ['pinned', 'shaken'] }, times = 0.5 }>
[fire]
<HANDFULS|ONE|ODDS|per-kill = { stands = # }|opposed = { factor = #, against = #, RESULTS }>
<|all_round = 'foot'>
<|while_shaken = true>
<||reaction = {}|reaction = { when = { within = 1# }, takes_its_order = true }>
[charges]
<|bonus = #>
<|with_fire = 'horse'>
<|evade = { who = 'foot', clear = 2 }>
[melee]
<HANDFULS|ONE|ODDS|per-kill = { stands = # }|opposed = { factor = #, RESULTS }>
<|||strikes = 'active'|beaten = [{ effect = EFFECT }]>
<|break_off = true>
<|gives_way = { target = 'shaken' }>
<|pursuit = { who = 'all', inches = # }>
[morale]
leaders = { who = 'horse', within = 1# }
<|army_breaks = 0.#>
<|tests.a = { on = ['charged', 'friend-lost', 'beaten'], needs = #, RESULTS }>
<|tests.b = { on = ['fired-on', 'melee-losses', 'turn'], dice = 2, needs = #, RESULTS }>
<|||flight.a = { who = 'foot', stands_on = [3, 6], runs = 'all' }|flight.a = { who = 'foot', stands_on = [4, 6], runs = 'some', cowed = true }>
<|||totals = { fire = 1, melee = 2 }>
rally = { needs = # }
<|[hiding]\nwho = 'foot'>
[armies]
budget = [30, 50]
stakes = 20
table = { width = [48, 48], depth = [48, 50], pieces = [3, 8], river = 4, hiding = { woods = 'ambush' } }
troops.all.units = [{ type = 'foot', cost = 9 }, { type = 'horse', cost = 9 }, { type = 'guns', cost = 9 }, { type = 'cart', cost = 9 }]
campaigns = [{ sides = [{ name = 'South', troops = ['all'] }, { name = 'North', troops = ['all'] }] }]
";

const PARTS: [(&str, &str); 8] = [
    (
        "SIDES",
        "sides = 'in-turn'\nsteps = [{ do = ['move', 'charge', 'rally'] }, { do = 'fire' }, { do = 'melee' }]",
    ),
    (
        "SHARED",
        "steps = [{ do = ['move', 'fire', 'charge', 'rally'], then_fire = <true|false>, by = <'sides'|'alternating'|'bag'|'cards'> }]",
    ),
    (
        "PHASES",
        "steps = [{ do = 'fire', who = 'guns' }, { do = ['move', 'charge'], by = <'sides'|'bag'> }, { do = 'fire', together = true }<|, { do = 'melee' }>]",
    ),
    (
        "HANDFULS",
        "handfuls = { die = <6|10>, hits_on = #, saves_on = # }\n<|on_hit = { effect = EFFECT }>",
    ),
    ("ONE", "one-die = { add = -2 }\nmodifiers.flank = { when = { face = 'flank' }, times = 2 }"),
    (
        "ODDS",
        "odds = { attack = #, defence = #, results = [{ odds = '1:3', roll = 3, effect = EFFECT }, { odds = '1:3', roll = 5, loses = 1 }] }",
    ),
    ("RESULTS", "results = [{ effect = EFFECT }, { by = 2, loses = 1, effect = EFFECT }]"),
    ("EFFECT", "<'pinned'|'shaken'|'recoils'|'retires'>"),
];

fn books() -> u64 {
    std::env::var("SANDTABLE_BOOKS").map_or(80, |count| count.parse().unwrap())
}

fn spell(pattern: &str, rng: &mut Rng) -> String {
    let mut text = pattern.to_owned();
    while let Some((head, rest)) = text.split_once('<') {
        let (choices, tail) = rest.split_once('>').unwrap();
        let choices = Vec::from_iter(choices.split('|'));
        text = format!("{head}{}{tail}", choices[rng.below(choices.len())]);
    }
    match PARTS.into_iter().find(|(name, _)| text.contains(name)) {
        Some((name, part)) => spell(&text.replacen(name, part, 1), rng),
        None => text
            .chars()
            .map(|it| if it == '#' { char::from(b'1' + rng.below(6) as u8) } else { it })
            .collect(),
    }
}

/// Plays a generated battle at random to its end. Says whether there was one.
fn play(book: &str, rules: &Edition, seed: u64) -> bool {
    let battle = rules.generate(seed).replacen(&format!("{:?}", rules.name), "'book.toml'", 1);
    let battle = format!("{battle}\n[books]\n'book.toml' = {}\n", toml::Value::from(book));
    let Ok(scenario) = Scenario::for_new_game(&Source::new("test", &battle)) else { return false };
    let mut game: BookGame = scenario.game().unwrap();
    let (mut menu, mut rng, mut dice, mut events) =
        (Menu::new(), Rng::new(seed), SeededDice::new(seed), Vec::new());
    for _ in 0..MOST_DECISIONS {
        if game.to_act().is_none() {
            return true;
        }
        game.menu(&mut menu);
        // The last of a menu are its attacks.
        let action = &menu[rng.below(menu.len()).max(rng.below(menu.len()))];
        let words = game.describe(action);
        let stepped =
            game.step(&action.order, &mut dice, &mut events).map_err(|why| why.to_string());
        let log = Vec::from_iter(events.drain(..).map(|event| game.narrate(&event)));
        assert_eq!(stepped.and(game.validate()), Ok(()), "seed {seed}: {words} {log:#?}\n{book}");
    }
    panic!("seed {seed} does not end:\n{book}")
}

#[test]
fn books_of_any_mechanisms_play_to_an_end() {
    let played = (0..books()).filter(|&seed| {
        let book = spell(PATTERN, &mut Rng::new(seed));
        read(&book)
            .inspect_err(|faults| println!("{faults}"))
            .is_ok_and(|rules| play(&book, rules, seed))
    });
    assert!(played.count() as u64 > books() / 2);
}

fn garble(book: &str, rng: &mut Rng) -> String {
    const VALUES: [&str; 12] =
        ["0", "-1", "0.001", "1", "20", "60", "1e300", "nan", "''", "[]", "{}", "'strength'"];
    let mut lines = Vec::from_iter(book.lines().map(String::from));
    for _ in 0..=rng.below(3) {
        let (one, other) = (rng.below(lines.len()), rng.below(lines.len()));
        let digits = Vec::from_iter(lines[one].match_indices(char::is_numeric).map(|it| it.0));
        match rng.below(8) {
            0 => lines[one].clear(),
            1 => lines.swap(one, other),
            2 => lines[one] = lines[one].chars().take(rng.below(40)).collect(),
            _ if digits.is_empty() => {}
            _ => {
                let at = digits[rng.below(digits.len())];
                lines[one].replace_range(at..=at, VALUES[rng.below(VALUES.len())]);
            }
        }
    }
    lines.join("\n")
}

#[test]
fn a_garbled_book_is_refused_or_plays_to_an_end() {
    let built_in =
        Vec::from_iter(rule_sets().filter_map(|name| Edition::named(name).unwrap().book));
    let refused = (0..2 * books()).filter(|&seed| {
        let mut rng = Rng::new(seed);
        let book = built_in
            .get(rng.below(6))
            .map_or_else(|| spell(PATTERN, &mut rng), |it| it.text().into());
        let book = garble(&book, &mut rng);
        read(&book).map(|rules| play(&book, rules, seed)).is_err()
    });
    assert!((books() / 4..2 * books() * 9 / 10).contains(&(refused.count() as u64)));
}
