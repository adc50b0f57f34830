//! Events in plain words, with their dice. An event may come from a file, so none is trusted.

use super::advantage::prowess;
use super::event::{Fate, Load, OwnEvent, Test};
use super::figures::Figure;
use super::odds::CLASSES;
use super::parts::{Sword, SwordRules};
use crate::battlefield::{Narrating, count};
use crate::{Fought, Gist, Happening, Side};

pub(super) fn load_name(load: Load) -> &'static str {
    ["the tree", "a pair of tusks", "a bundle"][load as usize]
}

impl Test {
    fn clause(self) -> u8 {
        match self {
            Self::Obey => 5,
            Self::Close | Self::Stand => 10,
            Self::Rally | Self::Critical | Self::Major => 12,
            Self::Unjam => 9,
            Self::Steam => 46,
            Self::Sabotage | Self::Repair => 47,
            Self::Smash => 51,
        }
    }
}

impl Narrating for SwordRules {
    fn narrate(game: &Sword, event: &OwnEvent) -> String {
        moves(game, event)
            .or_else(|| fights(game, event))
            .or_else(|| chores(game, event))
            .unwrap_or_else(|| course(game, event))
    }

    fn gist(game: &Sword, event: &OwnEvent) -> Gist {
        use Happening::*;
        let (gist, board) = (Gist::new, &game.fixed.board);
        match *event {
            OwnEvent::FireBegan => gist(Heading, 0),
            OwnEvent::Supplied { unit, cut_off, .. } => {
                gist(Other, if cut_off { 25 } else { 29 }).of(unit)
            }
            OwnEvent::Turned { .. } | OwnEvent::Passed { .. } | OwnEvent::Activated { .. } => {
                gist(Other, if board.turnless { 34 } else { 2 })
            }
            OwnEvent::Joker { .. } => gist(Other, 14),
            OwnEvent::Tested { unit, test, passed, .. } => {
                gist(Other, test.clause()).of(unit).giving(if passed { "passed" } else { "failed" })
            }
            OwnEvent::Threw { unit, total, .. } => {
                gist(Other, 4).of(unit).giving(format!("total {total}"))
            }
            OwnEvent::HeldUp { unit } => gist(Other, 4).of(unit),
            OwnEvent::Crept { unit, .. } => gist(Move, 40).of(unit),
            OwnEvent::Showed { unit, .. } => gist(Discovery, 13).of(unit),
            OwnEvent::Charged { unit, target } | OwnEvent::Closed { unit, target, .. } => {
                gist(Melee, 10).of(unit).at(target)
            }
            OwnEvent::FellShort { unit } => gist(Other, 10).of(unit),
            OwnEvent::Fired { unit, target, hits, .. } => {
                gist(Fire, 6).of(unit).at(target).giving(count(hits, "hit"))
            }
            OwnEvent::Jammed { unit } => gist(Other, 9).of(unit),
            OwnEvent::Casualty { unit, fate, .. } => {
                gist(Loss, 7).of(unit).losing((fate != Fate::Finished).into()).by("fire")
            }
            OwnEvent::Destroyed { unit } => gist(Loss, 7).of(unit),
            OwnEvent::Helpless { unit, .. } => gist(Other, 43).of(unit),
            OwnEvent::Shut { .. } => gist(Other, 51),
            OwnEvent::NobodySaved { .. } => gist(Score, 53),
            OwnEvent::Melee { .. } => gist(Melee, 11),
            OwnEvent::Duel { units, dice, added, loser, fate, .. } => {
                let [first, second] = Side::BOTH.map(|side| {
                    let (die, troops) = (dice[side], prowess(game, units[side]));
                    let parts = [
                        (troops, "its troops"),
                        (added[side].saturating_sub(troops), "its figure and place"),
                    ];
                    let parts = parts.iter().filter(|&&(amount, _)| amount != 0);
                    let parts = String::from_iter(
                        parts.map(|(amount, why)| format!(", {amount:+} for {why}")),
                    );
                    let total = i16::from(die) + i16::from(added[side]);
                    format!("{} {total} (a die of {die}{parts})", board.tag(units[side]))
                });
                let fate = match fate {
                    Fate::Killed | Fate::Finished => "is killed",
                    Fate::Wounded => "is wounded",
                    Fate::Ran => "runs",
                };
                let (loser, die) = (board.tag(units[loser]), dice[loser]);
                let detail = format!(
                    "  {first} against {second}: a figure of {loser} loses, and on its {die} {fate}."
                );
                Gist { detail: Some(detail), ..gist(Other, 11) }
            }
            OwnEvent::Fought { unit, killed, wounded, beaten, .. } => Gist {
                fought: Some(Fought { killed, wounded, beaten }),
                ..gist(Loss, 11).of(unit).losing(killed.saturating_add(wounded)).by("melee")
            },
            OwnEvent::DroppedBack { unit } => gist(Move, 50).of(unit),
            OwnEvent::Ran { unit, .. } => gist(Move, 12).of(unit),
            OwnEvent::Fled { unit, figures } => {
                gist(Loss, 12).of(unit).losing(figures).by("flight")
            }
            OwnEvent::Detached { unit, .. } | OwnEvent::Rejoined { unit, .. } => {
                gist(Other, 31).of(unit)
            }
            OwnEvent::Abandoned { unit, .. } => gist(Other, 8).of(unit),
            OwnEvent::Stowed { unit, .. } | OwnEvent::Unstowed { unit, .. } => {
                gist(Other, 32).of(unit)
            }
            OwnEvent::Healed { unit, .. } => gist(Other, 43).of(unit),
            OwnEvent::Boarded { unit, .. } | OwnEvent::Landed { unit, .. } => {
                gist(Other, 44).of(unit)
            }
            OwnEvent::Sabotaged { unit, .. } | OwnEvent::Repaired { unit, .. } => {
                gist(Other, 47).of(unit)
            }
            OwnEvent::TookLogs { unit, .. }
            | OwnEvent::Stoked { unit, .. }
            | OwnEvent::LostLogs { unit, .. } => gist(Other, 46).of(unit),
            OwnEvent::LoadFell { unit, .. } | OwnEvent::PickedUp { unit, .. } => {
                gist(Other, 38).of(unit)
            }
            OwnEvent::Barred { unit, .. } | OwnEvent::Crashed { unit, .. } => {
                gist(Other, 51).of(unit)
            }
            OwnEvent::Relieved { unit } => gist(Score, 39).of(unit),
            OwnEvent::Rescued { unit, .. } if game.is_ward(unit) => {
                gist(Score, 36).of(unit).departing()
            }
            OwnEvent::Captured { .. } | OwnEvent::Rescued { .. } | OwnEvent::Stranded { .. } => {
                gist(Score, 36)
            }
        }
    }
}

fn moves(game: &Sword, event: &OwnEvent) -> Option<String> {
    let board = &game.fixed.board;
    let name = |unit| board.unit_name(unit);
    Some(match *event {
        OwnEvent::Threw { unit, dice, dropped: 0, total } => {
            format!("{} throws {dice}D6: {total}.", name(unit))
        }
        OwnEvent::Threw { unit, dice, dropped, total } => {
            format!("{} throws {dice}D6 and drops {dropped}: {total}.", name(unit))
        }
        OwnEvent::HeldUp { unit } => {
            format!("{} is held up: there is no room or no way ahead.", name(unit))
        }
        OwnEvent::Crept { unit, to: Some(to), .. } => {
            format!("{} moves in secret to {to}.", name(unit))
        }
        OwnEvent::Crept { unit, to: None, .. } => format!("{} moves in secret.", name(unit)),
        OwnEvent::Showed { unit, at, .. } => format!("{} is seen at {at}!", name(unit)),
        OwnEvent::Ran { unit, from, to } if from == to => {
            format!("{} is shaken, and cannot get away.", name(unit))
        }
        OwnEvent::Ran { unit, to, .. } => format!("{} runs to {to}, shaken.", name(unit)),
        OwnEvent::Fled { unit, figures } => {
            format!("{} flees the field: {} lost.", name(unit), count(figures, "figure"))
        }
        OwnEvent::Detached { unit, body, figures, .. } => {
            format!("{} detaches {} as {}.", name(unit), count(figures, "figure"), board.tag(body))
        }
        OwnEvent::Rejoined { body, unit } => format!("{} rejoins {}.", name(body), board.tag(unit)),
        OwnEvent::Boarded { unit, boat } => format!("{} goes aboard {}.", name(unit), name(boat)),
        OwnEvent::Landed { unit, boat } => format!("{} leaves {}.", name(unit), name(boat)),
        _ => return None,
    })
}

fn tested(who: String, test: Test, thrown: u8, needs: i8, passed: bool) -> String {
    let (task, outcomes) = match test {
        Test::Obey => ("to move with no leader", ["it stays where it is", "it obeys"]),
        Test::Close => ("to close", ["it flinches, and is pinned", "it closes"]),
        Test::Stand => ("to stand", ["it breaks", "it stands"]),
        Test::Rally => ("to rally", ["it fails", "it rallies"]),
        Test::Critical => ("for critical morale", ["it breaks", "it holds"]),
        Test::Major => ("for its army's morale", ["every unit is shaken", "the army holds"]),
        Test::Unjam => ("to clear the jam", ["it is still jammed", "it is clear"]),
        Test::Steam => ("for steam", ["it lies still", "it gets under way"]),
        Test::Sabotage => ("to sabotage the launch", ["nothing breaks", "it succeeds"]),
        Test::Repair => ("to repair the launch", ["it fails", "it succeeds"]),
        Test::Smash => ("to smash the gate", ["it can be shut again", "it is smashed for good"]),
    };
    let bound = if matches!(test, Test::Sabotage | Test::Repair) { "more" } else { "less" };
    format!(
        "{who} throws {thrown} {task}, needing {needs} or {bound}: {}.",
        outcomes[usize::from(passed)]
    )
}

fn fights(game: &Sword, event: &OwnEvent) -> Option<String> {
    let board = &game.fixed.board;
    let name = |unit| board.unit_name(unit);
    Some(match *event {
        OwnEvent::Tested { unit, test, thrown, needs, passed } => {
            tested(name(unit), test, thrown, needs, passed)
        }
        OwnEvent::Charged { unit, target } => format!("{} charges {}!", name(unit), name(target)),
        OwnEvent::FellShort { unit } => format!("The charge of {} falls short.", name(unit)),
        OwnEvent::Closed { unit, target, face } => {
            format!("{} is locked with the {} of {}.", name(unit), face.name(), name(target))
        }
        OwnEvent::Fired { unit, target, dice, pistols, class, needs, hits } => {
            let class = CLASSES.get(usize::from(class).wrapping_sub(1)).unwrap_or(&"?");
            let pistols = if pistols > 0 {
                format!(" and {}", count(pistols, "pistol"))
            } else {
                String::new()
            };
            format!(
                "{} fires at {}, class {class}: {dice}D20 needing {needs}{pistols}; {}.",
                name(unit),
                name(target),
                count(hits, "hit")
            )
        }
        OwnEvent::Jammed { unit } => format!("{} jams.", name(unit)),
        OwnEvent::Casualty { unit, card, figure, fate } => {
            let keys = game.fixed.roster.get(unit.index()).map(|profile| &profile.key_figures[..]);
            let who = match (figure, keys) {
                (Figure::Leader, _) => "a leader",
                (Figure::Key, Some([only])) => only,
                (Figure::Key, _) => "a key figure",
                (Figure::Ranker, _) => "a man",
                (Figure::Bearer, _) => "a bearer",
            };
            let fate = if fate == Fate::Finished {
                ", already wounded, is killed"
            } else if fate == Fate::Killed {
                " is killed"
            } else {
                " is wounded"
            };
            format!(
                "  {}: {who} of {}{fate}.",
                card.map_or("a pistol shot".into(), |card| card.to_string()),
                board.tag(unit)
            )
        }
        OwnEvent::Melee { figures: [first, second] } => {
            format!(
                "Close combat. Figures within reach: {} {first}, {} {second}.",
                board.sides[0].name, board.sides[1].name
            )
        }
        OwnEvent::Duel { .. } => String::new(),
        OwnEvent::Fought { unit, killed, wounded, ran, beaten } => {
            format!(
                "  {}: {killed} killed, {wounded} wounded, {ran} ran{}.",
                name(unit),
                if beaten { "; it is beaten" } else { "" }
            )
        }
        OwnEvent::DroppedBack { unit } => format!("{} drops back from the palisade.", name(unit)),
        OwnEvent::Destroyed { unit } => format!("{} has nobody fit left.", name(unit)),
        OwnEvent::Helpless { unit, figures, at } => {
            format!("{} leaves {figures} wounded lying at {at}.", name(unit))
        }
        OwnEvent::Shut { gate, side } => {
            let known = usize::from(gate) < game.fixed.ground.gates.len();
            let at = if known {
                format!(" at {}", game.fixed.ground.gate_middle(gate))
            } else {
                String::new()
            };
            format!("The gate{at} is shut against {}.", board.sides[!side].name)
        }
        OwnEvent::Barred { unit, .. } => format!("{} holds the gate shut.", name(unit)),
        OwnEvent::Crashed { unit, dice: [a, b], totals: [ours, theirs], broke_in, .. } => {
            let result = if broke_in { "it bursts open" } else { "it holds" };
            format!(
                "{} crashes the gate: dice {a} and {b}, totals {ours} to {theirs}; {result}.",
                name(unit)
            )
        }
        _ => return None,
    })
}

fn chores(game: &Sword, event: &OwnEvent) -> Option<String> {
    let name = |unit| game.fixed.board.unit_name(unit);
    Some(match *event {
        OwnEvent::Supplied { unit, volleys, cut_off: true, .. } => format!(
            "{} is cut off from its train, with fire for {}.",
            name(unit),
            count(volleys, "turn")
        ),
        OwnEvent::Supplied { unit, thrown, volleys, .. } => format!(
            "{} throws {thrown}: each man has {}.",
            name(unit),
            count(volleys, "throwing spear")
        ),
        OwnEvent::Abandoned { unit, figures } => {
            format!("{} abandons {figures} wounded.", name(unit))
        }
        OwnEvent::Stowed { unit, wagon, figures } => {
            format!("{} puts {figures} wounded in {}.", name(unit), name(wagon))
        }
        OwnEvent::Unstowed { unit, figures } => {
            format!("{} takes {figures} wounded out of the wagon.", name(unit))
        }
        OwnEvent::Healed { unit, figures } => {
            format!("The nurse returns {} of {} to duty.", count(figures, "figure"), name(unit))
        }
        OwnEvent::Sabotaged { launch, damage, .. } => {
            format!("{} is sabotaged, and needs {}.", name(launch), count(damage, "repair"))
        }
        OwnEvent::Repaired { launch, damage: 0, .. } => {
            format!("{} is in working order again.", name(launch))
        }
        OwnEvent::Repaired { launch, damage, .. } => {
            format!("{} still needs {}.", name(launch), count(damage, "repair"))
        }
        OwnEvent::TookLogs { unit, logs } => {
            format!("{} takes {} from the woodlot.", name(unit), count(logs, "log"))
        }
        OwnEvent::Stoked { unit, launch, logs, fuel } => format!(
            "{} loads {} into {}, which has {fuel}.",
            name(unit),
            count(logs, "log"),
            name(launch)
        ),
        OwnEvent::LostLogs { unit, logs } => {
            format!("{} drops {}.", name(unit), count(logs, "log"))
        }
        OwnEvent::LoadFell { unit, load, at } => {
            format!("  {} drops {} at {at}.", name(unit), load_name(load))
        }
        OwnEvent::PickedUp { unit, load } => {
            format!("{} picks up {}.", name(unit), load_name(load))
        }
        OwnEvent::Captured { unit: Some(unit), load, points } => {
            format!("{} carries off {}: {points} points.", name(unit), load_name(load))
        }
        OwnEvent::Captured { unit: None, load, points } => {
            format!("Left behind, {} counts as captured: {points} points.", load_name(load))
        }
        OwnEvent::Relieved { unit } => {
            format!("{} reaches the station. Its people may leave.", name(unit))
        }
        OwnEvent::Rescued { unit, hunters, bearers, loads, points } => {
            format!(
                "Carried clear with {}: {}, {} and {}; {points} points.",
                name(unit),
                count(hunters, "hunter"),
                count(bearers, "bearer"),
                count(loads, "load")
            )
        }
        OwnEvent::Stranded { hunters, points: 0, .. } => {
            format!("Left behind, and scoring for nobody: {}.", count(hunters, "hunter"))
        }
        OwnEvent::Stranded { hunters, points, .. } => format!(
            "Left ashore, and counted as killed: {}; {points} points.",
            count(hunters, "hunter")
        ),
        _ => return None,
    })
}

/// The run of play.
fn course(game: &Sword, event: &OwnEvent) -> String {
    let side = |side| game.side_name(side);

    match *event {
        OwnEvent::FireBegan => "--- Fire ---".to_owned(),
        OwnEvent::Turned { card, side: Some(owner) } => format!("[{card}: {}]", side(owner)),
        OwnEvent::Joker { ends_phase: true } => "[The joker: the phase is over]".to_owned(),
        OwnEvent::Joker { ends_phase: false } => "[The joker: the deck is reshuffled]".to_owned(),
        OwnEvent::Passed { side: owner } => format!("Pass: {}.", side(owner)),
        OwnEvent::NobodySaved { side: rescuers } => {
            format!("Nobody was saved, so the rescue is lost by {}.", side(rescuers))
        }
        _ => String::new(),
    }
}
