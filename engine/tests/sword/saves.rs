//! Saves of an earlier revision of the rules.

use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Order, Sword};
use sandtable_engine::{Game, RecordFile, SeededDice, UnitId};
use std::path::Path;

#[test]
fn a_save_of_revision_1_goes_on_from_the_middle_of_a_close_combat() {
    // Eight British are locked with Zulus through a palisade, and are asked whether they stay.
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/sword-melee-save-1.json");
    let record = RecordFile::open(&path).unwrap().record::<Sword>().unwrap();
    let (mut game, mut events) = (record.game().clone(), Vec::new());
    game.step(&Order::Hold { unit: UnitId(0) }, &mut SeededDice::new(1), &mut events).unwrap();
    let beaten = events
        .iter()
        .filter(|event| matches!(event, Event::Own(OwnEvent::Fought { beaten: true, .. })));
    assert_eq!((record.revision(), beaten.count(), game.validate()), (1, 1, Ok(())));
}
