//! `[turn]`: who goes first, the steps, and what a unit needs before it can act.

use super::amount::{Amount, Bounds};
use super::condition::{About, Condition};
use super::glossary::{Glossary, Who};
use super::modifier::Modifiers;
use super::throw::{Check, Roll};
use crate::Arm;
use crate::geometry::Distance;
use crate::scenario::values::{choice, flag, text};
use crate::scenario::{Field, Sheet};
use arrayvec::ArrayString;

const MOST_STEPS: usize = 12;
/// A unit that may act again must fail one throw in this many, or a turn has no end worth waiting for.
const SUREST: f32 = 36.0;

/// The place of a step among [`Turn::steps`]. The book's own follow the three that every game has.
pub(in crate::book) struct Stage;

impl Stage {
    pub(in crate::book) const SET_UP: u8 = 0;
    pub(in crate::book) const INITIATIVE: u8 = 1;
    pub(in crate::book) const OVER: u8 = 2;
    pub(in crate::book) const FIRST: u8 = 3;
    pub(in crate::book) const NAMES: [&str; 3] = ["set-up", "initiative", "over"];
}

/// How it is settled which side goes first in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) enum First {
    /// The side that the scenario names first.
    Fixed,
    Alternate,
    /// The higher of two dice.
    Throw,
    /// The higher chooses.
    Choice,
}

/// How the sides share a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::book) enum By {
    /// All of one side's units, and then the other's.
    #[default]
    Sides,
    Alternating,
    Bag,
    Cards,
}

#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Step {
    pub(in crate::book) name: ArrayString<24>,
    pub(in crate::book) moves: bool,
    pub(in crate::book) charges: bool,
    pub(in crate::book) fires: bool,
    pub(in crate::book) rallies: bool,
    pub(in crate::book) second_moves: bool,
    pub(in crate::book) melee: bool,
    /// With none, it is for all.
    pub(in crate::book) who: Option<Who>,
    pub(in crate::book) by: By,
    /// Its losses fall when all have fired.
    pub(in crate::book) together: bool,
    /// A unit that has moved or stood may fire at once.
    pub(in crate::book) then_fire: bool,
    /// Its orders cost command points.
    pub(in crate::book) is_commanded: bool,
    /// Its orders need a throw.
    pub(in crate::book) is_thrown: bool,
    /// A side picks which unit acts next.
    pub(in crate::book) is_chosen: bool,
    /// A later step has moves.
    pub(in crate::book) has_moves_to_come: bool,
    /// Only guns fire in it.
    pub(in crate::book) is_artillery: bool,
}

impl Step {
    /// Whether the sides take it a unit at a time.
    #[inline]
    pub(in crate::book) fn is_shared(&self) -> bool {
        self.by != By::Sides
    }

    /// Whether fire is its only order.
    #[inline]
    pub(in crate::book) fn only_fires(&self) -> bool {
        self.fires && !(self.moves || self.charges || self.rallies || self.second_moves)
    }
}

#[derive(Debug)]
pub(in crate::book) struct Command {
    pub(in crate::book) roll: Roll,
    pub(in crate::book) add: u8,
    /// What is added to the one point that an order costs.
    pub(in crate::book) costs: Modifiers,
    /// A unit this near one that was just given a move goes with it for nothing.
    pub(in crate::book) group: Option<Distance>,
}

#[derive(Debug)]
pub(in crate::book) struct Activation {
    pub(in crate::book) when: Condition,
    pub(in crate::book) check: Check,
    /// In place of its number: to move, to charge and to fire.
    pub(in crate::book) needs: [Option<Amount>; 3],
    /// A failure ends the step for the whole side.
    pub(in crate::book) ends_turn: bool,
    /// A unit that passed may be given another order.
    pub(in crate::book) again: bool,
}

#[derive(Debug)]
pub(in crate::book) struct Turn {
    pub(in crate::book) first: First,
    /// One side takes every step, and then the other does.
    pub(in crate::book) in_turn: bool,
    pub(in crate::book) steps: Vec<Step>,
    pub(in crate::book) command: Option<Command>,
    pub(in crate::book) activation: Option<Activation>,
}

impl Turn {
    /// The book's own.
    pub(in crate::book) fn own_steps(&self) -> &[Step] {
        &self.steps[Stage::FIRST.into()..]
    }

    pub(in crate::book) fn has(&self, so: impl Fn(&Step) -> bool) -> bool {
        self.steps.iter().any(so)
    }
}

impl Glossary<'_> {
    pub(super) fn turn(&self, field: &Field) -> Turn {
        field.table(|sheet| {
            use First::*;
            let firsts = [("fixed", Fixed), ("alternate", Alternate), ("throw", Throw), ("choice", Choice)];
            let in_turn = sheet.key("sides").read(choice("order", [("together", false), ("in-turn", true)])).or(false);
            let named = |name: &str| Step { name: ArrayString::from(name).unwrap_or_default(), ..Step::default() };
            let (mut steps, list) = (Vec::from(Stage::NAMES.map(named)), sheet.need("steps"));
            for item in list.items(MOST_STEPS, "steps") {
                let step = item.table(|sheet| self.step(sheet, &steps));
                let fault = "where the sides go `in-turn`, only one acts in a step; remove `by`, or `sides`";
                item.faults([(in_turn && step.by != By::Sides, fault)]);
                steps.push(step);
            }
            let has_orders = steps.iter().any(|step| step.moves || step.charges || step.fires);
            let fault = "nobody can do anything; add a step such as `{ do = [\"move\", \"fire\"] }`";
            list.faults([(!has_orders && list.is_given() && list.is_sound(), fault)]);
            let command = sheet.key("command").section(|sheet| {
                self.steps_under(sheet, &mut steps, |step| step.is_commanded = true);
                Command {
                    roll: self.roll(sheet),
                    add: self.count(&sheet.key("add"), 0..=60, 0),
                    costs: self.modifiers(&sheet.key("costs"), About::Unit, &["add"]),
                    group: sheet.key("group").given().map(|it| self.inches(&it, 12.0, 0.0)),
                }
            });
            let activation = sheet.key("activation").section(|sheet| {
                self.steps_under(sheet, &mut steps, |step| step.is_thrown = true);
                self.activation(sheet)
            });
            let can_end = activation.as_ref().is_some_and(|it| it.ends_turn);
            let last_move = steps.iter().rposition(|step| step.moves);
            for (number, step) in steps.iter_mut().enumerate() {
                step.has_moves_to_come = Some(number) < last_move;
                step.is_chosen = step.by != By::Sides || step.is_commanded || (step.is_thrown && can_end);
                let repeats = step.is_thrown && activation.as_ref().is_some_and(|it| it.again);
                list.faults([(repeats && step.together, "a step in which units act `again` cannot have `together`")]);
            }
            let first = sheet.key("first").read(choice("rule for going first", firsts));
            Turn { first: first.or(if in_turn { Fixed } else { Throw }), in_turn, steps, command, activation }
        })
    }

    fn step(&self, sheet: &mut Sheet, earlier: &[Step]) -> Step {
        const DEEDS: [&str; 6] = ["move", "charge", "fire", "rally", "second-move", "melee"];
        let (field, mut does) = (sheet.need("do"), [false; DEEDS.len()]);
        for deed in field.items(DEEDS.len(), "things to do") {
            let number = deed.read(choice("thing to do", DEEDS.into_iter().zip(0_usize..)));
            number.get().into_iter().for_each(|&number| does[number] = true);
        }
        let ([moves, charges, fires, rallies, second_moves, melee], count) =
            (does, does.iter().filter(|&&it| it).count());
        field.faults([
            (
                (melee || second_moves) && count > 1,
                "`melee` and `second-move` each need a step to themselves",
            ),
            (
                count == 0 && field.is_given() && field.is_sound(),
                "say what is done in this step, such as \"move\"",
            ),
        ]);
        let given = sheet.key("name").read(text());
        let usual = match DEEDS.into_iter().zip(does).find(|it| it.1) {
            Some(("move", _)) if !fires => "movement",
            Some((deed, _)) if count == 1 => deed,
            _ => "orders",
        };
        let is_taken = |name: &str| earlier.iter().any(|step| step.name == *name);
        let usual =
            if is_taken(usual) { format!("{usual}-{}", earlier.len() - 2) } else { usual.into() };
        let name = given.get().map_or(usual, |name| crate::names::fold(name));
        let is_plain = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '-');
        let name = ArrayString::from(&name).ok().filter(|name| is_plain && !is_taken(name));
        given.faults([(
            name.is_none(),
            "a step needs a name of its own, of up to 24 letters, digits and hyphens",
        )]);
        let by = [
            ("sides", By::Sides),
            ("alternating", By::Alternating),
            ("bag", By::Bag),
            ("cards", By::Cards),
        ];
        let who = sheet.key("who").given().map(|field| self.kinds(&field));
        let mut takers =
            self.lines.iter().filter(|line| who.as_ref().is_none_or(|who| who.has(line.traits)));
        let step = Step {
            name: name.unwrap_or_default(),
            is_artillery: fires && takers.all(|line| line.troop.arm == Arm::Gun),
            by: sheet.key("by").read(choice("way to share a step", by)).or(By::Sides),
            together: sheet.key("together").read(flag(false)),
            then_fire: sheet.key("then_fire").read(flag(false)),
            moves,
            charges,
            fires,
            rallies,
            second_moves,
            melee,
            who,
            ..Step::default()
        };
        let is_read = field.is_sound();
        sheet.key("together").faults([(
            is_read && step.together && !step.only_fires(),
            "only a step of fire alone can have its losses fall `together`",
        )]);
        sheet.key("then_fire").faults([(
            is_read && step.then_fire && !(moves && fires),
            "this is for a step that has both \"move\" and \"fire\"",
        )]);
        step
    }

    /// Marks the steps that the key `steps` names, or else those in which units move.
    fn steps_under(&self, sheet: &mut Sheet, steps: &mut [Step], mark: fn(&mut Step)) {
        let (field, steps) = (sheet.key("steps"), &mut steps[Stage::FIRST.into()..]);
        steps
            .iter_mut()
            .filter(|step| !field.is_given() && (step.moves || step.charges))
            .for_each(mark);
        for name in field.items(MOST_STEPS, "steps") {
            let named = steps.iter_mut().filter(|step| !step.melee).map(|step| (step.name, step));
            name.read(text()).choose("step", named).map(mark);
        }
    }

    fn activation(&self, sheet: &mut Sheet) -> Activation {
        let activation = Activation {
            when: self.condition(&sheet.key("when"), About::Unit),
            check: self.check(sheet),
            needs: ["to_move", "to_charge", "to_fire"].map(|key| {
                self.optional(&sheet.key(key), Bounds::whole(1..=100).for_fire(key == "to_fire"))
            }),
            ends_turn: sheet.key("ends_turn").read(flag(false)),
            again: sheet.key("again").read(flag(false)),
        };
        let needs = || [None].into_iter().chain(activation.needs.iter().flatten().map(Some));
        let shoots = |line: &super::glossary::Line| self.tables.has(&line.table, "range");
        let is_sure = |&(row, line): &(usize, _)| {
            let is_used = |needs: &Option<&Amount>| {
                shoots(line)
                    || needs
                        .zip(activation.needs[2].as_ref())
                        .is_none_or(|(a, b)| !std::ptr::eq(a, b))
            };
            needs()
                .filter(is_used)
                .any(|needs| (1.0 - activation.check.best_chance(needs, row)) * SUREST < 0.999)
        };
        if let Some((_, line)) = self
            .lines
            .iter()
            .enumerate()
            .find(is_sure)
            .filter(|_| activation.again && sheet.is_sound())
        {
            sheet.key("again").fault(format_args!(
                "this game may never end: `{}` can act again and again without failing its throw; raise what it needs, so that it fails at least 1 in {SUREST}",
                line.troop.name
            ));
        }
        activation
    }
}
