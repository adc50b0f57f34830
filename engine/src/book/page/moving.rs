//! The clauses on troops, the turn, command and movement.

use super::Writer;
use crate::battlefield::capital;
use crate::book::format::{By, Chart, Counting, First, Movement, Row, Step, Topic};
use crate::geometry::Distance;
use crate::terrain::{Cover, Rows, TerrainKind};

/// Such as `6`, or `2 + 2D6`.
pub(in crate::book) fn pace(row: &Row, length: impl Fn(Distance) -> String) -> String {
    match (row.move_dice, row.pace - Distance::inches(6 * i32::from(row.move_dice))) {
        (0, fixed) => length(fixed),
        (dice, Distance::ZERO) => format!("{dice}D6"),
        (dice, fixed) => format!("{} + {dice}D6", length(fixed)),
    }
}

/// What a unit may do in a step, as it follows "may".
pub(in crate::book) fn deeds(step: &Step) -> String {
    let deeds = [
        (step.moves, if step.then_fire { "move and then fire" } else { "move" }),
        (step.charges, "charge"),
        (step.fires && !step.then_fire, "fire"),
        (step.rallies, "rally"),
        (step.second_moves, "finish a split move"),
    ];
    match Vec::from_iter(deeds.into_iter().filter(|it| it.0).map(|it| it.1)).split_last() {
        Some((last, [])) => (*last).into(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The steps of a turn, a line for each.
pub(in crate::book) fn sequence(chart: &Chart) -> Vec<String> {
    let turn = &chart.turn;
    let first = match turn.first {
        First::Fixed => "The side that is named first goes first.",
        First::Alternate => "The sides go first by turns.",
        First::Throw => "Each side throws a D6. The higher goes first.",
        First::Choice => "Each side throws a D6. The higher chooses who moves first.",
    };
    let whole =
        if turn.in_turn { " It takes every step, and then the other side does." } else { "" };
    let line = |step: &Step| {
        let who = step.who.as_ref().map_or(String::new(), |who| format!(" that is {}", who.words));
        let how = match step.by {
            _ if step.melee => return "Melees are fought.".into(),
            By::Sides if turn.in_turn => "Each unit",
            By::Sides => "One side and then the other: each unit",
            By::Alternating => "The sides take it in turns: one unit",
            By::Bag => "Draw from a bag with a token for each unit. Its side picks one unit",
            By::Cards => "Turn a card: red is the first side's. That side picks one unit",
        };
        let which = if matches!(step.by, By::Bag | By::Cards) { ", which" } else { "" };
        let together = if step.together { " Losses fall together." } else { "" };
        format!(
            "{}. {how}{who}{which} may {}.{together}",
            capital(&step.name.replace('-', " ")),
            deeds(step)
        )
    };
    let is_drawn =
        turn.own_steps().iter().all(|step| step.melee || matches!(step.by, By::Bag | By::Cards));
    let opening = [
        (!is_drawn || turn.first != First::Fixed).then(|| format!("{first}{whole}")),
        (chart.rallies_freely && chart.morale.rally.is_some())
            .then(|| "Units that need it throw to rally.".into()),
    ];
    let last = match chart.fights_at_once && chart.melee.is_given {
        true => "Melees that are left over are fought again. Objectives pay their holders.",
        false => "Objectives pay their holders.",
    };
    opening
        .into_iter()
        .flatten()
        .chain(turn.own_steps().iter().map(line))
        .chain([last.into()])
        .collect()
}

impl Writer<'_> {
    pub(super) fn moving(&mut self, topic: Topic) {
        let (chart, length) = (self.chart, self.length);
        let movement = &chart.movement;
        match topic {
            Topic::Troops => self.say(match chart.losses.counting {
                Counting::Stands | Counting::Figures => format!(
                    "Each {} covers a square inch, and a unit closes up as it loses them. Points go to the enemy for each that is lost.",
                    self.strength()
                ),
                _ => format!("A unit is one base until it is destroyed. Points go to the enemy for each {} that it loses.", self.strength()),
            }),
            Topic::Turn => self.list("Each turn goes as follows:", sequence(chart).into_iter()),
            Topic::Command => self.command(),
            Topic::Moves => self.moves(),
            Topic::Fixed => self.say("A gun that the scenario marks as fixed can only turn."),
            Topic::Zones => self.remind(format!(
                "Only a charge may bring a unit's front within {} of an enemy that is neither shaken nor in a melee. A unit that is there already may charge, turn or draw away.",
                length(movement.zone)
            )),
            Topic::Ground => self.ground(),
            Topic::Transport => self.remind(format!(
                "A unit that is {} can carry one that is {}. It has half of its move when it picks up or sets down, within {} of itself. A passenger cannot act or be attacked, and that is its order when it gets down. If the carrier is destroyed, the passenger gets clear, shaken.",
                movement.carriers.words, movement.passengers.words, length(Distance::inches(1))
            )),
            Topic::Hiding => self.say(format!(
                "Units that are {} may set up in the scenario's hiding places, if it says so. One comes out by moving or charging. An enemy who moves into its ambush halts, and takes one blow unanswered.",
                chart.hiders.words
            )),
            _ => {}
        }
    }

    fn command(&mut self) {
        let (chart, length) = (self.chart, self.length);
        let steps = |so: fn(&Step) -> bool| {
            Vec::from_iter(
                chart
                    .turn
                    .steps
                    .iter()
                    .filter(|it| so(it))
                    .map(|it| format!("the {} step", it.name.replace('-', " "))),
            )
            .join(" and ")
        };
        if let Some(command) = &chart.turn.command {
            let add =
                if command.add > 0 { format!(", and adds {}", command.add) } else { String::new() };
            self.remind(format!(
                "A side throws {} for its command points in {}{add}. Each order costs one, and standing still costs none.",
                command.roll, steps(|it| it.is_commanded)
            ));
            self.modifiers("Add to that cost:", &command.costs);
            if let Some(group) = command.group {
                self.remind(format!("When a unit moves or charges, any of its arm within {} of where it stood may have an order for nothing.", length(group)));
            }
        }
        if let Some(it) = &chart.turn.activation {
            let when = if it.when.is_always() {
                String::new()
            } else {
                format!(", if {},", it.when.words)
            };
            let needs = ["move", "charge", "fire"].into_iter().zip(&it.needs);
            let needs = needs.filter_map(|(deed, needs)| {
                Some(format!(" To {deed}, it needs {}.", needs.as_ref()?.words()))
            });
            self.remind(format!(
                "To carry out an order in {}{when} a unit throws {}.{} If it fails, it does nothing{}.{}",
                steps(|it| it.is_thrown),
                it.check.words(),
                String::from_iter(needs),
                if it.ends_turn { ", and nor does the rest of its side in that step" } else { "" },
                if it.again { " If it passes, it may be given another order." } else { "" },
            ));
            self.modifiers("Add to the throw:", &it.check.modifiers);
        }
        if !chart.morale.leaders.is_nobody() {
            let (who, reach) = (chart.morale.leaders.words, length(chart.morale.leaders_reach));
            self.remind(format!(
                "A unit is led if it is {who}, or within {reach} of one, from centre to centre."
            ));
        }
    }

    fn moves(&mut self) {
        let (chart, length) = (self.chart, self.length);
        let movement = &chart.movement;
        self.remind(format!(
            "A move is measured from the centre, in up to three legs. {} A change of formation goes at the faster of the two rates.",
            match &movement.wheel {
                Some(wheel) => format!(
                    "A unit turns freely on the spot. While it moves it turns by no more degrees than {}, and goes at half speed toward anywhere farther round than that.",
                    wheel.words()
                ),
                None => "Turning is free.".into(),
            }
        ));
        self.say(
            "A unit may pass through friends, but not through enemies, and ends on top of nobody.",
        );
        if chart.rows.iter().any(|row| row.move_dice > 0) {
            self.remind("Where a move has dice, the order comes first. The unit then throws, and goes as far along its way as the dice allow.");
        }
        self.modifiers("A move is changed by:", &movement.modifiers);
        self.bans("A unit cannot move:", &movement.bans);
        if !movement.split.is_nobody() {
            self.say(format!(
                "A unit that is {} may move up to half before it fires and half after, or fire and then make its whole move.",
                movement.split.words
            ));
        }
        if !movement.escorted.is_nobody() {
            self.say(format!(
                "A unit that is {} has the move of the fastest that is {}, and within {} as the turn begins.",
                movement.escorted.words, movement.escorts.words, length(movement.escort_reach)
            ));
        }
    }

    fn ground(&mut self) {
        let (chart, rows) = (self.chart, Rows::with(&self.chart.terrain));
        self.remind("Ground multiplies the cost of each length of a move that crosses it.");
        for (number, (who, rates)) in chart.movement.going.iter().enumerate() {
            let who = if who.words == "all" && number > 0 { "all others" } else { who.words };
            self.say(format!("For {who}: {}.", Movement::costs(rates)));
        }
        let kinds = |cover| {
            Vec::from_iter(
                TerrainKind::all().filter(|&it| rows[it].cover == cover).map(TerrainKind::name),
            )
            .join(", ")
        };
        self.remind(format!(
            "Light cover: {}. Heavy cover: {}. A wall or fence shelters those within {} behind it.",
            kinds(Cover::Light),
            kinds(Cover::Heavy),
            (self.length)(chart.wall_reach)
        ));
        self.say("Rivers are crossed only at fords and bridges. Sight is from centre to centre, and hills, woods and buildings cut it, but for the outer inch of a wood or building. Units within 2 inches always see each other.");
    }
}
