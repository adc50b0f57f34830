//! Units that have left the field unhurt.

use crate::Sitting;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Presence, Side, UnitId, Wargame};
use sandtable_session::Thrower;

const BATTLE: &str = r#"format = 1
rules = "scruby"
name = "the-road"
turns = 6
table = [48, 72]
objectives = [{ name = "the Road", at = [24, 10], radius = 4, exit_for = "Guards", points = 2 }]
events = [{ name = "Recalled", when = { turn = 2 }, withdraw = { units = "Second" } }]

[[sides]]
name = "Guards"
zone = [[2, 2], [46, 20]]
units = [
  { name = "First", type = "regulars", at = [24, 15] },
  { name = "Second", type = "regulars", at = [8, 8] },
  { name = "Third", type = "regulars", at = [40, 8] },
]

[[sides]]
name = "Raiders"
zone = [[10, 64], [38, 70]]
units = [{ type = "spearmen" }]
"#;

#[test]
fn a_correction_brings_back_none_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("road.toml");
    sandtable_engine::files::write(&path, BATTLE.as_bytes()).unwrap();
    let mut game = Sitting::<Scruby>::begin(path.to_str().unwrap(), 1, Thrower::Computer);
    while game.say("G1 move 24,12.5").is_err() || game.record().game().standing().turn == 0 {
        game.types("auto");
    }
    while game.record().game().standing().turn < 3 {
        game.types("done");
    }
    for (unit, tag) in [(0, "G1"), (1, "G2")] {
        let presence = game.table().view(Side::First).unit(UnitId(unit)).map(|it| it.presence);
        assert_eq!(presence.unwrap_or(Presence::Absent), Presence::Absent);
        assert!(game.say(&format!("place {tag} 20,30")).unwrap_err().contains("was not lost"));
    }
    assert_eq!(game.record().game().standing().points, [16, 0]);
}
