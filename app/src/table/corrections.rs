//! The table is the truth: a player's corrections, from a few words.

use super::notes::Pending;
use super::trial_step::Deed;
use super::{Objection, Table, Thrower};
use sandtable_engine::geometry::Facing;
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{
    Entry, Happening, Presence, Record, Refusal, RuleSet, Ruling, ScriptedDice, Side, UnitId,
};

pub(super) const CORRECTIONS: [&str; 5] = ["place", "strength", "range", "sight", "cover"];

pub(crate) const CORRECTION_HELP: &str = "\
place UNIT WHERE [facing WAY]                 put a unit of either side right: place Z2 F4
strength UNIT NUMBER                          its stands or figures; 0 takes it off
range UNIT UNIT LENGTH                        what your tape says
sight UNIT UNIT yes|no                        whether they see each other
cover UNIT none|woods|building|wall|rough     the cover that it has
ORDER anyway                                  overrule a refusal: B1 fire Z2 anyway";

impl<G: RuleSet> Table<G> {
    /// Makes the correction that `text` states. An attack of the computer's that it bears on is
    /// taken back and decided again, and there is then a remark to say so.
    pub(super) fn correct(&mut self, side: Side, text: &str) -> Result<Option<String>, Objection> {
        if !self.settings().real_table {
            return Err("Corrections are for a game at a real table.".into());
        }
        let ruling = self.read_ruling(side, text)?;
        let [unit, _] = ruling.units();
        let stands = |game: &G| {
            let unit = game.units(side).find(|other| other.id == unit);
            unit.map(|unit| (unit.footprint.centre, unit.strength))
        };
        let moves_it = matches!(ruling, Ruling::Place { .. } | Ruling::Strength { .. });
        if moves_it && stands(self.shown()) != stands(self.record.game()) {
            return Err("That unit is part of what is under way: make the throw first.".into());
        }
        let before = (self.record.clone(), self.notes.pending.clone());
        let disputed = if moves_it { None } else { self.disputed(ruling) };
        if let Some(reopened) = self.reopened(ruling).filter(|_| !moves_it && disputed.is_none()) {
            self.rewind_to(reopened);
            return Ok(Some("That brings back a step that had been passed over.".into()));
        }
        let mut pending = self.drop_pending();
        if let Some(entries) = disputed {
            if let Ok(earlier) = self.earlier(entries) {
                self.rewind_to(earlier);
            }
            pending = None;
        }
        let ruled = self.rule(ruling);
        if ruled.is_err() {
            (self.record, pending) = before;
        }
        if let Some(pending) = pending.filter(|_| self.half_done.is_none()) {
            // An order that the ruling has made illegal is decided again.
            let _ = self.perform(pending);
        }
        ruled?;
        Ok(disputed.map(|_| "The attack is taken back, and decided again.".into()))
    }

    pub(super) fn rule(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        self.perform(Pending {
            deed: Deed::Ruling(ruling),
            reason: String::new(),
            answers: Vec::new(),
        })
    }

    /// The game with the ruling made before the last order, if that order then stops sooner. The
    /// engine passes over a step of fire in which it sees no target, and the ruling may supply one.
    fn reopened(&self, ruling: Ruling) -> Option<Record<G>> {
        let Entry::Step(last) =
            self.record.entries().last().filter(|_| self.half_done.is_none())?
        else {
            return None;
        };
        let mut record = self.earlier(self.entries() - 1).ok()?;
        record.rule(ruling, &mut ScriptedDice::new(&[])).ok()?;
        let again = record
            .play(last.order, last.reason.clone(), &mut ScriptedDice::new(&last.dice))
            .ok()?;
        let no_further = last.events.starts_with(&again.events);
        let moment = |game: &G| (game.standing().turn, game.to_act(), game.prompt());
        (no_further && moment(record.game()) != moment(self.record.game())).then_some(record)
    }

    /// The entries before the first attack that a ruling bears on, among the computer's orders
    /// since the player's last.
    fn disputed(&self, ruling: Ruling) -> Option<usize> {
        let (game, [first, second]) = (self.record.game(), ruling.units());
        let bears_on = |event: &G::Event| {
            let gist = game.gist(event);
            let parties = [gist.unit, gist.target];
            matches!(gist.kind, Happening::Fire | Happening::Melee)
                && gist.target.is_some()
                && parties.contains(&Some(second))
                && if first == second {
                    gist.target == Some(first)
                } else {
                    parties.contains(&Some(first))
                }
        };
        let entries: Vec<_> = self.record.entries().enumerate().collect();
        let recent = entries.iter().rev().take_while(|(_, entry)| match entry {
            Entry::Step(step) => {
                !self.is_human(step.side) || step.reason == super::standing_orders::STANDING_ORDER
            }
            Entry::Ruled(_) => false,
        });
        // An attack for which the player has thrown stands.
        let recent = recent.take_while(|(_, entry)| {
            entry.dice().is_empty() || self.settings().dice != Thrower::All
        });
        let recorded = recent.filter(|(_, entry)| entry.events().iter().any(bears_on)).last();
        let computers = game.to_act().is_some_and(|side| !self.is_human(side));
        let under_way = self.notes.pending.as_ref().filter(|_| computers).is_some_and(|pending| {
            let Deed::Order(order) = pending.deed else { return false };
            let parties = [G::unit_of(&order), game.forecast(&order).target];
            parties.contains(&Some(first)) && parties.contains(&Some(second))
        });
        recorded.map(|&(number, _)| number).or(under_way.then_some(entries.len()))
    }

    fn read_ruling(&self, side: Side, text: &str) -> Result<Ruling, String> {
        let plain = text.to_lowercase().replace(',', " ");
        let words: Vec<_> = plain.split_whitespace().collect();
        let (view, measure) = (self.shown().view(side), self.settings().measure);
        let named = |tag: &str| view.board().unit(tag).map_err(|unknown| unknown.to_string());
        let info = |id: UnitId| view.units().find(|unit| unit.id == id);
        let in_view = |tag: &str| {
            let unit = info(named(tag)?);
            let unit =
                unit.filter(|unit| matches!(unit.presence, Presence::OnTable | Presence::Aboard));
            unit.map(|unit| (unit.id, unit.footprint.centre))
                .ok_or(format!("{} is not on the table.", tag.to_uppercase()))
        };
        let pair = |a, b| {
            let ((a, here), (b, there)) = (in_view(a)?, in_view(b)?);
            (a != b)
                .then_some(([a, b], [here, there]))
                .ok_or("Name two different units.".to_owned())
        };
        Ok(match words[..] {
            ["place", tag, ref rest @ ..] if !rest.is_empty() => {
                let (unit, turn) =
                    (named(tag)?, rest.iter().position(|word| word.starts_with("fac")));
                let (spot, way) = rest.split_at(turn.unwrap_or(rest.len()));
                let made = |ruling: &dyn Fn(&Ruling) -> bool| {
                    self.record
                        .rulings()
                        .iter()
                        .any(|ruled| ruled.ruling.units()[0] == unit && ruling(&ruled.ruling))
                };
                if made(&|ruling| matches!(ruling, Ruling::Withhold { .. }))
                    && !made(&|ruling| matches!(ruling, Ruling::Arrive { .. }))
                {
                    return Err(format!("{} is still in reserve.", tag.to_uppercase()));
                }
                let now = info(unit).filter(|unit| unit.presence == Presence::OnTable);
                let at = match spot {
                    [] => now.map(|unit| unit.footprint.centre),
                    _ => super::naming::place(view.board(), measure, spot),
                };
                let facing = match way {
                    [] => Some(now.map(|unit| unit.footprint.facing).unwrap_or_default()),
                    _ => Facing::parse(&way[1..].join(" ")),
                };
                Ruling::Place {
                    unit,
                    at: at
                        .ok_or("Say where: a square such as `F4`, or a point such as `20,14`.")?,
                    facing: facing.ok_or("A facing is a compass point, or degrees from north.")?,
                }
            }
            ["strength", tag, number] => Ruling::Strength {
                unit: in_view(tag)?.0,
                strength: number.parse().map_err(|_| format!("`{number}` is no strength."))?,
            },
            ["range", a, b, ref length @ ..] if !length.is_empty() => {
                let ((units, at), length) = (pair(a, b)?, length.concat());
                let range = measure.read(&length).ok_or(format!("`{length}` is no length."))?;
                Ruling::Range { units, at, range }
            }
            ["sight", a, b, answer @ ("yes" | "no")] => {
                let (units, at) = pair(a, b)?;
                Ruling::Sight { units, at, sees: answer == "yes" }
            }
            ["cover", tag, ground] => {
                let (unit, at) = in_view(tag)?;
                let ground = TerrainKind::parse(if ground == "none" { "open" } else { ground });
                Ruling::Cover { unit, at, ground: ground.map_err(|unknown| unknown.to_string())? }
            }
            _ => {
                let verb = words.first().copied().unwrap_or_default();
                let usage = CORRECTION_HELP.lines().find(|line| line.starts_with(verb));
                let usage = usage.and_then(|line| line.split("  ").next()).unwrap_or_default();
                return Err(format!("Write it as: {usage}"));
            }
        })
    }
}
