//! Events and victories by lot, for generated battles.

use sandtable_engine::{Rng, Scenario, Source};
use toml::{Table, Value};

/// The kinds of table that [`twist`] writes.
const TWISTS: usize = 9;

fn any<'a>(list: Option<&'a Value>, rng: &mut Rng) -> Option<&'a Value> {
    let list = list?.as_array()?;
    list.get(rng.below(list.len()))
}

/// An event or a victory of this kind, if the battle has what it needs.
fn twist(kind: usize, battle: &Table, rng: &mut Rng) -> Option<String> {
    let (turns, force) =
        (battle.get("turns")?.as_integer()? as usize, any(battle.get("sides"), rng)?);
    let (side, early) = (force.get("name")?, 2 + rng.below(turns / 2));
    let late = turns - rng.below(turns / 3);
    let (chance, secret) = ([1.0, 0.5][rng.below(2)], rng.below(3) == 0);
    let event = |turn, effect: String| {
        format!(
            "[[events]]\nname = 'Twist {kind}'\nwhen = {{ turn = {turn} }}\nchance = {chance:?}\n{effect}\n"
        )
    };
    let victory = |when: String| format!("[[victory]]\nside = {side}\nwhen = {{ {when} }}\n");
    let held = any(battle.get("objectives"), rng).filter(|it| it.get("exit_for").is_none());
    Some(match kind {
        0 | 1 => {
            let (zone, unit) = (force.get("zone")?, any(force.get("units"), rng)?.get("type")?);
            let troops = [format!("reserves = [{unit}]"), format!("units = [{{ type = {unit} }}]")];
            event(
                early,
                format!(
                    "secret = {secret}\narrive = {{ side = {side}, zone = {zone}, {} }}",
                    troops[kind]
                ),
            )
        }
        2 => event(early, format!("weather = '{}'", ["night", "fog", "rain"][rng.below(3)])),
        3 => event(late, "end = true".into()),
        4 => event(
            early,
            format!(
                "objective = {{ name = {}, points = {} }}",
                held?.get("name")?,
                5 + rng.below(40)
            ),
        ),
        5 => event(
            early,
            format!("bombard = {{ at = {}, radius = 5, toll = 0.25 }}", held?.get("name")?),
        ),
        6 => event(
            early,
            format!("ammunition = {{ side = {side}, volleys = {} }}", 1 + rng.below(3)),
        ),
        7 => victory(format!("holds = {}, turn = {late}", held?.get("name")?)),
        _ => victory(format!("side = 'enemy', lost = 0.{}", 3 + rng.below(4))),
    })
}

fn with(plain: &Source, kinds: &[usize], rng: &mut Rng) -> Option<Scenario> {
    let battle = plain.text().parse().ok()?;
    let twists = String::from_iter(kinds.iter().filter_map(|&kind| twist(kind, &battle, rng)));
    Scenario::parse(&Source::new("a generated battle", &format!("{}\n{twists}", plain.text()))).ok()
}

/// A generated battle with up to two twists, unless its rules or its troops do not allow them.
pub(crate) fn told(plain: &Source, rng: &mut Rng) -> Option<Scenario> {
    let mut kinds = vec![rng.below(TWISTS), rng.below(TWISTS)];
    kinds.dedup();
    with(plain, &kinds, rng)
}

#[test]
fn each_twist_suits_a_battle_of_each_rule_set() {
    for rules in sandtable_engine::rule_sets() {
        let plain = [1, 2, 3, 4]
            .map(|seed| Scenario::toml_of(&format!("random:{rules}:{seed}"), None).unwrap());
        for kind in 0..TWISTS {
            let is_told = |(seed, plain): (u64, &Source)| {
                let told = with(plain, &[kind], &mut Rng::new(seed));
                told.is_some_and(|it| it.board().toml().len() > plain.text().len() + 20)
            };
            assert!((0..).zip(&plain).any(is_told), "{rules} {kind}");
        }
    }
}
