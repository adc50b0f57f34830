//! What to do with the miniatures: the difference between the game and what the player is known to
//! have on their table.
//!
//! They are known to have done what they have ticked off or reported, and all that was listed before
//! their last order. So nothing is lost by an undo, a correction or a restart, and nothing is repeated.

use super::correction::Correction;
use super::drawn_orders::legal_at;
use super::instructions::{Change, Instructions, changes};
use super::layout::{Doubt, Edit, Known, Layout, Place, Ticked};
use super::{Due, Objection, Table};
use crate::picture::Viewer;
use sandtable_engine::geometry::{Distance, Facing};
use sandtable_engine::{Entry, Gesture, Menu, RuleSet, Side, UnitId};
use serde::Serialize;

/// A dragged move that ends this near to a place that is barred may have been put right.
const NEAR_THE_LIMIT: Distance = Distance(50);

const CHANGED: &str = "That item has changed. Look at the list again.";

/// One thing to do at a real table.
#[derive(Clone, Debug, Serialize)]
pub struct Item {
    /// All of it, in a sentence. It also names the item.
    pub text: String,
    /// The unit that it is for, unless it is for a marker.
    pub unit: Option<UnitId>,
    /// It has been ticked off since the player's last order.
    pub done: bool,
    changes: Vec<Change>,
}

/// How much a player's own order says of where their miniatures now stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub(super) place: Option<Precision>,
    pub(super) facing: bool,
    pub(super) formation: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    Exact,
    /// The engine chose the point.
    Rough,
}

impl<G: RuleSet> Table<G> {
    /// Two people share one table, so it holds no secret of either's.
    pub(crate) fn table_viewer(&self) -> Viewer {
        match Side::BOTH.map(|side| self.is_human(side)) {
            [true, false] => Viewer::Side(Side::First),
            [false, true] => Viewer::Side(Side::Second),
            _ => Viewer::Public,
        }
    }

    /// The table as it should be.
    fn truth(&self, known: &Known) -> Layout {
        let mut truth = Layout::of(self.shown(), self.record.start().board(), self.table_viewer());
        for deferred in &self.notes.deferred {
            let correction = deferred.correction(self.shown());
            correction.into_iter().for_each(|correction| put_right(&mut truth, correction));
        }
        if let Some((unit, from)) = known.ahead
            && !matches!(self.due(), Due::Over)
            && self.due() != Due::Person(self.shown().board().side_of(unit))
            && let Some((model, moved)) = truth.model_mut(unit).zip(known.layout.model(unit))
            && model.place == Place::At(from)
        {
            (model.place, model.doubt) = (moved.place, moved.doubt);
        }
        truth
    }

    /// Every edit that the table needs. Those that nobody could see have no item.
    fn outstanding(&self) -> Vec<(Edit, Option<Item>)> {
        let (bare, board) = (Known::default(), self.shown().board());
        let known = self.notes.table.as_ref().unwrap_or(&bare);
        let words = Instructions {
            board,
            measure: self.settings().measure,
            strength: board.rules.strength,
        };
        let edits = self.settings().real_table.then(|| known.layout.edits_for(&self.truth(known)));
        let listed = edits.into_iter().flatten().map(|edit| {
            let changes = changes(&known.layout, &edit);
            let text = (!changes.is_empty()).then(|| words.sentence(&edit, &changes));
            let item = text.map(|text| Item { text, unit: edit.unit(), done: false, changes });
            (edit, item)
        });
        listed.collect()
    }

    /// What is to be done at a real table, and what has been ticked off: by unit, then the markers.
    pub fn checklist(&self) -> Vec<Item> {
        let ticked = self.notes.table.iter().flat_map(|known| &known.ticked);
        let done = |Ticked { text, back }: &Ticked| Item {
            text: text.clone(),
            unit: back.unit(),
            done: true,
            changes: Vec::new(),
        };
        let mut items = Vec::from_iter(ticked.map(done));
        items.extend(self.outstanding().into_iter().filter_map(|(_, item)| item));
        items.sort_by_cached_key(|item| item.unit.ok_or_else(|| item.text.clone()));
        items
    }

    fn known(&mut self) -> &mut Known {
        self.notes.table.get_or_insert_default()
    }

    /// The same, once a unit's miniatures have changed in a way that outdates its ticks.
    fn known_after(&mut self, unit: Option<UnitId>) -> &mut Known {
        let known = self.known();
        known.ticked.retain(|ticked| unit.is_none() || ticked.back.unit() != unit);
        known
    }

    /// Ticks off the items with these texts. Any that has since changed is left, as it is still to do.
    pub(super) fn tick(&mut self, mut texts: Vec<String>) -> Result<(), Objection> {
        let asked = texts.len();
        for (edit, item) in self.outstanding() {
            let named = item.and_then(|item| texts.iter().position(|text| *text == item.text));
            if let Some(named) = named {
                let known = self.known_after(edit.unit());
                let back = known.layout.edit(edit);
                known.ticked.push(Ticked { text: texts.swap_remove(named), back });
            }
        }
        if texts.len() < asked { Ok(()) } else { Err(CHANGED.into()) }
    }

    /// Takes a tick back.
    pub(super) fn untick(&mut self, text: &str) -> Result<(), Objection> {
        let known = self.notes.table.as_mut().ok_or(CHANGED)?;
        let place = known.ticked.iter().rposition(|it| it.text == text).ok_or(CHANGED)?;
        known.layout.edit(known.ticked.remove(place).back);
        Ok(())
    }

    /// The player has done all that is listed.
    pub(super) fn tick_all(&mut self) {
        if self.settings().real_table {
            let (edits, known) = (self.outstanding(), self.known());
            edits.into_iter().for_each(|(edit, _)| drop(known.layout.edit(edit)));
            known.ticked.clear();
        }
    }

    /// A person gives an order by looking at the table, which is therefore as the list said.
    pub(super) fn catch_up(&mut self) {
        self.tick_all();
        self.notes.table.iter_mut().for_each(|known| known.ahead = None);
    }

    /// What an order that was not typed says. One from a list has yet to be carried out.
    pub(super) fn stated_by(&self, side: Side, order: &G::Order) -> Stated {
        let (view, mut menu) = (self.view(side), Menu::new());
        let moved = view.forecast(order).after.filter(|_| self.settings().real_table);
        let Some(after) = moved else { return Stated::default() };
        view.menu_for(after.id, &mut menu);
        let has_room = (0..8).all(|way| {
            let beside = Facing::from(45 * way).offset(Distance::ZERO, NEAR_THE_LIMIT);
            let mut march = Gesture::new(Gesture::MOVE);
            legal_at(view, after.id, &mut march, after.footprint.centre + beside).is_some()
        });
        let precision = if has_room { Precision::Exact } else { Precision::Rough };
        let listed = menu.iter().any(|action| action.order == *order);
        Stated { place: (!listed).then_some(precision), ..Stated::default() }
    }

    /// Notes as much of a move as the player has `stated`, and so has already made. Where dice say
    /// how far a unit goes, or the rules place it against an enemy, they cannot have.
    pub(super) fn note_move(&mut self, side: Side, order: &G::Order, stated: Stated) {
        let (view, real) = (self.view(side), self.settings().real_table);
        let forecast = view.forecast(order);
        let plain = real && forecast.target.is_none();
        let Some(after) = forecast.after.filter(|after| plain && !after.by_dice) else { return };
        let formations = view.badge(after.id).map(|badge| badge.formations).unwrap_or_default();
        let formation = formations.into_iter().find(|it| it.posture() == after.posture);
        let (to, from) =
            (after.footprint.centre, view.unit(after.id).map(|it| it.footprint.centre));
        let known = self.known();
        let standing = known.layout.model_mut(after.id);
        let Some(model) = standing.filter(|it| matches!(it.place, Place::At(_))) else { return };
        if let Some((precision, from)) = stated.place.zip(from).filter(|&(_, from)| from != to) {
            model.place = Place::At(to);
            model.doubt = (precision == Precision::Rough).then_some(Doubt::Place);
            known.ahead = Some((after.id, from));
        }
        model.facing =
            model.facing.map(|it| if stated.facing { after.footprint.facing } else { it });
        model.formation = formation.filter(|_| stated.formation).or(model.formation);
    }

    /// Notes what a correction says of the table, once it has been made.
    pub(super) fn note_correction(&mut self, correction: Correction) {
        let Some(unit) = correction.changes() else { return };
        let truth = self.truth(&Known::default()).model(unit).cloned();
        let known = self.known_after(Some(unit));
        known.ahead.take_if(|&mut (ahead, _)| ahead == unit);
        let stands = known.layout.model(unit).is_some_and(|model| model.place != Place::Fallen);
        if !stands && matches!(correction, Correction::Place { .. }) {
            // It is on the table, but nothing else has been said of it.
            known.layout.doubt(Edit::Unit(unit, truth));
        }
        put_right(&mut known.layout, correction);
    }

    /// Takes something back. The player may have done an item without ticking it off, so any that is
    /// withdrawn gives way to one that holds whether they did or not.
    pub(super) fn taking_back<T>(&mut self, undo: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.outstanding();
        let result = undo(self);
        let after = self.outstanding();
        let withdrawn = before
            .into_iter()
            .filter(|(edit, item)| item.is_some() && after.iter().all(|(other, _)| other != edit));
        for (edit, _) in withdrawn {
            self.known_after(edit.unit()).layout.doubt(edit);
        }
        result
    }

    /// For a save that does not say what is on the table: the position after the last order of a person's.
    pub(super) fn suppose_known(&self) -> Known {
        let own = |entry: &Entry<G>| matches!(entry, Entry::Step(step) if self.is_human(step.side));
        let last = Vec::from_iter(self.record.entries()).iter().rposition(own);
        let layout = last.map(|last| {
            let earlier = self.earlier(last + 1);
            let game = earlier.as_ref().map_or(self.record.game(), |record| record.game());
            Layout::of(game, self.record.start().board(), self.table_viewer())
        });
        Known { layout: layout.unwrap_or_default(), ..Known::default() }
    }
}

/// Changes a layout in just the way that a correction says.
fn put_right(layout: &mut Layout, correction: Correction) {
    let Some(unit) = correction.changes() else { return };
    let Some(model) = layout.model_mut(unit) else { return };
    match correction {
        Correction::Strength { strength: 0, .. } => drop(layout.edit(Edit::Unit(unit, None))),
        Correction::Strength { strength, .. } => {
            model.dead = model.dead.saturating_add(model.fit).saturating_sub(strength);
            model.fit = strength;
        }
        Correction::Place { at, facing, .. } => {
            model.place = at.map_or(model.place, Place::At);
            model.doubt.take_if(|&mut doubt| at.is_some() && doubt == Doubt::Place);
            model.facing = model.facing.map(|before| facing.unwrap_or(before));
        }
        Correction::Morale { morale, holds, .. } => {
            model.markers.retain(|marker| marker != morale.name());
            model.markers.extend(holds.then(|| morale.name().into()));
        }
        _ => {}
    }
}
