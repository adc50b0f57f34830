//! A player who does only what the checklist says has the true position.

use crate::miniatures::Miniatures;
use crate::{PLAYER, Sitting};
use sandtable_engine::geometry::{Facing, Point};
use sandtable_engine::{Game, Menu, Presence, Rng, RuleSet, UnitId};
use sandtable_engine::{scruby::Scruby, sword::Sword, tafelblitz::Tafelblitz};
use sandtable_session::{Act, Due, Rest, TableAct, Thrower};
use std::collections::BTreeSet;

/// A game is left after this many things have been done in it.
const MOST_ACTS: usize = 400;

struct Player<G: RuleSet> {
    game: Sitting<G>,
    table: Miniatures,
    rng: Rng,
    /// A unit that has been moved, or put right, ahead of the game.
    ahead: Option<UnitId>,
}

impl<G: RuleSet> Player<G> {
    /// Does each item that is left. Unless `ticks`, the program is not told.
    fn catch_up(&mut self, ticks: bool) {
        let items = self.game.table().checklist();
        for item in items.iter().filter(|item| !item.done) {
            self.table.obey(self.game.record().game().board(), item);
        }
        let items = self.game.to_do();
        if ticks && !items.is_empty() {
            self.game.act(Act::AtTable(TableAct::Tick { items })).unwrap();
            assert_eq!(self.game.to_do(), [""; 0]);
        }
        self.ahead.take_if(|_| self.game.table().due() != Due::Throw);
        self.table.assert_true(self.game.table().shown(), self.ahead);
    }

    fn any_unit(&mut self, own: bool) -> Option<(UnitId, String)> {
        let view = self.game.table().shown().view(PLAYER);
        let units = view
            .units()
            .filter(|it| it.presence == Presence::OnTable && (it.side == PLAYER || !own));
        let units = Vec::from_iter(units);
        let unit = units.get(self.rng.below(units.len()))?.id;
        Some((unit, view.board().tag(unit).into()))
    }

    /// A point in whole inches, within three of a unit.
    fn near(&mut self, unit: UnitId) -> (Point, String) {
        let at = self.table.units[&unit].at.unwrap();
        let [x, y] = [at.x, at.y].map(|along| along / 100 - 3 + self.rng.below(7) as i32);
        (Point::inches(x, y), format!("{x},{y}"))
    }

    /// Changes the table, and says so. If that is refused, it is changed back.
    fn correct(&mut self) {
        let Some((unit, tag)) = self.any_unit(false).filter(|_| self.ahead.is_none()) else {
            return;
        };
        let mut own = self.table.units[&unit].clone();
        let states = self.game.table().record().start().rules().morale;
        let words = match self.rng.below(4) {
            0 => {
                let ((at, point), way) = (self.near(unit), 45 * self.rng.below(8) as i32);
                (own.at, own.facing) = (Some(at), Some(Facing::from(way)));
                format!("place {tag} {point} facing {way}")
            }
            1 => {
                own.fit = (own.fit + 1).saturating_sub(self.rng.below(4) as u8);
                format!("strength {tag} {}", own.fit)
            }
            2 if !states.is_empty() => {
                let state = states[self.rng.below(states.len())].name();
                let holds = !own.markers.remove(state) && own.markers.insert(state.into());
                format!("{tag} is {}{state}", if holds { "" } else { "not " })
            }
            _ => format!("cover {tag} woods"),
        };
        if let Ok(remark) = self.game.say(&words) {
            self.ahead = remark.starts_with("Noted").then_some(unit);
            match own.fit == 0 && words.starts_with("strength") {
                true => self.table.units.remove(&unit),
                false => self.table.units.insert(unit, own),
            };
        }
    }

    /// Moves a unit and reports it, or picks an order from the list.
    fn order(&mut self) {
        let view = self.game.table().view(PLAYER);
        let by_dice = view.board().by_cards;
        if let Some((unit, tag)) = self.any_unit(true).filter(|_| self.rng.below(3) == 0) {
            let (at, point) = self.near(unit);
            let stood = self.game.table().view(PLAYER).unit(unit).unwrap().footprint.centre;
            if self.game.say(&format!("{tag} move {point}")).is_ok() {
                if !by_dice && stood != at {
                    (self.table.units.get_mut(&unit).unwrap().at, self.ahead) =
                        (Some(at), Some(unit));
                }
                return;
            }
        }
        let mut menu = Menu::new();
        self.game.table().view(PLAYER).menu(&mut menu);
        let order = menu[self.rng.below(menu.len())].order;
        self.game.act(Act::Order { order, overrule: false }).unwrap();
    }

    fn play(&mut self) {
        for _ in 0..MOST_ACTS {
            let (due, choice) = (self.game.table().due(), self.rng.below(40));
            match (choice, due) {
                (_, Due::Over) => break,
                (0, _) => {
                    let listed = self.game.to_do();
                    self.game.restart();
                    assert_eq!(self.game.to_do(), listed);
                }
                (1..=3, _) => {
                    // The list may have been done and ticked off, or not even read.
                    if choice == 1 {
                        self.catch_up(true);
                    }
                    let _ = self.game.say("undo");
                }
                (4..=6, _) => {
                    self.catch_up(true);
                    self.correct();
                }
                (_, Due::Throw) => {
                    if choice % 2 == 0 {
                        self.catch_up(true);
                    }
                    self.game.throws(&mut self.rng);
                }
                (7 | 8, _) => {
                    self.catch_up(choice % 2 == 0);
                    self.game.act(Act::Finish { how: Rest::Auto }).unwrap();
                }
                _ => {
                    self.catch_up(choice % 2 == 0);
                    self.order();
                }
            }
        }
        self.catch_up(true);
        self.game.record().replay().unwrap();
    }
}

/// Plays each battle with each way of throwing, and checks that all the `needed` changes came up.
fn plays<G: RuleSet>(scenarios: &[&str], needed: &str) {
    let mut made = BTreeSet::new();
    for (seed, dice) in (0..).zip([Thrower::All, Thrower::Own, Thrower::Computer]) {
        for scenario in scenarios {
            println!("{scenario}, seed {seed}");
            let (game, table) = (Sitting::<G>::begin(scenario, seed, dice), Miniatures::default());
            let mut player = Player { game, table, rng: Rng::new(seed), ahead: None };
            player.play();
            made.append(&mut player.table.made);
        }
    }
    let missing = Vec::from_iter(needed.split(' ').filter(|change| !made.contains(*change)));
    assert!(missing.is_empty(), "no game called for {missing:?}");
}

#[test]
fn the_list_keeps_a_table_true_in_scruby() {
    let scenarios = ["scruby-outpost", "scruby-column", "scruby-square", "random:scruby:1"];
    plays::<Scruby>(&scenarios, "muster move face form kill fit touch part mark unmark remove");
}

#[test]
fn the_list_keeps_a_table_true_under_the_other_books() {
    let scenarios = ["shieldwall-ford", "musket-farm", "patrol-convoy", "patrol-bridge"];
    plays::<Scruby>(&scenarios, "move face form kill mark unmark remove");
}

#[test]
fn the_list_keeps_a_table_true_in_sword() {
    let scenarios = ["sword-skirmish", "sword-convoy", "bungstarter", "random:sword:1"];
    plays::<Sword>(&scenarios, "move face form kill wound heal wounded touch board mark clear lay");
}

#[test]
fn the_list_keeps_a_table_true_in_tafelblitz() {
    let scenarios = ["tafelblitz-crossroads", "tafelblitz-river", "random:tafelblitz:1"];
    plays::<Tafelblitz>(&scenarios, "muster move board alight mark unmark remove lay lift");
}

#[test]
fn the_list_keeps_a_table_true_through_events() {
    plays::<Scruby>(&["scruby-intombe"], "muster move lay");
    plays::<Sword>(&["sword-saran-sar"], "muster move");
    plays::<Tafelblitz>(&["tafelblitz-korsun"], "muster move lay");
}

/// The outpost, with the player to move first and nothing left to do.
fn outpost() -> Sitting<Scruby> {
    let mut game = Sitting::<Scruby>::begin("scruby-outpost", 1, Thrower::All);
    game.types("auto\n6 1\nauto");
    game.act(Act::AtTable(TableAct::Tick { items: game.to_do() })).ok();
    game
}

#[test]
fn every_unit_is_listed_to_be_set_up_even_the_fixed_and_the_last() {
    let mut game = Sitting::<Scruby>::begin("scruby-outpost", 1, Thrower::All);
    let mut listed = Vec::new();
    while game.table().due() == Due::Person(PLAYER) {
        listed.extend(game.to_do());
        let mut menu = Menu::new();
        game.table().view(PLAYER).menu(&mut menu);
        game.act(Act::Order { order: menu[0].order, overrule: false }).unwrap();
    }
    listed.extend(game.to_do());
    let view = game.table().shown().view(PLAYER);
    for unit in view.units().filter(|unit| unit.presence == Presence::OnTable) {
        let placing = format!("{}: place", view.board().unit_name(unit.id));
        assert_eq!(listed.iter().filter(|it| it.starts_with(&placing)).count(), 1, "{listed:?}");
    }
}

#[test]
fn a_move_that_was_reported_is_not_repeated_but_a_turn_or_a_shift_is_told() {
    let mut game = outpost();
    game.types("B1 move 2 north facing north");
    assert_eq!(game.to_do(), [""; 0]);
    game.types("undo");
    assert!(game.to_do()[0].contains("(B1): 2 inches south"), "{:?}", game.to_do());
    game.types("B1 move north");
    assert!(game.to_do()[0].contains("(B1): it should stand in square"), "{:?}", game.to_do());
}

#[test]
fn a_tick_survives_a_restart_and_can_be_taken_back() {
    let mut game = Sitting::<Scruby>::begin("scruby-outpost", 1, Thrower::All);
    game.types("auto");
    let all = game.to_do();
    game.act(Act::AtTable(TableAct::Tick { items: all[..1].into() })).unwrap();
    game.restart();
    assert_eq!(game.to_do(), all[1..]);
    assert!(game.table().checklist()[0].done);
    assert!(game.act(Act::AtTable(TableAct::Tick { items: all[..1].into() })).is_err());
    game.act(Act::AtTable(TableAct::Untick { item: all[0].clone() })).unwrap();
    assert_eq!(game.to_do(), all);
}

#[test]
fn an_item_that_is_withdrawn_unticked_gives_way_to_one_that_holds_either_way() {
    let mut game = Sitting::<Sword>::begin("sword-skirmish", 3, Thrower::All);
    game.types("auto\nblack\ndone\n1 2 3");
    assert!(game.to_do()[0].contains("6 inches south"), "{:?}", game.to_do());
    game.types("undo");
    assert!(game.to_do()[0].contains("place 20 figures (with 1 leader) in square F10"));
}
