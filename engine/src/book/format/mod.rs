//! Reads a book into a [`Chart`]: flat tables, with every name looked up and every number in range.
//!
//! Each file holds one part of a book: what it says, and how that is read. A book is read once on its own,
//! when its faults are found, and again for each scenario, which may change its numbers and add types.

mod amount;
mod armies;
mod attack;
mod audit;
mod blow;
mod chart;
mod clauses;
mod combat;
mod condition;
mod glossary;
mod harm;
mod losses;
mod modifier;
mod morale;
mod movement;
mod row;
mod sizing;
mod terrain;
mod throw;
mod troops;
mod turn;

pub(super) use amount::Amount;
pub(super) use attack::{Fighting, METHODS, Method};
pub(super) use blow::{Blow, Form, KILL, Kills};
pub(super) use chart::{Chart, Kind};
pub(super) use clauses::Topic;
pub(super) use combat::Strikers;
pub(super) use condition::{Clash, Ground, Party};
pub(super) use glossary::{Trait, Who};
pub(super) use harm::{Harm, Outcome, Outcomes};
pub(super) use losses::{Counting, Remainders};
pub(super) use modifier::{Bans, Modifier, Modifiers};
pub(super) use morale::{Flight, Runs, Test, Trigger};
pub(super) use movement::Movement;
pub(super) use row::Row;
pub(super) use throw::{Check, Needed};
pub(super) use troops::{FORMATIONS, Troop};
pub(super) use turn::{By, First, Stage, Step};

use super::intern;
use crate::battlefield::{Tables, UnitType};
use crate::scenario::values::{choice, name, prose, text, whole};
use crate::scenario::{Field, Place, Sheet};
use crate::{Cloth, Edition, Presentation};
use glossary::Glossary;
use toml::de::DeValue;
use troops::Muster;

/// The version of the format that this build reads.
const FORMAT: f64 = 1.0;

/// What a book says besides its rules.
pub(super) struct Cover {
    /// It has no book, scenarios or sequence yet.
    pub(super) edition: Edition,
    pub(super) troops: Vec<Troop>,
}

/// Reads a book with its own numbers. Spans from `top` on are in the uppermost of its texts. Nothing is
/// given only if there is a fault.
pub(super) fn read(tree: &DeValue, root: &Place, top: usize) -> Option<(Cover, Chart)> {
    Field::root(tree, root).table(|sheet| {
        let format = sheet.need("format").number();
        if format.or(FORMAT) != FORMAT {
            format.fault(format_args!("this version of Sandtable reads `format = {FORMAT}`"));
            sheet.skip_the_rest();
            return None;
        }
        let edition = title_page(sheet);
        let (counting, steps) = losses::counting(&sheet.key("losses"));
        let muster = Muster::read(sheet, (counting, steps.len()));
        if muster.troops.is_empty() {
            root.faults([(
                root.is_sound() && sheet.key("troops").is_given(),
                "there are no troops; add one, such as `[troops.foot]`",
            )]);
            sheet.skip_the_rest();
            return None;
        }
        let tables = Tables::of_book(&muster.numbers, root);
        let types =
            Vec::from_iter((0..).zip(&muster.troops).map(|(number, troop)| troop.as_type(number)));
        let glossary = Glossary::new((&muster, &steps), &tables, &types);
        let chart = Chart::read(sheet, &glossary);
        if root.is_sound() {
            glossary.report_unused(&muster, top);
            audit::report_deadlocks(&chart, &muster, sheet);
        }
        let edition = Edition {
            strength: counting.word(),
            size_key: Some(counting.key()),
            morale: chart.states_of_morale(),
            clauses: chart.clauses.of_the_battlefield(),
            tables: intern::text(&troops::written(tables.values())),
            columns: muster.columns.clone().leak(),
            terrain: intern::text(&chart.terrain),
            armies: intern::text(&armies::read(&sheet.key("armies"), &muster, &chart)),
            ..edition
        };
        drop(glossary);
        Some((Cover { edition, troops: muster.troops }, chart))
    })
}

/// Reads a sound book with a scenario's numbers and types.
pub(super) fn read_again(
    tree: &DeValue,
    root: &Place,
    (tables, types): (&Tables, &[UnitType<Troop>]),
) -> Chart {
    Field::root(tree, root).table(|sheet| {
        sheet.skip_the_rest();
        let (counting, steps) = losses::counting(&sheet.key("losses"));
        let muster = Muster::read(sheet, (counting, steps.len()));
        Chart::read(sheet, &Glossary::new((&muster, &steps), tables, types))
    })
}

fn title_page(sheet: &mut Sheet) -> Edition {
    let words = |field: Field| field.read(name()).get().map(|words| intern::text(words));
    sheet.key("extends").read(text());
    let name = words(sheet.need("name")).unwrap_or_default();
    let is_plain = name.chars().count() <= 40
        && name.chars().all(|it| it.is_alphanumeric() || !it.is_ascii() || " -_".contains(it));
    sheet
        .key("name")
        .faults([(!is_plain, "a book's name is up to 40 letters, digits, spaces and hyphens")]);
    let cloth = choice("cloth", [("grass", Cloth::Grass), ("sand", Cloth::Sand)]);
    Edition {
        name,
        title: words(sheet.key("title")).unwrap_or(name),
        revision: sheet.key("revision").read(whole(1_u16..=1000)).or(1).into(),
        presentation: Presentation {
            heading: words(sheet.key("heading")),
            blurb: intern::text(&sheet.key("about").read(prose()).or(String::new())),
            cloth: sheet.key("cloth").read(cloth).or(Cloth::Grass),
            ..Presentation::PLAIN
        },
        ..Edition::PLAIN
    }
}
