//! The clauses on giving ground, morale and victory.

use super::Writer;
use crate::battlefield::{capital, count};
use crate::book::format::{Flight, Runs, Topic, Trigger};

impl Writer<'_> {
    pub(super) fn nerve(&mut self, topic: Topic) {
        let (chart, one) = (self.chart, self.strength());
        let morale = &chart.morale;
        match topic {
            Topic::Shaken => self.giving_ground(),
            Topic::Tests => {
                self.say("A unit takes one test at a time: the first of these that applies.");
                for test in &morale.tests {
                    let when = if test.when.is_always() { String::new() } else { format!(", and {}", test.when.words) };
                    let on = Trigger::words(test.triggers, &(self.length)(morale.near));
                    self.remind(format!("{}: when {on}{when}, a unit throws {}.", capital(test.name), test.check.words()));
                    self.modifiers("Add to the throw:", &test.check.modifiers);
                    self.results("This befalls it if it fails.", &test.results);
                }
            }
            Topic::Flight => morale.flights.iter().for_each(|flight| self.flight(flight)),
            Topic::Runners => self.say(format!(
                "{}s that run while others stay are a body of their own, until the two touch again.",
                capital(one)
            )),
            Topic::Totals => {
                let (totals, low) = (&morale.totals, morale.totals.multipliers[0]);
                let fights = [("a fire fight", &totals.fire), ("a melee", &totals.melee)].into_iter();
                let fights = fights.filter_map(|(fight, value)| Some(format!("{} after {fight}", value.as_ref()?.words())));
                let lows = totals.multipliers.iter().filter(|&&it| it == low).count();
                self.say(format!(
                    "Each side adds up the morale of the {one}s that it has left in a fight: {}. It throws a D6, and multiplies by {low} on up to {lows}, or else by {}. The lower side retires. A fire fight needs fire from both sides.",
                    Vec::from_iter(fights).join(", and "), totals.multipliers[5]
                ));
                if !morale.flights.is_empty() && totals.fire.is_some() {
                    self.say("Troops with a test under fire retire for a fire fight only if they fought their like, and had no test to take.");
                }
                if !totals.steadfast.is_nobody() {
                    self.say(format!("A unit that is {} never retires for a fire fight.", totals.steadfast.words));
                }
            }
            Topic::Rally => {
                let Some(rally) = &morale.rally else { return };
                let when = if chart.rallies_freely { "As its turn begins" } else { "As its order" };
                let regains = if rally.restores > 0 { format!(", and regains {}", count(rally.restores, one)) } else { String::new() };
                self.remind(format!(
                    "{when}, a unit that is not in a melee throws {} to rally. It is then neither shaken nor pinned{regains}.",
                    rally.check.words().replace(", and needs", " for")
                ));
                self.modifiers("Add to the throw:", &rally.check.modifiers);
            }
            Topic::Victory => {
                self.say("The scenario says how long the battle lasts, and what scores. A side takes an objective by being alone on it as a turn ends, with a unit that was not shaken in that turn and is no carrier. The higher score wins.");
                if let Some(most) = morale.breaking_point {
                    self.remind(format!("An army that has lost {:.0}% of its worth as a turn ends breaks, and loses the battle. If both do, the score decides.", 100.0 * most));
                }
            }
            _ => {}
        }
    }

    fn giving_ground(&mut self) {
        let (chart, harm) = (self.chart, self.chart.all_harm());
        let (losses, must_rally) = (&chart.losses, chart.morale.rally.is_some());
        if harm.recoils {
            let trapped = if losses.trapped.is_none() {
                "stays where it is".into()
            } else {
                losses.trapped.words(self.strength())
            };
            self.remind(format!("A unit that recoils goes {} straight back. If it has no room for half of that, it {trapped}.", (self.length)(losses.recoil)));
        }
        if harm.retires {
            self.remind(format!(
                "A unit that retires goes {} straight away from the enemy, and is shaken. It is lost if it leaves the table.",
                count(losses.retirement, "move")
            ));
        }
        if harm.retires || harm.shaken {
            let fire = if chart.fire.while_shaken {
                ""
            } else {
                ", and fires only at those who charge it"
            };
            let lasts = if must_rally { "until it rallies" } else { "to the end of its next turn" };
            self.say(format!("A shaken unit cannot charge{fire}. That lasts {lasts}."));
        }
        if harm.pins > 0 {
            let lasts = if must_rally {
                "They stay until it rallies"
            } else {
                "It loses one as each of its turns begins"
            };
            self.say(format!("A unit with any pins is pinned, and can have six. {lasts}."));
        }
    }

    fn flight(&mut self, Flight { who, from, stands_on, runs, rates, cowed }: &Flight) {
        let one = self.strength();
        let rates = String::from_iter(
            rates.iter().map(|(who, each)| format!(" ({each} if the firer is {})", who.words)),
        );
        let some = format!("one {one} runs for each that fired at it{rates}");
        let fails = match runs {
            Runs::All => "it retires".into(),
            Runs::Some => some,
            Runs::Firers => format!("those of its {one}s that fired run; if none did, {some}"),
        };
        self.say(format!(
            "A unit that is {}, fired on by one that is {}, throws a D6, and stands on {} to {}. Otherwise {fails}.{}",
            who.words, from.words, stands_on.start(), stands_on.end(),
            if *cowed { " Those who run may not advance next turn." } else { "" }
        ));
    }
}
