//! Counts the things that make an opponent poor company.

use sandtable_agents::Spec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Intent, Menu, Presence, RuleSet, Side, UnitId, Visitor};
use sandtable_eval::Luck;
use std::collections::BTreeMap;

/// A unit this far from every enemy and objective has no business standing still.
const FAR: Distance = Distance::inches(12);

#[derive(Clone, Debug, Default)]
pub struct Habits {
    /// The turns that units spent on the table.
    pub turns: u32,
    /// Those in which one went out, to be back within an inch and a half after the next.
    pub to_and_fro: u32,
    /// Those in which one was out of the fight, and neither moved nor fired in that turn or the next.
    pub idle: u32,
    /// The orders of each side's set-up.
    pub set_up: [String; 2],
}

/// One game of this agent against itself, on this seed.
pub struct Watch<'a>(pub &'a str, pub u64);

struct Moment {
    at: Point,
    remote: bool,
    worked: bool,
}

impl Visitor for Watch<'_> {
    type Output = Habits;

    fn visit<G: RuleSet>(self, start: &G) -> Habits {
        let (spec, luck) = (self.0.parse::<Spec>().unwrap(), Luck::new(self.1));
        let mut agents = Side::BOTH.map(|side| spec.agent(start, side));
        let (mut game, mut menu, mut turn) = (start.clone(), Menu::new(), 0);
        let (mut habits, mut tracks) = (Habits::default(), BTreeMap::<UnitId, Vec<Moment>>::new());
        for step in 0.. {
            let Some(side) = game.to_act() else { break };
            if std::mem::replace(&mut turn, game.standing().turn) != turn {
                let units: Vec<_> =
                    game.units(side).filter(|unit| unit.presence == Presence::OnTable).collect();
                for unit in units.iter().filter(|unit| unit.holds_ground && !unit.shaken) {
                    let at = unit.footprint.centre;
                    let mut enemies = units.iter().filter(|other| other.side != unit.side);
                    let remote = !enemies
                        .any(|enemy| at.within(enemy.footprint.centre, FAR.max(unit.range)))
                        && !game.board().objectives.iter().any(|goal| at.within(goal.at, FAR));
                    tracks.entry(unit.id).or_default().push(Moment { at, remote, worked: false });
                }
            }
            game.menu(&mut menu);
            let order = agents[side].choose(game.view(side), &menu, &mut luck.rng(side, step));
            let key = menu.iter().find(|action| action.order == order).unwrap().key;
            if turn == 0 {
                habits.set_up[side] += &format!("{order:?}");
            } else if let Some(moment) = key.unit.and_then(|unit| tracks.get_mut(&unit)?.last_mut())
            {
                moment.worked |= !matches!(key.intent, Intent::Hold | Intent::Activate);
            }
            game.step(&order, &mut luck.dice(), &mut ()).unwrap();
        }
        for moments in tracks.values().flat_map(|track| track.windows(3)) {
            let [a, b, c] = moments else { unreachable!() };
            let out = !a.at.within(b.at, Distance::inches(3));
            habits.turns += 1;
            habits.to_and_fro += u32::from(out && a.at.within(c.at, Distance(150)));
            habits.idle += u32::from(a.remote && b.remote && !a.worked && !b.worked);
        }
        habits
    }
}
