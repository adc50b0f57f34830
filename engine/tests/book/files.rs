//! Books upon books, what a book may read, and records that stand alone.

use sandtable_engine::book::BookGame;
use sandtable_engine::{Book, Game, Menu, Record, RecordFile, Rng, RuleSet, Scenario, SeededDice};
use std::fs;
use tempfile::TempDir;

const HOUSE: &str = "format = 1\nname = 'house'\nextends = 'musket'\n[troops.militia]\nnerve = 9\n\
    [fire.modifiers]\n'firing on the move' = false\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn upon(other: &str) -> String {
    format!("format = 1\nname = 'upper'\nextends = {other:?}\n")
}

#[test]
fn a_book_changes_one_rule_of_another() {
    let upper = upon("base/house.toml") + "[melee]\none-die = {}\nmodifiers = false\nranks = 1\n";
    let folder = folder(&[("base/house.toml", HOUSE), ("upper.toml", &upper)]);
    let rules = Book::read(&folder.path().join("upper.toml")).unwrap();
    let page = rules.book.unwrap().page();
    assert!(
        page.contains("canister")
            && !page.contains("firing on the move")
            && !page.contains("bayonets")
    );
    let battle =
        Scenario::load(&format!("random:{}:1", folder.path().join("upper.toml").display()));
    let game: BookGame = battle.unwrap().game().unwrap();
    assert_eq!(
        (game.tables()["militia:line"]["nerve"], game.tables()["militia:line"]["aim"]),
        (9.0, 5.0)
    );
}

#[test]
fn a_book_reads_only_a_book_in_or_under_its_own_folder() {
    let folder = folder(&[
        ("house.toml", HOUSE),
        ("in/private.toml", "word = 'swordfish'"),
        ("in/ring.toml", &upon("top.toml")),
    ]);
    let outside = folder.path().join("house.toml").display().to_string();
    for (other, words) in [
        ("../house.toml", "its own folder"),
        (&outside, "its own folder"),
        ("private.toml", "not a rule book"),
        ("ring.toml", "cannot extend itself"),
        ("muskit", "`musket`"),
    ] {
        fs::write(folder.path().join("in/top.toml"), upon(other)).unwrap();
        let fault = Book::read(&folder.path().join("in/top.toml")).unwrap_err().to_string();
        assert!(fault.contains(words) && !fault.contains("swordfish"), "{other}: {fault}");
    }
}

#[test]
fn a_record_opens_when_its_book_has_changed_or_gone() {
    let folder = folder(&[("house.toml", HOUSE)]);
    let text = Scenario::toml_of("random:house.toml:2", Some(folder.path())).unwrap();
    let start: BookGame = Scenario::parse(&text).unwrap().game().unwrap();
    let mut record = Record::new(&start, ["a".into(), "b".into()], 1);
    let (mut menu, mut rng, mut dice) = (Menu::new(), Rng::new(1), SeededDice::new(1));
    while let Some(order) = record.game().random_order(&mut menu, &mut rng) {
        record.play(order, String::new(), &mut dice).unwrap();
    }
    let [book, file] = ["house.toml", "game.json"].map(|name| folder.path().join(name));
    record.save(&file).unwrap();
    fs::write(&book, upon("patrol")).unwrap();
    for _ in 0..2 {
        let again: Record<BookGame> = RecordFile::open(&file).unwrap().record().unwrap();
        assert_eq!(
            (again.replay(), again.digest(), again.game().rules().name),
            (Ok(()), record.digest(), "house")
        );
        fs::remove_file(&book).ok();
    }
}

#[test]
fn a_scenario_finds_its_book_beside_it_and_may_change_a_rule() {
    let battle =
        Scenario::built_in_toml("musket-farm").unwrap().replace("\"musket\"", "'house.toml'");
    let battle = battle + "\n[book.morale]\narmy_breaks = 0.3\n";
    let folder = folder(&[("club/house.toml", HOUSE), ("club/farm.toml", &battle)]);
    let scenario = Scenario::load(folder.path().join("club/farm.toml").to_str().unwrap()).unwrap();
    assert!(scenario.board().rules.book.unwrap().page().contains("lost 30%"));
    assert_eq!(scenario.rules(), "house");
}

#[test]
fn any_words_for_a_book_its_file_and_its_sides_make_a_generated_battle() {
    // The accents are letters of their own, as a Mac writes them.
    let sides =
        "[{ name = 'Arme\u{301}e \"A\"', troops = ['foot'] }, { name = 'B\\', troops = ['foot'] }]";
    let book =
        HOUSE.replace("house", "Re\u{300}gles") + &format!("[[armies.campaigns]]\nsides = {sides}");
    let folder = folder(&[("re\u{300}gles.toml", &book)]);
    Book::check(&folder.path().join("re\u{300}gles.toml")).unwrap();
}
