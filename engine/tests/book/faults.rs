//! What `check` says of a faulty book.

use crate::fixture::*;
use sandtable_engine::{Book, Edition, Error, rule_sets};

const SAMPLE: &str = include_str!("../samples/book-1.toml");

/// What is changed in the sample, to what, and some words of a fault on that line.
const SLIPS: [(&str, &str, &str); 14] = [
    ("format = 1", "format = 2", "reads `format = 1`"),
    ("\"hit-points\"", "\"hitpoint\"", "`hit-points`"),
    ("arm = \"horse\"", "arm = \"hrose\"", "`horse`"),
    ("move = 10", "move = 1000", "60"),
    ("strike = 3", "strike = 3\nstirke = 3", "did you mean `strike`"),
    ("hits_on = \"aim\"", "hits_on = \"aimm\"", "`aim`"),
    ("\"weakened\"", "\"weekend\"", "`weakened`"),
    ("beyond = 12", "beyont = 12", "`beyond`"),
    ("ends_turn = true", "end_turn = true", "`ends_turn`"),
    ("all_round = \"all\"", "all_round = \"shaken\"", "not what changes in play"),
    ("\"fire-losses\"", "\"fire-loses\"", "`fire-losses`"),
    ("add = \"-lost\"", "times = 2", "use `add`"),
    (
        "{ by = 4, effect = \"destroyed\" }",
        "{ by = 4, loses = 1 }, { by = 2, loses = 1 }",
        "put the worse results later",
    ),
    ("needs = \"go\"", "again = true, needs = 2", "may never end"),
];

#[test]
fn each_slip_has_its_line_and_a_likely_fix() {
    for (was, slip, words) in SLIPS {
        let line = SAMPLE[..SAMPLE.find(was).unwrap()].matches('\n').count() + slip.lines().count();
        let faults = read(&SAMPLE.replacen(was, slip, 1)).unwrap_err();
        let is_it = |error: &Error| matches!(error, Error::Line { line: at, message, .. } if *at == line && message.contains(words));
        assert!(faults.errors().iter().any(is_it), "{slip}, line {line}: {faults}");
    }
}

#[test]
fn a_slip_in_the_armies_has_its_own_line() {
    let book = "format = 1\nextends = 'musket'\n[armies]\nstakes = 40\nbudgit = [50, 60]\n";
    let fault = read(book).unwrap_err().to_string();
    assert!(fault.contains("line 5") && fault.contains("`budget`"), "{fault}");
}

#[test]
fn several_faults_are_given_at_once() {
    let text = SLIPS[2..5]
        .iter()
        .fold(SAMPLE.replace("beyond", "beyont"), |text, it| text.replacen(it.0, it.1, 1));
    assert!(read(&text).unwrap_err().errors().len() >= 3);
}

#[test]
fn a_melee_that_cannot_end_is_found() {
    let book =
        format!("{PLAIN}{IN_TURN}[fire]\none-die = {{}}\n[melee]\none-die = {{ add = -6 }}\n");
    assert!(read(&book).unwrap_err().to_string().contains("can never end"));
    read(&format!("{book}break_off = true")).unwrap();
}

#[test]
fn a_book_past_a_limit_is_refused() {
    let types = String::from_iter((0..41).map(|number| format!("[troops.t{number}]\nmove = 6\n")));
    let nested = format!("forbid.deep.when = {}{{}}{}", "{ not = ".repeat(2000), " }".repeat(2000));
    let padding = "#".repeat(Book::MAX_KILOBYTES << 10);
    for (more, words) in
        [(types, "40 types"), (format!("[movement]\n{nested}"), ""), (padding, "128 KB")]
    {
        let fault = read(&format!("{SAMPLE}{more}")).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
}

#[test]
fn the_books_of_the_manual_and_the_sample_are_sound() {
    let manual = include_str!("../../../docs/books.md").replace('\r', "");
    let blocks = manual.split("```toml\n").filter_map(|rest| rest.split("```").next());
    let books = Vec::from_iter(blocks.filter(|text| text.starts_with("format = 1")));
    let titles = books.into_iter().chain([SAMPLE]).map(|text| read(text).unwrap().title);
    assert_eq!(Vec::from_iter(titles), ["A Lunch Hour's Battle", "bloody-musket", "Retinue"]);
}

#[test]
fn our_own_books_are_short_and_their_pages_have_every_clause_that_is_cited() {
    for rules in rule_sets().map(|name| Edition::named(name).unwrap()) {
        let Some(book) = rules.book else { continue };
        assert!(rules.name == "scruby" || book.text().lines().count() < 200);
        for clause in [rules.clauses.moves, rules.clauses.charges, rules.clauses.victory] {
            assert!(book.page().contains(&format!("### {clause}. ")), "{} {clause}", rules.name);
        }
    }
}
