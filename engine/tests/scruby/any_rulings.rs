//! Random games of every rule set, with random rulings between their orders.

use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{
    Entry, Menu, Presence, Record, RecordFile, Rng, RuleSet, Ruling, Scenario, ScriptedDice,
    SeededDice, Side, StepError, UnitId, UnitInfo, Visitor,
};

const GAMES: u64 = 2;
const MOST_STEPS: usize = 20_000;
const GROUNDS: [TerrainKind; 8] = {
    use TerrainKind::*;
    [Open, Hill, Rough, Fort, Woods, Building, River, Wall]
};

/// Both players and the umpire.
struct Table<G: RuleSet> {
    record: Record<G>,
    rng: Rng,
    dice: SeededDice,
    /// The state after each number of entries.
    history: Vec<G::State>,
}

impl<G: RuleSet> Table<G> {
    fn one_in(&mut self, times: usize) -> bool {
        self.rng.below(times) == 0
    }

    fn one_of<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.rng.below(things.len())]
    }

    fn info(&self, unit: UnitId) -> Option<UnitInfo> {
        self.record.game().units(Side::First).find(|info| info.id == unit)
    }

    /// A unit in play, one that was or one that could be, or a number that is none.
    fn unit(&mut self) -> UnitId {
        let game = if self.one_in(3) { self.record.start() } else { self.record.game() };
        let units: Vec<_> = game.units(Side::First).map(|unit| unit.id).collect();
        match self.rng.below(20) {
            0 => UnitId(self.one_of(&[999, u16::MAX])),
            pick if pick < 3 || units.is_empty() => UnitId(self.rng.below(80) as u16),
            _ => self.one_of(&units),
        }
    }

    fn point(&mut self) -> Point {
        let corner = self.record.game().board().terrain.table().max;
        let (unit, kind) = (self.unit(), self.rng.below(10));
        let mut along = |most: i32, near: i32| match kind {
            0 => self.one_of(&[i32::MIN, -1, 0, most, most + 1, i32::MAX]),
            1..5 => self.rng.below(most as usize) as i32,
            _ => near + self.rng.below(1200) as i32 - 600,
        };
        let offset = Point::new(along(corner.x, 0), along(corner.y, 0));
        let anchor = self.info(unit).filter(|_| kind >= 5);
        anchor.map_or(offset, |info| info.footprint.centre + offset)
    }

    /// Where a unit stands, more often than not.
    fn place_of(&mut self, unit: UnitId) -> Point {
        match self.info(unit) {
            Some(info) if !self.one_in(8) => info.footprint.centre,
            _ => self.point(),
        }
    }

    fn ruling(&mut self) -> Ruling {
        let (units, facing) =
            ([self.unit(), self.unit()], Facing::from(self.rng.below(360) as i32));
        let (unit, at) = (units[0], units.map(|unit| self.place_of(unit)));
        match self.rng.below(9) {
            0 | 1 => Ruling::Place { unit, at: self.point(), facing },
            2 => Ruling::Strength { unit, strength: self.one_of(&[0, 0, 1, 2, 4, 8, 16, 20, 255]) },
            3 => {
                let range = self.one_of(&[i32::MIN, -1, 0, 50, 300, 1500, 50_000, i32::MAX]);
                Ruling::Range { units, at, range: Distance(range) }
            }
            4 => Ruling::Sight { units, at, sees: self.one_in(2) },
            5 => Ruling::Cover { unit, at: at[0], ground: self.one_of(&GROUNDS) },
            6 => Ruling::Allow { unit },
            7 => Ruling::Withhold { unit },
            _ => {
                let withheld = self.record.rulings().iter().map(|ruled| ruled.ruling);
                let withheld = withheld.filter(|ruling| matches!(ruling, Ruling::Withhold { .. }));
                let units: Vec<_> =
                    withheld.map(|ruling| ruling.units()[0]).chain([unit]).collect();
                Ruling::Arrive { unit: self.one_of(&units), at: self.point(), facing }
            }
        }
    }

    /// Something that a player might type.
    fn words(&mut self) -> String {
        let mut place = || {
            let Point { x, y } = self.point();
            format!("{},{}", f64::from(x) / 100.0, f64::from(y) / 100.0)
        };
        let (to, via) = (place(), place());
        let (target, any) = (
            self.unit(),
            self.one_of(&Vec::from_iter(
                G::verbs().into_iter().flat_map(|usage| usage.words).copied(),
            )),
        );
        let verb = self.one_of(&["move", "deploy", "fire", "charge", any, any]);
        match self.rng.below(6) {
            0 => verb.to_owned(),
            1 => format!("{verb} {to} via {via}"),
            2 => format!("{verb} {to}"),
            _ if self.info(target).is_none() => format!("{verb} {to}"),
            _ => format!("{verb} {}", self.record.game().board().tag(target)),
        }
    }

    fn rule(&mut self, ruling: Ruling) {
        let before = self.record.game().clone();
        match self.record.rule(ruling, &mut self.dice) {
            Ok(ruled) => {
                ruling.narrate(before.board());
                let faces = ruled.dice.clone();
                self.take_stock(&before, &faces, |game, dice| game.rule(&ruling, dice, &mut ()));
            }
            Err(error) => {
                assert!(matches!(error, StepError::Refused(_)), "{ruling:?}: {error}");
                assert!(self.record.game().state(None) == before.state(None), "{ruling:?}");
            }
        }
    }

    fn play(&mut self, order: G::Order) {
        let before = self.record.game().clone();
        let step = self.record.play(order, String::new(), &mut self.dice);
        let faces = step.unwrap_or_else(|error| panic!("{order:?}: {error}")).dice.clone();
        self.take_stock(&before, &faces, |game, dice| game.step(&order, dice, &mut ()));
    }

    /// Checks the game after an entry, and as it would be had the entry's dice run out.
    fn take_stock(
        &mut self,
        before: &G,
        faces: &[u8],
        again: impl Fn(&mut G, &mut ScriptedDice) -> Result<(), StepError>,
    ) {
        assert_eq!(self.record.game().validate(), Ok(()), "after {}", self.last_entry());
        self.history.push(self.record.game().state(None));
        for _ in 0..faces.len().min(3) {
            let (mut game, thrown) = (before.clone(), self.rng.below(faces.len()));
            let stopped = again(&mut game, &mut ScriptedDice::new(&faces[..thrown]));
            assert!(matches!(stopped, Err(StepError::NeedsDice(_))), "{stopped:?}");
            show(&game);
        }
    }

    fn last_entry(&self) -> String {
        match self.record.entries().last() {
            Some(Entry::Step(step)) => format!("{:?}", step.order),
            Some(Entry::Ruled(ruled)) => format!("{:?}", ruled.ruling),
            None => String::new(),
        }
    }

    /// The menu, all of which must be legal.
    fn menu(&self) -> Menu<G::Order> {
        let (game, mut menu) = (self.record.game(), Menu::new());
        game.menu(&mut menu);
        assert!(!menu.is_empty(), "after {}", self.last_entry());
        for action in menu.iter() {
            let order = action.order;
            assert_eq!(game.check(&order), Ok(()), "{order:?} after {}", self.last_entry());
        }
        menu
    }

    /// Allows the next order of a unit that has a choice, and tries typed orders until one is legal.
    fn take_liberties(&mut self) {
        let menu = self.menu();
        let Some(unit) = G::unit_of(&self.one_of(&menu).order) else { return };
        self.rule(Ruling::Allow { unit });
        for _ in 0..12 {
            let (words, game) = (self.words(), self.record.game());
            let Some(side) = game.to_act() else { return };
            let order = game.view(side).read_order(unit, &words);
            if let Some(order) = order.ok().filter(|order| game.check(order).is_ok()) {
                self.menu();
                game.forecast(&order);
                return self.play(order);
            }
        }
    }

    fn play_out(&mut self) {
        while self.record.outcome().is_none() {
            assert!(self.history.len() < MOST_STEPS, "the game does not end");
            match self.rng.below(8) {
                0..3 => {
                    let ruling = self.ruling();
                    self.rule(ruling);
                }
                3 | 4 => self.take_liberties(),
                _ => {
                    let menu = self.menu();
                    let action = self.one_of(&menu);
                    self.record.game().describe(&action);
                    self.play(action.order);
                }
            }
        }
    }

    fn check_record(&mut self) {
        assert!(!self.record.rulings().is_empty());
        assert_eq!(self.record.entries().count() + 1, self.history.len());
        assert_eq!(self.record.replay(), Ok(()));
        self.record.set_notes(serde_json::json!({ "game": self.record.seed() }));
        let entries = self.rng.below(self.history.len());
        let earlier = self.record.until(entries).unwrap();
        assert_eq!(earlier.entries().count(), entries);
        assert_eq!(earlier.game().state(None), self.history[entries]);
        assert_eq!(earlier.notes(), self.record.notes());
        reopens(&earlier);
        reopens(&self.record);
    }
}

/// Asks all that a map asks.
fn show<G: RuleSet>(game: &G) {
    for side in Side::BOTH {
        let (view, board) = (game.view(side), game.board());
        view.standing();
        view.marks().for_each(drop);
        view.units().for_each(drop);
        for unit in (0..).map(UnitId).take_while(|&unit| view.badge(unit).is_some()) {
            view.report(unit);
        }
        for objective in 0..board.objectives.len() {
            view.holder(objective);
        }
        for place in 0..board.hiding_places.len() {
            view.suspect(place);
        }
    }
}

fn reopens<G: RuleSet>(record: &Record<G>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    record.save(&path).unwrap();
    let read: Record<G> = RecordFile::open(&path).unwrap().record().unwrap();
    assert_eq!(read.game().state(None), record.game().state(None));
    assert_eq!((read.digest(), read.notes()), (record.digest(), record.notes()));
    let ruled = |record: &Record<G>| serde_json::to_value(record.rulings()).unwrap();
    assert_eq!((ruled(&read), read.steps().len()), (ruled(record), record.steps().len()));
}

struct RandomGames;

impl Visitor for RandomGames {
    type Output = ();

    fn visit<G: RuleSet>(self, start: &G) {
        for seed in 0..GAMES {
            println!("{}, seed {seed}", start.board().name);
            let mut table = Table {
                record: Record::new(start, Default::default(), seed),
                rng: Rng::new(seed),
                dice: SeededDice::new(seed),
                history: vec![start.state(None)],
            };
            table.play_out();
            table.check_record();
        }
    }
}

fn survives(scenarios: &[&str]) {
    scenarios.iter().for_each(|name| Scenario::load(name).unwrap().visit(RandomGames));
}

#[test]
fn scruby_survives_any_rulings() {
    survives(&["scruby-outpost", "scruby-column"]);
}

#[test]
fn tafelblitz_survives_any_rulings() {
    survives(&["tafelblitz-crossroads", "tafelblitz-river"]);
}

#[test]
fn sword_survives_any_rulings() {
    survives(&["sword-skirmish", "sword-convoy"]);
}

#[test]
fn bungstarter_survives_any_rulings() {
    survives(&["bungstarter"]);
}

struct Reserves;

impl Visitor for Reserves {
    type Output = ();

    fn visit<G: RuleSet>(self, start: &G) {
        let (mut record, dice) =
            (Record::new(start, Default::default(), 0), &mut SeededDice::new(0));
        let (at, facing) = (start.board().terrain.table().centre(), Facing::NORTH);
        let mut units = start.units(Side::First).map(|unit| unit.id);
        let unit =
            units.find(|&unit| record.rule(Ruling::Withhold { unit }, dice).is_ok()).unwrap();
        let (place, arrive) =
            (Ruling::Place { unit, at, facing }, Ruling::Arrive { unit, at, facing });
        assert!(record.rule(place, dice).is_err(), "a reserve was never lost");
        assert!(record.rule(arrive, dice).is_ok());
        let arrived = |info: UnitInfo| (info.id, info.presence) == (unit, Presence::OnTable);
        assert!(record.game().units(Side::First).any(arrived));
        assert!(record.rule(Ruling::Strength { unit, strength: 0 }, dice).is_ok());
        assert!(record.rule(arrive, dice).is_err(), "a lost unit is no reserve");
        assert!(record.rule(place, dice).is_ok());
    }
}

#[test]
fn a_record_tells_a_reserve_from_a_lost_unit() {
    for name in ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"] {
        Scenario::load(name).unwrap().visit(Reserves);
    }
}
