//! The clauses on fire, charges, melee and losses.

use super::Writer;
use crate::book::format::{Fighting, Method, Remainders, Strikers, Topic, Trait};

impl Writer<'_> {
    pub(super) fn fighting(&mut self, topic: Topic) {
        let (chart, length) = (self.chart, self.length);
        let (fire, charges, melee) = (&chart.fire, &chart.charges, &chart.melee);
        match topic {
            Topic::Fire => {
                self.say("A unit fires once a turn, at an enemy in sight. Range is from the middle of its front to the nearest part of the target. Nobody fires into or out of a melee that has had a round.");
                self.method(&fire.fighting);
                self.bans("There is no fire:", &fire.bans);
            }
            Topic::Arcs => {
                let but = |who: &crate::book::format::Who| match who.is_nobody() {
                    true => String::new(),
                    false => format!(", unless the firer is {}", who.words),
                };
                let arc = match fire.all_round.words {
                    "all" => "Fire bears all round".into(),
                    _ => format!("Fire bears within 45° of straight ahead{}", but(&fire.all_round)),
                };
                let mask = if fire.overhead.words == "all" {
                    String::new()
                } else {
                    format!(" Friends in the way prevent it{}.", but(&fire.overhead))
                };
                self.remind(format!("{arc}.{mask}"));
                if chart.rows.iter().any(|row| row.fires_by_faces) {
                    self.say("Each face of a square fires by itself, with a quarter of the unit.");
                }
            }
            Topic::Reaction => {
                let Some(reaction) = &fire.reaction else { return };
                let when = if reaction.when.is_always() {
                    String::new()
                } else {
                    format!(", if {}", reaction.when.words)
                };
                let cost = if reaction.takes_its_order {
                    " It must not have had its order, and this takes the place of that."
                } else {
                    ""
                };
                self.remind(format!("When an enemy ends a move or a charge, any unit that has not fired may fire at it at once{when}.{cost}"));
            }
            Topic::Charges => {
                let bonus = if charges.bonus.constant() == Some(0.0) {
                    String::new()
                } else {
                    format!(" It may go farther than a move by {}.", charges.bonus.words())
                };
                self.remind(format!("A charge is one straight move, against the nearest face of an enemy in sight.{bonus}"));
                self.say(format!("{}.", crate::battlefield::capital(charges.without_fire)));
                self.bans("There is no charge:", &charges.bans);
            }
            Topic::Evading => self.say(format!(
                "A charged unit that is {} falls back one move, if that gets it {} clear.",
                charges.evading.words,
                length(charges.clear)
            )),
            Topic::Melee => self.melee(),
            Topic::GivingWay => {
                let when = melee.gives_way.as_ref().map_or("", |when| &when.words);
                self.say(format!(
                    "If {when}, the target strikes no blow. It takes its losses, and retires."
                ));
            }
            Topic::Losses => self.losses(),
            _ => {}
        }
    }

    fn method(&mut self, fighting: &Fighting) {
        let (what, one) = (if fighting.is_fire { "fire" } else { "a melee" }, self.strength());
        let has_ranks = self.chart.losses.counting.has_ranks();
        let each = if has_ranks { format!(" for each {one}") } else { String::new() };
        let unless = |value: f64, amount: &crate::book::format::Amount, words: &str| match amount
            .constant()
            == Some(value)
        {
            true => String::new(),
            false => words.replace("{}", &amount.words()),
        };
        let text = match &fighting.method {
            Method::PerKill { stands } => format!(
                "In {what}, divide the {one}s that count by {}: that is the kills.",
                stands.words()
            ),
            Method::Handfuls {
                sides,
                dice,
                hits_on,
                limits: [best, worst],
                saves_on,
                hits_per_loss,
            } => format!(
                "In {what}, the attacker throws as many D{sides} as {}{each}, rounded up after modifiers. Each hits on {} or more{}.{}{}",
                dice.words(),
                hits_on.words(),
                if [*best, *worst] == [1, sides + 1] {
                    String::new()
                } else {
                    format!(", which modifiers leave between {best} and {worst}")
                },
                unless(
                    0.0,
                    saves_on,
                    " The target throws a die for each hit, and saves it on {} or more; a 1 never saves."
                ),
                match hits_per_loss.constant() == Some(1.0) {
                    true => format!(" Each hit that is left removes a {one}."),
                    false => format!(
                        " The hits that it takes to remove a {one} are {}.",
                        hits_per_loss.words()
                    ),
                }
            ),
            Method::OneDie { roll, add } => format!(
                "In {what}, the attacker throws {roll}{}. After modifiers, and rounded up, that is the {one}s that the target loses.",
                unless(0.0, add, ", and adds {}")
            ),
            Method::Opposed { sides, factor, against, .. } if fighting.is_fire => format!(
                "In fire, the attacker throws a D{sides} and adds {}. The target throws one too, and adds {}.",
                factor.words(),
                against.words()
            ),
            Method::Opposed { sides, factor, .. } => format!(
                "In a melee, each of two units in contact throws a D{sides}, and adds {} and its own modifiers.",
                factor.words()
            ),
            Method::Odds { roll, attack, defence, .. } => format!(
                "In {what}, the odds are {}{each} against {}, rounded in the target's favour. The attacker throws {roll}.",
                attack.words(),
                defence.words()
            ),
        };
        let ranks = fighting
            .ranks
            .as_ref()
            .map(|ranks| format!(" The ranks that count are {}.", ranks.words()));
        let on_hit = (!fighting.on_hit.is_none())
            .then(|| format!(" A unit that is hit at all {} besides.", fighting.on_hit.words(one)));
        self.remind(text + &ranks.unwrap_or_default() + &on_hit.unwrap_or_default());
        self.modifiers(
            if fighting.is_fire {
                "Modifiers to fire:"
            } else {
                "Modifiers in a melee, where either unit may be the attacker:"
            },
            &fighting.modifiers,
        );
        if let Some(results) = fighting.results() {
            self.results(
                if fighting.is_opposed() {
                    "This befalls a target that is beaten."
                } else {
                    "This befalls the target."
                },
                results,
            );
        }
    }

    fn melee(&mut self) {
        let (chart, length) = (self.chart, self.length);
        let melee = &chart.melee;
        let when = if chart.fights_at_once {
            "A melee is fought as soon as a charge arrives."
        } else {
            "Each melee has one round in its step."
        };
        let who = match melee.strikers {
            _ if melee.fighting.is_opposed() => "",
            Strikers::Both => " Both strike at the same moment.",
            Strikers::Active if chart.turn.in_turn => " Only the side whose turn it is strikes.",
            Strikers::Active => " Only the charger strikes.",
        };
        let end = if melee.breaks_off {
            "A charger that is still in contact afterwards recoils, if it has room."
        } else {
            "Nobody may walk out of a melee."
        };
        self.say(format!("{when}{who} {end}"));
        self.method(&melee.fighting);
        if melee.fighting.ranks.is_some() {
            self.say("The files in contact fight, with one more at each end. A unit that is outflanked counts one rank, and a column counts its depth only when it attacks.");
        }
        let spared = if melee.no_flanks.is_nobody() {
            String::new()
        } else {
            format!(" or {}", melee.no_flanks.words)
        };
        if chart.rows.iter().any(|row| row.has_flanks) {
            self.say(format!("A unit is outflanked while it is attacked in flank or rear, unless it is square{spared}."));
        }
        if chart.asks.traits & Trait::Supported.bit() != 0 {
            self.remind(format!("A unit's supports are its friends within {} that are not shaken. Two count at the most.", length(melee.support)));
        }
        if chart.has_winners() {
            self.remind("The side that lost more in a round is beaten by the difference.");
            self.results("This befalls each of its units.", &melee.beaten);
        }
        if !melee.pursuers.is_nobody() {
            self.remind(format!(
                "A winner that is {}, and has no enemy left in contact, goes on by up to {}. If that reaches the loser, they fight again.",
                melee.pursuers.words, length(melee.pursuit)
            ));
        }
    }

    fn losses(&mut self) {
        let (chart, one) = (self.chart, self.strength());
        self.say(format!("A unit with no {one}s left is destroyed."));
        if !chart.losses.steps.is_empty() {
            self.remind(format!(
                "Each loss takes a unit down one step: {}, and destroyed.",
                chart.losses.steps.join(", ")
            ));
        }
        if chart.fire.fighting.is_per_kill() || chart.melee.fighting.is_per_kill() {
            self.remind(match chart.losses.remainders {
                Remainders::Dice => "The kills that fall on a unit together are added up. A D100 decides a remainder.",
                Remainders::Drop => "The kills that fall on a unit together are added up. A remainder is dropped.",
            });
        }
        if chart.asks.traits & Trait::Weakened.bit() != 0 {
            self.say("A unit is weakened at half of its first strength, or less.");
        }
    }
}
