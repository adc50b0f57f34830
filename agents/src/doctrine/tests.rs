//! Weight files, the usual doctrines, and the lists that the engine keeps for checking scenarios.

use super::role::Role;
use super::suitability::usual;
use super::terms::Term;
use super::weights::{BUILT_IN, School, parse};
use sandtable_engine::{DoctrineSettings, RuleSet, Scenario, Side, Source, Visitor};

#[test]
fn scenarios_know_every_doctrine_role_and_term_by_its_place() {
    assert_eq!(
        Vec::from_iter(BUILT_IN.styles.iter().map(|style| &style.name)),
        DoctrineSettings::DOCTRINES
    );
    assert_eq!(Role::ALL.map(|(name, _)| name), DoctrineSettings::ROLES);
    assert_eq!(Vec::from_iter(Term::ALL.iter().map(|&(name, _)| name)), DoctrineSettings::TERMS);
}

const FILE: &str = r#"format = 1
    base.line = { advance = 1, fire = 2 }
    base.armour = { advance = 3 }
    by_cards.line = { advance = 4 }
    stress_by_cards.own = { advance = 2 }
    doctrines = [{ name = "own", about = "", needs = [], add = {}, add_by_cards.line = { fire = 5 } }]
"#;

#[test]
fn the_tables_for_cards_are_those_for_dice_and_a_role_without_a_row_keeps_its_base() {
    for text in [FILE.into(), FILE.replace("by_cards", "by_dice")] {
        let book = parse(&Source::new("own.toml", &text)).unwrap();
        let weights = [School::Base, School::ByDice, School::General].map(|school| {
            let [line, armour] = [Role::Line, Role::Armour]
                .map(|role| book.styles[0].weights(school)[role as usize]);
            [line[Term::Advance], line[Term::Fire], armour[Term::Advance]]
        });
        assert_eq!(weights, [[1.0, 2.0, 3.0], [8.0, 5.0, 6.0], [1.0, 2.0, 3.0]]);
    }
}

#[test]
fn a_weight_for_every_role_gives_way_to_a_roles_own() {
    let text = format!("{FILE}every_role = {{ fire = 7 }}");
    let book = parse(&Source::new("own.toml", &text)).unwrap();
    let fire = |role: Role| book.styles[0].weights(School::Base)[role as usize][Term::Fire];
    assert_eq!([Role::Line, Role::Armour].map(fire), [2.0, 7.0]);
}

#[test]
fn a_usual_doctrine_must_be_in_the_file() {
    let text = format!(r#"{FILE}usual = [{{ doctrine = "other" }}]"#);
    let error = parse(&Source::new("own.toml", &text)).err().unwrap().to_string();
    assert!(error.contains("`usual` names `other`"), "{error}");
}

#[test]
fn a_side_takes_the_doctrine_of_its_army_its_troops_and_its_task() {
    struct Usual;

    impl Visitor for Usual {
        type Output = [&'static str; 2];

        fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
            Side::BOTH.map(|side| &*usual(start.view(side)).name)
        }
    }

    for (scenario, names) in [
        ("scruby-square", ["firing-line", "horns"]),
        ("tafelblitz-breakthrough", ["anti-tank-front", "armoured-wedge"]),
        ("tafelblitz-river", ["elastic-defence", "tank-riders"]),
        ("bungstarter", ["relief", "raid"]),
    ] {
        assert_eq!(Scenario::load(scenario).unwrap().visit(Usual), names, "{scenario}");
    }
}
