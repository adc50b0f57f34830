//! A side's appreciation of the battle: its picture, and what it makes of that for every unit alike.

use super::objectives::Tasks;
use super::weights::School;
use crate::distances::middle;
use sandtable_engine::geometry::Point;
use sandtable_engine::{Arm, Picture, View, Wargame};
use std::ops::Deref;

/// It reads as the side's [`Picture`]. Its lists are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Situation {
    picture: Picture,
    pub(super) tasks: Tasks,
    /// The middle of the enemy's strength or, if none is in sight, where it is expected.
    pub(super) enemy_centre: Point,
    /// Dice say how far the side's units move.
    pub(super) by_dice: bool,
    pub(super) school: School,
    /// Some of them are pack animals or wagons.
    pub(super) has_trains: bool,
}

impl Deref for Situation {
    type Target = Picture;

    #[inline]
    fn deref(&self) -> &Picture {
        &self.picture
    }
}

impl Situation {
    pub(super) fn update<G: Wargame>(&mut self, view: View<G>) {
        view.picture(&mut self.picture);
        self.tasks.clear();
        let Picture { friends, enemies, unseen, bystanders, .. } = &mut self.picture;
        if view.mission().is_some() {
            for unit in [&mut *friends, enemies, unseen].into_iter().flatten() {
                unit.worth += view.kit(unit.id).importance;
            }
        }
        if view.board().turnless {
            // Nobody can count on a friend's having the next card.
            friends.iter_mut().for_each(|friend| friend.yet_to_move = false);
        }
        self.by_dice = friends.first().or(bystanders.first()).is_some_and(|unit| unit.by_dice);
        self.school = match self.by_dice {
            _ if view.is_general() => School::General,
            true => School::ByDice,
            false => School::Base,
        };
        self.has_trains = friends.iter().any(|friend| friend.arm == Arm::Train);
        let seen = middle(enemies.iter().map(|enemy| (enemy.footprint.centre, enemy.power())));
        self.enemy_centre = seen.unwrap_or_else(|| view.board().expected_place(!view.side()));
    }

    /// Gives each friend an objective.
    pub(super) fn assign<G: Wargame>(&mut self, view: View<G>) {
        self.tasks.assign(view, &self.picture);
    }
}
