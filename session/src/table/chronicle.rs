//! The story of a game as one viewer may know it, in beats that can be told or animated.
//!
//! A step that shows the viewer nothing makes no beat, so not even their number gives a secret away.
//! Lengths are told in the scale that is in use, so keep to one for the life of a chronicle.

use super::plans::Plans;
use super::trial_step::{Deed, Thrown, Trial};
use super::{Table, dice_request};
use crate::drawing;
use crate::picture::{Picture, Viewer};
use sandtable_engine::geometry::{Distance, Path, Point};
use sandtable_engine::{Card, Entry, Gist, Happening, RuleSet, Ruling, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// What came of one order, or of as much of it as real dice have decided.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Beat {
    /// What happened, in words.
    pub lines: Vec<Line>,
    counters: Vec<Counter>,
    /// The objectives and marks as SVG, if they have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<String>,
    /// The terrain as SVG, if an event has changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    weather: Vec<&'static str>,
    turn: u16,
    points: [i32; 2],
    /// The side whose order it was, if that is no secret.
    pub by: Option<u8>,
    /// For the umpire alone: why the order was given, and the entries of the record so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Line {
    pub text: String,
    kind: Happening,
    clause: u8,
    pub unit: Option<UnitId>,
    target: Option<UnitId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blast: Option<Blast>,
    /// It only spells out dice that a later line sums up.
    pub minor: bool,
    throws: Vec<Cast>,
}

/// The ground on which a bombardment falls, with the keys that a record has for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Blast {
    at: Point,
    radius: Distance,
}

impl Line {
    /// Whether it tells that one of the scenario's events has happened, or that a victory is won.
    pub fn is_news(&self) -> bool {
        self.kind == Happening::Story
    }

    /// The unit that it is about, if it tells only that it moved.
    pub fn mover(&self) -> Option<UnitId> {
        self.unit.filter(|_| self.kind == Happening::Move && self.throws.is_empty())
    }
}

/// Dice or a card, as they fell.
#[derive(Clone, Debug, Serialize)]
struct Cast {
    what: String,
    side: u8,
    sides: u8,
    faces: Vec<u8>,
    card: Option<Card>,
    hits_on: Option<u8>,
}

/// A unit's counter, which has come, gone or changed.
#[derive(Clone, Debug, Serialize)]
struct Counter {
    id: UnitId,
    /// `None` takes it off the map.
    at: Option<Point>,
    art: String,
    path: Option<Path>,
}

/// One entry, or the part of it that has not been told.
struct Passage<'a, G: RuleSet> {
    deed: Deed<G::Order>,
    by: Option<Side>,
    reason: &'a str,
    events: &'a [G::Event],
    thrown: &'a [Thrown],
    /// The game after it, unless the rules no longer play it as they did.
    game: Option<&'a G>,
}

/// A game as it has been told to one viewer.
pub struct Chronicle<G: RuleSet> {
    viewer: Viewer,
    rewinds: u32,
    /// The entries that have been told, and the game after them.
    entries: usize,
    game: Option<G>,
    /// The events and throws of the next entry that have been told, while it waited for dice.
    begun: Option<(usize, usize)>,
    picture: Picture,
    /// The way that each unit last set out on.
    paths: HashMap<UnitId, Path>,
    beats: Vec<Beat>,
    /// For the umpire alone.
    pub plans: Plans,
}

impl<G: RuleSet> Chronicle<G> {
    /// The story so far.
    pub fn new(table: &Table<G>, viewer: Viewer) -> Self {
        let start = table.record.start();
        let mut picture = Picture::of(start, viewer);
        picture.pieces.clear();
        let mut chronicle = Self {
            viewer,
            rewinds: table.rewinds,
            entries: 0,
            game: Some(start.clone()),
            begun: None,
            picture,
            paths: HashMap::new(),
            beats: Vec::new(),
            plans: Plans::default(),
        };
        let ground = Some(drawing::ground(start.board(), &chronicle.picture.ground).into_string());
        chronicle.add(Beat { ground, ..Beat::default() }, start);
        chronicle.follow(table);
        chronicle
    }

    /// In order.
    pub fn beats(&self) -> &[Beat] {
        &self.beats
    }

    /// Writes the story anew, if some of it has been taken back, and gives the lines that are new.
    pub fn revise(&mut self, table: &Table<G>) -> Option<Vec<String>> {
        if self.rewinds == table.rewinds {
            return None;
        }
        let old = std::mem::replace(self, Self::new(table, self.viewer));
        // A correction may come before a step that has been told in part, and is not told twice.
        let mut told = old.beats.iter().flat_map(|beat| &beat.lines).peekable();
        let lines = self.beats.iter().flat_map(|beat| &beat.lines).map(|line| line.text.clone());
        Some(lines.filter(|text| told.next_if(|then| then.text == *text).is_none()).collect())
    }

    /// Changes whenever the beats are written anew.
    pub fn edition(&self) -> u32 {
        self.rewinds
    }

    /// Catches up with the game.
    pub fn follow(&mut self, table: &Table<G>) {
        self.revise(table);
        for entry in table.record.entries().skip(self.entries) {
            let trial = self.game.as_ref().and_then(|game| Trial::again(game, &entry));
            let (by, reason) = match entry {
                Entry::Step(step) => (Some(step.side), &*step.reason),
                Entry::Ruled(_) => (None, ""),
            };
            if self.viewer == Viewer::Umpire {
                let games = [self.game.as_ref(), trial.as_ref().map(|trial| &trial.game)];
                self.plans.follow(&table.record, (self.entries, &entry), games);
            }
            self.entries += 1;
            let last = (self.entries == table.entries()).then(|| table.record.game());
            let thrown = trial.as_ref().map_or(&[][..], |trial| &trial.thrown);
            let game = trial.as_ref().map(|trial| &trial.game).or(last);
            let (deed, events) = (Deed::of(&entry), entry.events());
            self.tell(table, Passage { deed, by, reason, events, thrown, game });
            (self.game, self.begun) =
                (trial.map(|trial| trial.game).or_else(|| last.cloned()), None);
        }
        if let Some((half, pending)) = table.half_done.as_ref().zip(table.notes.pending.as_ref()) {
            let Trial { events, thrown, game, .. } = half;
            let (deed, by) = (pending.deed, table.record.game().to_act());
            self.tell(table, Passage { deed, by, reason: "", events, thrown, game: Some(game) });
            // Dice that no event has yet followed are told with the one that does.
            let told = thrown.iter().filter(|thrown| thrown.after < events.len()).count();
            self.begun = Some((events.len(), told));
        }
    }

    fn tell(&mut self, table: &Table<G>, passage: Passage<G>) {
        let (any, (events_told, throws_told)) =
            (table.record.game(), self.begun.unwrap_or_default());
        let mut lines = Vec::new();
        if let (Deed::Ruling(ruling), None) = (passage.deed, self.begun) {
            let (text, [unit, _]) = (ruling.narrate(any.board()), ruling.units());
            let arrives = matches!(ruling, Ruling::Arrive { .. });
            let kind = if arrives { Happening::Discovery } else { Happening::Other };
            lines.push(Line { text, kind, unit: Some(unit), ..Line::default() });
        }
        let mut thrown = passage.thrown.iter().skip(throws_told).peekable();
        for (number, event) in passage.events.iter().enumerate().skip(events_told) {
            let throws: Vec<_> =
                std::iter::from_fn(|| thrown.next_if(|one| one.after <= number)).collect();
            let Some(event) = self.viewer.witness(any, event) else { continue };
            let Gist { kind, clause, unit, target, path, detail, .. } = any.gist(&event);
            self.paths.extend(unit.zip(path));
            let text = any.narrate(&event);
            let throws = throws.into_iter().filter(|it| !it.throw.secret).map(Cast::of).collect();
            let (minor, is_nobodys) = (text.is_empty(), kind == Happening::Other && unit.is_none());
            let blast =
                is_nobodys.then(|| Blast::deserialize(serde_json::json!(event)).ok()).flatten();
            if let Some(text) = if minor { detail } else { Some(text) } {
                lines.push(Line { text, kind, clause, unit, target, path, blast, minor, throws });
            }
        }
        let by = passage.by.filter(|&by| !lines.is_empty() || self.viewer.side() != Some(!by));
        let ordered = if let Deed::Order(order) = passage.deed { G::unit_of(&order) } else { None };
        let own = by.is_some_and(|by| table.is_human(by));
        let explained = self.viewer == Viewer::Umpire && !own && !passage.reason.is_empty();
        let reason = explained.then(|| {
            let who = ordered.map_or(String::new(), |unit| format!("{}: ", any.board().tag(unit)));
            let picks = matches!(passage.deed, Deed::Order(order) if !G::may_be_a_hold(&order));
            let holds = if lines.is_empty() && !picks { "holds; " } else { "" };
            format!("{who}{holds}{}", passage.reason)
        });
        let beat = Beat { lines, by: by.map(|by| by as u8), reason, ..Beat::default() };
        match passage.game {
            Some(game) => self.add(beat, game),
            None => self.push(beat),
        }
    }

    /// Completes a beat with what has changed in the picture.
    fn add(&mut self, mut beat: Beat, game: &G) {
        let (board, now) = (game.board(), Picture::of(game, self.viewer));
        let mut ids: Vec<_> =
            now.pieces.iter().chain(&self.picture.pieces).map(|one| one.info.id).collect();
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let (before, after) = (self.picture.piece(id), now.piece(id));
            let [was, is] = [before, after].map(|piece| piece.filter(|piece| piece.located));
            if was.zip(is).is_some_and(|(was, is)| was.looks_like(is)) || was.or(is).is_none() {
                continue;
            }
            let at = is.map(|piece| piece.info.footprint.centre);
            let path = self.paths.get(&id).copied().filter(|path| Some(path.end()) == at);
            let art =
                is.map_or(String::new(), |piece| drawing::counter(board, piece).into_string());
            beat.counters.push(Counter { id, at, art, path });
        }
        if now.ground != self.picture.ground {
            beat.ground = Some(drawing::ground(board, &now.ground).into_string());
        }
        if now.landscape != self.picture.landscape {
            beat.terrain = Some(drawing::terrain(board).into_string());
        }
        self.picture = now;
        self.push(beat);
    }

    fn push(&mut self, beat: Beat) {
        let (turn, points) = (self.picture.standing.turn, self.picture.standing.points);
        let entries = (self.viewer == Viewer::Umpire).then_some(self.entries);
        if !beat.lines.is_empty()
            || !beat.counters.is_empty()
            || beat.ground.is_some()
            || beat.reason.is_some()
        {
            let weather = self.picture.ground.weather.iter().map(|it| it.name()).collect();
            self.beats.push(Beat { weather, turn, points, entries, ..beat });
        }
    }
}

impl Cast {
    fn of(Thrown { throw, faces, .. }: &Thrown) -> Self {
        Self {
            what: throw.to_string(),
            side: throw.side as u8,
            sides: throw.sides,
            faces: faces.iter().map(|&face| dice_request::reading(throw, face)).collect(),
            card: faces.first().filter(|_| throw.card).and_then(|&face| Card::from_face(face)),
            hits_on: throw.hits_on,
        }
    }
}
