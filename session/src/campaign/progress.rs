//! One playing of a campaign: what is due, and the decisions that move it on.

use super::Campaign;
use super::draft::Marcher;
use super::mend::Unfit;
use super::roll::Roll;
use super::staff::Staff;
use super::troop::{Fate, Service, Troop, losses};
use crate::{Fault, HUMAN, Settings};
use sandtable_engine::story::Grade;
use sandtable_engine::{Digest, Error, Record, Rng, RuleSet, Scenario, Side, Source, derive_seed};
use serde::{Deserialize, Serialize};

/// What each battle draws from the campaign's seed.
#[derive(Clone, Copy)]
enum Stream {
    Battle,
    Recovery,
    Choice,
}

/// A campaign in play. The computer makes its choices as soon as they are due, so it waits only for a
/// person's choice, or for a battle to be fought.
#[derive(Clone)]
pub struct Progress {
    pub(super) campaign: Campaign,
    pub(super) seed: u64,
    pub(super) state: State,
}

/// All that a save holds besides the campaign's own text. Sides are in the campaign's order.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) players: [String; 2],
    /// How the last battle was played.
    pub(super) settings: Settings,
    /// The key that gives a unit's strength, if that can vary, and what it is counted in.
    pub(super) size_key: Option<String>,
    pub(super) strength: String,
    pub(super) troops: [Vec<Troop>; 2],
    pub(super) stage: Stage,
    /// The side that chose the battle in hand, if either did.
    pub(super) chosen_by: Option<Side>,
    pub(super) fought: Vec<Fought>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Stage {
    Choosing { side: Side, among: Vec<usize> },
    Mustering { battle: usize, marching: [Option<Vec<usize>>; 2] },
    Fighting { battle: usize, marching: [Vec<usize>; 2], scenario: String, game: Option<String> },
    Over { winner: Option<Side>, why: String },
}

/// A battle whose result has been taken up. It owes nothing to the game's own save.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fought {
    pub(super) battle: usize,
    pub(super) chosen_by: Option<Side>,
    pub(super) winner: Option<Side>,
    pub(super) grade: Option<Grade>,
    /// Who won and why, in words.
    pub(super) verdict: String,
    pub(super) digest: Digest,
    pub(super) fates: [Vec<Fate>; 2],
    /// Its report, as a page of HTML.
    pub(super) report: Option<String>,
}

/// The battle that is to be fought now.
pub struct Engagement<'a> {
    toml: &'a str,
    /// Who plays each of the scenario's sides.
    pub players: [String; 2],
    /// The side of the campaign that each of them is.
    pub sides: [Side; 2],
    /// That of its dice and agents.
    pub seed: u64,
    /// What the host calls the game that it has begun for it, if it has.
    pub game: Option<&'a str>,
}

impl Engagement<'_> {
    /// Its scenario, which needs nothing of the campaign.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        Scenario::parse(&Source::new("the campaign's battle", self.toml))
    }

    /// Whether a game is this battle, and not another that has taken its name.
    pub fn is<G: RuleSet>(&self, record: &Record<G>) -> bool {
        record.seed() == self.seed && record.start().board().toml() == self.toml
    }
}

fn refused<T>(why: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Refused(why.into().into()))
}

impl Progress {
    /// A campaign at its start. Each of the `players` is an agent's name, or [`HUMAN`].
    pub fn begin(campaign: Campaign, players: [String; 2], seed: u64) -> Result<Self, Error> {
        let roll = campaign.roll(0)?;
        let mut troops = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for unit in &campaign.armies[side].units {
                let listed =
                    roll.find(campaign.battles[0].forces[side].place, &unit.name, unit.rides());
                let unfit = || Error::Invalid(format!("{} cannot be on a roster", unit.name));
                let (listed, experience) = (listed.ok_or_else(unfit)?, unit.experience);
                let (kind, worth, full) = (listed.kind.clone(), listed.worth, listed.size);
                let troop =
                    Troop { kind, worth, full, fit: full, wounded: 0, experience, running: 0 };
                troops[side].push(troop);
            }
        }
        let state = State {
            players,
            settings: Settings::default(),
            size_key: roll.size_key.map(String::from),
            strength: roll.strength.into(),
            troops,
            stage: Stage::Mustering { battle: 0, marching: [None, None] },
            chosen_by: None,
            fought: Vec::new(),
        };
        let mut progress = Self { campaign, seed, state };
        progress.play_on();
        Ok(progress)
    }

    /// What its file says.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The hash of every battle so far. One seed and the same players give one digest.
    pub fn digest(&self) -> Digest {
        self.state.fought.iter().fold(Digest::default(), |mut digest, fought| {
            digest.add(fought.battle as u64);
            digest.merge(fought.digest);
            digest
        })
    }

    fn stream(&self, stream: Stream) -> u64 {
        derive_seed(derive_seed(self.seed, self.state.fought.len() as u64), stream as u64)
    }

    /// The campaign points that each side has earned.
    pub(super) fn points(&self) -> [u32; 2] {
        Side::BOTH.map(|side| {
            let won = self.state.fought.iter().filter(|fought| fought.winner == Some(side));
            won.map(|fought| u32::from(self.campaign.battles[fought.battle].worth)).sum()
        })
    }

    pub(super) fn staff(&self) -> Staff<'_> {
        Staff { campaign: &self.campaign, troops: &self.state.troops }
    }

    /// The units of a side that can march.
    pub(super) fn fit(&self, side: Side) -> Vec<usize> {
        let troops = self.state.troops[side].iter().enumerate();
        troops.filter(|(_, troop)| troop.fit > 0).map(|(unit, _)| unit).collect()
    }

    pub(super) fn marcher(&self, side: Side, unit: usize) -> Marcher<'_> {
        let (troop, campaign) = (&self.state.troops[side][unit], &self.campaign);
        let size = self.state.size_key.as_deref().filter(|_| troop.fit < troop.full);
        let qualities = [campaign.weariness(troop.running), campaign.rank(troop.experience)];
        let qualities = qualities.into_iter().flatten().collect();
        Marcher { unit, size: size.map(|key| (key, troop.fit)), kind: &troop.kind, qualities }
    }

    fn marchers(&self, marching: [&[usize]; 2]) -> [Vec<Marcher<'_>>; 2] {
        Side::BOTH.map(|side| marching[side].iter().map(|&it| self.marcher(side, it)).collect())
    }

    /// Why the rules would not let these units take the field, if they would not.
    fn objection(&self, battle: usize, side: Side, units: &[usize]) -> Option<String> {
        let enemy = self.fit(!side);
        let mut marching = [&enemy[..]; 2];
        marching[side] = units;
        let unfit = self.campaign.draft(battle, &self.marchers(marching)).mend().err()?;
        (unfit.side == Some(side)).then_some(unfit.why)
    }

    /// The computer's choice, with one unit changed if the rules need that.
    fn lawful_choice(&self, battle: usize, side: Side) -> Option<Vec<usize>> {
        let wanted = self.staff().marchers(battle, side);
        let kept = wanted.len().min(self.campaign.battles[battle].forces[side].most - 1);
        let others = self.fit(side).into_iter().filter(|unit| !wanted.contains(unit));
        let changed = others.map(|unit| [&wanted[..kept], &[unit]].concat());
        let mut choices = std::iter::once(wanted.clone()).chain(changed);
        choices.find(|units| self.objection(battle, side, units).is_none())
    }

    /// The side that must say who marches. A person says so first.
    pub(super) fn mustering(&self, marching: &[Option<Vec<usize>>; 2]) -> Option<Side> {
        let undecided = Side::BOTH.into_iter().filter(|&side| marching[side].is_none());
        undecided.min_by_key(|&side| self.state.players[side] != HUMAN)
    }

    fn play_on(&mut self) {
        loop {
            match self.state.stage.clone() {
                Stage::Choosing { side, among } if self.state.players[side] != HUMAN => {
                    let rng = &mut Rng::new(self.stream(Stream::Choice));
                    let battle = self.staff().battle(side, &among, self.points(), rng);
                    self.go_to(battle, Some(side));
                }
                Stage::Mustering { battle, mut marching } => match self.mustering(&marching) {
                    Some(side) if self.state.players[side] == HUMAN => return,
                    Some(side) => {
                        let anyway = || self.staff().marchers(battle, side);
                        marching[side] =
                            Some(self.lawful_choice(battle, side).unwrap_or_else(anyway));
                        self.state.stage = Stage::Mustering { battle, marching };
                    }
                    None => self.draw_up(battle, marching.map(Option::unwrap_or_default)),
                },
                _ => return,
            }
        }
    }

    fn go_to(&mut self, battle: usize, chosen_by: Option<Side>) {
        self.state.stage = Stage::Mustering { battle, marching: [None, None] };
        self.state.chosen_by = chosen_by;
    }

    /// Writes the battle. A side that cannot take the field gives it up.
    fn draw_up(&mut self, battle: usize, mut marching: [Vec<usize>; 2]) {
        marching.iter_mut().for_each(|units| units.sort_unstable());
        let marchers = self.marchers([&marching[0], &marching[1]]);
        match self.campaign.draft(battle, &marchers).finish() {
            Ok(scenario) => {
                let scenario = scenario.toml().into();
                self.state.stage = Stage::Fighting { battle, marching, scenario, game: None };
            }
            Err(Unfit { side, why, .. }) => {
                let who = side.map_or("The armies", |side| &self.campaign.armies[side].name);
                let verdict = format!("{who} could not take the field: {why}.");
                let winner = side.map(|side| !side);
                let nobody = self.state.troops.each_ref().map(|troops| vec![None; troops.len()]);
                self.conclude(Fought { battle, winner, verdict, ..Fought::default() }, &nobody);
            }
        }
    }

    /// A person chooses the next battle, by its number.
    pub fn choose(&mut self, battle: usize) -> Result<(), Fault> {
        match self.state.stage {
            Stage::Choosing { side, ref among } if among.contains(&battle) => {
                self.go_to(battle, Some(side));
                self.play_on();
                Ok(())
            }
            _ => refused("That battle is not on offer."),
        }
    }

    /// A person says who marches, by their places in the roster. The others rest.
    pub fn march(&mut self, mut units: Vec<usize>) -> Result<(), Fault> {
        let Stage::Mustering { battle, mut marching } = self.state.stage.clone() else {
            return refused("Nobody is waiting to march.");
        };
        let side = self.mustering(&marching).ok_or(Fault::Stale)?;
        let (most, fit) = (self.campaign.battles[battle].forces[side].most, self.fit(side));
        units.sort_unstable();
        units.dedup();
        if !units.iter().all(|unit| fit.contains(unit)) {
            return refused("Only units that are fit can march.");
        }
        if !(1..=most).contains(&units.len()) {
            return refused(format!("At least one unit must march, and at most {most} may."));
        }
        if let Some(why) = self.objection(battle, side, &units)
            && self.lawful_choice(battle, side).is_some()
        {
            return refused(format!("These cannot take the field: {why}."));
        }
        marching[side] = Some(units);
        self.state.stage = Stage::Mustering { battle, marching };
        self.play_on();
        Ok(())
    }

    /// The battle that is due to be fought, if one is.
    pub fn engagement(&self) -> Option<Engagement<'_>> {
        let Stage::Fighting { battle, scenario, game, .. } = &self.state.stage else { return None };
        let sides = Side::BOTH.map(|place| self.campaign.battles[*battle].side_at(place));
        let players = sides.map(|side| self.state.players[side].clone());
        let seed = self.stream(Stream::Battle);
        Some(Engagement { toml: scenario, players, sides, seed, game: game.as_deref() })
    }

    /// Notes the host's name for the game in which that battle is fought, and how it is played.
    pub fn set_game(&mut self, name: String, settings: Settings) {
        if let Stage::Fighting { game, .. } = &mut self.state.stage {
            (*game, self.state.settings) = (Some(name), settings);
        }
    }

    /// How its battles are played.
    pub fn settings(&self) -> Settings {
        self.state.settings
    }

    /// Takes up the result of that battle, and keeps its `report` for the diary.
    pub fn take_up<G: RuleSet>(
        &mut self,
        record: &Record<G>,
        report: Option<String>,
    ) -> Result<(), Fault> {
        let is_due = self.engagement().is_some_and(|engagement| engagement.is(record));
        let (true, Stage::Fighting { battle, marching, .. }) = (is_due, &self.state.stage) else {
            return refused("That game is not the battle that is due.");
        };
        let Some(outcome) = record.outcome() else { return refused("The battle is not over.") };
        let (game, roll, own) = (record.game(), Roll::of_game(record.start()), &self.campaign);
        let forces = &own.battles[*battle].forces;
        let winner = outcome.winner.map(|place| own.battles[*battle].side_at(place));
        let service = Side::BOTH.map(|side| {
            let earned = u8::from(game.standing().turn > 0) * (1 + u8::from(winner == Some(side)));
            let serve = |(number, troop): (usize, &Troop)| {
                let unit =
                    marching[side].contains(&number).then(|| &own.armies[side].units[number])?;
                let unit = roll.number(forces[side].place, &unit.name, unit.rides())?;
                Some(Service { lost: losses(game, unit, troop.fit), earned })
            };
            self.state.troops[side].iter().enumerate().map(serve).collect()
        });
        let name = |place: Side| &game.board().sides[place].name;
        let points = Side::BOTH.map(|side| forces[side].place);
        let points = points.map(|place| format!("{} {}", name(place), outcome.points[place]));
        let result = outcome.winner.map_or("A draw".into(), |it| format!("{} wins", name(it)));
        let verdict = match (record.forfeit(), game.synopsis([true; 2]).verdict) {
            (Some(lost), _) => format!("{result}: {} {}.", name(lost.side), lost.reason),
            (None, Some(verdict)) => verdict,
            (None, None) => format!("{result}. Victory points: {}.", points.join(", ")),
        };
        let (battle, grade, digest) = (*battle, outcome.grade, record.digest());
        let fought = Fought { battle, winner, grade, verdict, digest, report, ..Fought::default() };
        self.conclude(fought, &service);
        self.play_on();
        Ok(())
    }

    fn conclude(&mut self, mut fought: Fought, service: &[Vec<Option<Service>>; 2]) {
        let (mut rng, campaign) = (Rng::new(self.stream(Stream::Recovery)), &self.campaign);
        for side in Side::BOTH {
            let (troops, fates) = (&mut self.state.troops[side], &mut fought.fates[side]);
            for (troop, &service) in troops.iter_mut().zip(&service[side]) {
                let before = troop.experience;
                let fate = troop.endure(service, campaign.recovery, &mut rng);
                let promoted = campaign.rank(troop.experience).filter(|rank| rank.from > before);
                fates.push(Fate { promoted: promoted.map(|rank| rank.name.clone()), ..fate });
            }
            // An army with nobody fit waits for its wounded.
            if troops.iter().all(|troop| troop.fit == 0) {
                for (troop, fate) in troops.iter_mut().zip(fates) {
                    troop.take_back(troop.wounded);
                    (fate.returned, fate.fit, fate.wounded) = (troop.fit, troop.fit, 0);
                }
            }
        }
        let (branch, winner) = (fought.branch(campaign).cloned(), fought.winner);
        fought.chosen_by = self.state.chosen_by.take();
        self.state.fought.push(fought);
        let standing =
            Vec::from_iter(Side::BOTH.into_iter().filter(|&it| !self.fit(it).is_empty()));
        let (names, points) = (self.campaign.sides(), self.points());
        self.state.stage = match (branch, &standing[..]) {
            (Some(branch), _) if branch.victor.is_some() => {
                Stage::Over { winner: branch.victor, why: "That battle has settled it.".into() }
            }
            (Some(branch), &[last]) if !branch.to.is_empty() => Stage::Over {
                winner: Some(last),
                why: format!("{} has nobody left.", names[!last]),
            },
            (Some(branch), [_, _]) if branch.to.len() > 1 => {
                let side = branch.chooser.or(winner).unwrap_or(Side::First);
                Stage::Choosing { side, among: branch.to }
            }
            (Some(branch), [_, _]) if branch.to.len() == 1 => {
                Stage::Mustering { battle: branch.to[0], marching: [None, None] }
            }
            _ => {
                let ahead = Side::BOTH.into_iter().find(|&side| points[side] > points[!side]);
                let [first, second] = Side::BOTH.map(|it| format!("{} {}", names[it], points[it]));
                Stage::Over { winner: ahead, why: format!("Campaign points: {first}, {second}.") }
            }
        };
    }

    /// A battle as it might be set up, for its map.
    pub fn preview(&self, battle: usize) -> Option<Scenario> {
        self.campaign.battles.get(battle)?;
        self.campaign.draft(battle, &self.campaign.everyone()).mend().ok()
    }
}

impl Fought {
    /// The branch that its result took.
    pub(super) fn branch<'a>(&self, campaign: &'a Campaign) -> Option<&'a super::Branch> {
        campaign.battles[self.battle].next.iter().find(|it| it.fits(self.winner, self.grade))
    }
}
