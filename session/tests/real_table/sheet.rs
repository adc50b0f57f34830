//! The play sheet has all that is needed to set up, move and fire.

use crate::Sitting;
use sandtable_engine::{RuleSet, scruby::Scruby, sword::Sword, tafelblitz::Tafelblitz};
use sandtable_session::Thrower;

#[track_caller]
fn says<G: RuleSet>(scenario: &str, phrases: &[&str]) {
    let sheet =
        Sitting::<G>::begin(scenario, 1, Thrower::All).session.sheet().replace("&quot;", "\"");
    for phrase in phrases {
        assert!(
            sheet.contains(phrase),
            "no `{phrase}` in {}",
            sheet.split("</svg>").last().unwrap()
        );
    }
    assert!(!sheet.contains("<td>0\"</td>"));
}

#[test]
fn it_gives_true_moves_and_set_up_zones() {
    says::<Scruby>(
        "scruby-outpost",
        &["as infantry within 3\"; alone 2\"", "3\" closed, square; 6\" open, column"],
    );
    says::<Sword>(
        "sword-skirmish",
        &[
            "2D6 (3) close, square; 3D6 (4) open, column",
            "24\" on 7/6/4/3",
            "within (6, 8) to (42, 15)",
        ],
    );
    says::<Tafelblitz>("tafelblitz-crossroads", &["14A to 16\"", "woods barred", "road ×0.5"]);
}
