//! What the page is sent: the game as its viewer knows it, and what may be done now.

use super::open_game::{OpenGame, Status};
use super::queries::choices;
use crate::picture::{Picture, Viewer};
use crate::table::{Chronicle, is_reaction};
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Arm, Goal, Intent, Menu, Posture, Presence, RuleSet, Side, View};
use serde::Deserialize;
use serde_json::{Value, json};

/// What the page already has, so that it is not sent again.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Known {
    pub(super) edition: String,
    pub(super) beats: usize,
    pub(super) tag: String,
    /// It is still showing earlier orders, so the player cannot decide yet.
    pub(super) showing: bool,
}

impl<G: RuleSet> OpenGame<G> {
    /// Only the tag, if the page has seen all that there is to see. Neither holds a count of steps.
    pub(super) fn scene(&mut self, known: &Known) -> Value {
        let (viewer, status) = (self.viewer(), self.status());
        let (version, table) = (self.version(), &self.table);
        let chronicle =
            self.chronicles.entry(viewer).or_insert_with(|| Chronicle::new(table, viewer));
        chronicle.follow(table);
        let edition = format!("{:x}-{}-{viewer:?}", self.name, chronicle.edition());
        let beats = chronicle.beats();
        let tag =
            format!("{version}-{edition}-{}-{status:?}-{}", beats.len(), self.unsaved.is_some());
        let clock = table.time_left().map(|left| left.as_secs_f64());
        if tag == known.tag {
            let mut same = json!({ "tag": tag });
            clock.into_iter().for_each(|seconds| same["clock"] = json!(seconds));
            return same;
        }
        let from = if known.edition == edition { known.beats.min(beats.len()) } else { 0 };
        let (beats, game, settings) = (json!(beats[from..]), table.shown(), table.settings());
        let plans = Vec::from_iter(chronicle.plans.0.iter().map(|it| it.with_art(game.board())));
        let side = viewer.side().filter(|_| !self.read_only);
        let ruler =
            json!({ "name": settings.measure.name(), "per_inch": settings.measure.per_inch() });
        let result = table.record().outcome().map(|outcome| {
            let forfeit = table.record().forfeit().map(|forfeit| &forfeit.reason);
            json!({ "winner": outcome.winner.map(|side| side as u8), "forfeit": forfeit })
        });
        let undoer = side.or(Side::BOTH
            .into_iter()
            .find(|&side| table.is_human(side) && status == Status::Over));
        json!({
            "tag": tag,
            "version": version,
            "edition": edition,
            "from": from,
            "beats": beats,
            "plans": plans,
            "status": status,
            "viewer": viewer.side().map(|side| side as u8),
            "umpire": viewer == Viewer::Umpire,
            "awaited": table.record().game().to_act().filter(|_| self.is_shared()).map(|side| side as u8),
            "players": Side::BOTH.map(|side| table.player(side)),
            "settings": settings,
            "ruler": ruler,
            "units": self.units(game, viewer),
            "objectives": objectives(game),
            "decision": side.filter(|_| status == Status::Decide).map(|side| self.decision(table.view(side))),
            "throw": table.asked().filter(|_| status == Status::Throw),
            "undo": undoer.filter(|_| !self.read_only).map(|side| json!({ "barred": table.bar_to_undo(side) })),
            "reaction": side.filter(|&side| reacts(table.view(side))).map(|side| table.reaction(side, None)),
            "clock": clock,
            "result": result,
            "unsaved": self.unsaved,
        })
    }

    /// Every unit in play, and each side's minefields and aircraft.
    fn units(&self, game: &G, viewer: Viewer) -> Vec<Value> {
        let (board, picture) = (game.board(), Picture::of(game, viewer));
        let told = |side, id| {
            let view = viewer.on(game, side);

            let reaction =
                (viewer.side() == Some(side)).then(|| self.table.reaction(side, Some(id)));
            Some(json!({
                "id": id,
                "side": side as u8,
                "tag": board.tag(id),
                "name": board.bare_name(id),
                "kind": view.badge(id)?.kind,
                "report": view.particulars(id)?,
                "reaction": reaction,
            }))
        };
        let pieces = picture.pieces.iter().filter_map(|piece| {
            let (info, badge) = (&piece.info, &piece.badge);
            let waiting = info.presence == Presence::Waiting && viewer.side() == Some(info.side);
            let mut unit = told(info.side, info.id)?;
            unit["piece"] = json!({
                "presence": info.presence,
                "at": piece.located.then_some(info.footprint.centre),
                "facing": (piece.located || waiting).then_some(info.footprint.facing),
                "faces": info.posture != Posture::Dispersed && info.arm != Arm::Boat,
                "strength": info.strength,
                "full": badge.full,
                "range": info.range,
                "status": badge.status,
                "formation": badge.formation,
                "formations": badge.formations,
                "manners": badge.manners,
            });
            Some(unit)
        });
        let stores = Side::BOTH
            .into_iter()
            .flat_map(|side| board.sides[side].stores.iter().map(move |&id| (side, id)));
        pieces.chain(stores.filter_map(|(side, id)| told(side, id))).collect()
    }

    fn decision(&self, view: View<G>) -> Value {
        let (mut menu, mut own) = (Menu::new(), Menu::new());
        view.menu(&mut menu);
        let units = view.units().filter(|unit| unit.side == view.side()).map(|unit| unit.id);
        let ready =
            units.chain(view.board().sides[view.side()].stores.iter().copied()).filter(|&unit| {
                view.menu_for(unit, &mut own);
                !own.is_empty()
            });
        let ready: Vec<_> = ready.collect();
        let has = |intent| menu.iter().any(|action| action.key.intent == intent);
        let reacting = is_reaction(view, &menu);
        let next =
            menu.iter().filter_map(|action| action.key.unit).find(|unit| ready.contains(unit));
        // A unit's own orders are listed when it is selected, and that gives it the card.
        let general = menu.iter().filter(|action| {
            action.key.intent == Intent::Resolve
                || action.key.unit.is_none_or(|unit| !ready.contains(&unit))
        });
        let moves = view.units().any(|unit| Some(unit.id) == next && unit.yet_to_move);
        let kind = match next {
            _ if reacting => "reaction",
            None => "choice",
            _ if view.standing().turn == 0 => "set-up",
            _ if view.board().turnless => "card",
            _ if has(Intent::Deploy)
                || has(Intent::Objective)
                || moves && !has(Intent::Fire) && !fires(view, next) =>
            {
                "move"
            }
            _ => "fire",
        };
        json!({
            "kind": kind,
            "prompt": view.prompt(),
            "next": next,
            "ready": ready,
            "choices": choices(view, general),
            "can_hold": has(Intent::Hold) || has(Intent::Activate),
        })
    }
}

fn fires<G: RuleSet>(view: View<G>, unit: Option<sandtable_engine::UnitId>) -> bool {
    view.units().any(|other| Some(other.id) == unit && other.yet_to_fire)
}

/// Whether the side has units that can fire at a moving enemy.
fn reacts<G: RuleSet>(view: View<G>) -> bool {
    view.units().any(|unit| {
        unit.side == view.side()
            && unit.posture == Posture::Dispersed
            && unit.range > Distance::ZERO
    })
}

fn objectives<G: RuleSet>(game: &G) -> Vec<Value> {
    let each = game.board().objectives.iter().enumerate().map(|(number, objective)| {
        let (owner, pays) = match objective.goal {
            Goal::Hold { at_end, each_turn: 0, .. } => (game.holder(number), format!("{at_end} at the end")),
            Goal::Hold { at_end, each_turn, .. } => (game.holder(number), format!("{at_end} at the end, {each_turn} a turn")),
            Goal::Exit { side, each, .. } => (Some(side), format!("an exit: {each} for each {}", G::STRENGTH)),
            _ => (None, String::new()),
        };
        json!({ "name": objective.name, "at": objective.at, "side": owner.map(|side| side as u8), "pays": pays })
    });
    each.collect()
}
