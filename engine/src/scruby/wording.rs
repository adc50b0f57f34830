//! Prompts, units and menu actions in plain words.

use super::losses::Kills;
use super::manoeuvres::OTHER_WAY;
use super::state::Phase;
use super::{Fixed, Formation, Order, Scruby};
use crate::geometry::{Distance, Face, Facing};
use crate::{Action, Forecast, Intent, Key, Presence, Side, UnitId};

pub(super) fn stands_in_words(stands: u8) -> String {
    format!("{stands} stand{}", if stands == 1 { "" } else { "s" })
}

/// " in square" and the like, for troops that have more than one formation.
pub(super) fn drawn_up(fixed: &Fixed, unit: UnitId, formation: Formation) -> String {
    let has_choice =
        fixed.roster.get(unit.index()).is_none_or(|muster| muster.troop.formations().len() > 1);
    if has_choice { format!(" in {}", formation.phrase()) } else { String::new() }
}

pub(super) fn face_name(face: Face) -> &'static str {
    ["front", "right flank", "rear", "left flank"][face as usize]
}

pub(super) fn kills_in_words(Kills { sure, chance }: Kills) -> String {
    match (sure, chance) {
        (0, 0) => "kills nobody".to_owned(),
        (0, _) => format!("has a {chance}% chance of a kill"),
        (_, 0) => format!("kills {sure}"),
        _ => format!("kills {sure}, with a {chance}% chance of one more"),
    }
}

impl Scruby {
    pub(super) fn question(&self) -> String {
        let step = match self.state.phase {
            Phase::SetUp if self.state.next.is_none() => "Everyone is in place.",
            Phase::SetUp => "Set-up: choose a place.",
            Phase::Initiative => "You have the initiative: who moves first?",
            Phase::Movement if self.state.to_act == self.state.first => {
                "Movement; the enemy moves after you."
            }
            Phase::Movement => "Movement; the enemy has moved.",
            Phase::Artillery => "Artillery: choose a target.",
            Phase::SmallArms => "Fire: choose a target. Losses fall when all have declared.",
            Phase::SplitMove => "Second half of a split move.",
            Phase::Over => "The battle is over.",
        };
        step.to_owned()
    }

    pub(super) fn unit_in_words(&self, unit: UnitId, side: Side) -> Option<String> {
        let muster = self.fixed.roster.get(unit.index())?;
        let (body, troop) = (self.known_to(side, unit), self.title(unit));
        let mut text = format!(
            "{}: {troop}, {}",
            self.fixed.board.unit_name(unit),
            stands_in_words(body.stands)
        );
        text += &match (body.presence, body.place) {
            (Presence::Absent | Presence::Aboard | Presence::Sheltered, _) => return None,
            (Presence::Waiting, _) => ", not yet set up".to_owned(),
            (Presence::Hidden, None) => ", hidden".to_owned(),
            (Presence::Hidden, Some(place)) => {
                format!(", hidden at {}: {}", body.footprint.centre, self.hiding_place(place).name)
            }
            (Presence::OnTable, _) => {
                format!(
                    "{} at {}, facing {}",
                    drawn_up(&self.fixed, unit, body.formation),
                    body.footprint.centre,
                    body.footprint.facing
                )
            }
        };
        let enemy = !muster.side;
        let covered = body.on_table()
            && super::volley::gives_cover(self.fixed.board.terrain.at(body.footprint.centre));
        for (holds, note) in
            [(muster.fixed, "fixed"), (covered, "in cover"), (body.shaken > 0, "shaken")]
        {
            if holds {
                text += &format!("; {note}");
            }
        }
        for foe in self.ids_of(enemy) {
            if self.quarry(unit) == Some(foe) || self.quarry(foe) == Some(unit) {
                text += &format!("; in contact with {}", self.fixed.board.tag(foe));
            }
        }
        Some(text)
    }

    pub(super) fn action_in_words(&self, action: &Action<Order>) -> String {
        let (board, forecast) = (&self.fixed.board, self.expect(&action.order));
        match action.order {
            Order::Begin => "Begin the battle".to_owned(),
            Order::Initiative { first: true } => {
                "Move first: your charges pin the enemy before it can move".to_owned()
            }
            Order::Initiative { first: false } => {
                "Move second: see the enemy's moves, then answer them".to_owned()
            }
            Order::Deploy { at, facing, .. } => {
                let objective = board.objectives.iter().find(|objective| objective.contains(at));
                let note =
                    objective.map_or(String::new(), |objective| format!(", on {}", objective.name));
                let enemy = board.expected_place(!self.state.to_act);
                let covered = forecast
                    .after
                    .is_some_and(|after| self.in_cover(enemy, &after.footprint, true));
                let cover = if covered { ", with cover" } else { "" };
                format!("Set up at {at}, facing {facing}{note}{cover}{}", self.prospects(&forecast))
            }
            Order::Hide { place, .. } => {
                let place = self.hiding_place(place);
                format!("Hide at {}: {}", place.at, place.name)
            }
            Order::Hold { unit } => match (self.state.phase, self.state[unit].presence) {
                (Phase::SetUp, _) => "Stay off the table: there is no room".to_owned(),
                (Phase::Artillery | Phase::SmallArms, _) => "Hold fire".to_owned(),
                (_, Presence::Hidden) => "Stay hidden".to_owned(),
                _ => format!("Stand{}", self.prospects(&forecast)),
            },
            Order::Move { unit, path, facing, formation } => {
                let from = self.centre(unit);
                let formation = drawn_up(&self.fixed, unit, formation);
                let way = match (from.distance(path.end()).0 + 5) / 10 * 10 {
                    0 => format!("facing {facing}"),
                    moved => format!(
                        "{} {} to {}",
                        Distance(moved),
                        Facing::between(from, path.end()),
                        path.end()
                    ),
                };
                format!(
                    "{}{formation}: {way}{}",
                    self.intent_in_words(action.key),
                    self.prospects(&forecast)
                )
            }
            Order::Rejoin { .. } => format!("Rejoin {}", board.tag(UnitId(action.key.target))),
            Order::Charge { unit, target, formation } => {
                let face = self.state[target].footprint.face_toward(self.centre(unit));
                let Forecast { wins, kills, losses, .. } = forecast;
                let odds = match self.escape_from(target, face) {
                    Some(_) => "they will fall back".to_owned(),
                    None => format!(
                        "wins {:.0}%, kills about {kills:.1}, loses about {losses:.1}",
                        wins * 100.0
                    ),
                };
                format!(
                    "Charge the {} of {}{}: {odds}",
                    face_name(face),
                    board.unit_name(target),
                    drawn_up(&self.fixed, unit, formation)
                )
            }
            Order::Fire { unit, target } => self.fire_in_words(unit, target),
        }
    }

    fn intent_in_words(&self, key: Key) -> String {
        let (board, target) = (&self.fixed.board, usize::from(key.target));
        let unit = board.tag(UnitId(key.target));
        let place = board.hiding_places.get(target).map_or("?", |place| &place.name);
        match key.intent {
            Intent::Reform => "Form up".to_owned(),
            Intent::Objective => {
                format!("March on {}", board.objectives.get(target).map_or("?", |goal| &goal.name))
            }
            Intent::Approach => format!("Close on {unit}"),
            Intent::Engage => format!("Go to long range from {unit}"),
            Intent::StandOff => format!("Stand off from {unit}"),
            Intent::Follow => format!("Keep beside {unit}"),
            Intent::Flank => format!("Work round {unit}"),
            Intent::Withdraw => format!("Draw back from {unit}"),
            Intent::Scout => format!("Search {place}"),
            Intent::Skirt => format!("Go round {place}"),
            Intent::Cover if key.variant & OTHER_WAY != 0 => "Make for the high ground".to_owned(),
            Intent::Cover => "Make for cover".to_owned(),
            Intent::Road => "Follow the road".to_owned(),
            Intent::Rejoin => format!("Make for {unit}"),
            _ => "Move".to_owned(),
        }
    }

    /// Who could be fired on from where an order leaves a unit, and who could charge it there.
    fn prospects(&self, forecast: &Forecast) -> String {
        let Some(after) = forecast.after else { return String::new() };
        let mut trial = self.clone();
        let formations = self.troop(after.id).formations().iter().copied();
        let Some(formation) = formations.into_iter().find(|f| f.posture() == after.posture) else {
            return String::new();
        };
        trial.place(after.id, after.footprint, formation);
        trial.state.phase = Phase::Movement;
        let targets = trial
            .aims(after.id)
            .map(|aim| aim.target)
            .filter(|_| self.state.phase == Phase::Movement);
        let chargers = trial.standing_of(!after.side).map(|(enemy, _)| enemy).filter(|&enemy| {
            let crowd = super::crowd::Crowd::everyone(&trial, enemy);
            let can =
                |&formation: &Formation| trial.judge_charge(&crowd, after.id, formation).is_ok();
            !trial.state[enemy].engaged && trial.troop(enemy).formations().iter().any(can)
        });
        let list = |label, units: Vec<UnitId>| {
            let tags: Vec<_> = units.iter().map(|&unit| self.fixed.board.tag(unit)).collect();
            if tags.is_empty() { String::new() } else { format!("; {label} {}", tags.join(" ")) }
        };
        list("can fire on", targets.collect()) + &list("can be charged by", chargers.collect())
    }

    fn fire_in_words(&self, unit: UnitId, target: UnitId) -> String {
        let Ok(aim) = self.judge_fire(unit, target) else { return String::new() };
        let (attack, _) = self.attack(aim);
        let pooled =
            if self.pooled_on(target) > 0 { "with the fire already declared, " } else { "" };
        let (name, kills) =
            (self.fixed.board.unit_name(target), kills_in_words(self.kills_with(&attack)));
        let mut text =
            format!("Fire at {name} with {}: {pooled}{kills}", stands_in_words(aim.stands));
        let troop = self.troop(target);
        if troop.is_native() && !self.troop(unit).is_native() {
            let fright = self.fright_of(target).unwrap_or_default() + self.fright_from(&attack);
            let left = self.state[target].stands - self.kills_with(&attack).sure;
            let run = super::morale::running(troop, left, self.stands_fired(target), fright);
            let chance = f32::from(self.fixed.chart.runs_in_six(troop)) / 0.06;
            if run > 0 {
                text += &format!("; {chance:.0}% that {run} run");
            }
        }
        if let Some(fight) = self.fire_fight(&attack) {
            let risks = [(fight.we_retire, "you"), (fight.they_retire, "they")].into_iter();
            let risks = risks
                .filter(|&(chance, _)| chance > 0.0)
                .map(|(chance, who)| format!("{:.0}% that {who} retire", 100.0 * chance));
            if let Some(risks) = risks.reduce(|ours, theirs| format!("{ours}, {theirs}")) {
                text += &format!("; a fire fight: about {risks}");
            }
        }
        text
    }
}
