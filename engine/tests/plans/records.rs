//! An agent's notes are kept with its steps.

use crate::fixture::*;
use sandtable_engine::plan::Notes;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Error, Game, Menu, Record, RecordFile, SeededDice};

/// The set-up, with the sample plan noted at the Zulus' first order.
fn noted() -> Record<Scruby> {
    let (game, mut menu) = (outpost(), Menu::new());
    let plan = read(&game, ZULU, SAMPLE).ok();
    let mut notes = Some(Notes { plan, why: "The drift is open.".into(), memory: 7.into() });
    let mut record = Record::new(&game, ["a".into(), "b".into()], 1);
    for _ in 0..8 {
        record.game().menu(&mut menu);
        let notes = notes.take_if(|_| record.game().to_act() == Some(ZULU));
        record.play_noted(menu[0].order, String::new(), notes, &mut SeededDice::new(1)).unwrap();
    }
    record
}

fn reopened(json: &str) -> Result<Record<Scruby>, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json).unwrap();
    RecordFile::open(file.path())?.record()
}

#[test]
fn notes_outlast_a_file_and_an_undo() {
    let record = noted();
    assert_eq!((record.notes_of(ZULU).len(), record.notes_of(!ZULU).len()), (1, 0));
    assert_eq!(reopened(&record.to_json()).unwrap().notes_of(ZULU), record.notes_of(ZULU));
    assert_eq!(record.until(7).unwrap().notes_of(ZULU), record.notes_of(ZULU));
    assert!(record.until(1).unwrap().notes_of(ZULU).is_empty());
}

#[test]
fn a_new_player_is_left_no_notes() {
    let mut record = noted();
    record.set_player(ZULU, "b".into());
    assert_eq!(record.notes_of(ZULU).len(), 1);
    record.set_player(ZULU, "c".into());
    assert!(record.notes_of(ZULU).is_empty());
}

#[test]
fn a_damaged_plan_is_refused_and_its_words_are_made_printable() {
    let json = noted().to_json();
    for (sound, damaged) in [
        ("{\"objective\":1}", "{\"objective\":99}"),
        ("{\"hiding-place\":1}", "{\"hiding-place\":4}"),
        ("\"fire_within\":600", "\"fire_within\":2147483647"),
        ("\"name\":\"the horn\",\"units\":[", "\"name\":\"the horn\",\"units\":[0,"),
        ("\"targets\":[", "\"targets\":[999,"),
    ] {
        assert!(json.contains(sound), "{sound}");
        let error = reopened(&json.replace(sound, damaged)).err().unwrap();
        assert!(error.to_string().contains("is damaged: a plan"), "{error}");
    }
    let record = reopened(&json.replace("The drift is", "The\\u001bdrift is")).unwrap();
    assert_eq!(record.notes_of(ZULU)[0].why, "The drift is open.");
}
